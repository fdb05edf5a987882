import { brotliDecompressSync, constants } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { prunePages } from '../../src/db/pages/prune.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { recompressPages } from '../../src/pages/recompress.ts';
import { openPageStore } from '../../src/pages/store.ts';
import type { DatasetApi } from '../support/api.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';
import { bodyOf, download, idOf, line, page, postLines, range, sha } from './support.ts';

const api = await useService();
const database = connect(api.databaseUrl);
afterAll(database.close);

const ALL = range(30);
const LAST_FIVE = ['1:29', '1:28', '1:27', '1:26', '1:25'];

/** Every page differs from day to day, and product n is fetched n seconds after midnight. */
function crawl(d: DatasetApi, when: number, { priceClass = 'price', source = 'default', type = 'product' } = {}) {
  const query = { source, run: `r${when}` };
  const body = (n: number) => `${page(n, priceClass)}<!-- day ${when} -->`;
  const at = (n: number) => new Date(Date.parse(day(when)) + n * 1000).toISOString();
  const lineOf = (n: number) => line(body(n), { url: `https://hardware.example/${n}`, fetched_at: at(n), type });
  return {
    hash: (n: number) => sha(body(n)),
    pages: (numbers = ALL) => postLines(d, numbers.map(lineOf), query),
    records: (numbers = ALL, more: (n: number) => Record<string, unknown> = () => ({})) =>
      d.post(
        numbers.map((n) => product(n, { fetched_at: at(n), _page: sha(body(n)), ...more(n) })),
        query,
      ),
  };
}

async function healthy(options = {}, definition: unknown = { extends: 'product' }) {
  const d = await api.define(definition);
  const first = crawl(d, 1, options);
  await first.pages();
  await first.records();
  return { d, first };
}

function named(fetches: { run: string; url: string }[]) {
  return fetches.map(({ run, url }) => `${run.slice(1)}:${url.split('/').at(-1)}`);
}

async function samples(d: DatasetApi, query = {}) {
  return named(await d.list('pages/samples', { limit: 3, ...query }));
}

async function prune(d: DatasetApi, before: string) {
  const id = await idOf(api, d);
  while ((await prunePages(database, id, Date.parse(before))) > 0);
}

const hundredfold = (n: number) => ({ price: Number(product(n).price) * 100 });

test.each([
  ['pages', 'records'],
  ['records', 'pages'],
] as const)('%s before %s are linked, and give the same samples', async (...order) => {
  const d = await api.define();
  const first = crawl(d, 1);
  for (const what of order)
    await (what === 'pages' ? first.pages() : first.records(ALL, (n) => (n ? {} : { price: 'Call us' })));
  expect(await samples(d)).toEqual(LAST_FIVE);
  expect((await d.list('records'))[0]._page).toBe(first.hash(1));
  const [{ page: hash }] = await d.list('quarantine');
  expect((await d.ok('GET', `/pages/${hash}`)).text).toContain('SKU-000000');
});

test('a reject, a warning, a lost field or no record at all keeps a page out, whichever batch brings it', async () => {
  const { d } = await healthy();
  const second = crawl(d, 2);
  await second.pages(range(31));
  const flaws: Record<number, object> = {
    29: { price: 'Call us' },
    28: { regular_price: 'soon' },
    27: { brand: null },
  };
  await second.records(ALL, (n) => ({ ...flaws[n] }));
  await second.records([26], () => ({ sku: 'another', name: null }));
  await second.records([29]);
  expect(await samples(d)).toEqual(['2:25', '2:24', '2:23', '2:22', '2:21']);
});

test('each source and type has its own five, and a page fetched again counts once', async () => {
  const { d } = await healthy();
  await postLines(
    d,
    [2, 3].map((n) =>
      line(`${page(3)}<!-- day 1 -->`, { url: '/3', fetched_at: day(n), type: 'product', run: `r${n}` }),
    ),
  );
  for (const other of [crawl(d, 4, { type: 'listing' }), crawl(d, 5, { source: 'other' })]) {
    await other.pages([1]);
    await other.records([1]);
  }
  expect(await samples(d)).toEqual(['4:1', '3:3', ...LAST_FIVE.slice(0, 4), '5:1']);
  expect(await samples(d, { type: 'listing' })).toEqual(['4:1']);
  expect(await samples(d, { source: 'other' })).toEqual(['5:1']);
});

test('an undone run gives the samples back, also when its name is used again', async () => {
  const { d } = await healthy();
  const second = crawl(d, 2);
  await second.pages();
  await second.records();
  expect((await samples(d))[0]).toBe('2:29');
  await d.act('r2', 'undo');
  expect(await samples(d)).toEqual(LAST_FIVE);
  await second.records([0]);
  expect(await samples(d)).toEqual(['2:0', ...LAST_FIVE.slice(0, 4)]);
});

test('what a held run passed before it was stopped pushes out no sample, until it is released', async () => {
  const { d } = await healthy();
  const second = crawl(d, 2);
  await second.pages();
  expect((await second.records(range(10))).unchanged).toBe(10);
  expect((await second.records(range(20, 10), hundredfold)).held).toBe(20);
  expect(await samples(d)).toEqual(LAST_FIVE);
  await d.act('r2', 'release');
  expect((await samples(d))[0]).toBe('2:29');
});

test('drift that is only reported pushes out no sample', async () => {
  const { d } = await healthy({}, { extends: 'product', drift: 'report' });
  const second = crawl(d, 2);
  await second.pages();
  expect((await second.records(ALL, hundredfold)).updated).toBe(30);
  expect(await samples(d)).toEqual(LAST_FIVE);
});

test('a finding links to two pages, whose comparison begins with the rename, even after a mended crawl', async () => {
  const { d, first } = await healthy();
  const second = crawl(d, 2, { priceClass: 'price-now' });
  await second.pages();
  const [finding] = (await second.records(ALL, () => ({ price: null, in_stock: false }))).drift;
  expect(finding).toMatchObject({ check: 'field_lost', good_page: first.hash(29), failing_page: second.hash(0) });
  expect((await d.list('runs'))[0].drift[0]).toEqual(finding);
  const { json } = await d.ok('GET', '/pages/compare', { before: finding.good_page, after: finding.failing_page });
  expect(json.changes[0].message).toBe('class "price" became "price-now"');

  await d.act('r2', 'discard');
  const mended = crawl(d, 3, { priceClass: 'price-now' });
  await mended.pages();
  await mended.records();
  expect((await d.list('runs', { run: 'r2' }))[0].drift).toMatchObject([{ good_page: first.hash(29) }]);
});

test('a failing page that comes after its records is linked then, with the sample of its URL', async () => {
  const { d, first } = await healthy();
  const second = crawl(d, 2);
  expect((await second.records(ALL, hundredfold)).drift).toMatchObject([{ failing_page: null }]);
  await second.pages([27]);
  expect((await d.list('runs'))[0].drift).toMatchObject([{ good_page: first.hash(27), failing_page: second.hash(27) }]);
});

test('without pages, a finding has null links', async () => {
  const d = await api.define();
  await crawl(d, 1).records(ALL, () => ({ _page: undefined }));
  const { drift } = await crawl(d, 2).records(ALL, (n) => ({ ...hundredfold(n), _page: undefined }));
  expect(drift).toMatchObject([{ good_page: null, failing_page: null }]);
  expect((await d.list('runs'))[0].drift).toEqual(drift);
});

test('retention spares the samples, newer fetches, and the bodies that they need', async () => {
  const { d, first } = await healthy();
  await postLines(
    d,
    range(1200).map((n) => line(`old ${n}`, { fetched_at: day(0), type: 'product' })),
  );
  await postLines(d, [line(`${page(3)}<!-- day 1 -->`, { url: '/3', fetched_at: day(5) })], { run: 'r5' });
  await prune(d, day(5));
  const left = await download(d);
  expect(named(left)).toEqual([...LAST_FIVE.toReversed(), '5:3']);
  expect(left.map((fetch) => sha(bodyOf(fetch)))).toEqual(left.map(({ hash }) => hash));
  expect((await d.send('GET', `/pages/${first.hash(4)}`)).status).toBe(404);
});

test('no template keeps the text of a page that has expired, for samples or for newer pages', async () => {
  const { d, first } = await healthy();
  await crawl(d, 9).pages([1, 2]);
  const id = await idOf(api, d);
  const templates = async () =>
    (await runSql(api.databaseUrl, 'select bytes from scrapesink.page_templates where dataset_id = $1', [id])).map(
      ({ bytes }) => sha(brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH })),
    );
  await prune(d, day(5));
  expect(await templates()).toEqual([first.hash(0)]);
  const [kept, store] = [await download(d), await openPageStore(database, undefined)];
  const recompress = () => recompressPages(store, id, Date.parse(day(5)));
  expect([await recompress(), await recompress()]).toEqual([7, 0]);
  expect(await templates()).toEqual([crawl(d, 9).hash(2)]);
  expect(await download(d)).toEqual(kept);
});

test('retention leaves nothing of pages that are gone', async () => {
  const { d } = await healthy();
  await d.act('r1', 'undo');
  await prune(d, '9999-01-01');
  for (const table of ['fetches', 'bodies', 'templates', 'verdicts']) {
    const text = `select from scrapesink.page_${table} where dataset_id = $1`;
    expect(await runSql(api.databaseUrl, text, [await idOf(api, d)]), table).toEqual([]);
  }
});

test('a page that is posted again during a clean-up keeps its body', async () => {
  const d = await api.define();
  for (const round of range(15, 1)) {
    const posts = range(4).map((n) => postLines(d, [line(page(n), { fetched_at: day(round) })]));
    await Promise.all([...posts, prune(d, day(round)), prune(d, day(round))]);
    expect((await download(d)).map(bodyOf).sort()).toEqual(range(4).map((n) => page(n)));
  }
});
