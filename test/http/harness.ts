/** The real app with routes of a test's own, and a client that controls every byte. */

import { once } from 'node:events';
import net from 'node:net';
import { createAlerts } from '../../src/alerts/alerts.ts';
import { createCatalog } from '../../src/catalog/catalog.ts';
import { readConfig } from '../../src/config.ts';
import { migrate } from '../../src/db/migrate.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { buildApp } from '../../src/http/app.ts';
import type { App, Services } from '../../src/http/services.ts';
import { createJobs } from '../../src/jobs/jobs.ts';
import { createMatcher } from '../../src/match/matcher.ts';
import { createMetrics } from '../../src/metrics/metrics.ts';
import { createWorkers } from '../../src/workers/workers.ts';
import { createApi } from '../support/api.ts';
import { asSuperuser, createMigratedDatabase } from '../support/database.ts';
import type { Env } from '../support/process.ts';

/** It listens on loopback whatever HOST says. */
export async function startApp(addRoutes: (app: App, services: Services) => void = () => {}, env: Env = {}) {
  const url = env.DATABASE_URL ?? (await createMigratedDatabase()).url;
  const database = connect(url);
  const config = readConfig({ LOG_LEVEL: 'silent', SCRAPESINK_THREADS: '0', ...env });
  const catalog = createCatalog(database);
  const metrics = createMetrics(database, catalog);
  const { ingest, tasks, stop: stopWorkers } = createWorkers(url, config, metrics);
  try {
    await migrate(database);
    const alerts = createAlerts(database, catalog, config.alerts);
    const [jobs, matcher] = [
      createJobs({ database, catalog, ingest, alerts }),
      createMatcher(database, catalog, config),
    ];
    const services = { database, catalog, metrics, ingest, tasks, jobs, alerts, matcher };
    const app = await buildApp(config, services);
    addRoutes(app, services);
    const base = await app.listen({ host: '127.0.0.1', port: 0 });
    async function stop() {
      app.server.closeAllConnections();
      await app.close();
      await stopWorkers();
      await database.close();
    }
    return { ...createApi(base, url), ...services, app, stop };
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Cuts the service off from its database, and returns the function that lets it back. */
export async function cutOff(databaseUrl: string) {
  const name = new URL(databaseUrl).pathname.slice(1);
  await asSuperuser(`alter database ${name} allow_connections false`);
  await asSuperuser('select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1', [name]);
  return () => asSuperuser(`alter database ${name} allow_connections true`);
}

/** Sends the head of a request. `answer` resolves once a response with a JSON body has arrived. */
export async function openRequest(base: string, line: string, headers: Record<string, string | number> = {}) {
  const socket = net.connect(Number(new URL(base).port), '127.0.0.1');
  await once(socket, 'connect');
  const fields = Object.entries({ host: new URL(base).host, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  socket.on('error', () => {}).write(`${line} HTTP/1.1\r\n${fields.join('')}\r\n`);

  function write(bytes: string | Buffer) {
    return new Promise<void>((resolve, reject) => socket.write(bytes, (error) => (error ? reject(error) : resolve())));
  }

  function answer() {
    let text = '';
    return new Promise<{ status: number; head: string; json: { detail: string } }>((resolve, reject) => {
      socket.on('close', () => reject(new Error(`The connection closed after ${JSON.stringify(text)}.`)));
      socket.on('data', (chunk) => {
        text += chunk;
        const [head = '', body] = text.split('\r\n\r\n');
        if (body?.endsWith('}')) resolve({ status: Number(head.split(' ')[1]), head, json: JSON.parse(body) });
      });
    });
  }

  return { socket, write, answer };
}
