/** The building blocks of a source's statements: their scope, and the forms in which times and JSON travel. */

import { type OperationNodeSource, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { storable } from '../../normalise/text/text.ts';
import type { Layout } from '../datasets/columns.ts';
import type { Db } from '../pool/connection.ts';
import { prepared } from '../pool/prepared.ts';
import type { SendAhead } from '../pool/transaction.ts';
import type { Columns } from './rows.ts';

/** One source of one dataset, as the fixed tables know it. */
export interface SourceRows {
  db: Db;
  dataset: { id: number };
  source: string;
}

/** The same inside a transaction that holds the source's lock, with the dataset's own tables. */
export interface SourceScope extends SourceRows {
  dataset: Layout;
}

export interface WriteScope extends SourceScope {
  /** Does not wait for the answer. The transaction's later statements still run after it, and see what it wrote. */
  send: SendAhead;
}

/** Sends a write whose plan suits a table of any size, and so can be prepared. */
export function sendPrepared({ send }: Pick<WriteScope, 'send'>, statement: OperationNodeSource): void {
  send(prepared(sql`${statement}`));
}

/** The condition for a fixed table's rows of this source. */
export function ofSource({ dataset, source }: Omit<SourceRows, 'db'>): RawBuilder<boolean> {
  return sql`dataset_id = ${dataset.id} and source = ${source}`;
}

/** The same for a query that goes by the start of runs or the number of batches. The cast asks for those indexes. */
export function ofSourceInOrder({ dataset, source }: Omit<SourceRows, 'db'>): RawBuilder<boolean> {
  return sql`dataset_id::bigint = ${dataset.id} and source = ${source}`;
}

/** The columns that put a fixed table's rows in this source. */
export function inSource({ dataset, source }: Omit<SourceRows, 'db'>): Columns<unknown, 'dataset_id' | 'source'> {
  return { dataset_id: ['integer', () => dataset.id], source: ['text', () => source] };
}

export function isoOf(at: number): string;
export function isoOf(at: number | null): string | null;
export function isoOf(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString();
}

export function time(at: number | null): RawBuilder<Date> {
  return sql`${isoOf(at)}::timestamptz`;
}

/** By the database's clock, which all replicas share. */
export function fromNow(ms: number): RawBuilder<Date> {
  return sql`now() + make_interval(secs => ${ms / 1000})`;
}

/** Selects a timestamp as epoch milliseconds. */
export function millis<T extends number | null = number>(column: string): RawBuilder<T> {
  return sql`round(date_part('epoch', ${sql.ref(column)}) * 1000)`;
}

/** Selects a batch's number, which pg would give as text. */
export const BATCH = sql<number>`batch::float8`.as('batch');

/** `not exists`, as one probe for each row: the offset keeps the planner from making a join of it. */
export function noneIn<DB, From extends keyof DB>(query: SelectQueryBuilder<DB, From, object>): RawBuilder<boolean> {
  return sql`not exists ${query.offset(sql.lit(0))}`;
}

/** JSON for a column. A message may quote half of a surrogate pair, which PostgreSQL would refuse. */
export function jsonOf(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return json;
  return JSON.stringify(value, (_, item) => (typeof item === 'string' ? storable(item) : item));
}

/** For `doUpdateSet`: these columns take the values that were to be inserted. */
export function excluded<Row extends object>(columns: Row): { [Name in keyof Row]: RawBuilder<never> } {
  const entries = Object.keys(columns).map((name) => [name, sql.ref(`excluded.${name}`)]);
  return Object.fromEntries(entries);
}
