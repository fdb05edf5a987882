/** The runs that were finished as complete, and the records that they missed. */

import { type RawBuilder, sql } from 'kysely';
import type { RunCounts } from '../../drift/run-checks.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { refOf } from '../../model/keys.ts';
import type { StoredRun } from '../../model/runs.ts';
import type { CompleteRun, RunEffect } from '../../timeline/absences.ts';
import type { StoredRecord } from '../../timeline/difference.ts';
import { recordsTable, versionsTable } from '../datasets/columns.ts';
import { recordChunks } from '../records/find-records.ts';
import { anyOf } from '../sql/rows.ts';
import { millis, ofSource, ofSourceInOrder, type SourceScope, time, type WriteScope } from '../sql/scope.ts';
import { runOf } from './run-rows.ts';

/** Oldest first. `complete_from` differs from `started_at` only until the run is settled. */
export function completeRunsAfter(scope: SourceScope, after: number): Promise<CompleteRun[]> {
  const runs = scope.db
    .selectFrom('scrapesink.runs')
    .select(['run as name', 'slack as recountAfter', millis('started_at').as('startedAt')])
    .select([millis('latest_at').as('latestAt'), millis<number | null>('complete_from').as('completeFrom')])
    .select(sql<number | null>`(statistics -> 'bursts' -> 0 -> 0)::float8`.as('earliestAt'))
    .where(ofSourceInOrder(scope))
    .where((eb) => eb.or([eb('claim', '<>', 'no'), eb('complete_from', 'is not', null)]))
    .where((eb) => eb.fn.coalesce('complete_from', 'started_at'), '>', time(after));
  // Each half has an index, so that neither reads the source's older runs.
  return runs
    .where('started_at', '>', time(after))
    .union(runs.where(sql<boolean>`is_unsettled`))
    .orderBy('startedAt')
    .orderBy('name')
    .execute();
}

/** The oldest run that is due to be counted, or whose completeness is not what its finish and its findings call for. */
export async function firstUnsettledRun(scope: SourceScope): Promise<StoredRun | undefined> {
  const row = await scope.db
    .selectFrom('scrapesink.runs')
    .selectAll()
    .where(ofSourceInOrder(scope))
    .where(sql<boolean>`is_unsettled`)
    .orderBy('started_at')
    .orderBy('run')
    .limit(1)
    .executeTakeFirst();
  return row && runOf(row);
}

export async function saveCompleteness(scope: SourceScope, run: StoredRun): Promise<void> {
  await scope.db
    .updateTable('scrapesink.runs')
    .set({ complete_from: time(run.completeFrom), slack: run.recountAfter })
    .where(ofSource(scope))
    .where('run', '=', run.name)
    .execute();
  await scope.db
    .updateTable('scrapesink.sources')
    .set({ horizon: sql`greatest(horizon, ${time(run.startedAt)})` })
    .where(ofSource(scope))
    .execute();
}

/** One statement for each run, since a join may be planned as a scan of all the source's runs. */
export function applyRunEffects(tx: WriteScope, effects: RunEffect[]): void {
  for (const [run, own] of groupBy(effects, ({ run }) => run)) {
    const total = (name: 'gone' | 'recounted'): number => own.reduce((sum, effect) => sum + effect[name], 0);
    const update = tx.db.updateTable('scrapesink.runs').set((eb) => ({
      gone: eb('gone', '+', total('gone')),
      slack: sql`greatest(-1, slack - ${total('recounted')}::bigint)`,
    }));
    tx.send(update.where(ofSource(tx)).where('run', '=', run));
  }
}

/** A run, with one bit for each record that it saw. */
export interface RunCoverage {
  run: string;
  startedAt: number;
  seen: Buffer;
}

function liveAtStart({ dataset, source }: SourceScope, { startedAt }: RunCoverage): RawBuilder<boolean> {
  const start = time(startedAt);
  return sql`r.first_seen_at < ${start} and coalesce(
    case when r.changed_at < ${start} then r.gone_at else (
      select v.gone_at from ${versionsTable(dataset)} v
      where v.source = ${source} and v.record_id = r.record_id and v.changed_at < ${start} order by v.changed_at desc limit 1
    ) end >= ${start}, true)`;
}

function named(scope: SourceScope, { run, seen }: RunCoverage): RawBuilder<boolean> {
  return sql`(get_bit(${seen}::bytea, r.record_id) = 1
    or exists (select from scrapesink.mentions where ${ofSource(scope)} and ref = r.ref and run = ${run}))`;
}

/** How many records were live when the run began, how many of those it named, and how many keys it named in all. */
export async function countLive(scope: SourceScope, coverage: RunCoverage): Promise<RunCounts> {
  const records = recordsTable(scope.dataset);
  const { rows } = await sql<RunCounts>`
    select (count(*) filter (where is_live))::integer as live, (count(*) filter (where is_live and is_named))::integer as named,
      (count(*) filter (where is_named))::integer + (
        select count(*)::integer from scrapesink.mentions m where ${ofSource(scope)} and run = ${coverage.run}
          and not exists (select from ${records} r where r.source = ${scope.source} and r.ref = m.ref offset 0)) as keys
    from (
      select ${liveAtStart(scope, coverage)} as is_live, ${named(scope, coverage)} as is_named
      from ${records} r where r.source = ${scope.source} offset 0) counted
  `.execute(scope.db);
  return rows[0] as RunCounts;
}

/** The records that were live when the run began and that it did not name. */
export function missedBy(scope: SourceScope, coverage: RunCoverage, limit: number): AsyncGenerator<StoredRecord[]> {
  return recordChunks(scope, sql`${liveAtStart(scope, coverage)} and not ${named(scope, coverage)}`, limit);
}

/** The records that the run has marked gone, now or in their past. `keys` narrows the search. */
export function markedGoneBy(
  scope: SourceScope,
  run: string,
  limit: number,
  keys?: string[],
): AsyncGenerator<StoredRecord[]> {
  const among = keys ? sql`r.ref = ${anyOf(keys.map(refOf), 'text')}` : sql`true`;
  const match = sql<boolean>`${among} and (r.gone_run = ${run} or r.first_seen_at < r.changed_at and exists (
    select from ${versionsTable(scope.dataset)} v where v.source = ${scope.source} and v.record_id = r.record_id and v.gone_run = ${run}))`;
  return recordChunks(scope, match, limit);
}
