/** Wires the service together, starts it, and stops it in good order. */

import { startRetention } from '../admin/retention.ts';
import { type Alerts, createAlerts } from '../alerts/alerts.ts';
import { createCatalog } from '../catalog/catalog.ts';
import type { Config } from '../config.ts';
import { migrate } from '../db/migrate.ts';
import { buildApp } from '../http/app.ts';
import type { App } from '../http/services.ts';
import { createJobs, type Jobs } from '../jobs/jobs.ts';
import { createMatcher } from '../match/matcher.ts';
import { createMetrics } from '../metrics/metrics.ts';
import { Refusal } from '../model/errors.ts';
import { recompressPages } from '../pages/recompress.ts';
import { openPageStore } from '../pages/store.ts';
import { createWorkers, MAIN_POOLS } from '../workers/workers.ts';
import { openDatabase } from './database.ts';
import { waitAtMost } from './signals.ts';

export interface Server {
  /** A URL at which a client on this machine finds the service. */
  address: string;
  stop(): Promise<void>;
}

/** How long requests in flight have to finish. With the later phases, a stop fits the 30 seconds of Kubernetes. */
const DRAIN_MS = 15_000;
/** How long the workers then have to close their connections. */
const WORKERS_MS = 2000;

export async function startServer(config: Config): Promise<Server> {
  const database = await openDatabase(config, MAIN_POOLS);
  const catalog = createCatalog(database);
  const metrics = createMetrics(database, catalog);
  const workers = createWorkers(database.url, config, metrics);
  const close = () => waitAtMost(WORKERS_MS, workers.stop()).finally(database.close);
  try {
    await Promise.all([migrate(database), workers.ready()]);
    await catalog.ensureProducts();
    const { ingest, tasks } = workers;
    const alerts = createAlerts(database, catalog, config.alerts);
    const jobs = createJobs({ database, catalog, ingest, alerts });
    const matcher = createMatcher(database, catalog, config);
    const pages = await openPageStore(database, config.bucket);
    const app = await buildApp(config, { database, catalog, ingest, tasks, jobs, alerts, matcher, pages, metrics });
    const address = await listen(app, config);
    jobs.start((err, job) => app.log.error({ err, job }, job ? 'a job failed' : 'the jobs cannot be reached'));
    alerts.start({
      failed: (about) => app.log.warn(about, 'a message was not delivered'),
      error: (err) => app.log.error({ err }, 'the messages of alerts cannot be reached'),
    });
    matcher.start((err) => app.log.warn({ err }, 'matching failed'));
    pages.start((err) => app.log.error({ err }, 'deleted pages could not be removed from the bucket'));
    const stopRetention = startRetention(
      database,
      config.retention,
      (err) => app.log.warn({ err }, 'clean-up failed'),
      (id, before) => recompressPages(pages, id, before),
    );

    let stopping: Promise<void> | undefined;
    function stop(): Promise<void> {
      stopRetention();
      matcher.stop();
      stopping ??= drain(app, jobs, alerts).finally(pages.stop).finally(close);
      return stopping;
    }
    return { address, stop };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(app: App, { host, port }: Config): Promise<string> {
  await app.ready();
  try {
    return await app.listen({ host, port });
  } catch (cause) {
    await app.close();
    if (!(cause instanceof Error && 'syscall' in cause && 'code' in cause)) throw cause;
    const message =
      cause.code === 'EADDRINUSE'
        ? `Port ${port} is taken on ${host}. Stop the program that has it, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${cause.message}). Check HOST and PORT.`;
    throw new Refusal('unavailable', message, { cause });
  }
}

/** Takes no new connections, hands jobs and messages back, lets the requests in flight finish, and then cuts off those that did not. */
async function drain(app: App, jobs: Jobs, alerts: Alerts): Promise<void> {
  await waitAtMost(DRAIN_MS, Promise.all([app.close(), jobs.stop(), alerts.stop()]));
  app.server.closeAllConnections();
}
