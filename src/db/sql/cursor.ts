/** Reads a long result page by page, inside a transaction that goes on writing in between. */

import { type SelectQueryBuilder, sql } from 'kysely';
import type { Db } from '../pool/connection.ts';

const ROWS_AT_ONCE = 2000;

let cursors = 0;

/** The rows are those of the moment of the call, whatever is written later. The cursor ends with the transaction. */
export async function* inChunks<Tables, From extends keyof Tables, Row>(
  db: Db,
  query: SelectQueryBuilder<Tables, From, Row>,
): AsyncGenerator<Row[]> {
  const name = sql.id(`rows_${++cursors}`);
  await sql`declare ${name} no scroll cursor for ${query}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_AT_ONCE)} from ${name}`.execute(db);
    if (rows.length > 0) yield rows;
    if (rows.length < ROWS_AT_ONCE) return;
  }
}
