/** A sent record beside what is stored of it, which is all that the checks see. */

import type { Field, Value } from '../model/fields.ts';
import type { Example } from '../model/runs.ts';
import { shownValue } from './wording.ts';

/** What a record said at one time. */
export interface Reading {
  at: number;
  values: Value[];
  extra: string | null;
}

export interface Observation extends Reading {
  key: string;
  page: string | null;
  /** Null for a new record, and the very same array as `values` for an unchanged one. */
  stored: Value[] | null;
  storedExtra: string | null;
  /** It takes the place of a stored sighting of the same instant. */
  isCorrection?: boolean;
  /** What else the run said of the key within an hour of it. */
  repeats?: (Reading & { isSameBatch: boolean })[];
  /** Whether a sighting from outside its batch, or only one inside it, has the same far-off price. */
  confirmedFrom?: 'outside' | 'inside' | undefined;
}

export function has(values: Value[] | null, index: number): boolean {
  return (values?.[index] ?? null) !== null;
}

/** Shops take the price off what sells out. That shows as a boolean, such as `in_stock`, turning over with it. */
export function soldOut(fields: Field[], { values, stored }: Observation): boolean {
  return fields.some(({ type }, i) => type === 'boolean' && has(values, i) && stored?.[i] === !values[i]);
}

export function exampleOf({ key, page, values, stored }: Observation, index: number): Example {
  return { key, before: shownValue(stored?.[index]), after: shownValue(values[index]), page };
}

export function extraInputs(extra: string | null): Map<string, unknown> {
  return new Map(extra === null ? [] : Object.entries(JSON.parse(extra)));
}
