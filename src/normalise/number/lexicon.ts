/** Looks up what a word or phrase beside a number can mean: in our own lists first, and then in ever more of CLDR. */

import { cached, once } from '../../model/basics/cached.ts';
import { allNames, FOLDED_SIGNS, LISTED_SIGNS, makeSign, namesIn, type Sign } from '../money/currency.ts';
import { SUBUNIT_ROWS, WORDLIKE } from '../money/currency-signs.ts';
import { UNIT_SPELLINGS, type Unit } from '../quantity/data/units.ts';
import { allUnitNames, unitNamesIn } from '../quantity/unit-names.ts';
import { wordList } from '../word-list.ts';
import { WITH_CURRENCY } from './data/multipliers.ts';
import { LABEL_WORDS, type Label } from './labels.ts';
import { allMultipliers, listedMultipliers, multipliersOf } from './multipliers/words.ts';
import { ATOM } from './spelling.ts';

export interface Meaning {
  labels: readonly Label[];
  unit?: Unit;
  /** It multiplies a number in some language. */
  multiplier?: boolean;
  /** What it multiplies by, where that depends on nothing. */
  factor?: string;
  /** The sign that is written in one word with this multiplier, as in `TEUR`. */
  fused?: Sign;
  sign?: Sign;
  /** The sign could as well be a word, a letter or a measure, so it needs the support of its surroundings. */
  weak?: boolean;
  /** The currency of which this is the hundredth part. */
  centOf?: Sign;
  /** The field's option `words` says so. */
  taught?: boolean;
}

export interface Lexicon {
  meaningOf(text: string): Meaning | undefined;
  /** Whether a longer entry begins with this text, which ends where an atom does. */
  beginsPhrase(text: string): boolean;
}

/** What is being read. A count is an integer or a decimal. */
export type Kind = 'money' | 'count' | 'quantity';

type Words = { has(word: string): boolean; keys(): Iterable<string> };

/** Each table is by the text in lower case, and an earlier one counts before a later. */
interface Tables {
  multipliers: Words[];
  units: ReadonlyMap<string, Unit>[];
  signs: ReadonlyMap<string, Sign>[];
}

const ANY_CASE = new Set(wordList('dh dt fr ft kc kd km kn kr lv rm rp rs sr tk tl zl'));

const CENTS = new Map(
  SUBUNIT_ROWS.flatMap(([codes, words]) =>
    wordList(words).map((word) => [word, makeSign(word, wordList(codes))] as const),
  ),
);

const FUSED = new Map(
  WITH_CURRENCY.flatMap(([power, sign, words]) =>
    wordList(words).map((word): [string, Meaning] => {
      const fused = { ...(LISTED_SIGNS.get(sign) as Sign), text: word };
      return [word.toLowerCase(), { labels: [], multiplier: true, factor: String(10 ** power), fused }];
    }),
  ),
);

function lookUp<T>(tables: ReadonlyMap<string, T>[], key: string): T | undefined {
  return tables.find((table) => table.has(key))?.get(key);
}

function meaningIn(tables: Tables, text: string): Meaning | undefined {
  const key = text.toLowerCase();
  if (FUSED.has(key)) return FUSED.get(key);
  const labels = LABEL_WORDS.get(key);
  const unit = lookUp(tables.units, key);
  const multiplier = tables.multipliers.some((table) => table.has(key)) || undefined;
  const centOf = CENTS.get(text.startsWith('P') ? text : key);
  const exact = LISTED_SIGNS.get(text);
  // In another case, two letters are more often something else: `db` is Hungarian for pieces, and `mt` metres.
  const folded = /^[a-z]{2}$/.test(key) && !ANY_CASE.has(key) ? undefined : lookUp(tables.signs, key);
  const sign = exact ?? folded ?? (/^\p{Sc}$/u.test(text) ? makeSign(text, []) : undefined);
  const other = labels ?? unit ?? multiplier ?? centOf;
  if (!sign && !other) return undefined;
  const weak = sign && (WORDLIKE.has(sign.text) || /^[a-z]\.?$/i.test(text) || (!exact && other !== undefined));
  return { labels: labels ?? [], unit, multiplier, sign, weak, centOf };
}

const beginnings = new WeakMap<Words, Set<string>>();

function beginningsOf(table: Words): Set<string> {
  const known = beginnings.get(table);
  if (known) return known;
  const found = new Set<string>();
  const atoms = new RegExp(ATOM, 'gu');
  for (const entry of table.keys()) {
    for (const { 0: atom, index } of entry.matchAll(atoms)) {
      if (index + atom.length < entry.length) found.add(entry.slice(0, index + atom.length));
    }
  }
  beginnings.set(table, found);
  return found;
}

function lexiconOf(tables: Tables): Lexicon {
  const sets = [LABEL_WORDS, FUSED, CENTS, ...tables.multipliers, ...tables.units, ...tables.signs].map(beginningsOf);
  return {
    meaningOf: (text) => meaningIn(tables, text),
    beginsPhrase(text) {
      const key = text.toLowerCase();
      return sets.some((set) => set.has(key));
    },
  };
}

/** Our own lists; then the names that CLDR has in the locale and in English; then those of every locale. */
function tiersOf(kind: Kind, locale: string): (() => Lexicon)[] {
  const near = [locale, 'en'];
  const tier = (reach: 'listed' | 'near' | 'all') =>
    once(() => {
      const names = <T>(wanted: boolean, inLocale: (locale: string) => T, inAll: () => T): T[] =>
        !wanted || reach === 'listed' ? [] : [...near.map(inLocale), ...(reach === 'all' ? [inAll()] : [])];
      return lexiconOf({
        multipliers: [listedMultipliers(), ...near.map(multipliersOf), ...(reach === 'all' ? [allMultipliers()] : [])],
        units: [UNIT_SPELLINGS, ...names(kind !== 'count', unitNamesIn, allUnitNames)],
        signs: [FOLDED_SIGNS, ...names(kind === 'money', namesIn, allNames)],
      });
    });
  return kind === 'count' ? [tier('listed'), tier('all')] : [tier('listed'), tier('near'), tier('all')];
}

const tiers = cached((locale) => cached((kind) => tiersOf(kind as Kind, locale)));

/** The lexicons to try in turn, until one knows every word. The locale is one that Intl has data for. */
export function lexiconsFor(kind: Kind, locale: string): (() => Lexicon)[] {
  return tiers(locale)(kind);
}
