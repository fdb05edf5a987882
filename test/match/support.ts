/** Builds items for the tests of the pure matcher, and runs it on them. */

import { type DecidedPair, decide } from '../../src/match/decide/decide.ts';
import { type Item, itemOf } from '../../src/match/item.ts';
import { REASON } from '../../src/match/pairs.ts';
import { searchChanged } from '../../src/match/search/changed.ts';
import { sizeReader } from '../../src/match/text/size.ts';
import { type Described, REASONS } from '../../src/model/matches.ts';
import { checkDigit } from '../../src/normalise/barcode/gtin.ts';

export type Given = string | Partial<Described>;

const readSize = sizeReader('en-US');
const BLANK = {
  gone: false,
  name: null,
  brand: null,
  description: null,
  size: null,
  model: null,
  price: null,
  currency: null,
};

export const barcode = (n: number): string => `${952_000_000_000 + n}${checkDigit(String(952_000_000_000 + n))}`;

/** The second record of the source `a` has the ref `a1`. */
export function itemsOf(sources: Record<string, Given[]>): Item[] {
  return Object.entries(sources).flatMap(([source, records]) =>
    records.map((given, i) => {
      const parts = typeof given === 'string' ? { name: given } : given;
      return itemOf({ ...BLANK, gtin: [], isbn: [], source, ref: `${source}${i}`, ...parts }, readSize);
    }),
  );
}

/** A pair is written `a0-b1`. Decisions come with the newest first. */
export function match(sources: Record<string, Given[]>, decided: Record<string, DecidedPair['status']> = {}) {
  const items = itemsOf(sources);
  const pairs = searchChanged(items, new Map(), () => true);
  const decisions = Object.entries(decided).map(([pair, status]) => {
    const [a = 0, b = 0] = pair.split('-').map((ref) => items.findIndex((item) => item.ref === ref));
    return { a, b, status };
  });
  const { groupOf } = decide(items, pairs, decisions);
  const named = new Map([...pairs.values()].map((pair) => [`${items[pair.a]?.ref}-${items[pair.b]?.ref}`, pair]));
  const having = (status: string) => [...named.keys()].filter((name) => named.get(name)?.status === status).sort();
  return {
    linked: having('linked'),
    suggested: having('suggested'),
    groups: [...new Set(groupOf.values())]
      .map((group) =>
        group
          .map((i) => items[i]?.ref)
          .sort()
          .join(' '),
      )
      .sort(),
    score: (name: string) => named.get(name)?.score ?? 0,
    reasons: (name: string) => REASONS.filter((reason) => (named.get(name)?.reasons ?? 0) & REASON[reason]),
  };
}
