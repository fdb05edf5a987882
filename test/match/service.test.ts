import pg from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import { createCatalog } from '../../src/catalog/catalog.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { matched } from '../../src/match/dataset.ts';
import { runPass } from '../../src/match/pass/pass.ts';
import { inThisThread, inThread, type WithWorkspace } from '../../src/match/pass/thread.ts';
import type { DatasetApi } from '../support/api.ts';
import { useService } from '../support/service.ts';
import { barcode } from './support.ts';

const api = await useService();
const database = connect(api.databaseUrl);
const client = new pg.Client(api.databaseUrl);
await client.connect();
afterAll(() => Promise.all([database.close(), client.end()]));

const DEFINITION = { extends: 'product', match: true, currency: 'EUR' };
const KETTLE = 'Aurel kettle KX900';

const add = (set: DatasetApi, source: string, sku: string, name: string, more = {}) =>
  set.post([{ sku, name, price: 10, url: `https://${source}.example/${sku}`, ...more }], { source });
const catchUp = async (set: DatasetApi) => (await set.ok('POST', '/match')).json;
const end = (key: string) => ({ source: key.slice(0, 1), key });
const put = (set: DatasetApi, a: string, b: string, status: string) =>
  set.send('PUT', '/matches', {}, { a: end(a), b: end(b), status });
const datasetOf = async (set: DatasetApi) => matched(await createCatalog(database).get(set.name));

const rowsIn = async (table: string, id: number) =>
  (await client.query(`select from scrapesink.${table} where dataset_id = ${id}`)).rowCount;

async function groups(set: DatasetApi): Promise<string[]> {
  const products = await set.list('compare');
  return products
    .map(({ offers }: { offers: { _key: string }[] }) =>
      offers
        .map(({ _key }) => _key)
        .sort()
        .join(' '),
    )
    .sort();
}

async function twoKettles() {
  const set = await api.define(DEFINITION);
  await add(set, 'a', 'a1', KETTLE);
  await add(set, 'b', 'b1', 'Kettle by Aurel, KX-900');
  await add(set, 'c', 'c1', 'Water boiler');
  return set;
}

/** A pass during whose search something else happens. */
async function interruptedPass(set: DatasetApi, interruption: () => Promise<unknown>): Promise<boolean> {
  const interrupted: WithWorkspace = (heapMb, work) =>
    inThisThread(heapMb, (step) =>
      work(async (name, ...args) => {
        if (name === 'search') await interruption();
        return step(name, ...args);
      }),
    );
  return runPass(database, await datasetOf(set), interrupted);
}

test('it keeps up by itself', async () => {
  const set = await twoKettles();
  await vi.waitFor(async () => expect(await groups(set)).toEqual(['a1 b1']), { timeout: 30_000, interval: 250 });
});

test('a decision leaves it up to date', async () => {
  const set = await twoKettles();
  await catchUp(set);
  await put(set, 'a1', 'b1', 'rejected');
  expect((await set.ok('GET', '/match')).json).toMatchObject({ up_to_date: true, rejected: 1 });
});

test('a link is listed with its reasons, is revoked when a rival arrives, and returns when that is undone', async () => {
  const set = await twoKettles();
  expect(await catchUp(set)).toMatchObject({ up_to_date: true, linked: 1, rejected: 0 });
  expect(await set.list('matches', { status: 'linked' })).toEqual([
    {
      a: end('a1'),
      b: end('b1'),
      status: 'linked',
      score: expect.any(Number),
      reasons: ['same_model', 'similar_name'],
    },
  ]);
  await set.post([{ sku: 'b2', name: 'Kettle by Aurel, KX-900', price: 10 }], { source: 'b', run: 'extra' });
  expect(await catchUp(set)).toMatchObject({ linked: 0, suggested: 3 });
  expect(await set.list('matches', { limit: 1 })).toEqual(await set.list('matches'));
  expect(await set.list('matches', { status: 'suggested', limit: 1 })).toHaveLength(3);
  expect(await set.list('matches', { ...end('a1'), details: true })).toMatchObject(
    Array(2).fill({ a: { name: KETTLE, price: '10', product: null } }),
  );
  await set.act('extra', 'undo', { source: 'b' });
  await catchUp(set);
  expect(await groups(set)).toEqual(['a1 b1']);
});

test('it reads the fields and inputs that the definition names, and the product keeps its id as it grows', async () => {
  const set = await api.define({ ...DEFINITION, match: { gtin: ['codes.ean', "it's"] } });
  await add(set, 'b', 'b1', 'One', { codes: { ean: barcode(1) } });
  await add(set, 'c', 'c1', 'Two', { "it's": Number(barcode(1)) });
  await add(set, 'd', 'd1', 'Three', { ean: barcode(1) });
  await catchUp(set);
  const [{ id }] = await set.list('compare');
  await add(set, 'a', 'a1', 'Four', { "it's": [barcode(1)] });
  await catchUp(set);
  expect([await groups(set), (await set.list('compare'))[0].id]).toEqual([['a1 b1 c1'], id]);
  expect((await set.list('matches', { details: true, status: 'linked' }))[0].a.gtin).toBe(barcode(1));
});

test('a decision counts at once, outlasts passes, and can be withdrawn', async () => {
  const set = await twoKettles();
  await catchUp(set);
  await put(set, 'c1', 'a1', 'linked');
  expect(await groups(set)).toEqual(['a1 b1 c1']);
  await put(set, 'b1', 'c1', 'rejected');
  expect(await groups(set)).toEqual(['a1 c1']);
  await add(set, 'c', 'c1', 'Steel boiler');
  await catchUp(set);
  expect(await groups(set)).toEqual(['a1 c1']);
  await put(set, 'a1', 'b1', 'linked');
  await put(set, 'c1', 'b1', 'suggested');
  expect(await catchUp(set)).toMatchObject({ linked: 2, rejected: 0 });
  expect(await groups(set)).toEqual(['a1 b1 c1']);
});

test('a barcode links again as soon as its rejection is withdrawn', async () => {
  const set = await api.define(DEFINITION);
  for (const source of ['a', 'b']) await add(set, source, `${source}1`, `Thing ${source}`, { gtin: barcode(1) });
  await catchUp(set);
  await put(set, 'a1', 'b1', 'rejected');
  expect((await put(set, 'a1', 'b1', 'suggested')).json.status).toBe('linked');
  expect(await groups(set)).toEqual(['a1 b1']);
});

/** The rebuild makes `code` the key, which gives c2 the key that c1 had. */
async function decidedAndRekeyed() {
  const set = await api.define(DEFINITION);
  for (const [sku = '', code] of [
    ['a1', 'a9'],
    ['c1', 'c9'],
    ['c2', 'c1'],
  ])
    await add(set, sku.slice(0, 1), sku, 'Thing', { code });
  await put(set, 'a1', 'c1', 'linked');
  await set.ok(
    'POST',
    '/rebuild',
    {},
    { definition: { ...DEFINITION, key: ['code'], fields: { code: { type: 'text' } } } },
  );
  return set;
}

test('a decision outlasts a rebuild, even one that hands its key to another record', async () => {
  const set = await decidedAndRekeyed();
  await catchUp(set);
  expect(await groups(set)).toEqual(['a9 c9']);
  expect((await client.query(`select from scrapesink.${set.name}_compare`)).rowCount).toBe(2);
});

test('erasing a record removes the decisions that know it by an earlier key', async () => {
  const set = await decidedAndRekeyed();
  await set.ok('DELETE', '/records', end('c9'));
  expect(await rowsIn('match_decisions', (await datasetOf(set)).id)).toBe(0);
});

test('a record that is erased during a pass leaves no trace', async () => {
  const set = await twoKettles();
  await put(set, 'a1', 'c1', 'linked');
  expect(await interruptedPass(set, () => set.ok('DELETE', '/records', end('a1')))).toBe(false);
  const { id } = await datasetOf(set);
  expect([await rowsIn('match_decisions', id), await rowsIn('matches', id), await rowsIn('match_members', id)]).toEqual(
    [0, 0, 1],
  );
});

test('a decision that is taken during a pass is kept by it', async () => {
  const set = await twoKettles();
  expect(await interruptedPass(set, () => put(set, 'b1', 'c1', 'linked'))).toBe(true);
  expect(await groups(set)).toEqual(['a1 b1 c1']);
});

test('a pass that another has overtaken stores nothing', async () => {
  const set = await twoKettles();
  const overtake = () => add(set, 'b', 'b1', 'Toaster').then(() => catchUp(set));
  expect(await interruptedPass(set, overtake)).toBe(false);
  expect(await groups(set)).toEqual([]);
});

test('a thread gives the same result, and one that runs out of memory says so', async () => {
  const set = await twoKettles();
  const withThread = inThread(new AbortController().signal);
  await expect(withThread(4, (step) => step('resetStored'))).rejects.toThrow(/needs more than its 4 MB/);
  await runPass(database, await datasetOf(set), withThread);
  expect(await groups(set)).toEqual(['a1 b1']);
});

test('deleting the dataset leaves nothing of its matches', async () => {
  const set = await twoKettles();
  await put(set, 'a1', 'c1', 'linked');
  await catchUp(set);
  const { id } = await datasetOf(set);
  await set.ok('DELETE', '', { confirm: set.name });
  for (const table of ['matches', 'match_members', 'match_decisions', 'match_states']) {
    expect(await rowsIn(table, id), table).toBe(0);
  }
});

test('wrong requests are refused with their cause', async () => {
  const [set, plain] = [await twoKettles(), await api.define()];
  expect((await put(set, 'a1', 'b7', 'linked')).json).toMatchObject({
    status: 404,
    detail: expect.stringContaining('"b7"'),
  });
  expect((await put(set, 'a1', 'a1', 'linked')).status).toBe(400);
  expect((await put(set, 'a1', 'b\0', 'linked')).status).toBe(400);
  expect((await set.send('GET', '/matches', { key: 'a1' })).text).toContain('needs `source`');
  expect((await plain.send('GET', '/compare')).json).toMatchObject({
    status: 409,
    detail: expect.stringContaining('"match": true'),
  });
});
