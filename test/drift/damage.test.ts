/** A broken scraper against the whole service: what is stored, held, taken back and confirmed. */

import { describe, expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, outcomes, product, products } from '../support/shop.ts';

const api = await useService();
const on = (n: number) => ({ run: `r${n}`, fetched_at: day(n) });
const later = (n: number, minutes: number) => new Date(Date.parse(day(n)) + minutes * 60_000).toISOString();
const checks = ({ drift }) => drift.map(({ check }) => check);
const complete = (d, n: number) => d.act(`r${n}`, 'finish', {}, { complete: true });
const runOf = async (d, n: number) => (await d.list('runs', { run: `r${n}` }))[0];
const prices = async (d, n: number) =>
  (await d.list('history', { key: product(n).sku })).map(({ _at, price }) => [_at, Number(price)]);
const inCents = (record) => ({ ...record, price: record.price * 100 });
const withPrice = (count: number, price: number) => products(count).with(0, product(0, { price }));

async function send(d, n: number, records, size = 500) {
  for (let i = 0; i < records.length; i += size) await d.post(records.slice(i, i + size), on(n));
}

async function shop(count = 30, definition?) {
  const d = await api.define(definition);
  await d.post(products(count), { ...on(1), complete: true });
  return d;
}

async function expectRebuildToChangeNothing(d) {
  const state = async () => ({
    versions: await d.list('versions'),
    quarantine: (await d.list('quarantine')).map(({ key, count }) => [key, count]),
    runs: (await d.list('runs')).map((run) => [run.run, run.status, run.started_at, run.held, checks(run).sort()]),
  });
  const before = await state();
  await d.ok('POST', '/rebuild', {}, {});
  expect(await state()).toEqual(before);
}

describe('an outlier', () => {
  test.each([
    ['a fivefold move', { price: 51.25 }],
    ['a fall to zero', { price: 0 }],
    ['another currency', { currency: 'USD' }],
  ])('is quarantined for %s, until a later run confirms it', async (_, move) => {
    const d = await shop();
    const crawl = products(30).with(0, product(0, move));
    const reply = await d.post(crawl, on(2));
    expect([outcomes(reply), reply.errors[0].code]).toEqual([{ unchanged: 29, quarantined: 1 }, 'outlier']);
    expect(reply.errors[0].message).not.toMatch(/10\.25|EUR/);
    expect(await prices(d, 0)).toHaveLength(1);
    await expectRebuildToChangeNothing(d);
    await d.post(crawl, on(3));
    expect((await prices(d, 0)).map(([at]) => at)).toEqual([day(1), day(2)]);
    expect(await d.list('quarantine')).toEqual([]);
    expect(await runOf(d, 2)).toMatchObject({ updated: 1, quarantined: 0, rejections: [] });
    await expectRebuildToChangeNothing(d);
  });

  test.each([
    ['an hour later in its run', 2, [[2, later(2, 60), 2]], 2],
    ['less than an hour later', 2, [[2, later(2, 59), 2]], 1],
    ['by a price that is near it, but no outlier', 2, [[3, day(3), 2.5]], 3],
    ['by another far-off price', 2, [[3, day(3), 0.5]], 1],
    ['as a hundredfold move', 1025, [[3, day(3), 1025]], 1],
    ['as a thousandfold move', 0.01, [[3, day(3), 0.01]], 1],
    [
      'after the old price came back',
      2,
      [
        [3, day(3), 10.25],
        [4, day(4), 2],
      ],
      1,
    ],
  ])('is confirmed or not: %s', async (_, price, sightings, versions) => {
    const d = await shop();
    await d.post(product(0, { price }), on(2));
    for (const [n, at, seen] of sightings) await d.post(product(0, { price: seen }), { ...on(n), fetched_at: at });
    expect(await prices(d, 0)).toHaveLength(versions);
  });

  test('is not confirmed by a price near the old one, where the factor is small', async () => {
    const d = await shop(30, { extends: 'product', thresholds: { price_factor: 1.5 } });
    await d.post(product(0, { price: 16 }), on(2));
    await d.post(product(0, { price: 10.5 }), on(3));
    expect((await prices(d, 0)).map(([, price]) => price)).toEqual([10.25, 10.5]);
  });

  test('stays one outlier however often a run polls it', async () => {
    const d = await shop(3);
    for (const minutes of [0, 15, 30, 45, 60])
      await d.post(withPrice(3, 2), { ...on(2), fetched_at: later(2, minutes) });
    expect(await runOf(d, 2)).toMatchObject({ held: 0, quarantined: 0, drift: [] });
    expect((await prices(d, 0)).at(-1)).toEqual([day(2), 2]);
  });

  test('is not confirmed if its run had a finding', async () => {
    const d = await shop();
    await d.post(product(0, { price: 2 }), on(2));
    expect(checks(await complete(d, 2))).toEqual(['low_count']);
    expect(outcomes(await d.post(product(0, { price: 2 }), on(3)))).toEqual({ quarantined: 1 });
  });

  test('is skipped by a plain replay, and accepted by its code or a release', async () => {
    const d = await shop();
    await d.post(product(0, { price: 1025 }), on(2));
    await d.post(product(1, { price: 1125 }), on(3));
    expect(outcomes((await d.ok('POST', '/quarantine/replay')).json)).toEqual({});
    expect(outcomes(await d.act('r3', 'release'))).toEqual({ updated: 1 });
    expect(outcomes((await d.ok('POST', '/quarantine/replay', { code: 'outlier' })).json)).toEqual({ updated: 1 });
  });

  test('is none as a correction, or where the source only reports', async () => {
    const d = await shop(30, { extends: 'product', sources: { loose: { drift: 'report' } } });
    expect(outcomes(await d.post(product(0, { price: 1025 }), on(1)))).toEqual({ updated: 1 });
    await d.post(products(30), { ...on(1), source: 'loose' });
    const reply = await d.post(products(30).map(inCents), { ...on(2), source: 'loose' });
    expect([outcomes(reply), checks(reply)]).toEqual([{ updated: 30 }, ['price_shift']]);
  });

  test('is none as a late sighting that agrees with the version after it', async () => {
    const d = await shop();
    await d.post(product(0, { price: 2 }), on(5));
    await d.act('r5', 'release');
    expect(outcomes(await d.post(product(0, { price: 2 }), on(3)))).toEqual({ late: 1 });
  });

  test('of a merge leaves the other parts of its record alone, and can be confirmed', async () => {
    const d = await shop();
    const { sku } = product(0);
    const parts = [
      { sku, price: 2 },
      { sku: product(1).sku, brand: 'New' },
    ];
    expect(outcomes(await d.post(parts, { ...on(2), mode: 'merge' }))).toEqual({ updated: 1, quarantined: 1 });
    await d.post({ sku, brand: 'Other' }, { ...on(1), mode: 'merge' });
    await d.post({ sku, price: 2 }, { ...on(3), mode: 'merge' });
    expect(await prices(d, 0)).toEqual([
      [day(1), 10.25],
      [day(2), 2],
    ]);
  });

  test('is an outlier again after an undo and a redo', async () => {
    const d = await shop();
    await d.post(withPrice(30, 2), on(2));
    await d.act('r2', 'undo');
    expect(outcomes(await d.act('r2', 'redo'))).toEqual({ unchanged: 29, quarantined: 1 });
    expect(await prices(d, 0)).toHaveLength(1);
  });
});

describe.each([
  ['price_shift', inCents],
  ['currency_shift', (record) => ({ ...record, currency: 'USD' })],
  ['field_lost', (record) => ({ ...record, brand: null })],
  ['value_collapse', (record) => ({ ...record, name: 'Accept cookies' })],
  ['key_shift', (record) => ({ ...record, sku: `NEW-${record.sku}` })],
])('a hold for %s reaches back', (check, spoil) => {
  test.each([
    [3, 1],
    [30, 4],
  ])('in a shop of %i with batches of %i, so that a discard leaves the data as it was', async (count, size) => {
    const d = await shop(count);
    const before = await d.list('versions');
    await send(d, 2, products(count).map(spoil), size);
    expect(await complete(d, 2)).toMatchObject({ received: count, held: count, drift: [{ check }] });
    expect(await d.list('versions')).toEqual(before);
    await expectRebuildToChangeNothing(d);
    await d.act('r2', 'discard');
    expect([await d.list('versions'), await d.list('quarantine')]).toEqual([before, []]);
    expect(outcomes(await d.post(products(count), on(3)))).toEqual({ unchanged: count });
  });
});

describe('a hold', () => {
  test('takes back repeats and new records of the broken stretch, and a release stores them all', async () => {
    const d = await shop();
    await send(d, 2, [product(99), product(99), ...products(30)].map(inCents), 1);
    expect(await d.list('records')).toHaveLength(30);
    expect((await d.act('r2', 'undo', { dry_run: true })).removed).toBe(0);
    expect(outcomes(await d.act('r2', 'release'))).toEqual({ inserted: 1, unchanged: 1, updated: 30 });
    expect(await runOf(d, 2)).toMatchObject({ received: 32, fill: { price: 1 } });
  });

  test('leaves the sound records of earlier batches, and what a release accepted', async () => {
    const d = await shop(60);
    const reduced = products(60).map((record) => ({ ...record, price: record.price / 10 }));
    await send(d, 2, reduced.slice(0, 10), 2);
    await d.act('r2', 'release');
    expect(outcomes(await d.post(reduced.slice(10, 20), on(2)))).toEqual({ updated: 10 });
    await d.post([product(20, { name: 'Renamed' }), inCents(product(21))], on(2));
    await expectRebuildToChangeNothing(d);
    await d.post(products(60).slice(22).map(inCents), on(2));
    expect(await runOf(d, 2)).toMatchObject({ updated: 21, held: 39, quarantined: 0 });
    await expectRebuildToChangeNothing(d);
  });

  test.each([
    ['tenfold prices', (record) => ({ ...record, price: record.price * 10 })],
    ['another currency', (record) => ({ ...record, currency: 'USD' })],
  ])('stops %s in a small shop after a day of sound crawls in the same run', async (_, spoil) => {
    const d = await shop(8);
    const crawl = (hour: number) => products(8, { fetched_at: later(2, hour * 60) });
    await d.post(Array.from({ length: 22 }, (_, hour) => crawl(hour)).flat(), on(2));
    for (const hour of [22, 23]) await d.post(crawl(hour).map(spoil), on(2));
    expect(await runOf(d, 2)).toMatchObject({ held: 16, updated: 0 });
  });

  const soldOut = { price: null, in_stock: false };
  test.each([
    ['every price of a small shop, some of it sold out before', 10, 1, soldOut],
    ['the prices of 45% of a shop', 60, 0.45, soldOut],
    ['most names of a small shop', 15, 0.8, { name: 'Accept cookies' }],
    ['a third of the names', 60, 0.34, { name: 'Accept cookies' }],
  ])('leaves no damage of a break that takes %s', async (_, count, share, fault) => {
    const d = await api.define();
    const sound = products(count).map((record, i) => ({ ...record, in_stock: i % 4 > 0 }));
    await d.post(sound, on(1));
    const before = await d.list('versions');
    const isBroken = (i: number) => Math.floor((i + 1) * share) > Math.floor(i * share);
    await send(
      d,
      2,
      sound.map((record, i) => ({ ...record, ...(isBroken(i) && fault) })),
      5,
    );
    expect(await d.list('versions')).toHaveLength(before.length);
  });

  test('leaves nothing of an erased record', async () => {
    const d = await shop();
    await send(d, 2, products(30, { brand: null }), 10);
    await d.ok('DELETE', '/records', { key: product(0).sku });
    expect(JSON.stringify(await d.list('runs'))).not.toContain(product(0).sku);
    expect(outcomes(await d.act('r2', 'release'))).toEqual({ updated: 29 });
  });
});

describe('key_collision', () => {
  const twice = (first, second) =>
    products(10).flatMap((record, i) => [
      { ...record, fetched_at: later(1, i), ...first },
      { ...record, fetched_at: later(1, i + 0.5), ...second },
    ]);
  const [small, large] = [
    { price: 10, size: 'S' },
    { price: 18, size: 'L' },
  ];
  const sameTime = { fetched_at: day(1) };

  test.each([
    ['in one batch', twice(small, large), 20],
    ['one by one', twice(small, large), 1],
    ['at one instant', twice({ ...small, ...sameTime }, { ...large, ...sameTime }), 20],
  ])('names the input that tells two sizes apart, %s', async (_, records, size) => {
    const d = await api.define();
    await send(d, 1, records, size);
    expect((await runOf(d, 1)).drift).toMatchObject([
      { check: 'key_collision', message: expect.stringContaining('"size"') },
    ]);
    expect(await d.list('versions')).toEqual([]);
  });

  test('is mended by a rebuild with a finer key', async () => {
    const d = await api.define();
    await send(d, 1, twice(small, large), 3);
    const definition = { extends: 'product', key: ['sku', 'size'], fields: { size: { type: 'text' } } };
    await d.ok('POST', '/rebuild', {}, { definition });
    expect(await runOf(d, 1)).toMatchObject({ inserted: 20, held: 0, drift: [] });
  });

  test.each([
    [
      'a poll',
      twice({ price: 10, request_id: 'a', seen: later(1, 0) }, { price: 11, request_id: 'b', seen: later(1, 1) }),
      20,
    ],
    ['a restart', twice({}, {}), 20],
    ['a correction', twice({ price: 10, note: 'a', ...sameTime }, { price: 11, note: 'b', ...sameTime }), 1],
    ['two categories', twice({ category: 'Hinges' }, { category: 'Offers' }), 20],
  ])('is not raised by %s', async (_, records, size) => {
    const d = await api.define();
    await send(d, 1, records, size);
    expect(await runOf(d, 1)).toMatchObject({ held: 0, drift: [] });
  });
});

describe('key_shift', () => {
  test('names the field that stayed, and a rebuild on it joins the history', async () => {
    const d = await shop();
    const reply = await d.post(
      products(30).map((record) => ({ ...record, sku: `N${record.sku}` })),
      on(2),
    );
    expect(reply.drift[0].message).toContain('"key": ["url"]');
    await d.ok('POST', '/rebuild', {}, { definition: { extends: 'product', key: ['url'] } });
    expect([(await d.list('records')).length, (await runOf(d, 2)).held]).toEqual([30, 0]);
  });

  test('is not raised by a new range, or by more sizes on the same pages', async () => {
    const d = await shop();
    expect(checks(await d.post(products(100).slice(30), on(2)))).toEqual([]);
    const sizes = products(100).flatMap((record) =>
      ['', 'S', 'L'].map((size) => ({ ...record, sku: record.sku + size })),
    );
    expect(checks(await d.post(sizes, on(3)))).toEqual([]);
  });
});

describe('a finished run counts as complete without a release', () => {
  test('once what was discarded has been sent again', async () => {
    const d = await shop(40);
    await d.post(products(38).map(inCents), on(2));
    await complete(d, 2);
    await d.act('r2', 'discard');
    await d.post(products(19), on(2));
    expect(checks(await runOf(d, 2))).toEqual(['price_shift']);
    await d.post(products(38).slice(19), on(2));
    expect(await runOf(d, 2)).toMatchObject({ status: 'complete', gone: 2, drift: [] });
    await expectRebuildToChangeNothing(d);
  });

  test('once its rejects have been sent again', async () => {
    const d = await shop(40);
    await d.post(products(38, { name: null }), on(2));
    expect(checks(await complete(d, 2))).toEqual(['rejection_spike']);
    await d.post(products(38), on(2));
    expect(await runOf(d, 2)).toMatchObject({ status: 'complete', gone: 2 });
    await expectRebuildToChangeNothing(d);
  });

  test.each(['name', 'sku'])('once its rejects for %s have been replayed, until that is undone', async (field) => {
    const d = await shop(40);
    await d.post(
      products(38).map((record) => ({ ...record, [field]: null, moved: record[field] })),
      on(2),
    );
    await complete(d, 2);
    await d.ok('PUT', '', {}, { extends: 'product', fields: { [field]: { from: ['moved'] } } });
    const { run } = (await d.ok('POST', '/quarantine/replay')).json;
    expect(await runOf(d, 2)).toMatchObject({ status: 'complete', gone: 2 });
    await d.act(run, 'undo');
    expect(await runOf(d, 2)).toMatchObject({ status: 'finished', gone: 0, drift: [{ check: 'rejection_spike' }] });
  });
});

describe('time', () => {
  test('of a straggler does not move the start, and its record is not gone when a late sighting revises it', async () => {
    const d = await shop();
    await d.post(products(29).with(0, product(0, { fetched_at: day(3) })), { ...on(10), complete: true });
    expect(await runOf(d, 10)).toMatchObject({ started_at: day(10), gone: 1 });
    await d.post(product(0, { price: 11 }), on(5));
    expect(await d.list('records')).toHaveLength(29);
  });

  test('ahead of the receipt is taken as it, and stays so in a release, a redo and a rebuild', async () => {
    const d = await shop();
    const fetched_at = new Date(Date.now() + 12 * 3_600_000).toISOString();
    const reply = await d.post(products(30, { fetched_at }).map(inCents), { run: 'r2' });
    expect(reply.warnings).toEqual([{ field: 'fetched_at', code: 'future', count: 30 }]);
    const { started_at, last_batch_at } = await runOf(d, 2);
    expect(started_at).toBe(last_batch_at);
    for (const verb of ['release', 'undo', 'redo']) await d.act('r2', verb);
    expect((await prices(d, 0))[1]).toEqual([started_at, 1025]);
    expect((await runOf(d, 2)).warnings).toEqual(reply.warnings);
    await expectRebuildToChangeNothing(d);
  });
});

test('notices tell of one factor in most prices, and of an input that always changes', async () => {
  const d = await api.define();
  await d.post(products(30, { ad: 'a', shelf: { row: 1 } }), on(1));
  const net = products(30, { ad: 'b', shelf: { row: 1 } }).map((each) => ({
    ...each,
    price: (each.price / 1.2).toFixed(2),
  }));
  await send(d, 2, net, 4);
  const run = await complete(d, 2);
  expect([run.status, (await runOf(d, 1)).notices]).toEqual(['complete', []]);
  expect(run.notices).toMatchObject([
    { notice: 'price_factor', field: 'price', observed: expect.closeTo(0.833, 2) },
    { notice: 'changing_input', field: 'ad', message: expect.stringContaining('"ignore"') },
  ]);
});
