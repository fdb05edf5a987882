/** Decides which pairs are linked and which are suggested, from their likeness, barcodes and people's decisions. */

import { barcodesDiffer, type Item } from '../item.ts';
import { CERTAIN, CONFLICTS, newPair, type Pair, pairKey, REASON, SIGN_BITS } from '../pairs.ts';
import { pairsByBarcode } from './barcodes.ts';
import { assignStatuses, formGroups, type Grouping } from './groups.ts';
import { slotNumbers, standingOf } from './scores.ts';
import { trustedPairs } from './trust.ts';

export interface DecidedPair {
  a: number;
  b: number;
  status: 'linked' | 'rejected';
}

/** The likeness by which a link has to be ahead of every rival. */
const LEAST_MARGIN = 100;
/** With less, the names have little in common but a code, which may then be chance. */
const LEAST_LINKED_LIKENESS = 500;
const SUGGESTED_IN_A_SOURCE = 3;
/** With less, a pair is suggested only if both records have room for it. */
const LEAST_ONE_SIDED_SCORE = 30;

/**
 * Sets the status, score and reasons of each pair, and adds the pairs of barcodes and decisions. It works in place, since
 * there can be a million. `decisions` has the newest first, and one at most for a pair.
 */
export function decide(items: Item[], pairs: Map<number, Pair>, decisions: DecidedPair[]): Grouping {
  function pairOf(a: number, b: number): Pair {
    const pair = pairs.get(pairKey(a, b)) ?? newPair(a, b);
    pairs.set(pairKey(a, b), pair);
    return pair;
  }
  for (const pair of pairs.values())
    Object.assign(pair, newPair(pair.a, pair.b, pair.likeness, pair.reasons & SIGN_BITS));
  for (const [a, b] of pairsByBarcode(items)) pairOf(a, b).reasons |= REASON.same_barcode;
  const decided = decisions.map(({ a, b, status }) => Object.assign(pairOf(a, b), { status }));
  for (const pair of decided) pair.reasons |= REASON.decided;

  const all = [...pairs.values()];
  for (const pair of all) if (items[pair.a]?.source === items[pair.b]?.source) pair.reasons |= REASON.same_source;
  const trusted = new Set(trustedPairs(items, scorePairs(items, all)));
  const automatic = all.filter((pair) => {
    if (pair.reasons & (REASON.decided | REASON.same_source)) return false;
    return pair.reasons & REASON.same_barcode || trusted.has(pair);
  });
  for (const pair of all) if (pair.reasons & (REASON.decided | REASON.same_barcode)) pair.score = CERTAIN;
  for (const pair of automatic) {
    if (!(pair.reasons & (REASON.same_barcode | REASON.same_model))) pair.reasons |= REASON.trusted_name;
  }

  const links = [...decided.filter(({ status }) => status === 'linked'), ...automatic];
  const rejected = decided.filter(({ status }) => status === 'rejected');
  const grouping = formGroups(items, links, rejected);
  assignStatuses(links, rejected, grouping);
  suggest(items, all, grouping);
  return grouping;
}

/** Returns the pairs that have no conflict and no close rival. */
function scorePairs(items: Item[], all: Pair[]): Pair[] {
  const alike = all.filter(({ likeness, status }) => likeness !== null && status !== 'rejected');
  const { scores, margins } = standingOf(items, alike);
  return alike.filter((pair, i) => {
    const likeness = pair.likeness ?? 0;
    pair.score = scores[i] ?? 0;
    pair.reasons |= REASON.similar_name | ((margins[i] ?? 0) < LEAST_MARGIN ? REASON.close_rival : 0);
    return likeness >= LEAST_LINKED_LIKENESS && !(pair.reasons & (CONFLICTS | REASON.close_rival | REASON.same_source));
  });
}

/**
 * Each record suggests its best open pairs until it has three in a source. A record with a general name may so be named
 * by more, each of which has no three better ones.
 */
function suggest(items: Item[], all: Pair[], { groupOf }: Grouping): void {
  const slotOf = slotNumbers(items);
  const counts = new Map<number, number>();
  const hasPartner = (own: number, other: number): boolean =>
    groupOf.get(own)?.some((member) => items[member]?.source === items[other]?.source && !items[member]?.gone) ?? false;

  function isOpen({ a, b, reasons, likeness, status }: Pair): boolean {
    if (status !== 'candidate') return status === 'suggested';
    const [one, other] = [items[a] as Item, items[b] as Item];
    if (one.gone || other.gone || barcodesDiffer(one, other)) return false;
    if (reasons & REASON.same_source) return likeness !== null || (reasons & REASON.same_barcode) !== 0;
    return likeness !== null && !(hasPartner(a, b) && hasPartner(b, a));
  }
  for (const pair of all
    .filter(isOpen)
    .sort((x, y) => y.score - x.score || (y.likeness ?? 0) - (x.likeness ?? 0) || x.a - y.a || x.b - y.b)) {
    const slots = [slotOf(pair.a, pair.b), slotOf(pair.b, pair.a)];
    const free = slots.filter((slot) => (counts.get(slot) ?? 0) < SUGGESTED_IN_A_SOURCE);
    const hasRoom = free.length >= (pair.score >= LEAST_ONE_SIDED_SCORE ? 1 : 2);
    pair.status = hasRoom ? 'suggested' : 'candidate';
    if (hasRoom) for (const slot of slots) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  }
}
