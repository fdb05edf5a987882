import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cutOff } from '../http/harness.ts';
import type { Api } from '../support/api.ts';
import { startService, useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const api = await useService();

const on = (n: number) => ({ source: 'shop', run: `r${n}`, fetched_at: day(n) });

/** A dataset's samples, by their names and other labels: `records_total{source="shop",outcome="held"}`. */
async function scrape(dataset: string, from: Api = api) {
  const { text } = await from.call('GET', '/metrics');
  const samples = text.matchAll(new RegExp(`^scrapesink_(\\w+\\{)dataset="${dataset}",(.*) (\\S+)$`, 'gm'));
  return Object.fromEntries([...samples].map(([, name, labels, value]) => [`${name}${labels}`, Number(value)]));
}

test('counters follow committed batches, and every outcome starts at 0', async () => {
  const set = await api.define();
  const batch = [product(1), product(2, { brand: null }), product(3, { price: -1 }), 42];
  await set.post(batch, { ...on(1), dry_run: true });
  expect(await scrape(set.name)).toEqual({});
  for (const _ of [1, 2]) await set.post(batch, on(1), { 'idempotency-key': 'once' });
  const samples = await scrape(set.name);
  expect(samples).toMatchObject({
    'records_total{source="shop",outcome="inserted"}': 2,
    'records_total{source="shop",outcome="quarantined"}': 2,
    'records_total{source="shop",outcome="held"}': 0,
    'rejections_total{source="shop",field="price",code="out_of_range"}': 1,
    'rejections_total{source="shop",field="",code="malformed"}': 1,
    'rejection_ratio{source="shop"}': 0.5,
    'field_fill_ratio{source="shop",field="brand"}': 0.5,
    'held_records{source="shop"}': 0,
  });
  expect(samples['last_ingest_timestamp_seconds{source="shop"}']).toBeCloseTo(Date.now() / 1000, -3);
  expect(samples).not.toHaveProperty(['run_size_ratio{source="shop"}']);
});

test('drift shows for the latest run, held records for all, and size against the last healthy run', async () => {
  const set = await api.define();
  const drift = 'drift{source="shop",check="field_lost",field="brand"}';
  await set.post(products(100), on(1));
  await set.post(products(50, { brand: null }), on(2));
  expect(await scrape(set.name)).toMatchObject({ [drift]: 1, 'run_size_ratio{source="shop"}': 0.5 });
  await set.post(products(10), on(3));
  const later = await scrape(set.name);
  expect(later).toMatchObject({ 'held_records{source="shop"}': 50, 'run_size_ratio{source="shop"}': 0.1 });
  expect(later).not.toHaveProperty([drift]);
  await set.act('r2', 'discard', { source: 'shop' });
  expect(await scrape(set.name)).toMatchObject({ 'held_records{source="shop"}': 0 });
});

test('a release counts what it stores', async () => {
  const set = await api.define();
  await set.post(products(50), on(1));
  await set.post(products(50, { brand: null }), on(2));
  await set.act('r2', 'release', { source: 'shop' });
  expect(await scrape(set.name)).toMatchObject({ 'records_total{source="shop",outcome="updated"}': 50 });
});

test('a backfill, an undone run and a replay are not the latest run', async () => {
  const set = await api.define();
  const ratio = async () => (await scrape(set.name))['rejection_ratio{source="shop"}'];
  await set.post([product(1), product(2, { price: -1 })], on(2));
  await set.post([product(1)], on(1));
  expect(await ratio()).toBe(0.5);
  await set.post([product(1)], on(3));
  expect(await ratio()).toBe(0);
  await set.act('r3', 'undo', { source: 'shop' });
  await set.ok('PUT', '', {}, { extends: 'product', fields: { price: { min: -5 } } });
  expect((await set.ok('POST', '/quarantine/replay')).json.inserted).toBe(1);
  expect(await ratio()).toBe(0.5);
});

test('sources beyond 200 share a label, whose ratio is that of the worst', async () => {
  const set = await api.define();
  await Promise.all(Array.from({ length: 200 }, (_, n) => set.post(product(1), { source: `s${n}` })));
  await set.post({}, { source: 'bad' });
  await set.post(product(1), { source: 'good' });
  const samples = await scrape(set.name);
  expect(new Set(Object.keys(samples).map((series) => /source="(\w+)"/.exec(series)?.[1])).size).toBe(201);
  expect(samples).toMatchObject({
    'records_total{source="other",outcome="inserted"}': 1,
    'records_total{source="other",outcome="quarantined"}': 1,
    'rejection_ratio{source="other"}': 1,
  });
  await set.ok('DELETE', '', { confirm: set.name });
});

test('requests are timed by the pattern of their route', async () => {
  await api.call('GET', '/v1/datasets/unheard_of');
  await api.call('GET', '/unheard_of');
  const { text } = await api.call('GET', '/metrics');
  expect(text).toContain('duration_seconds_count{method="GET",route="/v1/datasets/:name",status="404"} 1');
  expect(text).toContain('duration_seconds_count{method="GET",route="unmatched",status="404"} 1');
  expect(text).not.toContain('unheard_of');
});

test('a new replica has the gauges at once, and its counters at 0', async () => {
  const set = await api.define();
  await set.post([{}], on(1));
  const replica = await startService({ DATABASE_URL: api.databaseUrl });
  const samples = await scrape(set.name, replica);
  await replica.stop();
  expect(samples).toMatchObject({
    'rejection_ratio{source="shop"}': 1,
    'records_total{source="shop",outcome="quarantined"}': 0,
  });
});

test.skipIf(spawnSync('promtool', ['--version']).error)(
  'promtool accepts the output, whatever a source is called',
  async () => {
    await (await api.define()).post([product(1), {}], { source: 'a "b" \\ {c} é' });
    const { text } = await api.call('GET', '/metrics');
    const { status, stderr } = spawnSync('promtool', ['check', 'metrics'], { input: text, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, '']);
  },
);

test('with the database away the counters still come, and no stale gauge does', async () => {
  const set = await api.define();
  await set.post(product(1), on(1));
  const restore = await cutOff(api.databaseUrl);
  const samples = await scrape(set.name);
  const { text } = await api.call('GET', '/metrics');
  await restore();
  expect(samples['records_total{source="shop",outcome="inserted"}']).toBe(1);
  expect(samples).not.toHaveProperty(['rejection_ratio{source="shop"}']);
  expect(text).toContain('\nscrapesink_database_up 0\n');
});
