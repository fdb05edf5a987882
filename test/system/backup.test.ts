import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { createDatabase } from '../support/database.ts';
import { type Env, runCommand, scratchFolder } from '../support/process.ts';
import { startService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const RESTORE = ['--no-owner', '--no-privileges', '--single-transaction'];

async function start(env: Env) {
  const service = await startService(env);
  onTestFinished(service.stop);
  return service;
}

function contents(api: Api) {
  return Promise.all(['records', 'history', 'quarantine', 'runs'].map((what) => api.dataset('products').list(what)));
}

async function filledService() {
  const env = { SCRAPESINK_DATA_DIR: path.join(scratchFolder(), 'data') };
  const service = await start(env);
  await service.dataset('products').post([...products(5), { sku: 'nameless' }], { fetched_at: day(1) });
  await service.dataset('products').post([product(1, { price: 12 })], { fetched_at: day(2) });
  return { env, service, before: await contents(service) };
}

async function expectRestored(env: Env, before: unknown) {
  const restored = await start(env);
  expect(await contents(restored)).toEqual(before);
  expect(await restored.dataset('products').post(products(6))).toMatchObject({ inserted: 1, updated: 1, unchanged: 4 });
}

test('a dump of a running private server restores into a new one, and into another server', async () => {
  const { env, before } = await filledService();
  const dump = path.join(scratchFolder(), 'sink.dump');
  const dumped = await runCommand(['postgres', 'run', 'pg_dump', '-Fc', '--schema=scrapesink', '-f', dump], env);
  expect(dumped).toMatchObject({ code: 0, stderr: '' });

  const fresh = { SCRAPESINK_DATA_DIR: scratchFolder() };
  const restored = await runCommand(['postgres', 'run', 'pg_restore', ...RESTORE, '-d', 'scrapesink', dump], fresh);
  expect(restored).toMatchObject({ code: 0 });
  await expectRestored(fresh, before);

  const { url } = await createDatabase();
  execFileSync('pg_restore', [...RESTORE, '-d', url, dump]);
  await expectRestored({ DATABASE_URL: url }, before);
});

test('a copy of the stopped folder serves beside the original', async () => {
  const { env, service, before } = await filledService();
  await service.stop();
  const copy = path.join(scratchFolder(), 'copy');
  execFileSync('cp', ['-a', env.SCRAPESINK_DATA_DIR, copy]);
  const original = await start(env);
  await expectRestored({ SCRAPESINK_DATA_DIR: copy }, before);
  expect(await contents(original)).toEqual(before);
});

test('the printed URL opens the database, and a failing tool fails the command', async () => {
  const { env } = await filledService();
  const url = (await runCommand(['postgres', 'url'], env)).stdout.trim();
  expect(execFileSync('psql', ['-XAt', url, '-c', 'select name from scrapesink.datasets']).toString()).toBe(
    'products\n',
  );
  expect(await runCommand(['postgres', 'run', 'psql', '-Xc', 'select 1 / 0'], env)).toMatchObject({ code: 1 });
});
