import pg from 'pg';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { cleanUp, type Retention, startRetention } from '../../src/admin/retention.ts';
import { readConfig } from '../../src/config.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { asSourceWriter } from '../../src/db/pool/locks.ts';
import { plainSteps } from '../../src/db/pool/transaction.ts';
import type { DatasetApi } from '../support/api.ts';
import { asSuperuser, createDatabase, runSql } from '../support/database.ts';
import { startService, useService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const api = await useService();
const database = connect(api.databaseUrl);
afterAll(database.close);

const TIMES = { idempotency: 'created_at', changes: 'created_at', quarantine_sends: 'received_at' };
const OF_DATASET = 'dataset_id = (select id from scrapesink.datasets where name = $1)';

function age({ name }: DatasetApi, table: keyof typeof TIMES, days: number, where = 'true') {
  const change = `${TIMES[table]} = now() - make_interval(days => ${days}, mins => 1)`;
  return runSql(api.databaseUrl, `update scrapesink.${table} set ${change} where ${OF_DATASET} and ${where}`, [name]);
}

async function rows({ name }: DatasetApi, table: string) {
  return (await runSql(api.databaseUrl, `select from scrapesink.${table} where ${OF_DATASET}`, [name])).length;
}

function round(days: Retention = {}) {
  return cleanUp(database, days, new AbortController().signal, (error) => {
    throw error;
  });
}

function nameless(count: number) {
  return products(count, { name: null });
}

test('by default only idempotency records go, once they are seven days old', async () => {
  const shop = await api.define();
  await shop.post([product(1), ...nameless(1)], {}, { 'idempotency-key': 'old' });
  await shop.post([product(2)], {}, { 'idempotency-key': 'young' });
  await age(shop, 'idempotency', 6);
  await age(shop, 'idempotency', 7, "key = 'old'");
  await age(shop, 'changes', 3000);
  await age(shop, 'quarantine_sends', 3000);
  await round(readConfig({}).retention);

  expect(await rows(shop, 'idempotency')).toBe(1);
  expect(await shop.post([product(2)], {}, { 'idempotency-key': 'young' })).toMatchObject({ inserted: 1 });
  expect(await shop.list('changes')).toHaveLength(2);
  expect(await shop.list('quarantine')).toHaveLength(1);
});

test('quarantine loses its old sends, over many steps and sources, and an item goes with its last', async () => {
  const shop = await api.define();
  await shop.post(nameless(1500), { source: 'a', run: 'old' });
  await shop.post(nameless(700), { source: 'b', run: 'old' });
  await shop.post(nameless(1), { source: 'a', run: 'young' });
  await age(shop, 'quarantine_sends', 29);
  await age(shop, 'quarantine_sends', 30, "run = 'old'");
  await round({ quarantine: 30 });

  expect(await shop.list('quarantine')).toMatchObject([{ source: 'a', run: 'young', count: 1 }]);
  expect(await rows(shop, 'quarantine')).toBe(1);
});

test("quarantine's age counts from receipt, and a run still names what has expired", async () => {
  const shop = await api.define();
  await shop.post(products(2), { run: 'r1', fetched_at: day(1) });
  await shop.post([...nameless(1), product(1)], { run: 'r2', fetched_at: day(2) });
  await round({ quarantine: 1 });
  expect(await shop.list('quarantine')).toHaveLength(1);
  await age(shop, 'quarantine_sends', 1);
  await round({ quarantine: 1 });
  expect(await shop.list('quarantine')).toEqual([]);
  expect(await shop.act('r2', 'finish', {}, { complete: true })).toMatchObject({ gone: 0 });
});

test('quarantine waits for the writer of its source', async () => {
  const shop = await api.define();
  await shop.post(nameless(1));
  await age(shop, 'quarantine_sends', 1);
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
  const { cleaning } = await asSourceWriter(
    database.writes,
    { dataset: shop.name, source: 'default', dryRun: false },
    plainSteps(async () => {
      const cleaning = round({ quarantine: 1 });
      await expect.poll(() => runSql(api.databaseUrl, waiting)).toHaveLength(1);
      expect(await rows(shop, 'quarantine_sends')).toBe(1);
      return { cleaning };
    }),
  );
  await cleaning;
  expect(await rows(shop, 'quarantine')).toBe(0);
});

test('the feed loses only its oldest positions, and refuses the cursors that it overtook', async () => {
  const shop = await api.define();
  const cursors = [];
  for (let n = 1; n <= 4; n++) {
    await shop.post([product(n)], { source: `s${n}` });
    cursors.push((await shop.ok('GET', '/changes', { after: 'now' })).json.next);
  }
  await age(shop, 'changes', 10, 'position <> 3');
  await round({ changes: 10 });

  expect(await shop.list('changes')).toMatchObject([{ _source: 's3' }, { _source: 's4' }]);
  expect((await shop.send('GET', '/changes', { after: cursors[0] })).status).toBe(409);
  expect(await shop.list('changes', { after: cursors[1] })).toHaveLength(2);

  await age(shop, 'changes', 10);
  await round({ changes: 10 });
  await shop.post([product(5)]);
  expect(await shop.list('changes', { after: cursors[3] })).toMatchObject([{ _key: product(5).sku }]);
});

test('pages go by the time of their fetch, and only if they have a retention', async () => {
  const shop = await api.define();
  for (const days of [9, 11]) {
    const query = {
      url: `https://hardware.example/${days}`,
      fetched_at: new Date(Date.now() - days * 86_400_000).toJSON(),
    };
    await shop.ok('POST', '/pages', query, `<p>${days}</p>`, { 'content-type': 'text/html' });
  }
  await round({ changes: 1, quarantine: 1 });
  expect(await shop.list('pages')).toHaveLength(2);
  await round(readConfig({ SCRAPESINK_PAGES_DAYS: '10' }).retention);
  expect(await shop.list('pages')).toMatchObject([{ url: 'https://hardware.example/9' }]);
  expect(await rows(shop, 'page_bodies')).toBe(1);
});

test('a replica deletes nothing while another is in a step', async () => {
  const shop = await api.define();
  await shop.post([product(1), ...nameless(1)], {}, { 'idempotency-key': 'k' });
  const tables = Object.keys(TIMES) as (keyof typeof TIMES)[];
  const left = () => Promise.all(tables.map((table) => rows(shop, table)));
  for (const table of tables) await age(shop, table, 7);
  const other = new pg.Client(api.databaseUrl);
  await other.connect();
  onTestFinished(() => other.end());

  await other.query("begin; select pg_advisory_xact_lock(hashtextextended('scrapesink.retention', 0))");
  await round({ changes: 1, quarantine: 1 });
  expect(await left()).toEqual([1, 1, 1]);
  await other.query('commit');
  await round({ changes: 1, quarantine: 1 });
  expect(await left()).toEqual([0, 0, 0]);
});

test('records that are sent again during a clean-up stay in quarantine', async () => {
  const shop = await api.define();
  await shop.post(nameless(3000), { run: 'old' });
  await age(shop, 'quarantine_sends', 1);
  async function send() {
    for (let n = 0; n < 3000; n += 300) await shop.post(nameless(3000).slice(n, n + 300), { run: 'young' });
  }
  await Promise.all([
    send(),
    round({ quarantine: 1 }),
    round({ quarantine: 1 }),
    shop.ok('POST', '/quarantine/replay'),
  ]);
  await round({ quarantine: 1 });
  expect((await shop.list('quarantine')).map(({ count }) => count)).toEqual(Array(3000).fill(1));
});

test('a service cleans up by its settings when it starts', async () => {
  const shop = await api.define();
  await shop.post([product(1), ...nameless(1)]);
  await age(shop, 'changes', 2);
  await age(shop, 'quarantine_sends', 2);
  const settings = { SCRAPESINK_CHANGES_DAYS: '2', SCRAPESINK_QUARANTINE_DAYS: '2' };
  onTestFinished((await startService({ DATABASE_URL: api.databaseUrl, ...settings })).stop);
  await expect.poll(async () => (await rows(shop, 'changes')) + (await rows(shop, 'quarantine'))).toBe(0);
});

test('with the database away, each kind reports its failure and nothing is thrown', async () => {
  const { name, url } = await createDatabase();
  await asSuperuser(`alter database ${name} allow_connections false`);
  const away = connect(url);
  onTestFinished(away.close);
  const errors: unknown[] = [];
  onTestFinished(startRetention(away, { changes: 1, quarantine: 1 }, (error) => errors.push(error)));
  await expect.poll(() => errors).toHaveLength(7);
});

test('a retention of zero days is refused, since it could mean either nothing or for good', () => {
  expect(() => readConfig({ SCRAPESINK_QUARANTINE_DAYS: '0' })).toThrow('a whole number from 1 to');
});

test('a dataset whose clean-up fails holds up no other, and is reported', async () => {
  await Promise.all([api.define(), api.define()]);
  const [visited, errors]: [number[], unknown[]] = [[], []];
  async function recompress(id: number) {
    if (visited.push(id) === 1) throw 'damaged';
    return 0;
  }
  await cleanUp(database, { pages: 30 }, new AbortController().signal, (error) => errors.push(error), recompress);
  expect(visited).toHaveLength((await runSql(api.databaseUrl, 'select from scrapesink.datasets')).length);
  expect(errors).toEqual(['damaged']);
});
