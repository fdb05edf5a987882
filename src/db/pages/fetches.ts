/** Stores and lists fetches: the times at which a page was seen. */

import { sql } from 'kysely';
import { allOf, cellSql, instantSql, type Listing, type Output } from '../listings/listing.ts';
import type { Db } from '../pool/connection.ts';
import { insertFixedRows } from '../sql/rows.ts';
import { hashSql } from './bodies.ts';

export interface NewFetch {
  fingerprint: string;
  source: string;
  run: string;
  type: string | null;
  url: string;
  fetchedAt: number;
  status: number | null;
  contentType: string;
  hash: string;
}

/** A fetch as users see it. */
export interface FetchItem {
  url: string;
  source: string;
  run: string;
  fetched_at: string;
  type: string | null;
  status: number | null;
  content_type: string;
  hash: string;
  size: number;
}

export interface FetchFilter {
  source?: string;
  run?: string;
  type?: string;
  url?: string;
  hash?: string;
  from?: number;
  to?: number;
}

/** Skips those that are stored. Rows are inserted in one order, so that two posts cannot deadlock. */
export async function insertFetches(db: Db, datasetId: number, given: NewFetch[]): Promise<void> {
  const fetches = given.toSorted((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  const insert = insertFixedRows(db, 'scrapesink.page_fetches', fetches, {
    fingerprint: ['hex', ({ fingerprint }) => fingerprint],
    dataset_id: ['integer', () => datasetId],
    source: ['text', ({ source }) => source],
    run: ['text', ({ run }) => run],
    type: ['text', ({ type }) => type ?? ''],
    url: ['text', ({ url }) => url],
    fetched_at: ['time', ({ fetchedAt }) => fetchedAt],
    status: ['smallint', ({ status }) => status],
    content_type: ['text', ({ contentType }) => contentType],
    hash: ['hex', ({ hash }) => hash],
  });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

/** Of a row `f` of the fetches. */
const FETCH_OUTPUTS: Output[] = [
  { name: 'url', type: 'url', sql: 'f.url' },
  { name: 'source', type: 'text', sql: 'f.source' },
  { name: 'run', type: 'text', sql: 'f.run' },
  { name: 'fetched_at', type: 'timestamp', sql: 'f.fetched_at' },
  { name: 'type', type: 'text', sql: "nullif(f.type, '')" },
  { name: 'status', type: 'integer', sql: 'f.status' },
  { name: 'content_type', type: 'text', sql: 'f.content_type' },
  { name: 'hash', type: 'text', sql: "encode(f.hash, 'hex')" },
  {
    name: 'size',
    type: 'integer',
    sql: '(select size from scrapesink.page_bodies b where (b.dataset_id, b.hash) = (f.dataset_id, f.hash))',
  },
];

/** Selects a `FetchItem`. */
export const FETCH_ITEM = sql.raw(FETCH_OUTPUTS.map((output) => `${cellSql(output)} as ${output.name}`).join());

/** Oldest first, the order in which records are cheapest to post again. */
export function fetchListing(datasetId: number, { source, run, type, url, hash, from, to }: FetchFilter): Listing {
  // The cast selects the index by time, which serves where no narrower one does.
  const isNarrow = (run ?? url ?? hash ?? (source && type)) !== undefined;
  const dataset = sql.raw(isNarrow ? 'f.dataset_id' : 'f.dataset_id::bigint');
  return {
    outputs: FETCH_OUTPUTS,
    order: [
      { sql: 'f.fetched_at', type: 'timestamp' },
      { sql: 'f.id', type: 'integer' },
    ],
    body: (after) =>
      sql`from scrapesink.page_fetches f where ${dataset} = ${datasetId} and ${allOf([
        source !== undefined && sql`f.source = ${source}`,
        run !== undefined && sql`f.run = ${run}`,
        type !== undefined && sql`f.type = ${type}`,
        url !== undefined &&
          sql`hashtextextended(f.url, 0) = hashtextextended(${url} collate "C", 0) and f.url = ${url}`,
        hash !== undefined && sql`f.hash = ${hashSql(hash)}`,
        from !== undefined && sql`f.fetched_at >= ${instantSql(from)}`,
        to !== undefined && sql`f.fetched_at <= ${instantSql(to)}`,
        after && sql`(f.fetched_at, f.id) > (${after[0]}::timestamptz, ${after[1]}::bigint)`,
      ])}`,
  };
}

const LISTED_AT_ONCE = 200;

/** Each lot is a query of its own, so that the connection is free for the bodies in between. */
export async function* fetchLots(db: Db, datasetId: number, filter: FetchFilter): AsyncGenerator<FetchItem[]> {
  const { body } = fetchListing(datasetId, filter);
  const lotAfter = (after: string[] | null): Promise<{ rows: (FetchItem & { id: string })[] }> =>
    sql<FetchItem & { id: string }>`
      select f.id, ${FETCH_ITEM} ${body(after)} order by f.fetched_at, f.id limit ${LISTED_AT_ONCE}`.execute(db);
  for (let { rows } = await lotAfter(null); ; ) {
    yield rows.map(({ id: _, ...item }) => item);
    const last = rows[LISTED_AT_ONCE - 1];
    if (last === undefined) return;
    ({ rows } = await lotAfter([last.fetched_at, last.id]));
  }
}
