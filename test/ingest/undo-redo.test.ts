import { expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, outcomes, product } from '../support/shop.ts';

const api = await useService();
const shop = (more = {}) => Array.from({ length: 30 }, (_, n) => product(n, more));
const prices = async (d) => (await d.list('history')).map(({ price }) => price);
const stateOf = (d) => Promise.all(['versions', 'runs'].map((what) => d.list(what)));

test('a preview counts what an undo would remove, and removes nothing', async () => {
  const d = await api.define();
  for (const n of [1, 2]) await d.post([product(1), product(1), { sku: 'bad' }], { run: 'r', fetched_at: day(n) });
  const before = await stateOf(d);
  const preview = await d.act('r', 'undo', { dry_run: true });
  expect(preview).toEqual({ run: 'r', removed: 2, held: 0, quarantined: 2, batches: 2, from: day(1), to: day(2) });
  expect(await stateOf(d)).toEqual(before);
  expect(await d.act('r', 'undo')).toEqual(preview);
});

test('an undo can be limited to the batches that arrived after a time, and a redo takes it back', async () => {
  const d = await api.define();
  for (const n of [1, 2]) await d.post(product(1, { price: 10 + n }), { run: 'r', fetched_at: day(n) });
  const [{ last_batch_at: after }] = await d.list('runs');
  await expect.poll(() => Date.now() > Date.parse(after)).toBe(true);
  await d.post([product(1, { price: 13 }), { sku: 'bad' }], { run: 'r', fetched_at: day(3) });
  const before = await stateOf(d);

  expect(await d.act('r', 'undo', { after })).toMatchObject({ removed: 1, quarantined: 1, batches: 1 });
  expect(await prices(d)).toEqual(['11', '12']);
  expect(outcomes((await d.list('runs'))[0])).toEqual({ inserted: 1, updated: 1 });
  expect(await d.list('quarantine')).toEqual([]);
  await d.act('r', 'redo');
  expect(await stateOf(d)).toEqual(before);
});

test.each(['replace', 'merge'])('a run counts nothing of the %s batches that were undone', async (mode) => {
  const d = await api.define();
  await d.post(shop(), { run: 'old', fetched_at: day(1) });
  const query = { run: 'r', mode, fetched_at: day(2) };
  await d.post([product(1), product(40, { brand: null }), { sku: 'bad' }], query);
  const [before] = await d.list('runs', { run: 'r' });
  await expect.poll(() => Date.now() > Date.parse(before.last_batch_at)).toBe(true);
  const sparse = { sku: product(2).sku, name: 'Tea', price: 10, in_stock: 'blorp' };
  await d.post([sparse, product(3, { price: 900 }), product(41, { price: 'ask' })], query);
  expect(await d.post(shop({ currency: 'JPY' }).slice(4), query)).toMatchObject({ held: 26 });
  await d.act('r', 'undo', { after: before.last_batch_at });
  const { fill, rejections, warnings } = before;
  expect(await d.list('runs', { run: 'r' })).toMatchObject([{ fill, rejections, warnings }]);
});

test('a redo puts a sighting back under the later arrival of its instant, and can be repeated', async () => {
  const d = await api.define();
  await d.post(product(1, { price: 11 }), { run: 'first', fetched_at: day(1) });
  await d.post(product(1, { price: 12 }), { run: 'second', fetched_at: day(1) });
  await d.act('first', 'undo');
  for (const received of [1, 0]) expect(await d.act('first', 'redo')).toMatchObject({ received });
  expect(await prices(d)).toEqual(['12']);
  await d.act('second', 'undo');
  expect(await prices(d)).toEqual(['11']);
});

test.each(['undo', 'discard'])('a held run is held again after its %s and a redo', async (verb) => {
  const d = await api.define();
  await d.post(shop(), { run: 'good', fetched_at: day(1) });
  await d.post(shop({ currency: 'JPY' }), { run: 'yen', fetched_at: day(2) });
  const before = await stateOf(d);
  await d.act('yen', verb);
  expect(outcomes(await d.act('yen', 'redo'))).toEqual({ held: 30 });
  expect(await stateOf(d)).toEqual(before);
  expect(outcomes(await d.act('yen', 'release'))).toEqual({ updated: 30 });
});

test('the undo of a run removes what a replay stored from it, and the undo of the replay has a redo', async () => {
  const d = await api.define();
  await d.post(product(1, { price: '1.299 €' }), { run: 'r', fetched_at: day(1) });
  await d.ok('PUT', '', {}, { extends: 'product', locale: 'de-DE' });
  const { run } = (await d.ok('POST', '/quarantine/replay')).json;
  await d.act(run, 'undo');
  await d.act(run, 'redo');
  expect([await prices(d), await d.list('quarantine')]).toEqual([['1299'], []]);
  await d.act('r', 'undo');
  expect([await prices(d), await d.list('quarantine')]).toEqual([[], []]);
});

test('`_raw` and a relative date are those of the first sighting that is left', async () => {
  const fields = { id: { type: 'text' }, rent: { type: 'money' }, posted: { type: 'date' } };
  const d = await api.define({ key: ['id'], locale: 'en-GB', fields });
  await d.post({ id: 'a', rent: '£900', posted: 'yesterday' }, { run: 'r1', fetched_at: day(5) });
  await d.post({ id: 'a', rent: '900 GBP', posted: 'yesterday' }, { run: 'r2', fetched_at: day(9) });
  await d.act('r1', 'undo');
  expect(await d.list('versions')).toMatchObject([{ posted: day(8).slice(0, 10), _raw: { rent: '900 GBP' } }]);
});

test('a relative time that has only aged is no change', async () => {
  const d = await api.define({ key: ['id'], locale: 'en', fields: { id: { type: 'text' }, posted: { type: 'date' } } });
  await d.post({ id: 'a', posted: '2 days ago' }, { fetched_at: day(5) });
  expect(outcomes(await d.post({ id: 'a', posted: '3 days ago' }, { fetched_at: day(6) }))).toEqual({ unchanged: 1 });
  expect(await d.list('changes')).toHaveLength(1);
});

test('complete=true makes a request a whole run, with a name of its own', async () => {
  const d = await api.define();
  const first = await d.post(shop(), { complete: true, fetched_at: day(1) });
  const second = await d.post(shop().slice(1), { complete: true, fetched_at: day(2) });
  expect(await d.list('runs')).toMatchObject([
    { run: second.run, status: 'complete', gone: 1 },
    { run: first.run, status: 'complete', gone: 0 },
  ]);
});

test('a copy that follows the feed stays right when a field is removed and added again', async () => {
  const definition = (fields) => ({ key: ['id'], fields: { id: { type: 'text' }, ...fields } });
  const [withStock, without] = [definition({ stock: { type: 'integer' } }), definition({})];
  const d = await api.define(withStock);
  const copied = async () => (await d.list('changes')).findLast(({ fields }) => fields.stock)?.fields.stock.to;
  await d.post({ id: 'a', stock: 5 }, { fetched_at: day(1) });
  await d.ok('PUT', '', {}, without);
  await d.post({ id: 'a' }, { fetched_at: day(2) });
  await d.ok('PUT', '', {}, withStock);
  expect(await copied()).toBeNull();
  await d.ok('PUT', '', {}, without);
  await d.post({ id: 'a', stock: 7 }, { fetched_at: day(3) });
  await d.ok('PUT', '', {}, withStock);
  await expect.poll(copied).toBe(7);
  expect((await d.list('versions')).map(({ stock }) => stock)).toEqual([5, null, 7]);
});

test('a redone outlier is stored if a run that came meanwhile confirms it', async () => {
  const d = await api.define();
  const send = (n: number, price: number) => d.post([product(1, { price })], { run: `r${n}`, fetched_at: day(n) });
  await send(1, 10);
  await send(2, 80);
  await d.act('r2', 'undo');
  expect(outcomes(await d.act('r2', 'redo'))).toEqual({ quarantined: 1 });
  await d.act('r2', 'undo');
  await send(3, 81);
  expect(outcomes(await d.act('r2', 'redo'))).toEqual({ updated: 1 });
  expect(await prices(d)).toEqual(['10', '80', '81']);
  expect(await d.list('quarantine')).toEqual([]);
  expect((await d.list('runs')).map(outcomes)).toEqual([{ updated: 1 }, { updated: 1 }, { inserted: 1 }]);
});

test('the losses of batches that were undone do not teach that a field comes and goes', async () => {
  const d = await api.define();
  const some = (from: number, to: number, brand: string | null = 'Aurel') =>
    Array.from({ length: to - from }, (_, n) => product(from + n, { brand }));
  await d.post([...some(0, 60), ...some(60, 100, null)], { run: 'r1', fetched_at: day(1) });
  await d.post([...some(0, 60), ...some(60, 100, null)], { run: 'r2', fetched_at: day(2) });
  await d.post(some(0, 54), { run: 'r3', fetched_at: day(3) });
  const after = (await d.list('runs'))[0].last_batch_at;
  await d.post(some(54, 60, null), { run: 'r3', fetched_at: day(3) });
  await d.act('r3', 'undo', { after });
  const { drift } = await d.post(some(0, 60, null), { run: 'r4', fetched_at: day(4) });
  expect(drift).toMatchObject([{ check: 'field_lost', field: 'brand' }]);
});
