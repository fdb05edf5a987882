/** What the gauges say of each source, read from its runs. */

import { sql } from 'kysely';
import type { Outcomes } from '../model/records.ts';
import type { Check, Statistics } from '../model/runs.ts';
import type { Column } from './columns.ts';
import type { Db } from './connection.ts';

export interface SourceHealth {
  dataset: string;
  columns: Column[];
  source: string;
  lastIngestAt: Date;
  /** Over all of its runs. */
  held: number;
  /** Of the latest run. Null if every run has been undone. */
  outcomes: Outcomes | null;
  statistics: Statistics | null;
  findings: { check: Check; field: string | null }[] | null;
  /** Of the last run before the latest that has no standing finding. */
  healthyOutcomes: Outcomes | null;
}

/** A dataset's sources come oldest first, which is the same order on every replica. */
export async function selectSourceHealth(db: Db): Promise<SourceHealth[]> {
  const ofSource = sql`r.dataset_id = s.dataset_id and r.source = s.source and r.undone_at is null`;
  const newest = sql`order by r.started_at desc, r.first_batch desc limit 1`;
  const { rows } = await sql<SourceHealth>`
    select d.name as dataset, d.columns, s.source, s.last_ingest_at as "lastIngestAt",
      (select coalesce(sum((r.outcomes->>'held')::float8), 0) from scrapesink.runs r where ${ofSource}) as held,
      latest.outcomes, latest.statistics, latest.findings, healthy.outcomes as "healthyOutcomes"
    from scrapesink.sources s
    join scrapesink.datasets d on d.id = s.dataset_id
    left join lateral (
      select r.started_at, r.first_batch, r.outcomes, r.statistics, r.findings
      from scrapesink.runs r where ${ofSource} and r.kind <> 'replay' ${newest}
    ) latest on true
    left join lateral (
      select r.outcomes from scrapesink.runs r
      where ${ofSource} and r.kind <> 'replay' and r.findings = '[]'
        and (r.started_at, r.first_batch) < (latest.started_at, latest.first_batch)
      ${newest}
    ) healthy on true
    order by d.name, s.created_at, s.source`.execute(db);
  return rows;
}
