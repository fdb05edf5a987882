import { expect, inject, test } from 'vitest';
import type { DatasetApi } from '../support/api.ts';
import { runSql } from '../support/database.ts';
import { holdUpRebuild } from '../support/rebuild.ts';
import { useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const api = await useService();
const sql = (text: string) => runSql(api.databaseUrl, text);

const IN_CENTS = { extends: 'product', drift: 'report', fields: { price: { scale: 0.01 } } };
const BRAND_AS_LIST = { extends: 'product', fields: { brand: { type: 'list' } } };
const ASYNC = { prefer: 'respond-async' };

async function shop(count = 3) {
  const set = await api.define({ extends: 'product', drift: 'report' });
  await set.post(products(count, { price: 500 }), { fetched_at: day(1) });
  return set;
}

async function prices(set: DatasetApi) {
  return [...new Set((await set.list('records')).map(({ price }: { price: string }) => price))];
}

function statusOf(job: { id: string }) {
  return expect.poll(async () => (await api.call('GET', `/v1/jobs/${job.id}`)).json.status, { timeout: 30_000 });
}

test.each([
  ['values', IN_CENTS, { price: '5' }],
  ['a type', BRAND_AS_LIST, { brand: ['Maker 0'] }],
])('views keep their grants through a change of %s', async (_, definition, row) => {
  const set = await shop(1);
  const [reader, records, history] = [
    `${set.name}_reader`,
    `scrapesink.${set.name}_records`,
    `scrapesink.${set.name}_history`,
  ];
  // In the test's own database, through which a cluster's workers learn of it.
  await runSql(new URL(new URL(api.databaseUrl).pathname, inject('superuserUrl')).href, `create role ${reader}`);
  await sql(
    `grant select on ${records} to ${reader} with grant option; grant select (price) on ${history} to ${reader}`,
  );
  await set.ok('POST', '/rebuild', {}, { definition });
  expect(await sql(`select * from ${records}`)).toMatchObject([row]);
  const rights = await sql(`select
    has_table_privilege('${reader}', '${records}', 'select with grant option') as records,
    has_column_privilege('${reader}', '${history}', 'price', 'select') as price,
    has_column_privilege('${reader}', '${history}', 'name', 'select') as name`);
  expect(rights).toEqual([{ records: true, price: true, name: false }]);
});

test("a user's own view follows a rebuild, and stops a change of type before it begins", async () => {
  const set = await shop(1);
  await sql(`create view public.${set.name}_mine as select price, brand from scrapesink.${set.name}_records`);
  await set.ok('POST', '/rebuild', {}, { definition: IN_CENTS });
  expect(await sql(`select price from public.${set.name}_mine`)).toEqual([{ price: '5' }]);
  const refusal = await set.send('POST', '/rebuild', {}, { definition: BRAND_AS_LIST });
  expect([refusal.status, refusal.json.detail]).toEqual([409, expect.stringContaining(`${set.name}_mine`)]);
});

test('a cursor of the feed outlives a preview, and gets 409 after a rebuild', async () => {
  const set = await shop();
  const { next: after } = (await set.ok('GET', '/changes')).json;
  await set.ok('POST', '/rebuild', { dry_run: true }, { definition: IN_CENTS });
  expect((await set.ok('GET', '/changes', { after })).json.items).toEqual([]);
  await set.ok('POST', '/rebuild', {}, { definition: IN_CENTS });
  expect((await set.send('GET', '/changes', { after })).status).toBe(409);
  expect(await set.list('changes')).toMatchObject(
    products(3).map(() => ({ type: 'new', fields: { price: { to: '5' } } })),
  );
});

test('readers see the old state or the new, and what is posted meanwhile is kept', async () => {
  const set = await shop(200);
  const hold = await holdUpRebuild(api.databaseUrl, set.name);
  let isDone = false;
  const rebuilt = set.ok('POST', '/rebuild', {}, { definition: IN_CENTS }).finally(() => {
    isDone = true;
  });
  const seen = new Set<string>();
  let posted = 0;
  const reading = async () => {
    while (!isDone) seen.add((await prices(set)).join());
  };
  const posting = async () => {
    while (!isDone) await set.post([product(200 + posted++, { price: 500 })], { source: `s${posted % 2}` });
  };
  const postThenRelease = async () => {
    await hold.reached();
    await set.post([product(0, { price: 500 })], { source: 'during' });
    await hold.release();
  };
  await Promise.all([rebuilt, reading(), posting(), postThenRelease()]);
  expect([...seen].filter((state) => state !== '5')).toEqual(['500']);
  expect(await prices(set)).toEqual(['5']);
  expect(await set.list('records')).toHaveLength(201 + posted);
});

test('a run that is undone during a rebuild stays undone', async () => {
  const set = await shop();
  await set.post(products(4, { price: 600 }), { run: 'wrong', fetched_at: day(2) });
  const hold = await holdUpRebuild(api.databaseUrl, set.name);
  const rebuilt = set.ok('POST', '/rebuild', {}, { definition: IN_CENTS });
  await hold.reached();
  await set.act('wrong', 'undo');
  await hold.release();
  await rebuilt;
  expect(await prices(set)).toEqual(['5']);
  expect(await set.list('records')).toHaveLength(3);
});

test('a cancelled rebuild leaves the old state, and no tables', async () => {
  const set = await shop();
  const tables = () => sql("select tablename from pg_tables where schemaname = 'scrapesink' order by 1");
  const before = await tables();
  const hold = await holdUpRebuild(api.databaseUrl, set.name);
  const job = (await set.ok('POST', '/rebuild', {}, { definition: IN_CENTS }, ASYNC)).json;
  await hold.reached();
  await api.call('DELETE', `/v1/jobs/${job.id}`);
  await statusOf(job).toBe('cancelled');
  expect(await prices(set)).toEqual(['500']);
  expect((await set.ok('GET', '')).json.version).toBe(1);
  expect(before).toEqual(expect.arrayContaining(await tables()));
});

test('a rebuild with `ignore` drops that input for good, and one without cannot bring it back', async () => {
  const set = await api.define();
  await set.post([product(1, { email: 'ann@hardware.example' })]);
  await set.ok('POST', '/rebuild', {}, { definition: { extends: 'product', ignore: ['email'] } });
  expect((await set.list('inputs', { key: 'SKU-000001' }))[0].input).toEqual(product(1));
  await set.ok('POST', '/rebuild', {}, { definition: { extends: 'product' } });
  expect(await set.list('records')).toMatchObject([{ _extra: null }]);
});
