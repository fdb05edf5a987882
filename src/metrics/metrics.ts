/** The service's metrics, in Prometheus's text format. */

import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Catalog } from '../catalog/catalog.ts';
import { countUndelivered } from '../db/alerts/deliveries.ts';
import type { Database } from '../db/pool/connection.ts';
import { databaseRefusal } from '../db/pool/errors.ts';
import { ping, within } from '../db/pool/ping.ts';
import { surveyHealth } from '../health/survey.ts';
import { Refusal } from '../model/errors.ts';
import { countProblems, type ProblemCount } from '../model/problems.ts';
import { type Outcomes, sumOutcomes } from '../model/records.ts';
import { type Counts, countsOf, registerCounters } from './counters.ts';
import { registerDeliveries, registerGauges } from './gauges.ts';

export interface Metrics {
  /** Call it after the commit. */
  countBatch(dataset: string, source: string, outcomes: Outcomes, rejections: ProblemCount[]): void;
  timeRequest(method: string, route: string, status: number, seconds: number): void;
  /** Leaves out the series of datasets that are not `visible`. */
  render(visible: (dataset: string) => boolean): Promise<string>;
}

/** A database that is away must show at once. One that answers gets most of Prometheus's 10 seconds for thousands of sources. */
const PING_TIMEOUT_MS = 1500;
const GAUGES_TIMEOUT_MS = 8000;

/** Gauges of prom-client that are named like counters, which promtool refuses. */
const MISNAMED = ['nodejs_active_handles_total', 'nodejs_active_requests_total', 'nodejs_active_resources_total'];

export function createMetrics(database: Database, catalog: Catalog): Metrics {
  const counts: Counts = new Map();
  const ofProcess = new Registry();
  collectDefaultMetrics({ register: ofProcess });
  for (const name of MISNAMED) ofProcess.removeSingleMetric(name);
  const durations = new Histogram({
    name: 'scrapesink_http_request_duration_seconds',
    help: 'Time from the start of a request to the end of its response.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers: [ofProcess],
  });

  return {
    countBatch(dataset, source, outcomes, rejections) {
      const total = countsOf(counts, dataset, source);
      total.outcomes = sumOutcomes([total.outcomes, outcomes]);
      if (rejections.length > 0) total.rejections = countProblems([...total.rejections, ...rejections]);
    },

    timeRequest(method, route, status, seconds) {
      durations.observe({ method, route, status }, seconds);
    },

    async render(visible) {
      const read = Promise.all([surveyHealth(database, catalog), countUndelivered(database.reads)]);
      const [sources, undelivered] = (await unlessAway(database, read)) ?? [];
      // After a restart, a source's counters then start from 0 before its first batch, and rate() sees that batch.
      for (const { dataset, source } of sources ?? []) countsOf(counts, dataset.name, source);

      // Each scrape has its own registry, because callers see different datasets.
      const registry = Registry.merge([ofProcess]);
      const help = 'Whether this scrape could read the gauges from the database.';
      new Gauge({ name: 'scrapesink_database_up', help, registers: [registry] }).set(sources ? 1 : 0);
      registerCounters(registry, new Map([...counts].filter(([dataset]) => visible(dataset))));
      registerGauges(registry, sources?.filter(({ dataset }) => visible(dataset.name)) ?? []);
      registerDeliveries(registry, undelivered?.filter(({ dataset }) => visible(dataset)) ?? []);
      return registry.metrics();
    },
  };
}

/** Null while the database is away. */
function unlessAway<T>(database: Database, read: Promise<T>): Promise<T | null> {
  const gauges = within(GAUGES_TIMEOUT_MS, read);
  return Promise.all([gauges, within(PING_TIMEOUT_MS, ping(database.probes))])
    .then(([result]) => result)
    .catch((error) => {
      if (error instanceof Refusal || databaseRefusal(error)) return null;
      throw error;
    });
}
