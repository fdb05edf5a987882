import { expect, test } from 'vitest';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, outcomes, product, products } from '../support/shop.ts';

const api = await useService();
const key = 'SKU-000000';

/** The tables with a row that holds the text, whichever tables there are. */
async function tablesWith(text: string) {
  const tables = await runSql(api.databaseUrl, "select tablename from pg_tables where schemaname = 'scrapesink'");
  const searches = tables.map(
    ({ tablename }) => `select '${tablename}' as name from scrapesink.${tablename} t where strpos(t::text, $1) > 0`,
  );
  const found = await runSql(api.databaseUrl, `${searches.join(' union ')} order by 1`, [text]);
  return found.map(({ name }) => name.replace(/_\d+$/, ''));
}

/** A shop whose first product has its brand in every place that can keep a value. */
async function shopWith(brand: string) {
  const shop = await api.define();
  await shop.post([product(0, { brand }), ...products(30).slice(1)], { run: 'r1', fetched_at: day(1) });
  await shop.post([product(0, { brand, price: 11 })], { run: 'r2', fetched_at: day(2) });
  await shop.post([product(0, { brand, price: 12 })], { run: 'r3', fetched_at: day(2) });
  await shop.post([product(0, { brand, price: 'Call us' })], { run: 'r4', fetched_at: day(3) });
  const [first, ...others] = products(30, { brand: null });
  const held = [{ ...first, note: brand }, ...others];
  await shop.post(held, { run: 'r5', fetched_at: day(4) }, { 'idempotency-key': 'k' });
  return shop;
}

test("no table keeps an erased record's values", async () => {
  const shop = await shopWith('Quillfeather');
  const places = [
    'changes',
    'displaced',
    'held_batches',
    'idempotency',
    'inputs',
    'quarantine',
    'records',
    'runs',
    'versions',
  ];
  expect(await tablesWith('Quillfeather')).toEqual(places);
  expect((await shop.ok('DELETE', '/records', { key })).json).toEqual({ versions: 2, quarantined: 1, held: 1 });
  expect(await tablesWith('Quillfeather')).toEqual([]);
  expect(await tablesWith(key)).toEqual(['changes']);
});

test('the runs that saw it can be released and undone, and it can be posted again', async () => {
  const shop = await shopWith('Maker');
  await shop.ok('DELETE', '/records', { key });
  expect(await shop.list('runs', { run: 'r5' })).toMatchObject([{ held: 29, drift: [{ check: 'field_lost' }] }]);
  expect(outcomes(await shop.act('r5', 'release'))).toEqual({ updated: 29 });
  await shop.act('r3', 'undo');
  expect(await shop.list('records', { key, status: 'all' })).toEqual([]);

  expect(outcomes(await shop.post([product(0)], { run: 'r6', fetched_at: day(2) }))).toEqual({ inserted: 1 });
  for (const run of ['r1', 'r2', 'r4', 'r5']) await shop.act(run, 'undo');
  expect(await shop.list('history')).toMatchObject([{ _key: key, _run: 'r6', price: '10.25' }]);
});

test('the feed says `removed`, and a cursor from before keeps its place', async () => {
  const shop = await api.define();
  await shop.post(products(4));
  const { next } = (await shop.ok('GET', '/changes', { limit: 2 })).json;
  await shop.ok('DELETE', '/records', { key });
  const removed = { type: 'removed', _key: key };
  const others = [1, 2, 3].map((n) => ({ type: 'new', _key: product(n).sku, fields: { sku: { to: product(n).sku } } }));
  expect(await shop.list('changes', { after: next })).toMatchObject([...others.slice(1), removed]);
  expect(await shop.list('changes')).toMatchObject([removed, ...others, removed]);
});

test('a gone record no longer counts against the run that missed it', async () => {
  const shop = await api.define();
  await shop.post(products(3), { run: 'r1', fetched_at: day(1) });
  await shop.post([product(2)], { run: 'r2', fetched_at: day(2) });
  await shop.act('r2', 'finish', {}, { complete: true });
  await shop.ok('DELETE', '/records', { key });
  expect(await shop.list('runs', { run: 'r2' })).toMatchObject([{ gone: 1 }]);
  await shop.act('r2', 'undo');
  expect(await shop.list('records')).toHaveLength(2);
});

test('an item is erased from an undone parent that was sent before the definition had `each`', async () => {
  const shop = await api.define();
  const cap = (price: number) => product(0, { price, sizes: [{ size: 'S' }, { size: 'M' }] });
  await shop.post(cap(5), { run: 'r1', fetched_at: day(1) });
  await shop.post(cap(6), { run: 'r2', fetched_at: day(2) });
  await shop.act('r2', 'undo');
  const definition = { extends: 'product', each: 'sizes', key: ['sku', 'size'], fields: { size: { type: 'text' } } };
  await shop.ok('POST', '/rebuild', {}, { definition });
  await shop.ok('DELETE', '/records', { key: JSON.stringify([key, 'S']) });
  await shop.act('r2', 'redo');
  expect(await shop.list('records')).toMatchObject([{ size: 'M', price: '6' }]);
});

test('an undone record is found by the key that the period of its time reads', async () => {
  const periods = [{ from: day(5), fields: { id: { from: ['new_id'] } } }];
  const fields = { id: { type: 'text', from: ['old_id'] } };
  const shop = await api.define({ key: ['id'], fields, sources: { default: { periods } } });
  await shop.post([{ old_id: 'a' }, { old_id: 'b' }], { run: 'r', fetched_at: day(1) });
  await shop.act('r', 'undo');
  await shop.ok('DELETE', '/records', { key: 'a' });
  await shop.act('r', 'redo');
  expect(await shop.list('records')).toMatchObject([{ id: 'b' }]);
});

test('the undo of a replay does not bring it back to the quarantine', async () => {
  const shop = await api.define();
  await shop.post([product(0, { name: null })]);
  await shop.ok('PUT', '', {}, { extends: 'product', fields: { name: { required: false } } });
  const { run } = (await shop.ok('POST', '/quarantine/replay')).json;
  await shop.ok('DELETE', '/records', { key });
  await shop.act(run, 'undo');
  expect(await shop.list('quarantine')).toEqual([]);
});

test('a record that was undone can still be erased from the feed', async () => {
  const shop = await api.define();
  await shop.post([product(0, { brand: 'Thistledown' })], { run: 'r1' });
  await shop.act('r1', 'undo');
  expect((await shop.ok('DELETE', '/records', { key })).json).toEqual({ versions: 0, quarantined: 0, held: 0 });
  expect(await tablesWith('Thistledown')).toEqual([]);
});

test('a held batch of that record alone goes whole, also in a merge', async () => {
  const shop = await api.define();
  await shop.post(products(30), { run: 'r1', fetched_at: day(1) });
  const dear = (n: number) => ({ sku: product(n).sku, price: 9000 });
  const second = { run: 'r2', fetched_at: day(2), mode: 'merge' };
  await shop.post(
    Array.from({ length: 29 }, (_, n) => dear(n + 1)),
    second,
  );
  await shop.post([dear(0)], second);
  expect((await shop.ok('DELETE', '/records', { key })).json).toMatchObject({ held: 1 });
  expect(outcomes(await shop.act('r2', 'release'))).toEqual({ updated: 29 });
});

test.each([
  ['quotes', 'a"b\\c%_'],
  ['great length', 'é'.repeat(1000)],
])('a key with %s is erased, in its own source only', async (_, sku) => {
  const shop = await api.define({ key: ['sku', 'size'], fields: { sku: { type: 'text' }, size: { type: 'integer' } } });
  for (const source of ['a', 'b']) await shop.post([{ sku, size: 1 }], { source });
  const [{ _key }] = await shop.list('records');
  await shop.ok('DELETE', '/records', { source: 'a', key: _key });
  expect(await shop.list('records')).toMatchObject([{ _source: 'b' }]);
  expect((await shop.list('changes')).map(({ type }) => type)).toEqual(['removed', 'new', 'removed']);
});

test.each([
  [{ source: 'a' }, 400],
  [{ source: 'a', key: '' }, 400],
  [{ source: 'a', key: 'other' }, 404],
  [{ key }, 404],
])('%j erases nothing and gets %i', async (query, status) => {
  const shop = await api.define();
  await shop.post([product(0)], { source: 'a' });
  expect((await shop.send('DELETE', '/records', query)).status).toBe(status);
  expect(await shop.list('records')).toHaveLength(1);
});

test('the records that were sent beside an erased one keep their inputs, and so outlast a rebuild', async () => {
  const shop = await api.define();
  await shop.post(products(5), { fetched_at: day(1) });
  await shop.ok('DELETE', '/records', { key: product(2).sku });
  const others = await shop.list('records');
  await shop.ok('POST', '/rebuild', {}, {});
  expect(others).toHaveLength(4);
  expect(await shop.list('records')).toEqual(others);
});
