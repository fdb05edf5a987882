/** Reads the feed's news, and keeps the notes that are taken of it until their run has ended. */

import { sql } from 'kysely';
import type { Note, NoteKind } from '../../model/alerts.ts';
import type { ChangePack } from '../../model/changes.ts';
import { refOf } from '../../model/keys.ts';
import { findRows } from '../cluster/find-rows.ts';
import type { FeedRange } from '../feed/number-changes.ts';
import type { FeedRow } from '../feed/read-changes.ts';
import type { Db } from '../pool/connection.ts';
import { insertFixedRows } from '../sql/rows.ts';
import { inSource, millis, ofSource, type SourceRows } from '../sql/scope.ts';

export interface News extends FeedRow {
  writtenAt: Date;
}

/** The notes of one run. */
export interface NotedRun {
  source: string;
  run: string;
  kinds: NoteKind[];
}

/** What tells a run's news from a first load and from a backfill. */
export interface RunPast {
  /** The source's first run that stored something. */
  first: { run: string; kind: string; latestAt: number } | undefined;
  /** The latest start of the runs that arrived before this one. */
  newestStart: number | null;
}

/** A run without a name of its own may go on all day. */
const LONGEST_DAILY_WAIT = sql`interval '1 hour'`;
const LONGEST_MATCH_WAIT = sql`interval '1 hour'`;

/** The position of the dataset's last news within the range, or 0. */
export async function endOfNews(db: Db, datasetId: number, { end }: FeedRange): Promise<number> {
  const last = await newsAfter(db, datasetId, 0)
    .where('position', '<', String(end))
    .select('position')
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  return Number(last?.position ?? 0);
}

export async function nextNews(db: Db, datasetId: number, after: number): Promise<News | undefined> {
  const row = await newsAfter(db, datasetId, after)
    .select(['position', 'source', 'pack', 'created_at as writtenAt'])
    .orderBy('position')
    .limit(1)
    .executeTakeFirst();
  return row && { ...row, position: Number(row.position), pack: JSON.parse(row.pack) as ChangePack };
}

function newsAfter(db: Db, datasetId: number, position: number) {
  return db.selectFrom('scrapesink.changes').where('news_of', '=', datasetId).where('position', '>', String(position));
}

export async function readCursor(db: Db, datasetId: number): Promise<number> {
  const cursor = db.selectFrom('scrapesink.alert_cursors').select('position').where('dataset_id', '=', datasetId);
  return Number((await cursor.executeTakeFirst())?.position ?? 0);
}

export async function saveCursor(db: Db, datasetId: number, position: number): Promise<void> {
  const cursors = db.updateTable('scrapesink.alert_cursors');
  await cursors
    .set({ position: String(position) })
    .where('dataset_id', '=', datasetId)
    .execute();
}

/** A run that has been undone since `writtenAt` still counts, so that the answer does not depend on when it is asked. */
export async function readRunPast(scope: SourceRows, run: string, writtenAt: Date): Promise<RunPast> {
  const runs = scope.db.selectFrom('scrapesink.runs').where(ofSource(scope));
  const hasStored = sql<boolean>`not outcomes @> '{"inserted": 0, "updated": 0, "unchanged": 0, "late": 0}'`;
  const standing = runs
    .where('kind', '<>', 'replay')
    .where((eb) => eb.or([hasStored, eb('undone_at', '>', writtenAt)]));
  const first = await standing
    .select(['run', 'kind', millis('latest_at').as('latestAt')])
    .orderBy('first_batch')
    .limit(1)
    .executeTakeFirst();
  const newest = await standing
    .select(millis('started_at').as('start'))
    .where('first_batch', '<', runs.select('first_batch').where('run', '=', run))
    .orderBy('started_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return { first, newestStart: newest?.start ?? null };
}

/** A record that the run has changed before keeps how it stood at first. No two notes may be of the same. */
export async function insertNotes(scope: SourceRows, position: number, notes: Note[]): Promise<void> {
  if (notes.length === 0) return;
  const insert = insertFixedRows(scope.db, 'scrapesink.alert_notes', notes, {
    ref: ['text', ({ key }) => refOf(key)],
    run: ['text', ({ run }) => run],
    kind: ['text', ({ kind }) => kind],
    was: ['text', ({ was }) => was],
    price: ['numeric', ({ price }) => price],
    currency: ['text', ({ currency }) => currency],
    in_stock: ['boolean', ({ inStock }) => inStock],
    first_at: ['time', ({ firstAt }) => firstAt],
    last_at: ['time', ({ lastAt }) => lastAt],
    position: ['bigint', () => position],
    ...inSource(scope),
  });
  await insert
    .onConflict((conflict) =>
      conflict.columns(['dataset_id', 'source', 'run', 'kind', 'ref']).doUpdateSet((eb) => ({
        last_at: eb.ref('excluded.last_at'),
        position: eb.ref('excluded.position'),
      })),
    )
    .execute();
}

/**
 * The runs with notes that have been finished, or have fallen quiet, oldest first. Offers of new records wait until
 * matching has seen them. The runs are found by skipping along the index, since one under way may have a million notes.
 */
export async function endedRuns(db: Db, datasetId: number, quietMs: number): Promise<NotedRun[]> {
  const run = findRows('scrapesink.runs', { dataset_id: String(datasetId), source: 'g.source', run: 'g.run' });
  const { rows } = await sql<NotedRun>`
    with recursive noted as (
      (select source, run, kind, position, noted_at from scrapesink.alert_notes where dataset_id = ${datasetId}
        order by source, run, kind limit 1)
      union all
      select following.* from noted, lateral (
        select source, run, kind, position, noted_at from scrapesink.alert_notes n
        where dataset_id = ${datasetId} and (n.source, n.run, n.kind) > (noted.source, noted.run, noted.kind)
        order by source, run, kind limit 1) following)
    select g.source, g.run, array_agg(g.kind) as kinds
    from noted g left join ${run} r on true
    where case
      when r.kind <> 'replay' and r.last_batch_at > now() - ${quietMs} * interval '1 millisecond'
        and not coalesce(r.finished_at >= r.last_batch_at, false)
        and not (r.kind = 'daily' and g.noted_at < now() - ${LONGEST_DAILY_WAIT}) then false
      when g.kind = 'offer' then not exists (
        select from scrapesink.alert_notes n
        where (n.dataset_id, n.source, n.run, n.kind) = (${datasetId}, g.source, g.run, g.kind) and n.was = 'absent'
          and n.noted_at > now() - ${LONGEST_MATCH_WAIT}
          and n.position > coalesce((select position from scrapesink.match_states where dataset_id = ${datasetId}), 0))
      else true end
    group by g.source, g.run order by min(g.position)`.execute(db);
  return rows;
}

export async function deleteToldNotes(db: Db, datasetId: number, { source, run, kinds }: NotedRun): Promise<void> {
  await db
    .deleteFrom('scrapesink.alert_notes')
    .where((eb) => eb.and({ dataset_id: datasetId, source, run, is_taken_up: true }))
    .where('kind', 'in', kinds)
    .execute();
}

export async function deleteNotes(db: Db, datasetId: number): Promise<void> {
  await db.deleteFrom('scrapesink.alert_notes').where('dataset_id', '=', datasetId).execute();
}
