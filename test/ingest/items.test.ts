/** Records that are items of a list, through posts, replays, redos and rebuilds. */

import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, outcomes } from '../support/shop.ts';

const api = await useService();
const whole = { extends: 'product', drift: 'report' };
const byList = (each, field) => ({ ...whole, each, key: ['sku', field], fields: { [field]: { type: 'text' } } });
const [bySize, byColour] = [byList('sizes', 'size'), byList('colours', 'colour')];
const cap = (n: number, prices: unknown[]) => ({
  ...{ sku: 'A', name: 'Cap', price: 1, fetched_at: day(n), colours: [{ colour: 'red' }, { colour: 'blue' }] },
  sizes: prices.map((price, i) => ({ size: `s${i}`, price })),
});
const rebuild = (d, definition) => d.ok('POST', '/rebuild', {}, { definition });
const replay = async (d) => (await d.ok('POST', '/quarantine/replay', {}, {})).json;

async function stateOf(d) {
  const quarantine = (await d.list('quarantine')).map(({ key, count }) => `${key} ${count}`);
  return { versions: await d.list('versions'), quarantine: quarantine.sort() };
}

test('outcomes count records, and errors and previews name the entry and the item', async () => {
  const d = await api.define(bySize);
  const body = [{ sku: 'B', name: 'Hat', size: 'one', price: 3 }, cap(1, [5, -1, 6]), 7];
  const { preview } = await d.post(body, { dry_run: true });
  expect(preview.map(({ index, item }) => `${index} ${item}`)).toEqual([
    '0 undefined',
    '1 0',
    '1 1',
    '1 2',
    '2 undefined',
  ]);
  const reply = await d.post(body);
  expect([reply.received, outcomes(reply)]).toEqual([5, { inserted: 3, quarantined: 2 }]);
  expect(reply.errors).toMatchObject([{ index: 1, item: 1, code: 'out_of_range' }, { index: 2 }]);
});

test('a group that is posted alone is no envelope, and a change of one variant is no change of the others', async () => {
  const d = await api.define();
  const group = (prices) => ({ name: 'Shirt', hasVariant: prices.map((price) => ({ sku: `S${price % 10}`, price })) });
  await d.post(group([1, 2, 3]), { fetched_at: day(1) });
  expect(outcomes(await d.post(group([2, 13]), { fetched_at: day(2) }))).toEqual({ unchanged: 1, updated: 1 });
});

test('a rebuild that adds, changes or removes `each` gives what a new dataset would hold', async () => {
  async function filled(definition) {
    const d = await api.define(definition);
    await d.post([cap(1, [5, -1, 6]), cap(2, [5, 7, -1]), cap(2, [5, 7, -1])], { run: 'a' });
    await d.post({ ...cap(3, [8, 7]), fetched_at: undefined }, { run: 'b', fetched_at: day(3) });
    return d;
  }
  const d = await filled(whole);
  expect((await d.send('PUT', '', {}, { ...whole, each: 'sizes' })).status).toBe(409);
  for (const definition of [bySize, byColour, bySize, whole]) {
    await d.act('b', 'undo');
    await rebuild(d, definition);
    await d.act('b', 'redo');
    const [rebuilt, fresh] = [await stateOf(d), await stateOf(await filled(definition))];
    expect(rebuilt).toEqual(fresh);
  }
});

test('a replay stores the good items of a quarantined parent, and keeps the others', async () => {
  const d = await api.define({ ...bySize, each: undefined });
  await d.post([cap(1, [5, -1, 6]), cap(2, [5, -1, 6])]);
  await d.ok('PUT', '', {}, bySize);
  const { run, ...replayed } = await replay(d);
  expect(outcomes(replayed)).toEqual({ inserted: 2, unchanged: 2, quarantined: 2 });
  const after = await stateOf(d);
  expect(after.quarantine).toEqual(['["A","s1"] 2']);
  await d.act(run, 'undo');
  expect((await stateOf(d)).quarantine).toHaveLength(3);
  await d.act(run, 'redo');
  await rebuild(d, bySize);
  expect((await stateOf(d)).quarantine).toEqual(after.quarantine);
  expect(await d.list('records')).toMatchObject([{ price: '5', _last_seen_at: day(2) }, { price: '6' }]);
});

test('an offer that is replayed alone keeps its own key', async () => {
  const d = await api.define();
  const offers = [4, -9].map((price, i) => ({ sku: `T${i}`, price }));
  await d.post({ sku: 'T', name: 'Tea', offers });
  await d.ok('PUT', '', {}, { extends: 'product', fields: { price: { min: null } } });
  await replay(d);
  expect((await d.list('records')).map(({ sku }) => sku)).toEqual(['T0', 'T1']);
});

test('a rebuild that removes `each` puts a parent together whose items were stored by a later replay', async () => {
  const d = await api.define(bySize);
  await d.post(cap(1, [5, -1, 6]));
  await d.ok('PUT', '', {}, { ...bySize, fields: { ...bySize.fields, price: { min: null } } });
  await replay(d);
  await rebuild(d, whole);
  expect((await d.list('records'))[0]._extra.sizes).toEqual(cap(1, [5, -1, 6]).sizes);
});

test("a field that is declared later is filled with each item's own value", async () => {
  const d = await api.define(bySize);
  await d.post({ ...cap(1, []), stock: 1, sizes: [{ size: 'S', stock: 2 }, { size: 'T' }] });
  await d.ok('PUT', '', {}, { ...bySize, fields: { ...bySize.fields, stock: { type: 'integer' } } });
  await expect.poll(async () => (await d.list('records')).map(({ stock }) => stock)).toEqual([2, 1]);
});

test.each([
  [200, {}],
  [409, { hasVariant: [{ sku: 'A-1' }, { sku: 'A-2' }] }],
])('turning variants off gets %i after a record with %j', async (status, more) => {
  const d = await api.define();
  await d.post({ sku: 'A', name: 'Cap', price: '5 €', ...more });
  expect((await d.send('PUT', '', {}, { extends: 'product', variants: false })).status).toBe(status);
});

test.each([
  ['records', 101, { sizes: new Array(1000).fill({ size: 's' }) }, /100,000 records/],
  ['bytes', 1, { note: 'x'.repeat(500_000), sizes: new Array(200).fill({ size: 's' }) }, /64 MiB/],
])('a small body whose items would make too many %s is refused whole', async (_, entries, more, limit) => {
  const d = await api.define(bySize);
  const { status, json } = await d.send('POST', '/records', {}, new Array(entries).fill({ ...cap(1, []), ...more }));
  expect([status, json.detail]).toEqual([413, expect.stringMatching(limit)]);
  expect(await d.list('runs')).toEqual([]);
});
