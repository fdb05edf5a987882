/** What a column's heading says about its meaning. */

import { once } from '../../model/basics/cached.ts';
import { foldSpelling } from '../../normalise/text/spelling.ts';
import { wordList } from '../../normalise/word-list.ts';
import { EVENTS, MEANINGS, type Saying, SCRAPING } from './words.ts';

export type Meaning = keyof typeof MEANINGS;

export type Role =
  | 'row_number'
  | 'scrape_time'
  | 'currency'
  | 'image'
  | 'url'
  | 'id'
  | 'digits'
  | 'time'
  | 'count'
  | 'price'
  | 'stock'
  | 'measure'
  | 'title';

const ROLES: Record<Meaning, Role | null> = {
  ...{ currency: 'currency', image: 'image', url: 'url', id: 'id', date: 'time', count: 'count', price: 'price' },
  ...{ stock: 'stock', title: 'title', postcode: 'digits', phone: 'digits', version: 'digits' },
  ...{ rating: 'measure', area: 'measure', weight: 'measure', measure: 'measure' },
  ...{ brand: null, category: null, address: null, description: null },
} as const;

/** Folded words with one space between them. */
export function wordsOf(name: string): string {
  return foldSpelling(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{M}\p{N}〒]+/gu, ' ')
    .trim();
}

/** The pattern takes what `wordsOf` gives. It is compiled when it is first used. */
export function patternOf({ whole, parts }: Saying): () => RegExp {
  const choices = (list?: string): string => (list ? wordList(list).map(foldSpelling).join('|') : '(?!)');
  return once(() => new RegExp(`(?<![^ ])(?:${choices(whole)})(?![^ ])|${choices(parts)}`, 'u'));
}

const ROW_NUMBER =
  /^(?:|n|no|nr|num|(?:row|line|s|sr|sl|lfd) ?(?:no|nr|num|number|id|index)?|index|idx|i|unnamed \d+|column 1|stt|lp|п п|序号|序號|連番|순번|ลำดับ)$/;
const PATTERNS = Object.entries(MEANINGS).map(([meaning, saying]) => [meaning as Meaning, patternOf(saying)] as const);
const [scraping, event] = [patternOf(SCRAPING), patternOf(EVENTS)];

/** A path's last step says most, but in `price.value` it is the one before. */
function tellingWords(path: string): string {
  const last = path.slice(path.lastIndexOf('.') + 1);
  return wordsOf(/^(?:value|raw|text|current)?$/i.test(last) || /[\s(（]/.test(path) ? path : last);
}

export function meaningOf(path: string): Meaning | null {
  const words = tellingWords(path);
  const [first = null, ...others] = PATTERNS.flatMap(([meaning, pattern]) => (pattern().test(words) ? [meaning] : []));
  // In "Phone price" and "Price at launch" the other word only qualifies the price.
  return others.includes('price') && (first === 'phone' || (first === 'date' && / at /.test(words))) ? 'price' : first;
}

export function roleOf(path: string): Role | null {
  const words = tellingWords(path);
  if (ROW_NUMBER.test(words)) return 'row_number';
  const meaning = meaningOf(path);
  if (scraping().test(words) && (meaning === null || meaning === 'date')) return 'scrape_time';
  return meaning && ROLES[meaning];
}

/** Whether the heading names a date of the record's own, as `check_in` does. */
export function namesEvent(path: string): boolean {
  return event().test(tellingWords(path));
}
