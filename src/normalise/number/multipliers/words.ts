/** The words that multiply a number, such as `k`, `Mio.`, `lakh` and `万`, in one locale and in all. */

import { cached, once } from '../../../model/basics/cached.ts';
import { fold } from '../../text/fold.ts';
import { wordList } from '../../word-list.ts';
import { allLocales, PLAIN_DIGITS, spelled, written } from '../cldr.ts';
import { DOUBTFUL, EVERYDAY, GROUP_STEMS, SHORT_GROUPS } from '../data/multipliers.ts';

/** What a word means in one language. */
export interface Sense {
  /** In its own letter case, which tells `26L` from `2 l`. */
  word: string;
  /** The power of ten. */
  power: number;
  /** It stands before the number, as in Swahili. */
  leads: boolean;
}

/** By the word in lower case. */
export type Senses = ReadonlyMap<string, readonly Sense[]>;

const POWERS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const DIGITS = [1, 1.5, 2, 2.1, 3, 3.4, 5];

function byWord(senses: Sense[]): Senses {
  const words = new Map<string, Sense[]>();
  for (const sense of senses) {
    const key = sense.word.toLowerCase();
    words.set(key, [...(words.get(key) ?? []), sense]);
  }
  return words;
}

function everyday(language: string): Sense[] {
  return Object.entries(EVERYDAY[language] ?? {}).flatMap(([power, words]) =>
    wordList(words).map((word) => ({ word: spelled(word), power: Number(power), leads: false })),
  );
}

/** A few of CLDR's patterns are off by a power of ten, so a word takes the power that it has most often. */
function fromCldr(locale: string): Sense[] {
  const seen = (['short', 'long'] as const).flatMap((compactDisplay) => {
    const options = { ...PLAIN_DIGITS, notation: 'compact', compactDisplay, maximumSignificantDigits: 3 } as const;
    const format = new Intl.NumberFormat(locale, options);
    return POWERS.flatMap((power) => DIGITS.map((digit) => digit * 10 ** power)).flatMap((amount) => {
      const text = written(format, amount);
      return text ? { word: text.word, power: Math.round(Math.log10(amount / text.number)), leads: text.leads } : [];
    });
  });
  return [...new Set(seen.map(({ word }) => word))].flatMap((word) => {
    const uses = seen.filter((sense) => sense.word === word);
    const votes = ({ power }: Sense): number => uses.filter((use) => use.power === power).length;
    return uses.toSorted((a, b) => votes(b) - votes(a))[0] ?? [];
  });
}

/** The locale is one that Intl has data for. Our own list corrects CLDR. */
export const multipliersOf = cached((locale) => {
  const own = everyday(locale.split('-')[0] ?? '');
  return byWord([...own, ...fromCldr(locale).filter(({ word }) => !own.some((sense) => sense.word === word))]);
});

export const allMultipliers = once(() =>
  byWord(allLocales().flatMap((locale) => [...multipliersOf(locale).values()].flat())),
);

export const DOUBTFUL_WORDS: ReadonlySet<string> = new Set(wordList(DOUBTFUL));

/** The words of our own lists, in lower case. */
export const listedMultipliers = once(
  () =>
    new Set([
      ...DOUBTFUL_WORDS,
      ...Object.keys(EVERYDAY).flatMap((language) => everyday(language).map(({ word }) => word.toLowerCase())),
    ]),
);

/** The part of a multiplier that stays the same when it is inflected. */
function stemOf(word: string): string {
  const alphabetic = /^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word);
  // Hebrew writes some letters differently at the end of a word, and Indic scripts change their last signs.
  if (!alphabetic)
    return word
      .replace(/ף$/, 'פ')
      .replace(/ן$/, 'נ')
      .replace(/(?<=...)(?:ம்|\p{M})$/u, '');
  return word.length > 4 ? word.slice(0, -1) : word;
}

/** A short stem begins too many other words, so only a short ending may follow it. A long one may stand anywhere. */
const inflections = cached((locale) => {
  const words = [...allMultipliers().keys()].filter((word) => /^[\p{L}\p{M}]{3,}$/u.test(word));
  const patterns = words.flatMap((word) => {
    const stem = fold(stemOf(word));
    if (stem.length >= 6) return stem;
    if (!/^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word)) return `^${stem}`;
    // Within its own language even three letters are a stem, as in the Turkish `binden`.
    return word.length > 3 || multipliersOf(locale).has(word) ? `^${stem}.{0,4}$` : [];
  });
  const groups = wordList(GROUP_STEMS).map((stem) => `${stem.length >= 6 ? '' : '^'}${fold(stem)}.{0,4}$`);
  return new RegExp([...patterns, ...groups].join('|'), 'u');
});

/** `20多万` and `10여만` are "more than", with the multiplier inside the word. */
const ROUGH_MULTIPLE = /^[多余餘几幾来여][十百千万萬亿億백천만억]/u;

/** Whether an unknown word may be a form of a multiplier, as `tysiącach`, `zweitausend` and `trieu` for `triệu` are. */
export function resemblesMultiplier(text: string, locale: string): boolean {
  const short = locale === 'en' ? Object.values(SHORT_GROUPS).join(' ') : (SHORT_GROUPS[locale.slice(0, 2)] ?? '');
  if (wordList(short).includes(text.toLowerCase())) return true;
  return ROUGH_MULTIPLE.test(text) || inflections(locale).test(fold(text));
}
