/** The change feed and its cursor. */

import { expect, test } from 'vitest';
import { connect } from '../../src/db/pool/connection.ts';
import { expireChanges } from '../../src/db/retention.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';
import { crawl, pluck, sightings } from './support.ts';

const api = await useService();

test('names each change, field by field', async () => {
  const shop = await api.define();
  await crawl(shop, 1, { 1: 5, 2: 10 });
  await crawl(shop, 2, { 1: 6 });
  await crawl(shop, 3, { 1: 6, 2: 10 });
  const changes = await shop.list('changes');
  expect(pluck(changes, 'type').flat()).toEqual(['new', 'new', 'changed', 'gone', 'back']);
  expect(changes[0].fields.in_stock).toEqual({ from: null, to: true });
  expect(changes[0].fields).not.toHaveProperty('regular_price');
  expect(changes[2]).toEqual({
    type: 'changed',
    _source: 'default',
    _key: product(1).sku,
    _at: day(2),
    _run: 'r2',
    fields: { price: { from: '5', to: '6' } },
  });
  expect(changes[4].fields.price).toEqual({ from: '10', to: '10' });
});

test('reports `_extra` when it changes, and only then', async () => {
  const shop = await api.define();
  const extra = { colour: 'red', mm: [1, 2] };
  await sightings(shop, { 1: { ...extra, price: 1 }, 2: { ...extra, price: 2 }, 3: { price: 2 } });
  const [, second, third] = await shop.list('changes');
  expect([Object.keys(second.fields), third.fields]).toEqual([['price'], { _extra: { from: extra, to: null } }]);
});

test.each([1, 2, 3, 4, 50])('pages of %i give each change once, in either order and for one source', async (limit) => {
  const shop = await api.define();
  const sent = [];
  for (const [batch, size] of [4, 1, 1, 3, 1, 1, 1, 2].entries()) {
    const source = batch % 3 === 0 ? 'a' : 'b';
    const records = Array.from({ length: size }, (_, n) => product(batch * 10 + n));
    await shop.post(records, { source });
    sent.push(...records.map(({ sku }) => [source, sku]));
  }
  const read = async (query = {}) => pluck(await shop.list('changes', { limit, ...query }), '_source', '_key');
  expect(await read()).toEqual(sent);
  expect(await read({ order: 'desc' })).toEqual(sent.toReversed());
  expect(await read({ source: 'a' })).toEqual(sent.filter(([source]) => source === 'a'));
  expect(await read({ source: 'a', order: 'desc' })).toEqual(sent.filter(([source]) => source === 'a').reverse());
});

test('a reader that applies it while sources write, and runs are undone, ends with the current records', async () => {
  const shop = await api.define();
  const copy = new Map();
  let after: string | undefined;
  async function poll() {
    const { items, next } = (await shop.ok('GET', '/changes', { after, limit: 70 })).json;
    for (const { type, _source, _key, fields } of items) {
      if (type === 'gone' || type === 'removed') copy.delete(`${_source} ${_key}`);
      else if (fields.price) copy.set(`${_source} ${_key}`, fields.price.to);
    }
    after = next;
    return items.length;
  }
  let writing = true;
  const writers = Promise.all(
    [5, 60, 400].map(async (count) => {
      const source = `s${count}`;
      for (const n of [2, 1, 3])
        await shop.post(products(count + n, { price: 10 + n, fetched_at: day(n) }), { source, run: `r${n}` });
      await shop.act('r3', 'undo', { source });
    }),
  ).finally(() => {
    writing = false;
  });
  for (let last = false; (await poll()) > 0 || !last; ) last = !writing;
  await writers;
  const records = pluck(await shop.list('records'), '_source', '_key', 'price');
  expect(copy).toEqual(new Map(records.map(([source, key, price]) => [`${source} ${key}`, price])));
});

test('a cursor from before what is kept is refused, and one just inside is not', async () => {
  const shop = await api.define();
  const cursor = async (query = {}) => (await shop.ok('GET', '/changes', query)).json.next;
  await shop.post(products(2));
  const [midway, caughtUp, otherSource] = [
    await cursor({ limit: 1 }),
    await cursor({ after: 'now' }),
    await cursor({ source: 'x' }),
  ];
  const [{ id } = {}] = await runSql(api.databaseUrl, 'select id from scrapesink.datasets where name = $1', [
    shop.name,
  ]);
  const database = connect(api.databaseUrl);
  await expireChanges(database.writes, id, 0).finally(database.close);
  expect(await cursor({ after: caughtUp })).toBe(caughtUp);
  await shop.post([product(9)]);
  const { status, json } = await shop.send('GET', '/changes', { after: midway });
  expect([status, json.detail]).toEqual([409, expect.stringContaining('no longer kept')]);
  for (const after of [caughtUp, otherSource]) expect(await shop.list('changes', { after })).toHaveLength(1);
});

test('a batch of large records leaves rows that are quick to parse, and every change', async () => {
  const shop = await api.define();
  await shop.post(products(12, { text: 'long '.repeat(100_000) }), { source: 'articles' });
  const sizes = "select max(length(pack)) from scrapesink.changes where source = 'articles'";
  expect((await runSql(api.databaseUrl, sizes))[0].max).toBeLessThan(2_100_000);
  expect(await shop.list('changes')).toHaveLength(12);
});

test('a cursor does not outlive its dataset', async () => {
  const shop = await api.define();
  const { next } = (await shop.ok('GET', '/changes')).json;
  await shop.ok('DELETE', '', { confirm: shop.name });
  await shop.ok('PUT', '', {}, { extends: 'product' });
  expect((await shop.send('GET', '/changes', { after: next })).status).toBe(409);
});

test.each(['changes', 'records', 'runs', 'sources', 'pages/samples'])(
  'an empty `after` starts %s at the beginning',
  async (path) => {
    const shop = await api.define();
    await shop.post([product(1)]);
    expect((await shop.ok('GET', `/${path}?after=`)).json).toEqual((await shop.ok('GET', `/${path}`)).json);
  },
);
