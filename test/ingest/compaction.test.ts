import { afterAll, expect, test } from 'vitest';
import { connect } from '../../src/db/pool/connection.ts';
import { compactSightings } from '../../src/db/sightings/compact.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';

const api = await useService();
const database = connect(api.databaseUrl);
afterAll(database.close);

const OF_DATASET = 'dataset_id = (select id from scrapesink.datasets where name = $1)';
const ARRIVAL = '2025-03-01T10:00:00Z';
const stateOf = (d) => Promise.all(['versions', 'runs', 'quarantine'].map((what) => d.list(what)));
const at = (n, second) => new Date(Date.parse(day(n)) + second * 1000).toISOString();

/** Makes batch n arrive n seconds after ARRIVAL, and compacts. */
async function compact({ name }) {
  const arrival = `received_at = to_timestamp(${Date.parse(ARRIVAL) / 1000} + batch)`;
  await runSql(api.databaseUrl, `update scrapesink.sightings set ${arrival} where ${OF_DATASET}`, [name]);
  while ((await compactSightings(database.writes)) > 0);
}

async function rowsOf({ name }) {
  const select = `select count, pg_column_size(s.*) as size from scrapesink.sightings s where ${OF_DATASET} order by batch`;
  return runSql(api.databaseUrl, select, [name]);
}

test('old sightings that were sent alone share a row, and are still undone, redone and rebuilt', async () => {
  const d = await api.define();
  for (const n of [1, 2]) {
    for (let i = 0; i < 20; i++) {
      await d.post(product(i, { price: i % 5 === 0 ? 10 + n : 10, fetched_at: at(n, i) }), { run: `r${n}` });
    }
  }
  await compactSightings(database.writes);
  expect(await rowsOf(d)).toHaveLength(40);
  const before = await stateOf(d);

  await compact(d);
  const rows = await rowsOf(d);
  expect(rows.map(({ count }) => count)).toEqual([20, 20]);
  expect(rows[0].size / 20).toBeLessThan(20);
  expect(await stateOf(d)).toEqual(before);
  expect(await d.act('r1', 'undo')).toMatchObject({ removed: 20 });
  expect((await d.list('versions')).map(({ _at }) => _at.slice(0, 10))).toEqual(Array(20).fill(day(2).slice(0, 10)));
  await d.act('r1', 'redo');
  expect(await d.list('versions')).toEqual(before[0]);
  await d.ok('POST', '/rebuild', {}, { definition: { extends: 'product' } });
  expect(await d.list('versions')).toEqual(before[0]);
});

test('a batch stays apart if it has a reject, or a sighting that competes with another for its instant', async () => {
  const d = await api.define();
  const post = (records) => d.post(records, { run: 'r', fetched_at: day(1) });
  for (const records of [[product(1)], [product(2)], [product(3), { sku: 'bad' }], [product(4)]]) await post(records);
  for (const price of [11, 12, 12]) await post(product(5, { price }));
  await compact(d);
  expect((await rowsOf(d)).map(({ count }) => count)).toEqual([2, 1, 1, 1, 1, 1]);
});

test('an undo of old batches begins at a whole hour', async () => {
  const d = await api.define();
  for (const i of [1, 2, 3]) await d.post(product(i), { run: 'r' });
  await compact(d);
  const refused = await d.send('POST', '/runs/r/undo', { after: '2025-03-01T10:00:02Z' });
  expect([refused.status, refused.text]).toEqual([400, expect.stringContaining('2025-03-01T11:00:00.000Z')]);
  expect(await d.act('r', 'undo', { after: '2025-03-01T09:30:00Z' })).toMatchObject({ removed: 3 });
});
