import type { Worker } from 'node:worker_threads';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { JsonText } from '../../src/model/basics/json.ts';
import { Refusal } from '../../src/model/errors.ts';
import { pack, packError, unpack, unpackError } from '../../src/workers/messages.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { product, products } from '../support/shop.ts';

const threads: Worker[] = [];
process.on('worker', (worker) => threads.push(worker));
const api = await useService({ SCRAPESINK_THREADS: '2', LOG_LEVEL: 'silent' });

async function connections(condition = 'true'): Promise<number> {
  const ours = `datname = current_database() and application_name = 'scrapesink' and ${condition}`;
  return (await runSql(api.databaseUrl, `select from pg_stat_activity where ${ours}`)).length;
}

/** Stalls every write of a batch. */
async function lockRuns() {
  const client = new pg.Client(api.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query('begin; lock table scrapesink.runs in exclusive mode');
  return () => client.query('rollback');
}

test('replies, previews, refusals and counts come back from a worker', async () => {
  const set = await api.define({ key: ['id'], fields: { id: { type: 'integer' } } });
  const preview = await set.ok('POST', '/records', { dry_run: true }, '[{"id":9007199254740993}]');
  expect(preview.text).toContain('"preview":[{"record":{"id":9007199254740993}');
  expect(await set.post([{ id: 1 }, { id: 'x' }])).toMatchObject({ inserted: 1, quarantined: 1 });
  expect((await api.dataset('missing').send('POST', '/records', {}, [])).status).toBe(404);
  expect((await api.call('GET', '/metrics')).text).toContain(`"${set.name}",source="default",outcome="inserted"} 1`);
  expect((await api.call('POST', '/v1/infer', products(20))).json.definition.key).toEqual(['sku']);
});

test('a batch of pages is read in a worker, and two pages are compared there', async () => {
  const set = await api.define();
  const bodies = ['<p class="price">4</p>', `<p class="cost">4</p>${' '.repeat(100_000)}`];
  const lines = bodies.map((body) => JSON.stringify({ url: 'https://shop.example/a', body_base64: btoa(body) }));
  const { hashes, errors } = (await set.ok('POST', '/pages.jsonl', {}, `${lines.join('\n')}\n{"url":"x"}`)).json;
  expect(errors).toMatchObject([{ index: 2, field: 'body_base64' }]);
  for (const i of [0, 1]) expect((await set.ok('GET', `/pages/${hashes[i]}`)).text).toBe(bodies[i]);
  const { changes } = (await set.ok('GET', '/pages/compare', { before: hashes[0], after: hashes[1] })).json;
  expect(changes).toMatchObject([{ before: 'price', after: 'cost' }]);
});

test('a definition that is too deep to hand over is refused', async () => {
  const body = `{"definition":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  expect((await api.dataset('products').send('POST', '/quarantine/replay', { dry_run: true }, body)).status).toBe(400);
});

test('a replica opens at most 20 connections, however much is asked of it', async () => {
  const set = await api.define();
  const unlock = await lockRuns();
  const posts = Array.from({ length: 30 }, (_, n) => set.post(product(n), { source: `shop-${n}` }));
  await expect.poll(() => connections("wait_event_type = 'Lock'")).toBe(8);
  const others = ['/records', '/records.csv', '/sources'].flatMap((tail) => posts.map(() => set.ok('GET', tail)));
  await Promise.all([...others, api.define(), api.define(), api.define(), api.call('GET', '/readyz')]);
  expect(await connections()).toBeLessThanOrEqual(20);
  await unlock();
  await Promise.all(posts);
});

test('a worker that dies costs its requests a 503, and is replaced', async () => {
  const set = await api.define();
  const unlock = await lockRuns();
  const stalled = set.send('POST', '/records', {}, products(3));
  await expect.poll(() => connections("wait_event_type = 'Lock'")).toBe(1);
  await Promise.all(threads.splice(0).map((worker) => worker.terminate()));
  const { status, headers } = await stalled;
  expect([status, headers.get('retry-after')]).toEqual([503, '1']);
  await unlock();
  await set.post(products(3));
  expect(await set.list('records')).toHaveLength(3);
});

test('JsonText and Buffer keep their class, at any depth', () => {
  const value = {
    examples: [{ before: new JsonText('1e400'), after: { text: '1' }, at: new Date(0) }],
    pages: [{ body: Buffer.from('<p>') }],
  };
  expect(unpack(structuredClone(pack(value)))).toStrictEqual(value);
});

test('an error keeps what the reply and the log show of it', () => {
  const cross = (error: unknown) => unpackError(structuredClone(packError(error)));
  const full = Object.assign(new pg.DatabaseError('could not extend file', 0, 'error'), { code: '53100' });
  expect(cross(full)).toBeInstanceOf(Refusal);
  expect(cross(full)).toMatchObject({ kind: 'unavailable', cause: { code: '53100', message: full.message } });
  const fault = new TypeError('x is not a function');
  expect(cross(fault)).toMatchObject({ name: 'TypeError', message: fault.message, stack: fault.stack });
  expect(cross(new Refusal('busy', 'Later.')).cause).toBeUndefined();
});
