/** Reads a product's size, and compares two. */

import { cached } from '../../model/basics/cached.ts';
import type { Amount } from '../../model/matches.ts';
import { quantityReader } from '../../normalise/quantity/quantity.ts';

const UNITS = [
  ['kg', 'kg'],
  ['l', 'l'],
  ['piece', 'pcs'],
] as const;

/** Labels round a converted size. */
const TOLERANCE = 0.03;

export type SizeReader = (text: string) => Amount | null;

/** A bare number is no size, since its unit would be a guess. */
export function sizeReader(locale: string | undefined): SizeReader {
  const readers = UNITS.map(([unit, name]) => ({
    unit,
    read: quantityReader({ locale, timezone: 'UTC' }, { unit: name }),
  }));
  // Sizes repeat, so each is read once and its records share the result.
  return cached((text: string): Amount | null => {
    if (!/\p{L}/u.test(text)) return null;
    for (const { unit, read } of readers) {
      const amount = read(text);
      if (typeof amount === 'string' && Number(amount) > 0) return { amount, unit };
    }
    return null;
  });
}

export function aboutEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * Math.max(a, b);
}

/** Null if they cannot be compared. Shops give grams for millilitres, so only pieces stand apart. */
export function sameAmount(a: Amount, b: Amount): boolean | null {
  const same = aboutEqual(Number(a.amount), Number(b.amount));
  if (a.unit === b.unit) return same;
  return same && a.unit !== 'piece' && b.unit !== 'piece' ? true : null;
}

/** A number as it reads in any metric unit, known or not: 0.75 (litres) and 750 (millilitres) are both 750. */
export function scaleFree(number: number): number {
  return number > 0 && number < 20 ? Math.round(number * 1000) : number;
}
