import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const api = await useService();

test('a source reports its counts, its runs and what its healthy runs teach', async () => {
  const set = await api.define();
  const reject = product(99, { price: '1.299' });
  await set.post([...products(39), reject], { run: 'good', fetched_at: day(1) });
  await set.post([...products(39, { brand: null }), reject], { run: 'broken', fetched_at: day(2) });
  const broken = { run: 'broken', status: 'held', drift: [{ check: 'field_lost', field: 'brand' }] };
  expect(await set.list('sources')).toMatchObject([
    {
      source: 'default',
      records: 39,
      held: 39,
      quarantined: 1,
      latest_run: broken,
      flagged_runs: [broken],
      recent_runs: [
        { run: 'broken', started_at: day(2), received: 40, rejection_rate: 0.025 },
        { run: 'good', started_at: day(1), received: 40, rejection_rate: 0.025 },
      ],
      baseline: { fill: { brand: 1, regular_price: 0 }, rejection_rate: 0.025, size: 40 },
    },
  ]);

  await set.act('broken', 'discard');
  await set.ok('PUT', '', {}, { extends: 'product', locale: 'de-DE' });
  await set.ok('POST', '/quarantine/replay');
  expect(await set.list('sources')).toMatchObject([
    {
      records: 40,
      held: 0,
      quarantined: 0,
      flagged_runs: [{ run: 'broken' }],
      recent_runs: [{ run: 'broken', rejection_rate: 0.025 }, { run: 'good' }],
    },
  ]);
});

test('an old run with held batches comes before newer findings', async () => {
  const set = await api.define();
  await set.post(products(30), { run: 'good', fetched_at: day(1) });
  await set.post(products(30, { brand: null }), { run: 'held', fetched_at: day(2) });
  await set.post(products(30, { brand: null }), { run: 'discarded', fetched_at: day(3) });
  await set.act('discarded', 'discard');
  expect(await set.list('sources')).toMatchObject([{ flagged_runs: [{ run: 'held' }, { run: 'discarded' }] }]);
});

test('a source whose runs are all undone has no latest run and no baseline', async () => {
  const set = await api.define();
  await set.post(products(30), { run: 'only' });
  await set.act('only', 'undo');
  const [source] = await set.list('sources');
  expect(source).toMatchObject({ records: 0, latest_run: null, recent_runs: [] });
  expect(source.baseline).toEqual({ fill: {}, rejection_rate: null, size: null });
});

test("sources are paged by name, and are the dataset's own", async () => {
  const [set, other] = [await api.define(), await api.define()];
  for (const source of ['b', 'é', 'a']) await set.post(products(1), { source });
  await other.post(products(5), { source: 'a' });
  const listed = await set.list('sources', { limit: 1 });
  expect(listed.map(({ source, recent_runs }) => [source, recent_runs.length])).toEqual([
    ['a', 1],
    ['b', 1],
    ['é', 1],
  ]);
  expect(await set.list('sources', { source: 'b' })).toMatchObject([{ source: 'b' }]);
  expect((await set.send('GET', '/sources', { after: '!' })).status).toBe(400);
});
