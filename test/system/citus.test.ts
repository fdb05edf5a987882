import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lockId } from '../../src/db/pool/locks.ts';
import { startCluster } from '../faults/harness/cluster.ts';
import { runTrial } from '../faults/harness/trial.ts';
import type { Api } from '../support/api.ts';
import { isCitusInstalled, startNodes } from '../support/citus.ts';
import { createDatabase, formCluster, IS_CLUSTER, runSql } from '../support/database.ts';
import { runCommand, scratchFolder } from '../support/process.ts';
import { startService } from '../support/service.ts';
import { day, product, products } from '../support/shop.ts';

const SOURCES = Array.from({ length: 8 }, (_, n) => `shop-${n}`);
const LISTINGS = ['records', 'history', 'quarantine', 'quarantine/summary', 'runs', 'changes', 'matches', 'compare'];

async function serve(url: string) {
  const service = await startService({ DATABASE_URL: url });
  onTestFinished(service.stop);
  return service;
}

async function nodes(settings = '') {
  const started = await startNodes(`fsync = off\n${settings}`);
  onTestFinished(started.remove);
  return { ...started, url: started.coordinator.url, workerUrls: started.workers.map(({ url }) => url) };
}

async function fill(api: Api) {
  const shop = api.dataset('products');
  await shop.ok('PUT', '', {}, { extends: 'product', match: {} });
  for (const source of SOURCES) {
    await shop.post([...products(5), { sku: 'nameless' }], { source, fetched_at: day(1) });
    await shop.post([product(1, { price: 12, gtin: '4006381333931' })], { source, fetched_at: day(2) });
  }
  await shop.ok('POST', '/match', {}, {});
  return shop;
}

function contents(api: Api) {
  return Promise.all(LISTINGS.map((what) => api.dataset('products').list(what)));
}

/** How many nodes hold shards of the records. */
async function nodesInUse(url: string) {
  return (await runSql(url, "select distinct nodeport from citus_shards where table_name::text like '%records%'"))
    .length;
}

test.skipIf(IS_CLUSTER)('`migrate --distribute` says what a plain database lacks', async () => {
  const { code, stderr } = await runCommand(['migrate', '--distribute'], {
    DATABASE_URL: (await createDatabase()).url,
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining('lacks the extension citus')]);
});

describe.skipIf(!isCitusInstalled())('on Citus (skipped where the extension is not installed)', () => {
  test("with a worker down its sources get 503, and every verb works on the other's", async () => {
    const { url, workers, workerUrls } = await nodes();
    await formCluster(url, workerUrls);
    const shop = await fill(await serve(url));
    await workers[0]?.crash();
    const statuses = [];
    for (const source of SOURCES) {
      const sent = [...products(6), { sku: 'bad' }];
      const { status } = await shop.send('POST', '/records', { source, run: 'r', fetched_at: day(3) }, sent);
      statuses.push(status);
      if (status !== 200) continue;
      await shop.act('r', 'finish', { source }, { complete: true });
      await shop.ok('POST', '/quarantine/replay', { source }, {});
      for (const verb of ['undo', 'redo']) await shop.act('r', verb, { source });
      expect(await shop.list('records', { source })).not.toEqual([]);
    }
    expect([...new Set(statuses)].sort()).toEqual([200, 503]);
    expect((await shop.send('GET', '/records')).status).toBe(503);
  });

  test('stored data is distributed, rebalanced under load, dumped and restored with nothing lost', async () => {
    const { url, workerUrls } = await nodes();
    const plain = await serve(url);
    const { next: cursor } = (await (await fill(plain)).ok('GET', '/changes', { after: 'now' })).json;
    const before = await contents(plain);
    expect(before.filter((items) => items.length === 0)).toEqual([]);
    await plain.stop();

    await formCluster(url, workerUrls.slice(0, 1));
    const distributed = await runCommand(['migrate', '--distribute'], { DATABASE_URL: url });
    expect(distributed).toMatchObject({ code: 0, stdout: expect.stringContaining('has 1 worker') });
    expect(await runSql(url, "select pg_relation_size('scrapesink.records_1') as size")).toEqual([{ size: '0' }]);
    const api = await serve(url);
    expect(await contents(api)).toEqual(before);
    for (const view of ['records', 'history', 'compare'])
      expect(await runSql(url, `select 1 from scrapesink.products_${view} limit 1`)).toHaveLength(1);

    await formCluster(url, workerUrls);
    const shop = api.dataset('products');
    let [isMoving, days] = [true, 2];
    async function crawl() {
      while (isMoving) {
        days++;
        for (const source of SOURCES) {
          const sent = [product(1, { price: 12, gtin: '4006381333931' }), product(100 + days)];
          const post = () => shop.send('POST', '/records', { source, fetched_at: day(days) }, sent);
          await expect.poll(async () => (await post()).status).toBe(200);
        }
      }
    }
    const rebalanced = runSql(url, "select rebalance_table_shards(rebalance_strategy => 'by_shard_count')").finally(
      () => {
        isMoving = false;
      },
    );
    await Promise.all([crawl(), rebalanced]);
    expect(await nodesInUse(url)).toBe(2);
    const added = (days - 2) * SOURCES.length;
    expect(await shop.list('records')).toHaveLength(5 * SOURCES.length + added);
    expect(await shop.list('changes', { after: cursor })).toHaveLength(added);
    const seen = await shop.list('records', { key: product(1).sku });
    expect(seen.map((record: { _last_seen_at: string }) => record._last_seen_at)).toEqual(SOURCES.map(() => day(days)));

    await shop.ok('POST', '/match', {}, {});
    const last = await contents(api);
    await api.stop();
    const dump = path.join(scratchFolder(), 'sink.dump');
    execFileSync('pg_dump', ['--format=custom', '--schema=scrapesink', '--file', dump, url]);
    const other = await nodes();
    await formCluster(other.url, other.workerUrls);
    for (const target of [(await createDatabase()).url, other.url]) {
      execFileSync('pg_restore', ['--no-owner', '--no-privileges', '--single-transaction', '-d', target, dump]);
      if (target === other.url) await runCommand(['migrate', '--distribute'], { DATABASE_URL: target });
      expect(await contents(await serve(target))).toEqual(last);
    }
    expect(await nodesInUse(other.url)).toBe(2);
  }, 300_000);

  test('a commit that a worker has prepared and not completed holds its source until it is', async () => {
    const { url, workerUrls } = await nodes();
    await formCluster(url, workerUrls.slice(0, 1));
    const shop = (await serve(url)).dataset('products');
    const worker = workerUrls[0] as string;
    // What a crashed worker comes back with: the locks of a batch, in a prepared transaction that has no session.
    await runSql(
      worker,
      `begin; select pg_advisory_xact_lock(${lockId('products', 'a')}); prepare transaction 'batch'`,
    );
    const posted = shop.post([product(1)], { source: 'a' });
    await expect
      .poll(() => runSql(worker, "select from pg_locks where locktype = 'advisory' and not granted"))
      .toHaveLength(1);
    await runSql(worker, "commit prepared 'batch'");
    expect(await posted).toMatchObject({ inserted: 1 });
  });

  test('through crashes of each node, every batch counts once and the feed misses nothing', async () => {
    const trial = await runTrial(['crash PostgreSQL', 'crash PostgreSQL', 'crash PostgreSQL'], 0, startCluster);
    expect(trial.differences).toEqual([]);
    expect(trial.refused).toBeGreaterThan(0);
  }, 300_000);
});
