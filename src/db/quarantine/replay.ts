/** Reads quarantined records to try them again, and notes what became of them. */

import { type RawBuilder, sql } from 'kysely';
import type { Cleaner } from '../../clean/compile.ts';
import { withTimeAndPage } from '../../clean/kept-input.ts';
import { slices } from '../../model/basics/collections.ts';
import { refOf } from '../../model/keys.ts';
import type { Problem } from '../../model/problems.ts';
import type { Mode, Rejected } from '../../model/records.ts';
import type { SentBatch, SentRecord } from '../../model/sent.ts';
import { HAS_NO_FINDING } from '../runs/run-rows.ts';
import { updateByKey } from '../sql/by-key.ts';
import { inChunks } from '../sql/cursor.ts';
import { type Columns, rowsOf } from '../sql/rows.ts';
import { BATCH, inSource, millis, ofSource, type SourceScope, time, type WriteScope } from '../sql/scope.ts';
import type { QuarantineFilter } from './filter.ts';
import { REJECT_COLUMNS, type SendAddress, sendsByKey, sendsMatching } from './rejects.ts';

const BYTES_AT_ONCE = 4 * 1024 * 1024;

/** One time that a quarantined record was sent. */
export interface Send extends SendAddress {
  batch: number;
  run: string;
  receivedAt: number;
  fetchedAt: number;
  at: number;
  ownTime: boolean;
  /** No time could be read from the record. One that today's definition finds there belongs to all its sends. */
  wasUndated: boolean;
  time: string | null;
  mode: Mode;
  clear: string[];
  page: string | null;
  /** As it was first sent, in JSON. */
  record: string;
  errors: Problem[];
  broken: string | null;
  key: string | null;
  /** That of its first error. */
  field: string | null;
}

function sendColumns({ source }: SourceScope): RawBuilder<Send> {
  return sql`
    s.id, s.item_id as "itemId", ${BATCH}, s.run, s.own_time as "ownTime", s.time, s.mode, s.clear, s.page, q.record,
    q.key, q.errors, q.errors -> 0 ->> 'field' as field,
    not (s.own_time or (select own_time from scrapesink.quarantine_sends
      where (dataset_id, source, item_id) = (s.dataset_id, ${source}, s.item_id) order by id limit 1)) as "wasUndated",
    ${millis('s.at')} as at, ${millis('s.fetched_at')} as "fetchedAt", ${millis('s.received_at')} as "receivedAt",
    case when q.errors -> 0 ->> 'code' = 'malformed' then q.errors -> 0 ->> 'message' end as broken`;
}

/** The item `q` of the send `s`. */
function itemOf(scope: SourceScope): RawBuilder<unknown> {
  return sql`lateral (select record, errors, key from scrapesink.quarantine where (dataset_id, source, id) = (s.dataset_id, ${scope.source}, s.item_id) limit 1) q`;
}

/** The loser of a conflict would only overwrite the winner. */
const IS_WORTH_TRYING = sql<boolean>`s.replayed_by is null and not q.errors @> '[{"code": "key_conflict"}]'`;

const IS_OUTLIER = sql<boolean>`q.errors @> '[{"code": "outlier"}]'`;

/** The record with the time and the page of this send. */
export function sentRecordOf(
  { dataset, source }: { dataset: { cleaner: Cleaner }; source: string },
  send: Send,
): SentRecord {
  const { text, hasTime } = withTimeAndPage(dataset.cleaner.program, send.record, send, source);
  return {
    text,
    fetchedAt: hasTime && send.ownTime ? send.fetchedAt : send.at,
    was: 'quarantined',
    broken: send.broken,
  };
}

/** Sends that came in one batch, as that batch. */
export function sentBatchOf(scope: Parameters<typeof sentRecordOf>[0], sends: Send[]): SentBatch {
  const first = sends[0] as Send;
  return { ...first, number: first.batch, removed: null, records: sends.map((send) => sentRecordOf(scope, send)) };
}

/** In their order of arrival, as are those of the functions below. */
export async function selectSends(scope: SourceScope, match: RawBuilder<boolean>): Promise<Send[]> {
  const query = sql<Send>`select ${sendColumns(scope)} from (select * from scrapesink.quarantine_sends where ${match}) s, ${itemOf(scope)} order by s.id`;
  return (await query.execute(scope.db)).rows;
}

/**
 * The sends that wait for a replay, a few megabytes at a time. Outliers come only if the filter asks for them. `undone`
 * picks those that an undone replay had stored.
 */
export async function* waitingSends(
  scope: SourceScope,
  filter: QuarantineFilter,
  undone?: string,
): AsyncGenerator<Send[]> {
  const query = sendsMatching(scope, filter)
    .select(['s.id', 's.item_id as itemId', sql<number>`octet_length(q.record)`.as('bytes')])
    .where(IS_WORTH_TRYING)
    .$if(undone === undefined && filter.code !== 'outlier', (sends) => sends.where(sql<boolean>`not ${IS_OUTLIER}`))
    .$if(undone !== undefined, (sends) => sends.where('s.undone_replay', '=', undone ?? ''))
    .orderBy('s.id');
  for await (const rows of inChunks(scope.db, query)) {
    for (const sends of slices(rows, BYTES_AT_ONCE, ({ bytes }) => bytes)) {
      const wanted = rowsOf(sends, { item: ['bigint', ({ itemId }) => itemId], send: ['bigint', ({ id }) => id] });
      const found = await sql<Send>`
        select ${sendColumns(scope)} from (${wanted}) w, lateral (
          select * from scrapesink.quarantine_sends where ${ofSource(scope)} and item_id = w.item and id = w.send limit 1) s,
          ${itemOf(scope)} order by s.id`.execute(scope.db);
      yield found.rows;
    }
  }
}

/** The quarantined parts of these records, from an instant on. */
export function waitingParts(scope: SourceScope, keys: string[], from: number): Promise<Send[]> {
  return waitingOf(scope, keys, sql`s.mode = 'merge' and s.at >= ${time(from)} and not ${IS_OUTLIER}`);
}

/** The outliers of these records that came in a run with no finding. */
export function waitingOutliers(scope: SourceScope, keys: string[]): Promise<Send[]> {
  const isHealthy = sql`(select ${HAS_NO_FINDING} from scrapesink.runs where ${ofSource(scope)} and run = s.run)`;
  return waitingOf(scope, keys, sql`${IS_OUTLIER} and ${isHealthy}`);
}

async function waitingOf(scope: SourceScope, keys: string[], match: RawBuilder<boolean>): Promise<Send[]> {
  const { rows } = await sql<Send>`
    select ${sendColumns(scope)} from (${rowsOf(keys, { wanted: ['text', refOf] })}) w,
      lateral (select * from scrapesink.quarantine
        where ref = wanted and dataset_id + 0 = ${scope.dataset.id} and source = ${scope.source} collate "POSIX" offset 0) q,
      lateral (select * from scrapesink.quarantine_sends
        where (dataset_id, source, item_id) = (q.dataset_id, ${scope.source}, q.id) offset 0) s
    where ${match} and ${IS_WORTH_TRYING} order by s.id`.execute(scope.db);
  return rows;
}

export function markReplayed(tx: WriteScope, run: string, sends: Send[]): void {
  if (sends.length > 0) tx.send(updateByKey(sendsByKey(tx, sends), { replayed_by: ['text', () => run] }));
}

export async function unmarkReplayed(scope: SourceScope, run: string): Promise<void> {
  const update = scope.db.updateTable('scrapesink.quarantine_sends').set({ replayed_by: null, undone_replay: run });
  await update.where(ofSource(scope)).where('replayed_by', '=', run).execute();
}

/** Gives items that failed again the errors of today's definition. */
export function updateErrors(tx: WriteScope, failures: [itemId: string, rejected: Rejected][]): void {
  const rows = [...new Map(failures)].map(([id, rejected]) => ({ ...rejected, id }));
  const key: Columns<(typeof rows)[number]> = { id: ['bigint', ({ id }) => id], ...inSource(tx) };
  if (rows.length > 0)
    tx.send(updateByKey({ table: 'scrapesink.quarantine', source: tx.source, rows, key }, REJECT_COLUMNS));
}
