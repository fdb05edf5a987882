/** Reads distances from now, such as "3 days ago". */

import { cached } from '../../model/basics/cached.ts';
import { keyOf, type Phrases, phrasesOf, type Unit } from './phrases.ts';
import { BEFORE_CLOCK, JUST_NOW, LABEL, NUMBER_WORDS, ROUGHLY } from './site-words.ts';

/** Negative in the past. */
export type Distance = Partial<Record<Unit, number>>;

const NUMBERS = new Map(NUMBER_WORDS.flatMap((words, index) => words.split(' ').map((word) => [word, index + 1])));

/** Wordings that sites use and Intl does not, each rewritten as one that it does. */
const REWORDINGS: [RegExp, string][] = [
  [/^(.+) from now$/, 'in $1'],
  [/^en (?=\d)/, 'dentro de '],
  [/(?<=[\d ])(sec|min|hr|wk|mo|yr)s\b/, '$1'],
  [/^(?:the )?day before yesterday$/, '2 days ago'],
  [/^(?:the )?day after tomorrow$/, 'in 2 days'],
  [/[ヶヵカケ]月/, 'か月'],
  [/^se(?=(?:menit|jam|hari|minggu|bulan|tahun) )/, '1 '],
  [/^เมื่อ ?(?=\d)/, ''],
];

const phrasesIn = cached(phrasesOf);

export function readDistance(folded: string, locale: string | undefined): Distance | null {
  const text = folded.trim().replace(LABEL, '').replace(ROUGHLY, '');
  if (JUST_NOW.test(text)) return {};
  const phrases = phrasesIn(locale);
  const find = (wording: string): Distance | null => lookUp(wording, phrases) ?? lookUp(inDigits(wording), phrases);
  const reworded = REWORDINGS.reduce(
    (wording, [from, to]) => wording.replace(from, to),
    text.replace(BEFORE_CLOCK, ''),
  );
  return find(text) ?? find(reworded) ?? readPair(text, find);
}

/** "1 day, 3 hours ago", as Django writes it. */
function readPair(text: string, find: (wording: string) => Distance | null): Distance | null {
  const match = /^(\d+ ?[a-z]+),? (?:and )?(\d+ ?[a-z]+) ago$/.exec(text);
  const first = match && find(`${match[1]} ago`);
  const second = match && find(`${match[2]} ago`);
  const both = { ...first, ...second };
  return Object.keys(both).length === 2 ? both : null;
}

function inDigits(text: string): string {
  const han = text
    .replace(/^[两兩]/, '二')
    .replace(/^[一二三四五六七八九十]/, (digit) => `${'一二三四五六七八九十'.indexOf(digit) + 1} `);
  // The "a" of French "il y a" is no number.
  return han.replace(/(?<!\S|il y )(?:un'|[a-z]+(?= ))/g, (word) => String(NUMBERS.get(word) ?? word));
}

function lookUp(text: string, phrases: Phrases): Distance | null {
  const phrase = text.includes('#') ? null : phrases.get(keyOf(text));
  return phrase ? { [phrase.unit]: phrase.amount * Number(/\d+/.exec(text)?.[0] ?? 1) } : null;
}
