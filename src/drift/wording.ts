/** Numbers and values as a finding shows them. */

import type { Value } from '../model/fields.ts';

export const MAX_EXAMPLES = 3;
const SHOWN_LENGTH = 80;

/** An undo also serves where nothing is held. A discard spares the rest of the run, such as a day's earlier crawls. */
export const REMEDY = 'undo the run (or discard only what is held) and mend the scraper';

export function rounded(figure: number): number {
  return Number(figure.toPrecision(4));
}

export function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function shownValue(value: Value | undefined): string | null {
  if (value === null || value === undefined) return null;
  const text = Array.isArray(value) ? JSON.stringify(value) : String(value);
  // The cut may split a surrogate pair, which PostgreSQL would refuse.
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;
}
