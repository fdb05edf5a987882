/** Looks up stored records and stretches of their timelines, without their content. */

import { type RawBuilder, sql } from 'kysely';
import { groupBy } from '../../model/collections.ts';
import type { Timeline } from '../../model/difference.ts';
import { refOf } from '../../model/keys.ts';
import type { Span, Version } from '../../model/timeline.ts';
import { recordsTable, versionsTable } from '../columns.ts';
import { each, eachTime, millis, type SourceScope } from './statements.ts';

/** Its stretch is at first the current version alone. */
export interface StoredRecord extends Timeline {
  id: number;
  key: string;
  /** The physical address of its row, which holds until the row is written. */
  tid: string;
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
  return { id: row.id, key: row.key, tid: row.tid, firstSeen: row.first, current, stretch: [current] };
}

/** The `limit` keeps this at one index probe for each wanted value, whatever the statistics say. */
async function findEach(
  scope: SourceScope,
  wanted: RawBuilder<unknown>,
  match: RawBuilder<unknown>,
): Promise<StoredRecord[]> {
  const { rows } = await sql<RecordRow>`
    select found.* from (select ${wanted} as wanted) w,
      lateral (select ${RECORD} from ${recordsTable(scope.dataset)} r where ${match} limit 1) found`.execute(scope.db);
  return rows.map(recordOf);
}

export function findByKeys(scope: SourceScope, keys: string[]): Promise<StoredRecord[]> {
  return findEach(scope, each(keys.map(refOf), 'text'), sql`source = ${scope.source} and ref = wanted`);
}

export function findByIds(scope: SourceScope, ids: number[]): Promise<StoredRecord[]> {
  return findEach(scope, each(ids, 'integer'), sql`source collate "POSIX" = ${scope.source} and record_id = wanted`);
}

/** Sets each record's stretch to the versions that begin in its span, with one more on each side. */
export async function loadStretches(scope: SourceScope, spans: Map<StoredRecord, Span>): Promise<void> {
  const wanted = [...spans].filter(
    ([{ firstSeen, current }, span]) => firstSeen < current.from && span.from <= current.from,
  );
  if (wanted.length === 0) return;
  const versions = sql`
    select ${sql.raw(VERSION)} from ${versionsTable(scope.dataset)} where source = ${scope.source} and record_id = w.id`;
  const { rows } = await sql<VersionRow>`
    select found.* from (
      select ${each(
        wanted.map(([record]) => record.id),
        'integer',
      )} as id,
        ${eachTime(wanted.map(([, span]) => span.from))} as first, ${eachTime(wanted.map(([, span]) => span.to))} as last
    ) w, lateral (
      (${versions} and changed_at < w.first order by changed_at desc limit 1)
      union all (${versions} and changed_at between w.first and w.last order by changed_at)
      union all (${versions} and changed_at > w.last order by changed_at limit 1)
    ) found`.execute(scope.db);

  const rowsById = groupBy(rows, (row) => row.id);
  for (const [record, span] of wanted) {
    const earlier = (rowsById.get(record.id) ?? []).map(versionOf).sort((a, b) => a.from - b.from);
    record.stretch = earlier.some(({ from }) => from > span.to) ? earlier : [...earlier, record.current];
  }
}
