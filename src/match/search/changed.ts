/** Brings the candidates up to date, searching only for the records that need it. */

import type { Item } from '../item.ts';
import { type Pair, packPair, pairKey, placesOf, unpackPair } from '../pairs.ts';
import { candidateFinder } from './candidates.ts';
import { indexTerms } from './term-index.ts';

/** A pair of this likeness may have been the rival that kept another from linking. */
const RIVAL_LIKENESS = 400;
const NOTABLE_SCORE = 300;

type IsChanged = (index: number) => boolean;

/** The keys and packed forms of the pairs found, in turn. As plain numbers they take little memory beside the index. */
function search(items: Item[], isChanged: IsChanged, doubtful: Set<number>): number[] {
  const changed = [...items.keys()].filter(isChanged);
  if (changed.length === 0) return [];
  const terms = indexTerms(items);
  const find = candidateFinder(items, terms);
  const found: number[] = [];
  function searchFor(index: number): void {
    for (const pair of find(index)) {
      found.push(pairKey(pair.a, pair.b), packPair(pair));
      doubtful.delete(pairKey(pair.a, pair.b));
    }
  }
  changed.forEach(searchFor);
  new Set([...doubtful].flatMap(placesOf).filter((index) => !isChanged(index))).forEach(searchFor);
  terms.release();
  return found;
}

/**
 * `known` has the packed pairs of the last pass. A pair of unchanged records is kept. One with a changed record is found again
 * or lost, and if the loss matters, the other record looks for its candidates anew.
 */
export function searchChanged(items: Item[], known: Map<number, number>, isChanged: IsChanged): Map<number, Pair> {
  const isTouched = (key: number): boolean => placesOf(key).some(isChanged);
  const doubtful = new Set<number>();
  for (const [key, packed] of known) {
    if (!isTouched(key)) continue;
    const { likeness, score } = unpackPair(key, packed);
    if (likeness !== null && (likeness >= RIVAL_LIKENESS || score >= NOTABLE_SCORE)) doubtful.add(key);
  }
  const found = search(items, isChanged, doubtful);

  const pairs = new Map<number, Pair>();
  function keep(key: number, packed: number): void {
    const pair = unpackPair(key, packed);
    if (pair.likeness !== null) pairs.set(key, pair);
  }
  for (const [key, packed] of known) if (!isTouched(key)) keep(key, packed);
  for (let i = 0; i < found.length; i += 2) keep(found[i] as number, found[i + 1] as number);
  return pairs;
}
