/** What the database holds of a dataset's matches, and the writes that turn that into a pass's result. */

import type { MatchWrite } from '../../model/matches.ts';
import type { Item } from '../item.ts';
import { type Pair, packPair, placesOf } from '../pairs.ts';

/** The arrays are by item, with 0 for no id and no product. */
export interface Stored {
  ids: Int32Array;
  products: Int32Array;
  fingerprints: Float64Array;
  placeById: Map<number, number>;
  /** Packed pairs by `pairKey`. */
  pairs: Map<number, number>;
  /** Rows of records that no longer exist. */
  lostRecords: { id: number }[];
  lostPairs: { a: number; b: number }[];
}

export interface Result {
  items: Item[];
  pairs: Map<number, Pair>;
  productOf: Map<number, number>;
}

const ROWS_IN_A_WRITE = 1000;

export function emptyStored(items: number): Stored {
  const fingerprints = new Float64Array(items).fill(Number.NaN);
  const [ids, products] = [new Int32Array(items), new Int32Array(items)];
  return { ids, products, fingerprints, placeById: new Map(), pairs: new Map(), lostRecords: [], lostPairs: [] };
}

function* inWrites(kind: MatchWrite['kind'], rows: Iterable<object>): Generator<MatchWrite> {
  const batch: object[] = [];
  for (const row of rows)
    if (batch.push(row) === ROWS_IN_A_WRITE) yield { kind, rows: JSON.stringify(batch.splice(0)) };
  if (batch.length > 0) yield { kind, rows: JSON.stringify(batch) };
}

/** With `allRecords`, unchanged records are written too, since a new locale may read their sizes differently. */
export function* writesFor(
  { items, pairs, productOf }: Result,
  stored: Stored,
  allRecords: boolean,
): Generator<MatchWrite, undefined> {
  function idsOf(key: number): { a: number; b: number } {
    const ids = placesOf(key).map((place) => stored.ids[place] as number);
    return { a: Math.min(...ids), b: Math.max(...ids) };
  }
  function* changedRecords(): Generator<object> {
    for (const [place, { source, ref, fingerprint, amount }] of items.entries()) {
      const product = productOf.get(place) ?? null;
      const same = fingerprint === stored.fingerprints[place] && (product ?? 0) === stored.products[place];
      if (allRecords || !same) yield { id: stored.ids[place], product, fingerprint, source, ref, ...amount };
    }
  }
  function* changedPairs(): Generator<object> {
    for (const [key, pair] of pairs) if (packPair(pair) !== stored.pairs.get(key)) yield { ...pair, ...idsOf(key) };
  }
  function* droppedPairs(): Generator<object> {
    yield* stored.lostPairs;
    for (const key of stored.pairs.keys()) if (!pairs.has(key)) yield idsOf(key);
  }
  yield* inWrites('dropPairs', droppedPairs());
  yield* inWrites('dropRecords', stored.lostRecords);
  yield* inWrites('saveRecords', changedRecords());
  yield* inWrites('savePairs', changedPairs());
}
