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
  /** The other stored records. They come with their content if no hash was given, or another for a version in force at `at`. */
  others: StoredRecord[];
}

interface RecordRow {
  version: string;
  key: string;
  tid: string;
  first: number;
  content?: ContentRow | null;
}

/** One text, which pg reads several times as fast as eight columns. No run's name holds a tab. */
const VERSION = `concat(${['record_id', millis('changed_at'), millis('last_seen_at'), millis('gone_at'), 'gone_run', 'run', 'page', 'hash'].join(", E'\\t', ")}) as version`;

const RECORD = sql.raw(
  `${VERSION}, coalesce(long_key, ref) as key, r.ctid as tid, ${millis('first_seen_at')} as first`,
);

function readVersion(text: string): [id: number, version: Version] {
  const [id, from, lastSeen, goneAt, goneRun, run = '', page, hash = ''] = text.split('\t');
  const gone = goneRun ? { at: Number(goneAt), run: goneRun } : null;
  const content = { hash, loaded: null };
  return [Number(id), { from: Number(from), lastSeen: Number(lastSeen), gone, run, page: page || null, content }];
}

/** `tail` follows `select … from records r`. */
export async function selectRecords(scope: SourceScope, tail: RawBuilder<unknown>): Promise<StoredRecord[]> {
  const { rows } = await sql<RecordRow>`select ${RECORD} from ${recordsTable(scope.dataset)} r ${tail}`.execute(
    scope.db,
  );
  return rows.map(recordOf);
}

function recordOf(row: RecordRow): StoredRecord {
  const [id, current] = readVersion(row.version);
  if (row.content) current.content.loaded = contentOf(current.content.hash, row.content);
  return { id, key: row.key, tid: row.tid, firstSeen: row.first, current, stretch: [current] };
}

interface ConfirmedRow {
  places: number[];
  ids: number[];
  tids: string;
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
  const { rows } = await prepared(sql<ConfirmedRow | (RecordRow & { tids: null })>`
    select places, ids, tids, other.* from (
      select other_tid, whole,
        json_agg(n) filter (where other_tid is null) as places,
        json_agg(record_id) filter (where other_tid is null) as ids,
        string_agg(tid::text, ' ') filter (where other_tid is null) as tids
      from (${sought}, generate_series(0, (select ${keys.length - 1}::integer)) as n) w, lateral (
        select record_id, ctid as tid, w.hash is null or (hash <> w.hash and changed_at <= ${time(at)}) as whole,
          case when (hash = w.hash and gone_at is null and last_seen_at < ${time(at)}) is not true then ctid end as other_tid
        from ${recordsTable(dataset)} where source = ${source} and ref = w.ref limit 1) head
      group by other_tid, whole
    ) heads left join lateral (
      select ${RECORD}, case when whole then ${contentSql(dataset)} end as content
      from ${recordsTable(dataset)} r where ctid = other_tid limit 1) other on true`).execute(db);
  for (const row of rows) {
    if (row.tids === null) found.others.push(recordOf(row));
    else {
      row.tids.split(' ').forEach((tid, i) => {
        found.confirmed[row.places[i] as number] = { id: row.ids[i] as number, tid };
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

type SpanRow = [id: number, span: { from: number | null; to: number }];

const SPAN: Columns<SpanRow> = {
  id: ['integer', ([id]) => id],
  first: ['time', ([, { from }]) => from],
  last: ['time', ([, { to }]) => to],
};

/** Rows `w (id, first, last)`. */
export function spanRows(spans: SpanRow[]): RawBuilder<unknown> {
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
  // A span before a record's first version needs only the last of the three probes. A null rules out the others.
  const sought = wanted.map(
    ([{ id, firstSeen }, { from, to }]): SpanRow => [id, { from: to < firstSeen ? null : from, to }],
  );
  const { rows } = await prepared(sql<{ version: string }>`
    select found.* from ${spanRows(sought)}, lateral (
      (${versions} and changed_at < w.first order by changed_at desc limit 1)
      union all (${versions} and changed_at between w.first and w.last order by changed_at)
      union all (${versions} and changed_at > w.last order by changed_at limit 1)
    ) found`).execute(scope.db);

  const rowsById = groupBy(
    rows.map(({ version }) => readVersion(version)),
    ([id]) => id,
  );
  for (const [record, span] of wanted) {
    const earlier = (rowsById.get(record.id) ?? []).map(([, version]) => version).sort((a, b) => a.from - b.from);
    record.stretch = earlier.some(({ from }) => from > span.to) ? earlier : [...earlier, record.current];
  }
}
