/** Listing and summing up the quarantine. */

import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';
import { pluck } from './support.ts';

const api = await useService();
const page = 'ab'.repeat(32);
const twoFaults = { sku: 'A', name: 'Loading...', price: -5, note: 'a\u0000\ud83d' };

const shop = await api.define();
await shop.post([twoFaults, ...products(4, { price: 'Call us' })], { source: 'a', run: 'r1', fetched_at: day(1) });
await shop.post([{ ...twoFaults, _page: page }], { source: 'a', run: 'r2', fetched_at: day(2) });
await shop.post([42], { source: 'b', run: 'r1' });

test('an item counts every send, whichever run is asked for', async () => {
  const [item] = await shop.list('quarantine', { run: 'r1', key: 'A' });
  expect(item).toMatchObject({
    record: twoFaults,
    count: 2,
    run: 'r2',
    page,
    first_seen_at: day(1),
    last_seen_at: day(2),
  });
});

test.each([
  [{}, 6],
  [{ source: 'a' }, 5],
  [{ run: 'r2' }, 1],
  [{ field: 'price' }, 5],
  [{ code: 'malformed' }, 1],
  [{ field: 'price', code: 'out_of_range' }, 1],
  [{ field: 'price', code: 'placeholder' }, 0],
])('the filter %j picks %i items', async (query, count) => {
  expect(await shop.list('quarantine', { ...query, limit: 2 })).toHaveLength(count);
});

test('the summary has the most frequent error first, with examples', async () => {
  const groups = await shop.list('quarantine/summary', { limit: 3 });
  expect(pluck(groups, 'field', 'code', 'count', 'sends')).toEqual([
    ['price', 'unparseable', 4, 4],
    ['name', 'placeholder', 1, 2],
    ['price', 'out_of_range', 1, 2],
    [null, 'malformed', 1, 1],
  ]);
  expect(groups[0].examples).toHaveLength(3);
  expect(groups[1].examples).toMatchObject([
    { key: 'A', record: twoFaults, message: expect.stringContaining('Loading') },
  ]);
  expect(pluck(await shop.list('quarantine/summary', { field: 'name' }), 'code')).toEqual([['placeholder']]);
});

test('a replayed item is no longer listed', async () => {
  const strict = await api.define({ extends: 'product', fields: { price: { max: 5 } } });
  await strict.post([product(1), product(2, { name: null })]);
  await strict.ok('PUT', '', {}, { extends: 'product' });
  await strict.ok('POST', '/quarantine/replay', {}, {});
  expect(pluck(await strict.list('quarantine'), 'key')).toEqual([[product(2).sku]]);
});
