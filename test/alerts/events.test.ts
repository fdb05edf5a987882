import { afterAll, describe, test, vi } from 'vitest';
import { EVENT_TYPES, isAboutHealth } from '../../src/model/alerts.ts';
import type { DatasetApi } from '../support/api.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { products } from '../support/shop.ts';
import { crawl, hoursAgo, PATIENCE, startReceiver, told } from './support.ts';

const api = await useService({ SCRAPESINK_TIMEOUTS: 'quietRun=3000' });
const receiver = await startReceiver();
afterAll(receiver.close);

const OF_RECORDS = EVENT_TYPES.filter((type) => !isAboutHealth(type) && type !== 'price.undercut');

const item = (sku: string, price: number, more = {}) => ({
  sku,
  name: `Item ${sku}`,
  price,
  currency: 'EUR',
  in_stock: true,
  ...more,
});

function watch(dataset: DatasetApi, rule: object = {}, name = 'mine') {
  return dataset.ok('PUT', `/alerts/${name}`, {}, { on: OF_RECORDS, to: { webhook: receiver.url }, ...rule });
}

async function watched(rule?: object, definition?: object) {
  const dataset = await api.define(definition);
  await watch(dataset, rule);
  return dataset;
}

/** Makes a last event and waits for it. Whatever was to be told before it has been by then. */
async function toldUpToNow(dataset: DatasetApi): Promise<string[][]> {
  await watch(dataset, { on: ['price.rose'], source: 'zz' }, 'last');
  await crawl(dataset, 'a', 2, [item('Z', 10)], 'zz');
  await crawl(dataset, 'b', 1, [item('Z', 11)], 'zz');
  await vi.waitUntil(async () => (await told(dataset, 'last')).length > 0, PATIENCE);
  return (await told(dataset)).filter((events) => !events.includes('price.rose Z'));
}

describe.concurrent('events', () => {
  test('each run is one message, with the largest moves first, however soon the next run follows', async ({
    expect,
  }) => {
    const dataset = await watched();
    const rest = products(20);
    await crawl(dataset, 'r1', 72, [
      ...rest,
      item('A', 10),
      item('B', 10),
      item('C', 10, { in_stock: false }),
      item('D', 10),
    ]);
    await crawl(dataset, 'r2', 48, [...rest, item('A', 9), item('B', 15), item('C', 10), item('E', 10)]);
    await crawl(dataset, 'r3', 24, [
      ...rest,
      item('A', 9, { name: 'Other' }),
      item('B', 10),
      item('C', 10),
      item('D', 10),
      item('E', 10),
    ]);
    expect(await toldUpToNow(dataset)).toEqual([
      ['price.rose B', 'price.fell A', 'price.low A', 'stock.back C', 'record.gone D', 'record.new E'],
      ['price.fell B', 'stock.back D'],
    ]);
    const { events } = (await dataset.list('alerts/mine/deliveries')).at(-2);
    expect(events[0]).toMatchObject({ before: '15', after: '10', currency: 'EUR', percent: -33.33, name: 'Item B' });
    expect(events[0].message).toBe('Item B at default fell from 15 to 10 EUR (-33%).');
  });

  test('source, filter and min_percent narrow an alert, and more counts what does not fit', async ({ expect }) => {
    const dataset = await watched({
      on: ['price.fell'],
      source: 'shop',
      min_percent: 10,
      filter: ['brand:ne:Maker 0'],
    });
    for (const source of ['shop', 'other']) {
      await crawl(dataset, 'r1', 48, products(280, { price: 100 }), source);
      await crawl(
        dataset,
        'r2',
        24,
        products(280).map((one, n) => ({ ...one, price: n < 140 ? 90 : 90.01 })),
        source,
      );
    }
    expect(await toldUpToNow(dataset)).toHaveLength(1);
    const [{ events, more }] = await dataset.list('alerts/mine/deliveries');
    expect([events.length, more, events[0].source]).toEqual([100, 20, 'shop']);
  });

  test('the past, a backfill, old history, an undo, a redo, a new field and a rebuild raise nothing', async ({
    expect,
  }) => {
    const dataset = await api.define();
    await crawl(dataset, 'r1', 50, [item('A', 10, { shade: 'red' })]);
    await crawl(dataset, 'r2', 10, [item('A', 8)]);
    await watch(dataset);
    await crawl(dataset, 'late', 30, [item('A', 7), item('B', 5)]);
    await crawl(dataset, 'r1', 900, [item('A', 10)], 'old');
    await crawl(dataset, 'r2', 800, [item('A', 8)], 'old');
    await dataset.act('r2', 'undo');
    await dataset.act('r2', 'redo');
    await dataset.ok('PUT', '', {}, { extends: 'product', fields: { shade: { type: 'text' } } });
    await dataset.ok('POST', '/rebuild', {}, {});
    expect(await toldUpToNow(dataset)).toEqual([]);
    await crawl(dataset, 'r3', 1, [item('A', 9)]);
    await expect.poll(() => told(dataset), PATIENCE).toContainEqual(['price.rose A']);
  });

  test('a change that was committed just before a rebuild is still told', async ({ expect }) => {
    const dataset = await watched({ on: ['price.fell'] });
    await crawl(dataset, 'r1', 48, [item('A', 10)]);
    await crawl(dataset, 'r2', 24, [item('A', 8)]);
    await dataset.ok('POST', '/rebuild', {}, {});
    expect(await toldUpToNow(dataset)).toEqual([['price.fell A']]);
  });

  test('an unfinished run is told after a quiet spell, unless it is undone first', async ({ expect }) => {
    const dataset = await watched({ on: ['price.fell'] });
    await crawl(dataset, 'r1', 48, [item('A', 10), item('B', 10), item('C', 10)]);
    await dataset.post([item('C', 8)], { run: 'wrong' });
    await dataset.act('wrong', 'undo');
    for (const record of [item('A', 9), item('B', 7), item('A', 8)]) await dataset.post([record], { run: 'r2' });
    await expect.poll(() => told(dataset), PATIENCE).toEqual([['price.fell B', 'price.fell A']]);
  });

  test('held prices are told only once they are released, and the trouble and its end once each', async ({
    expect,
  }) => {
    const dataset = await watched({ on: ['price.rose'], source: 'default' });
    await watch(dataset, { on: ['source.unhealthy', 'source.recovered'] }, 'health');
    await crawl(dataset, 'r1', 4, products(100, { price: 10 }));
    const high = products(100, { price: 1000 });
    for (let n = 0; n < 100; n += 5) await dataset.post(high.slice(n, n + 5), { run: 'r2', fetched_at: hoursAgo(2) });
    await dataset.act('r2', 'finish');
    await expect.poll(() => told(dataset, 'health'), PATIENCE).toEqual([['source.unhealthy default']]);
    await watch(dataset, { on: ['source.unhealthy'] }, 'later');
    expect(await toldUpToNow(dataset)).toEqual([]);
    await dataset.act('r2', 'release');
    await expect.poll(() => told(dataset), PATIENCE).toMatchObject([{ length: 100 }]);
    await expect
      .poll(() => told(dataset, 'health'), PATIENCE)
      .toEqual([['source.unhealthy default'], ['source.recovered default']]);
    expect(await told(dataset, 'later')).toEqual([]);
  });

  test('a recovery by an undo says so, and does not vouch for the scraper', async ({ expect }) => {
    const dataset = await watched({ on: ['source.unhealthy', 'source.recovered'] });
    await crawl(dataset, 'r1', 4, products(30, { price: 10 }));
    await crawl(dataset, 'r2', 2, products(30, { price: 1000 }));
    await expect.poll(() => told(dataset), PATIENCE).toHaveLength(1);
    await dataset.act('r2', 'undo');
    await expect.poll(() => told(dataset), PATIENCE).toHaveLength(2);
    const [{ events }, { tries }] = await dataset.list('deliveries');
    expect(events[0].message).toContain('has recovered. Run "r2" was undone. The next crawl');
    expect(Object.keys(tries[0]).sort()).toEqual(['at', 'error', 'ms', 'status']);
  });

  test.for([
    ['PUT', '', { extends: 'product', fields: { brand: null } }],
    ['POST', '/rebuild', { definition: { extends: 'product', fields: { brand: { type: 'list' } } } }],
  ] as const)('%s %s cannot take away the field of a filter', async ([method, path, body], { expect }) => {
    const dataset = await watched({ filter: ['brand:eq:Aurel'] });
    const { status, json } = await dataset.send(method, path, {}, body);
    expect([status, json.detail]).toEqual([409, expect.stringContaining('The alert mine filters on brand')]);
    await watch(dataset);
    await dataset.ok(method, path, {}, body);
  });

  test('a rival undercuts once, by converted prices that count, even with a record that is yet to be matched', async ({
    expect,
  }) => {
    const dataset = await watched({ on: ['price.undercut'], source: 'ours' }, { extends: 'product', match: true });
    await api.call('PUT', '/v1/rates', [{ date: hoursAgo(99).slice(0, 10), base: 'EUR', currency: 'USD', rate: '2' }]);
    const eans = ['4006381333931', '5012345678900', '4012345678901', '9780201379624'];
    const offers = (prices: number[], more = {}) =>
      prices.map((price, n) => item(`K${n}`, price, { ean: eans[n], ...more }));
    await crawl(dataset, 'r1', 50, offers([40, 40, 40, 40]), 'ours');
    await crawl(dataset, 'r1', 50, offers([90, 70, 90], { currency: 'USD' }), 'rival');
    await dataset.ok('POST', '/match', {}, {});
    const lower = offers([72, 60, 60, 78], { currency: 'USD' }).map((one, n) => ({ ...one, in_stock: n !== 2 }));
    await crawl(dataset, 'r2', 1, lower, 'rival');
    await expect.poll(() => told(dataset), PATIENCE).toEqual([['price.undercut K0', 'price.undercut K3']]);
    const [{ events }] = await dataset.list('alerts/mine/deliveries');
    expect(events[0].message).toBe('Item K0 at rival is 72 USD, 10% under 40 EUR at ours.');
    await dataset.ok('DELETE', '/records', { source: 'ours', key: 'K0' });
    expect(await told(dataset)).toEqual([['price.undercut K3']]);
  });

  test('an outlier is told once, and as a fall when a later crawl confirms it', async ({ expect }) => {
    const dataset = await watched({ on: ['price.outlier', 'price.fell'] });
    const shop = (a: number, b: number) => [...products(50), item('A', a), item('B', b)];
    await crawl(dataset, 'r1', 48, shop(100, 100));
    await crawl(dataset, 'r2', 24, shop(5, 1));
    await expect.poll(() => told(dataset), PATIENCE).toEqual([['price.outlier B', 'price.outlier A']]);
    const [{ events }] = await dataset.list('alerts/mine/deliveries');
    expect(events[1]).toMatchObject({ before: '100', after: '5', currency: 'EUR', percent: -95 });
    await crawl(dataset, 'r3', 12, shop(5, 1));
    expect((await toldUpToNow(dataset)).slice(1)).toEqual([['price.fell A']]);
  });

  test('a digest gathers runs until it is due, and erasing reaches it', async ({ expect }) => {
    const dataset = await watched({ on: ['price.fell'], digest: 'daily', digest_at: hoursAgo(1).slice(11, 16) });
    await crawl(dataset, 'r1', 48, [item('A', 10), item('B', 10), item('C', 10)]);
    await crawl(dataset, 'r2', 24, [item('A', 9), item('B', 10), item('C', 9)]);
    await crawl(dataset, 'r3', 12, [item('A', 9), item('B', 8), item('C', 9)]);
    expect(await toldUpToNow(dataset)).toEqual([['price.fell B', 'price.fell A', 'price.fell C']]);
    await dataset.ok('DELETE', '/records', { key: 'C' });
    const [{ id, status }] = await dataset.list('alerts/mine/deliveries');
    expect(status).toBe('collecting');
    await runSql(api.databaseUrl, `update scrapesink.deliveries set due_at = now() where id = '${id}'`);
    const sent = () => receiver.messages().find((message) => message.id === id);
    await expect.poll(() => sent()?.events.map(({ key }) => key), PATIENCE).toEqual(['B', 'A']);
  });
});
