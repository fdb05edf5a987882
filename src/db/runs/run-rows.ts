/** A run as a row of `scrapesink.runs`. */

import { type Insertable, type RawBuilder, type Selectable, sql } from 'kysely';
import type { Finding, Run, StoredRun } from '../../model/runs.ts';
import { excluded, isoOf, jsonOf, ofSource, type SourceScope, type WriteScope } from '../sql/scope.ts';
import { template } from '../sql/template.ts';
import type { Tables } from '../tables.ts';

/** A row that came inside JSON has its times as text. */
type Times<Row> = { [Name in keyof Row]: Date extends Row[Name] ? Row[Name] | string : Row[Name] };

export function millisOf(at: Date | string): number;
export function millisOf(at: Date | string | null): number | null;
export function millisOf(at: Date | string | null): number | null {
  return at === null ? null : new Date(at).getTime();
}

export function runOf(row: Times<Selectable<Tables['scrapesink.runs']>>): StoredRun {
  const { kind, discarded, outcomes, statistics, findings, accepted, recent, gone } = row;
  return {
    name: row.run,
    firstBatch: Number(row.first_batch),
    startedAt: millisOf(row.started_at),
    latestAt: millisOf(row.latest_at),
    lastBatchAt: millisOf(row.last_batch_at),
    finishedAt: millisOf(row.finished_at),
    undoneAt: millisOf(row.undone_at),
    finishedAs: row.claim,
    parserVersion: row.parser_version,
    definitionVersion: row.definition_version,
    completeFrom: millisOf(row.complete_from),
    recountAfter: row.slack,
    hasUndo: row.before_undo !== null,
    kind,
    discarded,
    outcomes,
    statistics,
    findings,
    accepted,
    recent,
    gone,
  };
}

/** The runs that say how a source is doing. */
export const IS_CRAWL: RawBuilder<boolean> = sql`kind <> 'replay' and undone_at is null`;
/** Those of the source `s`. */
export const IS_CRAWL_OF_SOURCE: RawBuilder<boolean> = sql`dataset_id::bigint = s.dataset_id and source = s.source and ${IS_CRAWL}`;
export const HAS_NO_FINDING: RawBuilder<boolean> = sql`findings = '[]'`;
export const HELD: RawBuilder<number> = sql`(outcomes->>'held')::float8`;
export const NEWEST_FIRST: RawBuilder<unknown> = sql`started_at desc, first_batch desc`;

const upsertRun = template((db, row: Insertable<Tables['scrapesink.runs']>) => {
  const { dataset_id, source, run, ...columns } = row;
  return db
    .insertInto('scrapesink.runs')
    .values(row)
    .onConflict((conflict) => conflict.columns(['dataset_id', 'source', 'run']).doUpdateSet(excluded(columns)));
});

/** Leaves `complete_from`, `slack` and `gone` alone: the writes of other runs change those too. */
export function saveRun({ send, dataset, source }: WriteScope, run: Run): void {
  const row = {
    dataset_id: dataset.id,
    source,
    run: run.name,
    kind: run.kind,
    first_batch: run.firstBatch,
    started_at: isoOf(run.startedAt),
    latest_at: isoOf(run.latestAt),
    last_batch_at: isoOf(run.lastBatchAt),
    finished_at: isoOf(run.finishedAt),
    undone_at: isoOf(run.undoneAt),
    claim: run.finishedAs,
    discarded: run.discarded,
    parser_version: run.parserVersion,
    definition_version: run.definitionVersion,
    outcomes: jsonOf(run.outcomes),
    statistics: jsonOf(run.statistics),
    findings: jsonOf(run.findings),
    accepted: jsonOf(run.accepted),
    recent: jsonOf(run.recent),
  };
  send(upsertRun(row));
}

/** Keeps the run as it is for a redo. Of several undos in a row, that takes back all. Null forgets it. */
export async function saveBeforeUndo(scope: SourceScope, name: string, run: Run | null): Promise<void> {
  const before_undo = run && sql<string>`coalesce(before_undo, ${jsonOf(run)}::json)`;
  await scope.db
    .updateTable('scrapesink.runs')
    .set({ before_undo })
    .where(ofSource(scope))
    .where('run', '=', name)
    .execute();
}

export async function readBeforeUndo(scope: SourceScope, name: string): Promise<Run | null> {
  const query = scope.db
    .selectFrom('scrapesink.runs')
    .select('before_undo')
    .where(ofSource(scope))
    .where('run', '=', name);
  return (await query.executeTakeFirst())?.before_undo ?? null;
}

export async function readAccepted(scope: SourceScope, name: string): Promise<Finding[]> {
  const query = scope.db
    .selectFrom('scrapesink.runs')
    .select('accepted')
    .where(ofSource(scope))
    .where('run', '=', name);
  return (await query.executeTakeFirst())?.accepted ?? [];
}
