/** Reads stored records, and their earlier versions around a span of time. */

import { type RawBuilder, sql } from 'kysely';
import { groupBy } from '../../model/basics/collections.ts';
import { refOf } from '../../model/keys.ts';
import type { StoredRecord } from '../../timeline/difference.ts';
import type { Span, Version } from '../../timeline/versions.ts';
import { recordsTable, versionsTable } from '../datasets/columns.ts';
import { prepared } from '../pool/prepared.ts';
import { rowsOf } from '../sql/rows.ts';
import { millis, type SourceScope } from '../sql/scope.ts';
import { type ContentRow, contentOf } from './contents.ts';

interface VersionRow extends Pick<Version, 'from' | 'lastSeen' | 'run' | 'page'> {
  id: number;
  goneAt: number | null;
  goneRun: string | null;
  hash: string;
}

export interface RecordRow extends VersionRow {
  key: string;
  firstSeen: number;
  lastInput: number;
  inputHashes: string | null;
  content?: ContentRow | null;
}

const VERSION: RawBuilder<VersionRow> = sql`
  record_id as id, ${millis('changed_at')} as "from", ${millis('last_seen_at')} as "lastSeen",
  ${millis('gone_at')} as "goneAt", gone_run as "goneRun", run, page, hash`;

export const RECORD: RawBuilder<RecordRow> = sql`
  ${VERSION}, coalesce(long_key, ref) as key, ${millis('first_seen_at')} as "firstSeen",
  last_input as "lastInput", input_hashes as "inputHashes"`;

function versionOf({ from, lastSeen, goneAt, goneRun, run, page, hash }: VersionRow): Version {
  const gone = goneAt === null || goneRun === null ? null : { at: goneAt, run: goneRun };
  return { from, lastSeen, gone, run, page, content: { hash, loaded: null } };
}

/** Only the current version is loaded at first. `withVersionsAround` adds earlier ones. */
export function recordOf(row: RecordRow): StoredRecord {
  const current = versionOf(row);
  if (row.content) current.content.loaded = contentOf(row.hash, row.content);
  const inputs = { last: row.lastInput, hashes: row.inputHashes };
  return { id: row.id, key: row.key, firstSeen: row.firstSeen, inputs, current, versions: [current] };
}

/** The source's records `r` that match, in the order of their keys and `limit` at a time. */
export async function* recordChunks(
  { db, dataset, source }: SourceScope,
  match: RawBuilder<boolean>,
  limit: number,
): AsyncGenerator<StoredRecord[]> {
  for (let after = sql``; ; ) {
    const { rows } = await sql<RecordRow>`
      select ${RECORD} from ${recordsTable(dataset)} r
      where r.source = ${source} and ${match} ${after} order by r.ref limit ${limit}`.execute(db);
    if (rows.length > 0) yield rows.map(recordOf);
    const last = rows[limit - 1];
    if (last === undefined) return;
    after = sql`and r.ref > ${refOf(last.key)}`;
  }
}

export async function recordsAfter(scope: SourceScope, key: string | null, limit: number): Promise<StoredRecord[]> {
  return (await recordChunks(scope, key === null ? sql`true` : sql`r.ref > ${refOf(key)}`, limit).next()).value ?? [];
}

/** The records whose bit is set. No index leads from an id to a record, so this reads the whole source once. */
export function recordsAmong(scope: SourceScope, bits: Buffer, limit: number): AsyncGenerator<StoredRecord[]> {
  return recordChunks(scope, sql`get_bit(${bits}::bytea, r.record_id) = 1`, limit);
}

type SpanRow = [id: number, span: { from: number | null; to: number }];

/** Rows `w (id, first, last)`. */
export function spanRows(spans: SpanRow[]): RawBuilder<unknown> {
  return sql`(${rowsOf(spans, {
    id: ['integer', ([id]) => id],
    first: ['time', ([, { from }]) => from],
    last: ['time', ([, { to }]) => to],
  })}) w`;
}

/** Each record with the versions that begin in its span, and one more on each side. */
export async function withVersionsAround(
  { db, dataset, source }: SourceScope,
  spans: [StoredRecord, Span][],
): Promise<StoredRecord[]> {
  const reachesBack = ({ firstSeen, current }: StoredRecord, span: Span): boolean =>
    firstSeen < current.from && span.from <= current.from;
  // A span before a record's first version needs only the last of the three probes. A null rules out the others.
  const wanted = spans
    .filter(([record, span]) => reachesBack(record, span))
    .map(([{ id, firstSeen }, { from, to }]): SpanRow => [id, { from: to < firstSeen ? null : from, to }]);
  if (wanted.length === 0) return spans.map(([record]) => record);

  const versions = sql`select ${VERSION} from ${versionsTable(dataset)} where source = ${source} and record_id = w.id`;
  const { rows } = await prepared(sql<VersionRow>`
    select found.* from ${spanRows(wanted)}, lateral (
      (${versions} and changed_at < w.first order by changed_at desc limit 1)
      union all (${versions} and changed_at between w.first and w.last order by changed_at)
      union all (${versions} and changed_at > w.last order by changed_at limit 1)
    ) found`).execute(db);
  const rowsById = groupBy(rows, ({ id }) => id);
  return spans.map(([record, span]) => {
    const earlier = (rowsById.get(record.id) ?? []).map(versionOf).sort((a, b) => a.from - b.from);
    const endsEarly = earlier.some(({ from }) => from > span.to);
    return { ...record, versions: endsEarly ? earlier : [...earlier, record.current] };
  });
}
