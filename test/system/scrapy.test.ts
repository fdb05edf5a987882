import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { DatasetApi } from '../support/api.ts';
import { runCommand, scratchFolder } from '../support/process.ts';
import { spawnService, useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';
import { type Crawl, EXAMPLE_SPIDER, serveGateway, serveShop, startCrawl } from './scrapy/harness.ts';

const api = await useService();

const ASYNCIO = { TWISTED_REACTOR: 'twisted.internet.asyncioreactor.AsyncioSelectorReactor' };
const POLLING = { TWISTED_REACTOR: 'twisted.internet.pollreactor.PollReactor', FORCE_CRAWLER_PROCESS: true };
const TENS = { SCRAPESINK_BATCH_SIZE: 10 };

function start(set: DatasetApi, shop: { url: string }, settings = {}, more: Crawl = {}) {
  const target = { SCRAPESINK_URL: api.base, SCRAPESINK_DATASET: set.name };
  return startCrawl(shop.url, { ...more, settings: { ...target, ...settings } });
}

const crawl = (...crawled: Parameters<typeof start>) => start(...crawled).ended;

/** A dataset with one product that the shop no longer sells. */
async function withOldProduct() {
  const set = await api.define();
  await set.post([product(1)], { source: 'shop', run: 'old', fetched_at: day(1) });
  return set;
}

test('the example spider stores every product once, with an ingest token, though the service is killed', async () => {
  const first = await spawnService({ SCRAPESINK_TOKEN: 'admin-token' });
  onTestFinished(() => first.stop().then(() => {}));
  const env = { DATABASE_URL: first.databaseUrl, PORT: new URL(first.base).port, SCRAPESINK_TOKEN: 'admin-token' };
  const token = (await runCommand(['token', 'create', 'spider', '--scope', 'ingest'], env)).stdout.trim();
  const set = first.dataset('products');
  const shop = await serveShop(12, async (page) => {
    if (page !== 5) return;
    await expect.poll(() => set.list('records')).not.toEqual([]);
    await first.stop('SIGKILL');
  });
  const running = startCrawl(shop.url, {
    spider: EXAMPLE_SPIDER,
    settings: { ...TENS, SCRAPESINK_COMPLETE: true, SCRAPESINK_PARSER_VERSION: 'v7' },
    env: { SCRAPESINK_URL: first.base, SCRAPESINK_TOKEN: token },
  });
  await expect.poll(running.log).toContain('Trying again');
  const second = await spawnService(env);
  onTestFinished(() => second.stop().then(() => {}));

  const { stats, spool, log } = await running.ended;
  expect(stats).toMatchObject({ received: 120, inserted: 120, unchanged: 0, spooled_records: 0, status: 'complete' });
  expect(stats.retries).toBeGreaterThan(0);
  expect(spool).toBeUndefined();
  expect(log).not.toContain(token);
  expect(log).not.toMatch(/Warning: .*Scrapesink/);
  const records = await set.list('records');
  expect(records).toHaveLength(120);
  expect(records.find(({ sku }) => sku === 'P3-1')).toMatchObject({
    name: 'Scharnier 1, groß',
    price: '4.5',
    currency: 'EUR',
    in_stock: true,
    _source: 'shop',
  });
  expect(await set.list('runs')).toMatchObject([{ run: stats.run, received: 120, parser_version: 'v7' }]);
});

describe('items', () => {
  test('dicts, Items, dataclasses, attrs and pydantic models are stored, with the time of their page', async () => {
    const set = await api.define();
    const before = new Date().toISOString();
    const gateway = await serveGateway(api.base, () => undefined);
    await crawl(set, await serveShop(1), { SCRAPESINK_URL: gateway.url }, { case: 'kinds' });
    const records = await set.list('records');
    expect(records.map(({ sku }) => sku).sort()).toEqual(['Attrs', 'Classic', 'Data', 'Model', 'dict']);
    const stamps = new Set(gateway.posts[0]?.lines.map((line) => new Date(JSON.parse(line).fetched_at).toISOString()));
    expect([...stamps]).toEqual([records[0]._last_seen_at]);
    expect(records[0]._last_seen_at > before).toBe(true);
  });

  test('a Decimal keeps its digits in any locale, a datetime its zone, and an item its own time', async () => {
    const fields = { exact: { type: 'decimal' } };
    const set = await api.define({ extends: 'product', locale: 'de-DE', timezone: 'Europe/Berlin', fields });
    const { log } = await crawl(set, await serveShop(1), {}, { case: 'values', env: { TZ: 'Asia/Tokyo' } });
    const bySku = Object.fromEntries((await set.list('records')).map((record) => [record.sku, record]));
    expect(bySku).toMatchObject({
      decimal: { price: '1.299', exact: '12345678901234567890.123456789' },
      zoned: { _last_seen_at: '2025-03-04T06:30:00.000Z' },
      naive: { _last_seen_at: '2025-03-04T11:00:00.000Z' },
      zyte: { _last_seen_at: '2025-03-04T01:00:00.000Z' },
    });
    expect(bySku.others._extra).toEqual({
      day: '2025-03-04',
      tags: ['a', 'b', 'c', 'd', 'e'],
      finish: 'matt',
      part: { sku: 'P', name: 'Pin', price: 1 },
      raw: 'é',
      text: '\u2028🔩\n',
      unknown: [null, null, true],
    });
    expect(log).toContain("An item's time has no zone");
  });

  test('items go as the last pipeline leaves them', async () => {
    const set = await api.define();
    const ITEM_PIPELINES = '{"scrapesink.ScrapesinkPipeline": 1, "spiders.Picky": 2}';
    await crawl(set, await serveShop(1), { ITEM_PIPELINES });
    expect((await set.list('records')).map(({ brand }) => brand)).toEqual(Array(9).fill('Picked'));
  });

  test('a merge keeps absent fields, unless they are to be cleared', async () => {
    const set = await api.define();
    await set.post([product(1, { sku: 'P1-1' })], { source: 'a/b c', fetched_at: day(1) });
    const names = { SCRAPESINK_SOURCE: 'a/b c', SCRAPESINK_RUN: 'lauf/ä?' };
    const merge = { SCRAPESINK_MODE: 'merge', SCRAPESINK_CLEAR: 'url,category' };
    const { stats } = await crawl(set, await serveShop(1), { ...names, ...merge });
    expect(stats).toMatchObject({ inserted: 9, updated: 1, status: 'finished' });
    expect(await set.list('records', { key: 'P1-1' })).toMatchObject([
      { price: '2.5', brand: 'Maker 1', url: null, category: null, _run: 'lauf/ä?' },
    ]);
  });

  test("a field's serializer is applied, and one that fails keeps the run from being complete", async () => {
    const set = await api.define();
    const { stats } = await crawl(set, await serveShop(1), { SCRAPESINK_COMPLETE: true }, { case: 'serialized' });
    expect(await set.list('records')).toMatchObject([{ sku: 'A', price: '4.5' }]);
    expect(stats.status).toBe('finished');
  });

  test('in a merge, the fields that a data class left unset keep their stored values', async () => {
    const set = await api.define();
    const stored = { name: 'Hinge', price: '6', brand: 'Aurel', category: 'Doors' };
    await set.post(
      ['Attrs', 'Data', 'Key', 'Model'].map((sku) => ({ sku, ...stored })),
      { source: 'shop', fetched_at: day(1) },
    );
    await crawl(set, await serveShop(1), { SCRAPESINK_MODE: 'merge' }, { case: 'parts' });
    expect(await set.list('records')).toMatchObject([
      { ...stored, price: '5' },
      { ...stored, price: '4.5' },
      stored,
      { ...stored, price: '5', category: null },
    ]);
  });

  test('warnings are logged once, added up', async () => {
    const set = await api.define({ extends: 'product', fields: { stock: { type: 'integer', from: ['in_stock'] } } });
    const { stats, log } = await crawl(set, await serveShop(3), TENS);
    expect(stats.warnings).toBe(30);
    expect(log.match(/\d+ unparseable in stock/g)).toEqual(['30 unparseable in stock']);
  });

  test('quarantined items are counted, and each kind of problem is logged once', async () => {
    const set = await api.define({ extends: 'product', fields: { price: { max: 8 } } });
    const { stats, log } = await crawl(set, await serveShop(2), TENS);
    expect(stats).toMatchObject({ received: 20, inserted: 13, quarantined: 7 });
    expect(log.match(/Quarantined, price/g)).toHaveLength(1);
  });

  test("items from Scrapy's HTTP cache have the date of their page", async () => {
    const [shop, set] = [await serveShop(1), await api.define()];
    const cache = { HTTPCACHE_ENABLED: true, HTTPCACHE_DIR: scratchFolder() };
    await crawl(await api.define(), shop, cache);
    await crawl(set, shop, cache);
    expect((await set.list('records'))[0]._last_seen_at).toBe('2025-03-04T10:00:00.000Z');
  });

  test.for([
    { answer: 304, stats: { status: 'complete', gone: 1 }, isFresh: true },
    { answer: 500, stats: { status: 'finished', gone: 0 }, isFresh: false },
  ])('a cached page is confirmed only by a 304, when the site answers $answer', async ({ answer, stats, isFresh }) => {
    let visits = 0;
    const shop = await serveShop(1, () => ++visits > 1 && answer);
    const set = await api.define();
    await set.post([product(1)], { source: 'shop', fetched_at: '2025-06-01T00:00:00Z' });
    const HTTPCACHE_POLICY = 'scrapy.extensions.httpcache.RFC2616Policy';
    const cache = { HTTPCACHE_ENABLED: true, HTTPCACHE_DIR: scratchFolder(), HTTPCACHE_POLICY };
    await crawl(await api.define(), shop, cache);
    const before = new Date().toISOString();
    expect((await crawl(set, shop, { ...cache, SCRAPESINK_COMPLETE: true })).stats).toMatchObject(stats);
    expect((await set.list('records', { key: 'P1-1' }))[0]._last_seen_at > before).toBe(isFresh);
  });

  test('raw pages are kept byte for byte, records name them, and one that is too large is left out', async () => {
    const [shop, set] = [await serveShop(2), await api.define()];
    const { stats } = await crawl(set, shop, { SCRAPESINK_PAGES: true, ROBOTSTXT_OBEY: true }, { case: '/huge' });
    expect(stats).toMatchObject({ inserted: 20, pages: 2, rejected_pages: 0, oversized_pages: 1 });
    const hash = createHash('sha256').update(shop.bytes(1)).digest('hex');
    expect((await set.list('pages'))[0]).toMatchObject({
      url: shop.url,
      hash,
      source: 'shop',
      run: stats.run,
      type: 'parse',
      status: 200,
      content_type: 'text/html; charset=latin1',
    });
    expect((await set.ok('GET', `/pages/${hash}`)).bytes).toEqual(shop.bytes(1));
    await set.ok('PUT', '', {}, { extends: 'product', fields: { price: { max: 0 } } });
    await crawl(set, shop, { SCRAPESINK_PAGES: true });
    const rejected = (await set.list('quarantine', { key: 'P1-0' }))[0];
    expect(rejected.record._page).toBe(hash);
  });
});

describe('delivery', () => {
  test('a batch goes when it is large enough in bytes, or old enough', async () => {
    const set = await api.define();
    const gateway = await serveGateway(api.base, () => undefined);
    const shop = await serveShop(2, (page) => page === 2 && expect.poll(() => set.list('records')).toHaveLength(10));
    const limits = { SCRAPESINK_BATCH_BYTES: 500, SCRAPESINK_BATCH_SECONDS: 0.2 };
    const { stats } = await crawl(set, shop, { SCRAPESINK_URL: gateway.url, ...limits });
    expect(stats.inserted).toBe(20);
    expect(Math.max(...gateway.posts.map(({ lines }) => lines.length))).toBe(3);
  });

  test('a lost reply, a 5xx and a 429 are retried under one key, after Retry-After', async () => {
    const set = await api.define();
    const { url, posts } = await serveGateway(api.base, (_, n) => (['cut', 502, 429] as const)[n]);
    const { stats } = await crawl(set, await serveShop(1), { SCRAPESINK_URL: url });
    expect(stats).toMatchObject({ inserted: 10, unchanged: 0, retries: 3 });
    expect(await set.list('runs')).toMatchObject([{ received: 10 }]);
    expect((posts[3]?.at ?? 0) - (posts[2]?.at ?? 0)).toBeGreaterThan(1900);
  });

  test('a request that is never answered is given up and sent again', async () => {
    const { url } = await serveGateway(api.base, (_, n) => (n === 0 ? new Promise(() => {}) : undefined));
    const settings = { SCRAPESINK_URL: url, SCRAPESINK_TIMEOUT_SECONDS: 1 };
    const { stats } = await crawl(await api.define(), await serveShop(1), settings);
    expect(stats.inserted).toBe(10);
  });

  test('a 413 halves the batch, until only a record that is too large by itself is left to spool', async () => {
    const set = await api.define();
    const gateway = await serveGateway(api.base, ({ lines }) =>
      lines.length > 3 || lines.join().includes('P2-4') ? 413 : undefined,
    );
    const { stats, spooled } = await crawl(set, await serveShop(2), { SCRAPESINK_URL: gateway.url });
    expect(stats).toMatchObject({ inserted: 19, spooled_records: 1, retries: 0 });
    expect(spooled.map(({ body }) => JSON.parse(body).sku)).toEqual(['P2-4']);
  });

  test('another 4xx is not retried, and `push` delivers the spool once the cause is mended', async () => {
    const set = api.dataset('not_yet');
    const gateway = await serveGateway(api.base, () => undefined);
    const settings = { ...TENS, SCRAPESINK_URL: gateway.url, SCRAPESINK_PAGES: true, SCRAPESINK_PARSER_VERSION: 'v7' };
    const { stats, spool = '', spooled, log } = await crawl(set, await serveShop(2), settings);
    expect(stats).toMatchObject({ received: 0, retries: 0, spooled_records: 20, spooled_pages: 2 });
    expect(gateway.posts).toHaveLength(spooled.length);
    const first = gateway.posts.findIndex(({ url }) => url.includes('/records'));
    expect(spooled[first]).toEqual({
      scrapesink_spool: 1,
      dataset: 'not_yet',
      kind: 'records',
      query: { source: 'shop', run: stats.run, parser_version: 'v7' },
      idempotency_key: gateway.posts[first]?.key,
      body: `${gateway.posts[first]?.lines.join('\n')}\n`,
    });
    expect(log).toContain('the answer was 404');
    expect(log).toContain(`scrapesink push not_yet ${spool}`);

    await set.ok('PUT', '', {}, { extends: 'product' });
    expect(await runCommand(['push', set.name, spool, '--url', api.base])).toMatchObject({ code: 0 });
    expect(await set.list('runs')).toMatchObject([{ source: 'shop', run: stats.run, inserted: 20 }]);
    expect(await set.list('pages')).toHaveLength(2);
  });

  test('in a long outage only the first batch waits, the rest are spooled, and the run is not complete', async () => {
    const set = await withOldProduct();
    const gateway = await serveGateway(api.base, ({ lines }) => (/"P[234]-/.test(lines.join()) ? 503 : undefined));
    const settings = { ...TENS, SCRAPESINK_URL: gateway.url, SCRAPESINK_RETRY_SECONDS: 2, SCRAPESINK_COMPLETE: true };
    const { stats, spooled } = await crawl(set, await serveShop(5), settings);
    expect(stats).toMatchObject({ inserted: 20, spooled_records: 30, status: 'finished', gone: 0 });
    const tries = spooled.map(
      ({ idempotency_key }) => gateway.posts.filter(({ key }) => key === idempotency_key).length,
    );
    expect(tries).toEqual([stats.retries + 1, 1, 1]);
  });

  test("the crawl's own proxy never sees the token or the records", async () => {
    const set = await api.define();
    const proxy = await serveGateway(api.base, () => 403);
    const env = { http_proxy: proxy.url };
    const { stats } = await crawl(set, await serveShop(1), { HTTPPROXY_ENABLED: false }, { env });
    expect([stats.inserted, proxy.posts]).toEqual([10, []]);
  });

  test.for([
    { name: 'downloads, on a polling reactor', settings: POLLING, case: '', total: 300, most: 60 },
    { name: 'downloads, on asyncio', settings: ASYNCIO, case: '', total: 300, most: 60 },
    {
      name: 'a callback that yields without end',
      settings: { CONCURRENT_ITEMS: 10 },
      case: 'flood',
      total: 500,
      most: 80,
    },
  ])('a stalled service holds back $name, and the reactor runs on', async ({ settings, total, most, ...more }) => {
    const [shop, set] = [await serveShop(30), await api.define()];
    const stall = new AbortController();
    const gateway = await serveGateway(api.base, () => sleep(100_000, undefined, stall).catch(() => undefined));
    const running = start(
      set,
      shop,
      { ...settings, ...TENS, SCRAPESINK_URL: gateway.url, LOGSTATS_INTERVAL: 0.1 },
      more,
    );
    await expect.poll(() => gateway.posts.length).toBe(1);
    const ticks = () => running.log().split('pages/min').length;
    const before = ticks();
    await expect.poll(ticks).toBeGreaterThan(before + 15);
    expect(Math.max(shop.visits.length * 10, running.log().split('yielded').length)).toBeLessThanOrEqual(most);
    stall.abort();
    const { stats } = await running.ended;
    expect(stats.inserted).toBe(total);
    expect(stats.pauses).toBeGreaterThan(0);
  });

  test('a second Ctrl-C spools what is waiting', async () => {
    const gateway = await serveGateway(api.base, () => 503);
    const shop = await serveShop(4, (page) => page === 4 && new Promise(() => {}));
    const settings = { SCRAPESINK_URL: gateway.url, SCRAPESINK_BATCH_SIZE: 12, SCRAPESINK_BATCH_SECONDS: 100 };
    const running = start(await api.define(), shop, { ...settings, LOGSTATS_INTERVAL: 0.1 });
    await expect.poll(running.log).toContain('scraped 30 items');
    running.child.kill('SIGINT');
    await expect.poll(running.log).toContain('Closing spider');
    running.child.kill('SIGINT');
    const { spooled } = await running.ended;
    expect(spooled.map(({ body }) => body.trimEnd().split('\n').length)).toEqual([12, 12, 6]);
  });

  test('a setting that cannot work stops the crawl before it begins', async () => {
    const shop = await serveShop(1);
    const { log } = await crawl(await api.define(), shop, { SCRAPESINK_URL: 'localhost:8080' });
    expect(log).toContain('Set SCRAPESINK_URL');
    expect(shop.visits).toEqual([]);
  });
});

describe('complete', () => {
  const COMPLETE = { SCRAPESINK_COMPLETE: true };
  const FAULTY = '{"spiders.Faulty": 1, "scrapesink.ScrapesinkPipeline": 2}';

  test.for([
    { name: 'a 404', case: '/status/404' },
    { name: 'a download that succeeds when it is retried', case: '/cut-once' },
    { name: 'a permanent redirect to a page that was seen', case: '/redirect/301?/page/2' },
    { name: 'a temporary redirect to products', case: '/redirect/302?/page/9' },
    { name: 'a temporary redirect to a 404', case: '/redirect/302?/status/404' },
    { name: 'a 403 of an optional request', case: 'optional' },
  ])('is sent after $name', async (more) => {
    const set = await withOldProduct();
    const { stats } = await crawl(set, await serveShop(2), { ...COMPLETE, ROBOTSTXT_OBEY: true }, more);
    expect(stats).toMatchObject({ status: 'complete', gone: 1 });
    expect(await set.list('records', { status: 'gone' })).toHaveLength(1);
  });

  test('is sent after a temporary redirect to a page of links', async () => {
    const shop = await serveShop(1);
    const { stats } = await crawl(
      await withOldProduct(),
      { url: new URL('/redirect/302?/home', shop.url).href },
      COMPLETE,
    );
    expect(stats).toMatchObject({ status: 'complete', gone: 1 });
  });

  test('is not sent after a redirect to another host, even one with products', async () => {
    const elsewhere = { case: `/redirect/301?${(await serveShop(1)).url}` };
    const { stats } = await crawl(await withOldProduct(), await serveShop(2), COMPLETE, elsewhere);
    expect(stats).toMatchObject({ status: 'finished', gone: 0 });
  });

  test('is not sent unless it is asked for', async () => {
    const { stats } = await crawl(await withOldProduct(), await serveShop(1));
    expect(stats).toMatchObject({ status: 'finished', gone: 0 });
  });

  test.for([
    { name: 'an early close', settings: { CLOSESPIDER_PAGECOUNT: 1 }, why: 'closespider_pagecount' },
    { name: 'a 403', case: '/status/403', why: 'answered 403' },
    { name: "a firewall's 202", case: '/status/202', why: 'answered 202' },
    { name: 'a 307 with no Location', case: '/status/307', why: 'answered 307' },
    { name: 'a redirect to a block page', case: '/redirect/302?/captcha', why: 'which gave nothing' },
    { name: 'an endless redirect', case: '/loop', why: 'which gave nothing' },
    {
      name: 'a ban that a middleware drops',
      case: '/status/403',
      settings: { DOWNLOADER_MIDDLEWARES: '{"spiders.DropsBans": 1}' },
      why: 'dropped the answer 403',
    },
    { name: 'an empty page', case: '/blank', why: 'was empty' },
    { name: 'a cut-off body', case: '/short', settings: { DOWNLOAD_FAIL_ON_DATALOSS: false }, why: 'was cut off' },
    { name: 'a link that is too long', case: `/${'x'.repeat(3000)}`, why: 'URLLENGTH_LIMIT' },
    { name: 'a 500 that outlasts the retries', case: '/status/500', why: 'Gave up retrying' },
    { name: 'a failed download', case: '/cut', settings: { RETRY_ENABLED: false }, why: 'a download failed' },
    { name: 'an exception in a callback', case: 'callback fails', why: 'Spider error' },
    { name: 'an exception in the start requests', case: 'start fails', why: 'Error while' },
    { name: 'an exception in a pipeline', settings: { ITEM_PIPELINES: FAULTY }, why: 'Error processing' },
    { name: 'a crawl without stats', settings: { DOWNLOADER_STATS: false }, why: 'downloader stats' },
  ])('is not sent after $name', async ({ settings, why, ...more }) => {
    const set = await withOldProduct();
    const { stats, log } = await crawl(set, await serveShop(3), { ...COMPLETE, ...settings }, { case: more.case });
    expect(stats).toMatchObject({ status: 'finished', gone: 0 });
    expect(log).toMatch(new RegExp(`not sent as complete.*${why}`));
  });

  test('is sent for a new JOBDIR, and not for one that is resumed', async () => {
    const [shop, set] = [await serveShop(8), await withOldProduct()];
    const job = { ...COMPLETE, JOBDIR: scratchFolder() };
    const example = { spider: EXAMPLE_SPIDER };
    await crawl(set, shop, { ...job, CLOSESPIDER_PAGECOUNT: 2 }, example);
    const resumed = await crawl(set, shop, job, example);
    expect(resumed.log).toContain("'finish_reason': 'finished'");
    expect(resumed.log).toMatch(/not sent as complete.*resumed a JOBDIR/);
    expect(await set.list('records')).toHaveLength(81);
    const { stats } = await crawl(set, shop, { ...job, JOBDIR: scratchFolder() }, example);
    expect(stats).toMatchObject({ status: 'complete', gone: 1 });
  });

  test('is not sent after a crawl that found nothing, which still leaves a run', async () => {
    const set = await withOldProduct();
    const shop = await serveShop(1);
    const { stats } = await crawl(set, { url: new URL('/empty', shop.url).href }, COMPLETE);
    expect(await set.list('runs', { run: stats.run })).toMatchObject([{ received: 0, status: 'finished' }]);
    expect(await set.list('records')).toHaveLength(1);
  });
});
