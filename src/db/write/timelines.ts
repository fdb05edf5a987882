/** Looks up stored records and stretches of their timelines. */

import { type RawBuilder, sql } from 'kysely';
import { groupBy } from '../../model/collections.ts';
import type { Timeline } from '../../model/difference.ts';
import { refOf } from '../../model/keys.ts';
import type { Span, Version } from '../../model/timeline.ts';
import { recordsTable, versionsTable } from '../columns.ts';
import { prepared } from '../prepared.ts';
import { type Columns, rowsOf } from '../rows.ts';
import { type ContentRow, contentOf, contentSql } from './contents.ts';
import { millis, type SourceScope, time } from './statements.ts';

/** Its stretch is at first the current version alone. */
export interface StoredRecord extends Timeline {
  id: number;
  key: string;
  /** The physical address of its row, which holds until the row is written. */
  tid: string;
}

/** Where a record is that a sighting only confirms. */
export type Head = Pick<StoredRecord, 'id' | 'tid'>;

/** What to look up. No key is there twice. */
export interface Sought {
  keys: string[];
  /** For each key, the hash that confirms its record if it is not gone and was last seen before `at`. Null never does. */
  hashes: (string | null)[];
  at: number | null;
}

export interface Found {
  /** By the position of the key. */
  confirmed: (Head | undefined)[];
  /** The other stored records. Those with another hash come with their content. */
  others: StoredRecord[];
}

interface VersionRow {
  id: number;
  changed: number;
  seen: number;
  gone: number | null;
  gone_run: string | null;
  run: string;
  page: string | null;
  hash: string;
}

interface RecordRow extends VersionRow {
  key: string;
  tid: string;
  first: number;
  content?: ContentRow | null;
}

const VERSION = `record_id as id, ${millis('changed_at')} as changed, ${millis('last_seen_at')} as seen,
  ${millis('gone_at')} as gone, gone_run, run, page, hash`;

const RECORD = sql.raw(
  `${VERSION}, coalesce(long_key, ref) as key, r.ctid as tid, ${millis('first_seen_at')} as first`,
);

function versionOf(row: VersionRow): Version {
  const gone = row.gone === null || row.gone_run === null ? null : { at: row.gone, run: row.gone_run };
  const content = { hash: row.hash, loaded: null };
  return { from: row.changed, lastSeen: row.seen, gone, run: row.run, page: row.page, content };
}

/** `tail` follows `select … from records r`. */
export async function selectRecords(scope: SourceScope, tail: RawBuilder<unknown>): Promise<StoredRecord[]> {
  const { rows } = await sql<RecordRow>`select ${RECORD} from ${recordsTable(scope.dataset)} r ${tail}`.execute(
    scope.db,
  );
  return rows.map(recordOf);
}

function recordOf(row: RecordRow): StoredRecord {
  const current = versionOf(row);
  if (row.content) current.content.loaded = contentOf(row.hash, row.content);
  return { id: row.id, key: row.key, tid: row.tid, firstSeen: row.first, current, stretch: [current] };
}

interface FoundRow {
  places: number[];
  ids: number[];
  tids: string;
  other: RecordRow | null;
}

/**
 * The confirmed records come as one row, which pg reads several times as fast as one for each. Here and below, `limit`
 * keeps a subquery at one index probe for each wanted value, whatever the statistics say.
 */
export async function findSought({ db, dataset, source }: SourceScope, { keys, hashes, at }: Sought): Promise<Found> {
  const found: Found = { confirmed: new Array(keys.length), others: [] };
  if (keys.length === 0) return found;
  const sought = rowsOf(keys, { ref: ['text', refOf], hash: ['text', (_, n) => hashes[n] ?? null] });
  // The count is in a subquery, or PostgreSQL would find it worth planning each batch anew.
  const { rows } = await prepared(sql<FoundRow>`
    select json_agg(n) as places, json_agg(record_id) as ids, string_agg(tid::text, ' ') as tids, (
      select to_json(other) from (
        select ${RECORD}, case when not same then ${contentSql(dataset)} end as content
        from ${recordsTable(dataset)} r where ctid = other_tid limit 1) other) as other
    from (${sought}, generate_series(0, (select ${keys.length - 1}::integer)) as n) w, lateral (
      select record_id, ctid as tid, (hash = w.hash) is true as same,
        case when (hash = w.hash and gone_at is null and last_seen_at < ${time(at)}) is not true then ctid end as other_tid
      from ${recordsTable(dataset)} where source = ${source} and ref = w.ref limit 1) head
    group by other_tid, same`).execute(db);
  for (const { places, ids, tids, other } of rows) {
    if (other) found.others.push(recordOf(other));
    else {
      tids.split(' ').forEach((tid, i) => {
        found.confirmed[places[i] as number] = { id: ids[i] as number, tid };
      });
    }
  }
  return found;
}

async function findEach<T>(
  { db, dataset }: SourceScope,
  wanted: T[],
  columns: Columns<T>,
  match: RawBuilder<unknown>,
): Promise<StoredRecord[]> {
  if (wanted.length === 0) return [];
  const { rows } = await prepared(sql<RecordRow>`
    select found.* from (${rowsOf(wanted, columns)}) w,
      lateral (select ${RECORD} from ${recordsTable(dataset)} r where ${match} limit 1) found`).execute(db);
  return rows.map(recordOf);
}

export function findByKeys(scope: SourceScope, keys: string[]): Promise<StoredRecord[]> {
  return findEach(scope, keys, { ref: ['text', refOf] }, sql`source = ${scope.source} and r.ref = w.ref`);
}

/**
 * Returns a way to find by id the records whose bit is set, once in a transaction. Only an undo asks that way, so it makes
 * its own index, and no batch pays for one.
 */
export async function indexByIds(
  scope: SourceScope,
  bits: Buffer,
): Promise<(ids: number[]) => Promise<StoredRecord[]>> {
  await sql`
    create temporary table refs on commit drop as select record_id, ref from ${recordsTable(scope.dataset)}
    where source = ${scope.source} and get_bit(${bits}::bytea, record_id) = 1`.execute(scope.db);
  await sql`create unique index on pg_temp.refs (record_id)`.execute(scope.db);
  const match = sql`source = ${scope.source} and r.ref = (select ref from pg_temp.refs where record_id = w.id)`;
  return (ids) => findEach(scope, ids, { id: ['integer', (id) => id] }, match);
}

const SPAN: Columns<[id: number, span: Span]> = {
  id: ['integer', ([id]) => id],
  first: ['time', ([, { from }]) => from],
  last: ['time', ([, { to }]) => to],
};

/** Rows `w (id, first, last)`. */
export function spanRows(spans: [id: number, span: Span][]): RawBuilder<unknown> {
  return sql`(${rowsOf(spans, SPAN)}) w`;
}

/** Sets each record's stretch to the versions that begin in its span, with one more on each side. */
export async function loadStretches(scope: SourceScope, spans: Map<StoredRecord, Span>): Promise<void> {
  const wanted = [...spans].filter(
    ([{ firstSeen, current }, span]) => firstSeen < current.from && span.from <= current.from,
  );
  if (wanted.length === 0) return;
  const versions = sql`
    select ${sql.raw(VERSION)} from ${versionsTable(scope.dataset)} where source = ${scope.source} and record_id = w.id`;
  const { rows } = await prepared(sql<VersionRow>`
    select found.* from ${spanRows(wanted.map(([{ id }, span]) => [id, span]))}, lateral (
      (${versions} and changed_at < w.first order by changed_at desc limit 1)
      union all (${versions} and changed_at between w.first and w.last order by changed_at)
      union all (${versions} and changed_at > w.last order by changed_at limit 1)
    ) found`).execute(scope.db);

  const rowsById = groupBy(rows, (row) => row.id);
  for (const [record, span] of wanted) {
    const earlier = (rowsById.get(record.id) ?? []).map(versionOf).sort((a, b) => a.from - b.from);
    record.stretch = earlier.some(({ from }) => from > span.to) ? earlier : [...earlier, record.current];
  }
}
