/** Reads what a pass needs, in pages. Each page is one JSON text, which the main thread passes on unread. */

import { type RawBuilder, sql } from 'kysely';
import { recordsTable } from '../datasets/columns.ts';
import type { Db } from '../pool/connection.ts';
import { type Matched, offerFields, partSql, valuesSql } from './parts.ts';

type Sql = RawBuilder<unknown>;

/** Runs one query on whichever connection the caller has for it. */
export type WithDb = <T>(work: (db: Db) => Promise<T>) => Promise<T>;

/** The matcher reads no more of a text than this. */
const TEXT_LENGTH = 300;

/** `from` ends in a `where` clause, and `key` is the rest of an index that serves it. */
async function* chunksOf(run: WithDb, item: Sql, from: Sql, key: string, size: number): AsyncGenerator<string> {
  const order = sql.raw(key);
  for (let after = sql``; ; ) {
    const query = sql<{ page: string | null; last: unknown[] }>`
      select json_agg(item)::text as page, json_agg(place) -> -1 as last from (
        select ${item} as item, json_build_array(${order}) as place ${from} ${after} order by ${order} limit ${size}) page`;
    const [row] = (await run((db) => query.execute(db))).rows;
    if (!row?.page) return;
    yield row.page;
    after = sql`and (${order}) > (${sql.join(row.last)})`;
  }
}

/** Arrays of `Described`. */
export function matchInputChunks(run: WithDb, dataset: Matched): AsyncGenerator<string> {
  const texts = (['name', 'brand', 'description', 'size', 'model'] as const).map(
    (part) => sql`${sql.lit(part)}, left(${partSql(dataset, part)}, ${sql.lit(TEXT_LENGTH)})`,
  );
  const barcodes = (isbn: boolean): Sql =>
    valuesSql(
      dataset,
      dataset.names.gtin.filter((name) => /isbn/i.test(name) === isbn),
    );
  const { price, currency } = offerFields(dataset);
  const item = sql`json_build_object('source', v.source, 'ref', v.ref, 'gone', v.gone_at is not null, ${sql.join(texts)},
    'gtin', ${barcodes(false)}, 'isbn', ${barcodes(true)}, 'price', ${price}, 'currency', ${currency})`;
  return chunksOf(run, item, sql`from ${recordsTable(dataset)} v where true`, 'v.source, v.ref', 500);
}

/** Arrays of `MatchedRecord`. */
export function matchedRecordChunks(run: WithDb, datasetId: number): AsyncGenerator<string> {
  const item = sql`json_build_object('id', id, 'source', source, 'ref', ref, 'product', product, 'fingerprint', fingerprint)`;
  return chunksOf(run, item, sql`from scrapesink.match_members where dataset_id = ${datasetId}`, 'id', 1000);
}

/** Arrays of `StoredPair`. */
export function pairChunks(run: WithDb, datasetId: number): AsyncGenerator<string> {
  const item = sql`json_build_array(a, b, likeness, reasons, status, score)`;
  return chunksOf(run, item, sql`from scrapesink.matches where dataset_id = ${datasetId}`, 'a, b', 3000);
}

export async function countRecords(db: Db, dataset: Matched): Promise<number[]> {
  const { rows } = await sql<{
    count: number;
  }>`select count(*)::integer from ${recordsTable(dataset)} group by source`.execute(db);
  return rows.map(({ count }) => count);
}
