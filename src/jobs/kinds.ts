/** The kinds of job. A kind that a route starts returns that route's reply. Names and inputs are stored: keep them. */

import type { Alerts } from '../alerts/alerts.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { deleteOldDeliveries } from '../db/alerts/deliveries.ts';
import { deleteEndedJobs } from '../db/jobs/jobs.ts';
import type { Database } from '../db/pool/connection.ts';
import type { Ingest, Progress, Replay, ReplayAddress, RunAddress } from '../ingest/ingest.ts';
import type { Rebuild } from '../ingest/rebuild/rebuild.ts';
import type { Finish } from '../ingest/runs/finish.ts';
import type { Undo } from '../ingest/runs/undo.ts';
import { HOUR_MS } from '../model/basics/durations.ts';
import { received } from '../model/runs.ts';
import { linkedRunItem } from '../read/runs.ts';
import type { JobKind } from './runner.ts';

export interface JobServices {
  database: Database;
  catalog: Catalog;
  ingest: Ingest;
  alerts: Alerts;
}

export type Kinds = ReturnType<typeof jobKinds>;

/** Short, because a result can quote records that have since been erased. */
const JOBS_KEPT_HOURS = 24;
const DELIVERIES_KEPT_DAYS = 14;

export function jobKinds({ database, catalog, ingest, alerts }: JobServices) {
  return {
    finish: {
      scope: 'ingest',
      async run(dataset, { source, run, ...request }: RunAddress & Finish, progress?: Progress) {
        const finished = await ingest.finish(dataset, { source, run }, request, progress);
        return linkedRunItem(database, await catalog.get(dataset), finished);
      },
    },

    release: {
      async run(dataset, address: RunAddress, progress?: Progress) {
        const outcomes = await ingest.release(dataset, address, progress);
        return { ...address, received: received({ outcomes }), ...outcomes };
      },
    },

    undo: {
      async run(dataset, { run, source, ...request }: ReplayAddress & Undo, progress?: Progress) {
        const { sightings, from, to, ...counts } = await ingest.undo(dataset, { run, source }, request, progress);
        const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());
        return { run, removed: sightings, ...counts, from: iso(from), to: iso(to) };
      },
    },

    redo: {
      async run(dataset, address: ReplayAddress, progress?: Progress) {
        const outcomes = await ingest.redo(dataset, address, progress);
        return { run: address.run, received: received({ outcomes }), ...outcomes };
      },
    },

    rebuild: { run: (dataset, request: Rebuild, progress?: Progress) => ingest.rebuild(dataset, request, progress) },

    fill: { run: (dataset, _: object, progress?: Progress) => ingest.fill(dataset, progress) },

    replay: {
      async run(dataset, request: Replay, progress?: Progress) {
        const { run, outcomes, examples } = await ingest.replay(dataset, request, progress);
        return { run, received: received({ outcomes }), ...outcomes, ...(examples && { examples }) };
      },
    },

    expire_jobs: { everyMs: HOUR_MS, run: () => deleteEndedJobs(database.writes, JOBS_KEPT_HOURS) },

    watch_records: {
      everyMs: 500,
      run: (_dataset, _: object, progress?: Progress) => alerts.watchRecords(() => progress?.(0, 0)),
    },
    watch_health: { everyMs: 2500, run: () => alerts.watchHealth() },
    expire_deliveries: { everyMs: HOUR_MS, run: () => deleteOldDeliveries(database.writes, DELIVERIES_KEPT_DAYS) },
  } satisfies Record<string, JobKind>;
}
