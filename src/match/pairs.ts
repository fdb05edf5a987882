/** A pair of items while it is being judged. */

import { type PairStatus, REASONS, type Reason, SIGNS } from '../model/matches.ts';

/** Two items by their places in the list, the lower first. */
export interface Pair {
  a: number;
  b: number;
  /** In thousandths, from these two records alone. Null if their names did not bring them together. */
  likeness: number | null;
  /** A set of `REASON` bits. */
  reasons: number;
  status: PairStatus;
  /** From 0 to 1000. */
  score: number;
}

export const REASON = Object.fromEntries(REASONS.map((reason, i) => [reason, 1 << i])) as Record<Reason, number>;

/** The reasons that a search finds. The others are worked out anew by each pass. */
export const SIGN_BITS = (1 << SIGNS.length) - 1;

export const CONFLICTS = SIGNS.filter((sign) => sign.startsWith('different')).reduce(
  (bits, sign) => bits | REASON[sign],
  0,
);

export const CERTAIN = 1000;

/** Leaves room for 67 million items. */
export function pairKey(a: number, b: number): number {
  return Math.min(a, b) * 2 ** 26 + Math.max(a, b);
}

export function placesOf(key: number): [a: number, b: number] {
  return [(key / 2 ** 26) | 0, key & (2 ** 26 - 1)];
}

export function newPair(a: number, b: number, likeness: number | null = null, reasons = 0): Pair {
  return { a: Math.min(a, b), b: Math.max(a, b), likeness, reasons, status: 'candidate', score: 0 };
}

const STATUSES: PairStatus[] = ['candidate', 'suggested', 'linked', 'rejected'];

/** A pair's values as one number, from the lowest bits up: 11 of likeness, 10 of score, 2 of status, and the reasons. */
export function packPair({ likeness, score, status, reasons }: Omit<Pair, 'a' | 'b'>): number {
  return reasons * 2 ** 23 + ((STATUSES.indexOf(status) << 21) | (score << 11) | (likeness ?? 0));
}

/** The status is left for the pass to decide. */
export function unpackPair(key: number, packed: number): Pair {
  // `| 0` makes small integers, which V8 keeps within the object.
  const pair = newPair(...placesOf(key), packed & 2047 || null, (packed / 2 ** 23) | 0);
  pair.score = (packed >> 11) & 1023;
  return pair;
}
