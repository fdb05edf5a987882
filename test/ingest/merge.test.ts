import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, outcomes, product } from '../support/shop.ts';

const api = await useService();
const { sku } = product(1);
const merge = (n: number, more = {}) => ({ mode: 'merge', fetched_at: day(n), ...more });
const current = async (d) => (await d.list('records'))[0];

test('absent fields keep their values, null clears one, and so does `clear`', async () => {
  const d = await api.define();
  await d.post(product(1), { fetched_at: day(1) });
  const reply = await d.post({ sku, price: 5, category: null }, merge(2, { clear: 'url' }));
  expect(outcomes(reply)).toEqual({ updated: 1 });
  expect(await current(d)).toMatchObject({ price: '5', brand: 'Maker 1', category: null, url: null });
  expect(outcomes(await d.post({ sku, price: '5.00' }, merge(3)))).toEqual({ unchanged: 1 });
});

test('required fields are judged on the merged record, which an earlier sighting can yet make whole', async () => {
  const d = await api.define();
  expect((await d.post({ sku, price: 5 }, merge(2))).errors).toMatchObject([{ field: 'name', code: 'missing' }]);
  await d.post(product(1), merge(1));
  expect(await d.list('quarantine')).toEqual([]);
  expect(await current(d)).toMatchObject({ name: 'Brass hinge, model 1', price: '5', _changed_at: day(2) });
});

test('parts of one instant are overlaid before they are judged, in one batch or in two', async () => {
  const d = await api.define();
  const reply = await d.post(
    [
      { sku, price: '£5' },
      { sku, name: 'Hinge', colour: 'red' },
    ],
    merge(1),
  );
  expect(outcomes(reply)).toEqual({ inserted: 1, duplicate: 1 });
  await d.post({ sku, brand: 'Acme' }, merge(1));
  expect(await d.list('versions')).toMatchObject([
    { name: 'Hinge', price: '5', currency: 'GBP', brand: 'Acme', _extra: { colour: 'red' }, _raw: { price: '£5' } },
  ]);
});

test('parts that add up to a bad record are all quarantined', async () => {
  const d = await api.define();
  expect(
    outcomes(
      await d.post(
        [
          { sku, price: 5 },
          { sku, brand: 'Acme' },
        ],
        merge(1),
      ),
    ),
  ).toEqual({ quarantined: 2 });
});

test('an older part goes under the later ones, and an undo takes it out of them', async () => {
  const d = await api.define();
  await d.post({ sku, name: 'Hinge', price: 5 }, merge(2, { run: 'listing' }));
  const before = await d.list('versions');
  const reply = await d.post({ sku, name: 'Old', price: 9, brand: 'Acme' }, merge(1, { run: 'detail' }));
  expect(outcomes(reply)).toEqual({ late: 1 });
  expect(await current(d)).toMatchObject({ name: 'Hinge', price: '5', brand: 'Acme', _last_seen_at: day(2) });
  expect((await d.list('history')).map(({ price }) => price)).toEqual(['9', '5']);
  await d.act('detail', 'undo');
  expect(await d.list('versions')).toEqual(before);
});

test.each([
  [{ clear: 'brand' }, /mode=merge/],
  [{ mode: 'merge', clear: 'colour' }, /"colour"/],
  [{ mode: 'merge', clear: 'sku' }, /outside the key/],
])('%o is refused', async (query, detail) => {
  const reply = await api.dataset('products').send('POST', '/records', query, [product(1)]);
  expect(reply.json).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
});

test('a stored part that a late sighting makes invalid moves to the quarantine', async () => {
  const d = await api.define({ extends: 'product', rules: [{ field: 'price', op: 'lte', other: 'regular_price' }] });
  await d.post(product(1, { price: 10, regular_price: 20 }), { fetched_at: day(1) });
  await d.post({ sku, price: 15 }, merge(3));
  await d.post(product(1, { price: 10, regular_price: 12 }), { fetched_at: day(2) });
  expect(await current(d)).toMatchObject({ price: '10', regular_price: '12', _last_seen_at: day(2) });
  expect(await d.list('quarantine')).toMatchObject([{ record: { sku, price: 15 } }]);
});
