/** Sums up what a run or a source sent, without reading it. */

import { sql } from 'kysely';
import type { Stretch } from '../../definition/earlier-periods.ts';
import { spanOf } from '../../timeline/versions.ts';
import { millis, ofSource, type SourceRows, type SourceScope } from '../sql/scope.ts';
import { type SentFilter, sentConditions } from './read-sent.ts';

export interface SentSummary {
  /** A batch's duplicates are not counted. */
  sightings: number;
  held: number;
  quarantined: number;
  batches: number;
  /** The times of the earliest and the latest record. A held record counts with its batch's time. */
  from: number | null;
  to: number | null;
}

/** Of a replay, that is what it stored. */
export async function summariseRun(
  scope: SourceScope,
  run: string,
  receivedAfter: SentFilter['receivedAfter'],
): Promise<SentSummary> {
  const { sightings, sends } = sentConditions(scope, { run, receivedAfter });
  const { setAside } = sentConditions(scope, { run, receivedAfter, only: 'held' });
  const replayed = sql`${ofSource(scope)} and run = ${run} and sent_by is not null`;
  const { rows } = await sql<SentSummary>`
    select coalesce(sum(sightings), 0)::float8 as sightings, coalesce(sum(held), 0)::float8 as held,
      coalesce(sum(quarantined), 0)::float8 as quarantined, count(distinct batch)::integer as batches,
      min(${millis('first_at')}) as "from", max(${millis('last_at')}) as "to"
    from (
      select batch, first_at, last_at, count - outcomes[3] - coalesce(outcomes[5], 0) as sightings, 0 as held, 0 as quarantined
      from scrapesink.sightings where (${sightings}) or (${replayed})
      union all select batch, at, at, 0, 0, 1 from scrapesink.quarantine_sends where ${sends}
      union all select batch, fetched_at, fetched_at, 0, regexp_count(records, E'\\n') + 1, 0
      from scrapesink.held_batches where ${setAside}
    ) sent`.execute(scope.db);
  return rows[0] as SentSummary;
}

export function sumSummaries(all: SentSummary[]): SentSummary {
  const sum = (name: 'sightings' | 'held' | 'quarantined' | 'batches'): number =>
    all.reduce((total, own) => total + own[name], 0);
  const times = all.flatMap(({ from, to }) => (from === null || to === null ? [] : [from, to]));
  const span = times.length === 0 ? { from: null, to: null } : spanOf(times);
  return {
    sightings: sum('sightings'),
    held: sum('held'),
    quarantined: sum('quarantined'),
    batches: sum('batches'),
    ...span,
  };
}

/** How many sightings the source has, and the length of their inputs. */
export function sightingTotals(scope: SourceScope): Promise<{ count: number; bytes: number }> {
  return scope.db
    .selectFrom('scrapesink.sightings')
    .select([
      sql<number>`coalesce(sum(count), 0)::float8`.as('count'),
      sql<number>`coalesce(sum(bytes), 0)::float8`.as('bytes'),
    ])
    .where(ofSource(scope))
    .executeTakeFirstOrThrow();
}

/** By run, the number of the last batch that it sent. */
export async function lastBatches(scope: SourceScope): Promise<Map<string, number>> {
  const { db } = scope;
  const stored = db
    .selectFrom('scrapesink.sightings')
    .select((eb) => [eb.fn.coalesce('sent_by', 'run').as('run'), 'batch']);
  const quarantined = db
    .selectFrom('scrapesink.quarantine_sends')
    .select(['run', 'batch'])
    .where('replayed_by', 'is', null);
  const held = db.selectFrom('scrapesink.held_batches').select(['run', 'batch']);
  const sent = stored
    .where(ofSource(scope))
    .unionAll([quarantined.where(ofSource(scope)), held.where(ofSource(scope))]);
  const rows = await db
    .selectFrom(sent.as('sent'))
    .select(['run', sql<number>`max(batch)::float8`.as('last')])
    .groupBy('run')
    .execute();
  return new Map(rows.map(({ run, last }) => [run, last]));
}

/**
 * Which version of the definition each part of the source's past arrived under, in the order of their starts. Rows of one
 * version that follow each other have the same difference of ranks.
 */
export function selectStretches({ db, ...source }: SourceRows): Promise<Stretch[]> {
  const stretch = sql`row_number() over (order by first_at, batch)
    - row_number() over (partition by definition_version order by first_at, batch)`;
  const ranked = db
    .selectFrom('scrapesink.sightings')
    .select(['definition_version as version', 'first_at', 'last_at', stretch.as('stretch')])
    .where(ofSource(source));
  return db
    .selectFrom(ranked.as('ranked'))
    .select(({ fn }) => ['version', fn.min(millis('first_at')).as('from'), fn.max(millis('last_at')).as('to')])
    .groupBy(['version', 'stretch'])
    .orderBy('from')
    .orderBy('version')
    .execute();
}
