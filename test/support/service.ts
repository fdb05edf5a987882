/** Starts the whole service for a test, on a free loopback port. */

import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { startServer } from '../../src/cli/serve.ts';
import { readConfig } from '../../src/config.ts';
import { createApi } from './api.ts';
import { createMigratedDatabase } from './database.ts';
import { type Env, spawnCommand } from './process.ts';

/** A new database, unless `env` names one or a folder for a private server. It goes with the test run's server. */
async function withDefaults(env: Env): Promise<Env> {
  const hasDatabase = env.DATABASE_URL !== undefined || env.SCRAPESINK_DATA_DIR !== undefined;
  return { PORT: '0', DATABASE_URL: hasDatabase ? undefined : (await createMigratedDatabase()).url, ...env };
}

/** In this process, and with no worker threads, which are slow to start. Calls carry the SCRAPESINK_TOKEN of `env`; `createApi` makes a client without it. */
export async function startService(env: Env = {}) {
  const settings = await withDefaults({ LOG_LEVEL: 'error', SCRAPESINK_THREADS: '0', ...env });
  const server = await startServer(readConfig(settings));
  return { ...createApi(server.address, settings.DATABASE_URL ?? '', settings.SCRAPESINK_TOKEN), stop: server.stop };
}

/** For the top of a test file: the service stops after the file's last test. */
export async function useService(env: Env = {}) {
  const service = await startService(env);
  afterAll(service.stop);
  return service;
}

/** As a real process. `stop` resolves to its exit code, which is null if the signal ended it. */
export async function spawnService(env: Env = {}) {
  const settings = await withDefaults({ SCRAPESINK_THREADS: '1', ...env });
  const { child, ended, output } = spawnCommand(['serve'], settings);
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return (await ended).code;
  }
  const address = () => /scrapesink is listening on (\S+)/.exec(output())?.[1];
  // Benchmarks call this too, and vitest's own waiting works only in a test.
  for (const deadline = Date.now() + 100_000; !address() && child.exitCode === null && !child.killed; await sleep(20)) {
    if (Date.now() > deadline) await stop('SIGKILL');
  }
  const base = address();
  if (base === undefined || child.pid === undefined) throw new Error(`The service did not start:\n${output()}`);
  return { ...createApi(base, settings.DATABASE_URL ?? '', settings.SCRAPESINK_TOKEN), pid: child.pid, stop, output };
}
