/** The building blocks of set-based writes: arrays as parameters, times as numbers, and many writes in one trip. */

import { type RawBuilder, sql } from 'kysely';
import { storable } from '../../normalise/text.ts';
import type { Layout } from '../columns.ts';
import type { Db } from '../connection.ts';

/** One source of one dataset, inside a transaction that holds its lock. */
export interface SourceScope {
  db: Db;
  dataset: Layout;
  source: string;
}

/** An insert, update or delete that has not been sent yet. */
export type Statement = RawBuilder<unknown>;

/** Sends the statements as one. None sees what another writes, and no two may touch the same row. */
export async function sendTogether(db: Db, statements: Statement[]): Promise<void> {
  if (statements.length === 0) return;
  const parts = statements.map((statement, i) => sql`${sql.raw(`w${i}`)} as (${statement})`);
  await sql`with ${sql.join(parts)} select`.execute(db);
}

/** The condition for a fixed table's rows of this source. */
export function ofSource({ dataset, source }: SourceScope): RawBuilder<boolean> {
  return sql`dataset_id = ${dataset.id} and source = ${source}`;
}

const JSON_ONLY_ESCAPE = /\\[^"\\]/;

/**
 * One parameter that yields a row for each value when it stands in a select list. JSON spells an array as PostgreSQL
 * does, except for control characters, and `JSON.stringify` is several times as fast as pg's own writer.
 */
export function each(values: (string | number | boolean | null)[], type: string): RawBuilder<unknown> {
  const json = JSON.stringify(values);
  const array = json.includes('\\') && JSON_ONLY_ESCAPE.test(json) ? values : `{${json.slice(1, -1)}}`;
  return sql`unnest(${array}::${sql.raw(type)}[])`;
}

export function eachTime(times: (number | null)[]): RawBuilder<unknown> {
  return sql`timestamptz 'epoch' + ${each(times, 'bigint')} * interval '1 millisecond'`;
}

export function time(at: number | null): RawBuilder<Date> {
  return sql`${at === null ? null : new Date(at).toISOString()}::timestamptz`;
}

/** Selects a timestamp as epoch milliseconds. */
export function millis(column: string): string {
  return `round(date_part('epoch', ${column}) * 1000)`;
}

/** JSON for a column. A message may quote half of a surrogate pair, which PostgreSQL would refuse. */
export function jsonOf(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return json;
  return JSON.stringify(value, (_, item) => (typeof item === 'string' ? storable(item) : item));
}
