/** What a transaction reads first: its source's counters, its run, and the runs that this one is compared with. */

import { sql } from 'kysely';
import { jsonArrayFrom, jsonObjectFrom } from 'kysely/helpers/postgres';
import { BASELINE_RUNS, type HealthyRun } from '../../drift/baseline.ts';
import type { StoredRun } from '../../model/runs.ts';
import type { Db } from '../pool/connection.ts';
import { inOrder } from '../pool/session.ts';
import {
  excluded,
  isoOf,
  millis,
  ofSource,
  ofSourceInOrder,
  type SourceRows,
  type SourceScope,
  sendPrepared,
  type WriteScope,
} from '../sql/scope.ts';
import { template } from '../sql/template.ts';
import { findReceipts, type Receipt } from './receipts.ts';
import { HAS_NO_FINDING, IS_CRAWL, runOf } from './run-rows.ts';

export interface Counters {
  lastRecordId: number;
  lastBatch: number;
  liveRecords: number;
  /** No run that was finished as complete begins after this instant. */
  lastCompleteStart: number | null;
  /** No part of a merge has a later time. */
  lastPartAt: number | null;
  /** Whether the quarantine has parts, which an earlier sighting may yet make whole. */
  hasWaitingParts: boolean;
  /** The fields that were added or removed, until the source's past has been read again. */
  unfilled: string[];
}

export interface SourceState {
  /** Null if the dataset has been deleted. */
  definitionVersion: number | null;
  counters: Counters;
  run: StoredRun | null;
  /** The source's other runs with no standing finding, newest first. */
  healthy: HealthyRun[];
  receipts: Receipt[];
}

const NEW_SOURCE: Counters = {
  lastRecordId: 0,
  lastBatch: 0,
  liveRecords: 0,
  lastCompleteStart: null,
  lastPartAt: null,
  hasWaitingParts: false,
  unfilled: [],
};

interface SourceName {
  id: number;
  source: string;
}

function selectCounters(db: Db, { id, source }: SourceName) {
  const isOwn = ofSource({ dataset: { id }, source });
  const parts = db
    .selectFrom('scrapesink.quarantine_sends')
    .select('source')
    .where(isOwn)
    .where(sql<boolean>`mode = 'merge' and replayed_by is null`);
  return db
    .selectFrom('scrapesink.sources')
    .select(['last_record_id as lastRecordId', sql<number>`last_batch::float8`.as('lastBatch'), 'unfilled'])
    .select('live_records as liveRecords')
    .select(millis<number | null>('horizon').as('lastCompleteStart'))
    .select(millis<number | null>('last_part_at').as('lastPartAt'))
    .select((eb) => eb.exists(parts).$castTo<boolean>().as('hasWaitingParts'))
    .where(isOwn);
}

export async function readCounters({ db, dataset, source }: SourceScope): Promise<Counters> {
  return (await selectCounters(db, { id: dataset.id, source }).executeTakeFirst()) ?? NEW_SOURCE;
}

/** The definition is on the coordinator of a cluster. Without it, `selectState` goes to the source's worker whole. */
const selectVersion = template((db, { id }: { id: number }) =>
  db.selectFrom('scrapesink.datasets').select('version').where('id', '=', id),
);

const selectState = template((db, { id, source, run }: SourceName & { run: string | null }) => {
  const scope = { dataset: { id }, source };
  const runs = db.selectFrom('scrapesink.runs');
  const healthy = runs
    .where(ofSourceInOrder(scope))
    .select(['outcomes', 'statistics', 'accepted'])
    .where(sql<boolean>`run <> ${run} and ${IS_CRAWL} and ${HAS_NO_FINDING}`)
    .orderBy('started_at', 'desc')
    .limit(sql.lit(BASELINE_RUNS));
  return db.selectNoFrom([
    jsonObjectFrom(selectCounters(db, { id, source })).as('counters'),
    jsonObjectFrom(runs.selectAll().where(ofSource(scope)).where('run', '=', run)).as('run'),
    jsonArrayFrom(healthy).as('healthy'),
  ]);
});

export async function readSourceState(
  scope: SourceScope,
  run: string | null,
  receiptKeys: string[],
): Promise<SourceState> {
  const { db, dataset, source } = scope;
  const [defined, [{ rows }, receipts]] = await inOrder(
    selectVersion({ id: dataset.id }).execute(db),
    inOrder(selectState({ id: dataset.id, source, run }).execute(db), findReceipts(scope, receiptKeys)),
  );
  const state = rows[0] as (typeof rows)[number];
  return {
    definitionVersion: defined.rows[0]?.version ?? null,
    counters: state.counters ?? NEW_SOURCE,
    run: state.run && runOf(state.run),
    healthy: state.healthy,
    receipts,
  };
}

type SavedCounters = SourceName &
  Record<'lastRecordId' | 'lastBatch', number> &
  Record<'partAt' | 'ingestAt', string | null>;

const upsertCounters = template((db, { id, source, lastRecordId, lastBatch, partAt, ingestAt }: SavedCounters) => {
  const counters = { last_record_id: lastRecordId, last_batch: lastBatch, last_part_at: sql<Date>`${partAt}` };
  const ingestOr = (otherwise: string) => ({ last_ingest_at: sql<Date>`coalesce(${ingestAt}, ${sql.raw(otherwise)})` });
  return db
    .insertInto('scrapesink.sources')
    .values({ dataset_id: id, source, live_records: 0, ...counters, ...ingestOr("timestamptz 'epoch'") })
    .onConflict((conflict) =>
      conflict
        .columns(['dataset_id', 'source'])
        .doUpdateSet({ ...excluded(counters), ...ingestOr('sources.last_ingest_at') }),
    );
});

/** Creates the source with its first batch. `ingestedAt` is null for records that no scraper has just sent. */
export function saveCounters(
  { send, dataset: { id }, source }: WriteScope,
  { lastRecordId, lastBatch, lastPartAt }: Counters,
  ingestedAt: number | null,
): void {
  send(upsertCounters({ id, source, lastRecordId, lastBatch, partAt: isoOf(lastPartAt), ingestAt: isoOf(ingestedAt) }));
}

const updateLiveRecords = template((db, { id, source, count }: SourceName & { count: number }) =>
  db
    .updateTable('scrapesink.sources')
    .set((eb) => ({ live_records: eb('live_records', '+', count) }))
    .where(ofSource({ dataset: { id }, source })),
);

export function addLiveRecords({ send, dataset: { id }, source }: WriteScope, count: number): void {
  if (count !== 0) send(updateLiveRecords({ id, source, count }));
}

/** Tells a rebuild under way that batches which had already arrived have changed. */
export function noteRewrite(tx: SourceRows & Pick<WriteScope, 'send'>): void {
  const update = tx.db.updateTable('scrapesink.sources').set((eb) => ({ rewrites: eb('rewrites', '+', 1) }));
  sendPrepared(tx, update.where(ofSource(tx)));
}

/** For a change of definition, which holds the dataset's lock. */
export async function markUnfilled(db: Db, datasetId: number, fields: string[]): Promise<void> {
  const unfilled = sql<string[]>`array(select distinct unnest(unfilled || ${fields}::text[]))`;
  await db.updateTable('scrapesink.sources').set({ unfilled }).where('dataset_id', '=', datasetId).execute();
}

export async function clearUnfilled(scope: SourceScope): Promise<void> {
  await scope.db.updateTable('scrapesink.sources').set({ unfilled: [] }).where(ofSource(scope)).execute();
}

export function unfilledSources(db: Db, datasetId: number): Promise<{ source: string }[]> {
  const sources = db.selectFrom('scrapesink.sources').select('source').where('dataset_id', '=', datasetId);
  return sources.where(sql<boolean>`unfilled <> '{}'`).execute();
}
