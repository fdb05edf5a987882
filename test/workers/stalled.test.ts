import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_BODY_BYTES, USUAL_BODY_BYTES } from '../../src/model/limits.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { product } from '../support/shop.ts';

const api = await useService();

test("stalled undos hold up neither another source's finish, nor the posts behind an undo that waits", async () => {
  const [stalled, free] = [await api.define(), await api.define()];
  const sources = Array.from({ length: 12 }, (_, n) => `shop-${n}`);
  for (const source of sources) await stalled.post(product(1), { source, run: 'r' });
  for (const run of ['wrong', 'right']) await free.post(product(1), { run });

  const client = new pg.Client(api.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  const { rows } = await client.query('select id from scrapesink.datasets where name = $1', [stalled.name]);
  await client.query(`begin; lock table scrapesink.records_${rows[0].id}`);
  const undos = sources.map((source) => stalled.act('r', 'undo', { source }));
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'relation'";
  await expect.poll(async () => (await runSql(api.databaseUrl, waiting)).length).toBe(7);
  undos.push(free.act('wrong', 'undo'));

  expect(await free.act('right', 'finish')).toMatchObject({ status: 'finished' });
  expect(await free.post(product(2))).toMatchObject({ inserted: 1 });
  await client.query('rollback');
  expect(await Promise.all(undos)).toMatchObject(undos.map(() => ({ removed: 1 })));
}, 30_000);

test('a large post that waits for its turn keeps its time, and so loses to a later one that overtakes it', async () => {
  const [stalled, set] = [await api.define(), await api.define()];
  const padded = (record: object, bytes: number) => JSON.stringify([record]).padEnd(bytes);
  const client = new pg.Client(api.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  const { rows } = await client.query('select id from scrapesink.datasets where name = $1', [stalled.name]);
  await client.query(`begin; lock table scrapesink.records_${rows[0].id}`);
  const largest = stalled.post(padded(product(1), MAX_BODY_BYTES));
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'relation'";
  await expect.poll(() => runSql(api.databaseUrl, waiting)).toHaveLength(1);

  const arrived = new Promise((resolve) => {
    const watch = ({ request }) => request.on('end', () => setTimeout(resolve, 5));
    subscribe('http.server.request.start', watch);
    onTestFinished(() => void unsubscribe('http.server.request.start', watch));
  });
  const earlier = set.post(padded(product(1, { price: 5 }), USUAL_BODY_BYTES + 1));
  await arrived;
  expect(await set.post(product(1, { price: 6 }))).toMatchObject({ inserted: 1 });
  await client.query('rollback');
  expect(await Promise.all([largest, earlier])).toMatchObject([{ inserted: 1 }, { late: 1 }]);
});
