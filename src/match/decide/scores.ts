/** Scores each pair against its rivals: the other candidates that either record has in the other's source. */

import type { Item } from '../item.ts';
import type { Pair } from '../pairs.ts';

/** Each step of this much likeness makes a pair e times as likely. */
const STEP = 90;
/** A pair of this likeness, with no rival, is as likely as not. */
const EVEN = 300;
const ROUNDS = 8;

/** Returns a number for each item and source, for use as a key. */
export function slotNumbers(items: Item[]): (item: number, sourceOf: number) => number {
  const sources = new Map([...new Set(items.map(({ source }) => source))].map((source, i) => [source, i]));
  const numbers = Int32Array.from(items, ({ source }) => sources.get(source) ?? 0);
  return (item, sourceOf) => item * sources.size + (numbers[sourceOf] as number);
}

export interface Standing {
  /** By pair, from 1 to 999. It orders pairs, and is no probability. */
  scores: Int16Array;
  /** By pair, the likeness by which it is ahead of its best rival. It is negative if that is ahead. */
  margins: Int16Array;
}

/**
 * A record has one partner in a source, so rivals share its odds. A rival counts for less if its other record has a
 * better partner itself, which a few rounds of belief propagation work out. A record that is gone is no rival, since
 * a live one is often its successor.
 */
export function standingOf(items: Item[], pairs: Pair[]): Standing {
  // Pair i has the ends 2i and 2i + 1, so `end ^ 1` is the other end. Ends that compete have the same contest.
  const slotOf = slotNumbers(items);
  const numbers = new Map<number, number>();
  const contests = new Int32Array(2 * pairs.length);
  const competes = new Uint8Array(contests.length);
  const likenessAt = (end: number): number => pairs[end >> 1]?.likeness ?? 0;
  for (let end = 0; end < contests.length; end++) {
    const { a, b } = pairs[end >> 1] as Pair;
    const [own, other] = end & 1 ? [b, a] : [a, b];
    const slot = slotOf(own, other);
    if (!numbers.has(slot)) numbers.set(slot, numbers.size);
    contests[end] = numbers.get(slot) as number;
    competes[end] = Number(!items[other]?.gone);
  }

  const odds = Float64Array.from(pairs, ({ likeness }) => Math.exp(((likeness ?? 0) - EVEN) / STEP));
  // By end, the share of its record that the rivals leave.
  let free = new Float64Array(contests.length).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const weights = free.map((_, end) => (competes[end] ? (odds[end >> 1] as number) * (free[end ^ 1] as number) : 0));
    const totals = new Float64Array(numbers.size).fill(1);
    for (let end = 0; end < weights.length; end++)
      (totals[contests[end] as number] as number) += weights[end] as number;
    free = weights.map((weight, end) => 1 / ((totals[contests[end] as number] as number) - weight));
  }

  const [best, second] = [new Int16Array(numbers.size), new Int16Array(numbers.size)];
  contests.forEach((contest, end) => {
    if (!competes[end]) return;
    second[contest] = Math.max(second[contest] as number, Math.min(best[contest] as number, likenessAt(end)));
    best[contest] = Math.max(best[contest] as number, likenessAt(end));
  });
  function leadAt(end: number): number {
    const contest = contests[end] as number;
    const leads = competes[end] && best[contest] === likenessAt(end);
    return likenessAt(end) - ((leads ? second : best)[contest] as number);
  }

  return {
    scores: Int16Array.from(odds, (own, i) => {
      // The root keeps the sure pairs, and the hopeless ones, apart in three digits.
      const damped = Math.sqrt(own * (free[2 * i] as number) * (free[2 * i + 1] as number));
      return Math.min(Math.max(Math.round((1000 * damped) / (1 + damped)), 1), 999);
    }),
    margins: Int16Array.from(odds, (_, i) => Math.min(leadAt(2 * i), leadAt(2 * i + 1))),
  };
}
