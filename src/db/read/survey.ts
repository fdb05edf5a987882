/** Looks over a listing before a download starts, for what the file's format could not hold. */

import { sql } from 'kysely';
import type { Db } from '../connection.ts';
import { cellSql, type Listing, type Output } from './listing.ts';
import { streamRows } from './snapshot.ts';

export interface Survey {
  rows: number;
  /** The name of an output with a value that does not fit. */
  misfit: string | null;
}

/** The SQL condition under which a value of the output does not fit, or null if all do. */
export type Misfit = (output: Output) => string | null;

export function beyondDecimal(output: Output, precision: number, scale: number): string {
  return `scale(${output.sql}) > ${scale} or abs(${output.sql}) >= 1e${precision - scale}`;
}

/** In UTF-16 code units, of which a character outside the basic plane takes two. The cheap test comes first. */
export function beyondLength(output: Output, length: number): string {
  const cell = cellSql(output);
  const units = `length(regexp_replace(${cell}, E'[\\\\U00010000-\\\\U0010FFFF]', '..', 'g'))`;
  return `octet_length(${cell}) > ${length} and ${units} > ${length}`;
}

export async function survey(db: Db, listing: Listing, misfit: Misfit, signal: AbortSignal): Promise<Survey> {
  const tests = listing.outputs.flatMap((output) => {
    const condition = misfit(output);
    return condition === null ? [] : sql`min(case when ${sql.raw(condition)} then ${output.name}::text end)`;
  });
  const query = sql`select count(*), coalesce(${sql.join([...tests, sql`null`])}) ${listing.body(null)}`;
  const found: Survey = { rows: 0, misfit: null };
  for await (const [row] of streamRows(db, query, signal)) {
    found.rows = Number(row?.[0]);
    found.misfit = row?.[1] ?? null;
  }
  return found;
}
