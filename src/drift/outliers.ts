/** Decides whether a known record's price has moved too far to be believed, and what confirms it. */

import { HOUR_MS } from '../model/basics/durations.ts';
import type { Field, Value } from '../model/fields.ts';
import type { Problem } from '../model/problems.ts';
import { has, type Observation, type Reading } from './observation.ts';

/** Two prices within this factor of each other tell the same story. */
const ALIKE = 2;

/** Cents for units, and a separator of thousands for a decimal one. */
const SLIPS = [100, 1000];
const SLIP_TOLERANCE = 1.5;

/** What division in floating point can lose. */
const ROUNDING = 1e-9;

/** The places of a price and of the currency among the fields, or -1. */
export interface PriceColumns {
  price: number;
  currency: number;
}

/** The price is the money field of that name, or else the first. */
export function priceColumns(fields: Field[]): PriceColumns {
  const named = fields.findIndex(({ name, type }) => name === 'price' && type === 'money');
  return {
    price: named >= 0 ? named : fields.findIndex(({ type }) => type === 'money'),
    currency: fields.findIndex(({ type }) => type === 'currency'),
  };
}

export function changesCurrency(values: Value[], stored: Value[] | null, { currency }: PriceColumns): boolean {
  return has(values, currency) && has(stored, currency) && values[currency] !== stored?.[currency];
}

/** New ÷ stored, or null if the two cannot be compared. */
export function priceRatio(values: Value[], stored: Value[] | null, columns: PriceColumns): number | null {
  const { price } = columns;
  if (!has(values, price) || !has(stored, price) || stored?.[price] === '0') return null;
  if (values === stored) return 1;
  return changesCurrency(values, stored, columns) ? null : Math.abs(Number(values[price]) / Number(stored?.[price]));
}

export function isBeyond(ratio: number | null, factor: number): boolean {
  return ratio !== null && Math.max(ratio, 1 / ratio) >= factor - ROUNDING;
}

export function areAlike(a: number, b: number): boolean {
  return a === b || !isBeyond(a / b, ALIKE);
}

/** The error of a record that is to be quarantined. It quotes no stored value, since the scraper reads it. */
export function outlierProblem(
  fields: Field[],
  columns: PriceColumns,
  factor: number,
  { values, stored, isCorrection }: Observation,
): Problem | null {
  if (stored === values || isCorrection) return null;
  const isCurrency = changesCurrency(values, stored, columns);
  const ratio = priceRatio(values, stored, columns);
  if (!isCurrency && !isBeyond(ratio, factor)) return null;
  const field = fields[isCurrency ? columns.currency : columns.price]?.name ?? null;
  const move = isCurrency ? 'differs from the stored one' : `has moved by a factor of ${factor} or more`;
  const way = isSlip(ratio) ? 'If it is right' : 'It is stored once a later crawl confirms it. To store it now';
  return { field, code: 'outlier', message: `${field} ${move}. ${way}, release the run or replay with code=outlier.` };
}

/** Whether the price has moved so far that it is an outlier, or could confirm one. */
export function mayConcernOutliers({ values, stored }: Observation, columns: PriceColumns, factor: number): boolean {
  if (stored === null || stored === values) return false;
  // With a small factor, a price that is alike to the outlier may still be nearer to the stored one.
  const least = Math.max(factor / ALIKE, Math.sqrt(factor));
  return changesCurrency(values, stored, columns) || isBeyond(priceRatio(values, stored, columns), least);
}

export function samePrice(a: Value[], b: Value[], columns: PriceColumns): boolean {
  const { price, currency } = columns;
  if ((a[currency] ?? null) !== (b[currency] ?? null)) return false;
  return has(a, price) && has(b, price) ? areAlike(Number(a[price]), Number(b[price])) : a[price] === b[price];
}

/** A scraper that misreads a unit does so every time, so there repetition proves nothing. */
export function confirmsOutlier(
  seen: Observation,
  other: Reading,
  isOtherRun: boolean,
  columns: PriceColumns,
): boolean {
  const isApart = Math.abs(seen.at - other.at) >= (isOtherRun ? 1 : HOUR_MS);
  const slips = [seen, other].some(({ values }) => isSlip(priceRatio(values, seen.stored, columns)));
  return isApart && !slips && samePrice(seen.values, other.values, columns);
}

function isSlip(ratio: number | null): boolean {
  return ratio !== null && SLIPS.some((slip) => !isBeyond(Math.max(ratio, 1 / ratio) / slip, SLIP_TOLERANCE));
}
