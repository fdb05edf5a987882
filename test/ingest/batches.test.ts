import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { useService } from '../support/service.ts';
import { day, outcomes, product, products } from '../support/shop.ts';

const api = await useService();
const on = (n: number, more = {}) => product(1, { fetched_at: day(n), ...more });
const history = async (d) => (await d.list('history')).map((row) => [row._at, row.price]);

describe('outcomes', () => {
  test.each([
    ['the same content later', 'unchanged', on(5)],
    ['the same content between two sightings', 'unchanged', on(3)],
    ['the same price spelled another way', 'unchanged', on(5, { price: '11,25 €' })],
    ['other content later', 'updated', on(5, { price: 9 })],
    ['other content at the newest instant', 'updated', on(4, { price: 1 })],
    ['a new undeclared field', 'updated', on(5, { colour: 'red' })],
    ['other content between two sightings', 'late', on(3, { price: 9 })],
    ['a sighting before the first', 'late', on(1)],
    ['another key', 'inserted', product(2)],
    ['a time more than a day ahead', 'quarantined', on(30_000)],
  ])('%s is %s', async (_, outcome, record) => {
    const d = await api.define();
    await d.post([on(2), on(4)]);
    expect(outcomes(await d.post([record]))).toEqual({ [outcome]: 1 });
  });

  test('sightings of one record in one batch count as if they had come in order', async () => {
    const d = await api.define();
    const reply = await d.post([on(3, { price: 2 }), on(1, { price: 1 }), on(2, { price: 1 })]);
    expect(outcomes(reply)).toEqual({ inserted: 1, unchanged: 1, updated: 1 });
    expect(await history(d)).toEqual([
      [day(1), '1'],
      [day(3), '2'],
    ]);
  });

  test('of repeats at one instant the last counts, equal ones are duplicates, and others are quarantined', async () => {
    const d = await api.define();
    const reply = await d.post([on(1), on(1, { price: 1 }), on(1, { price: 1 }), on(1)]);
    expect(outcomes(reply)).toEqual({ inserted: 1, duplicate: 2, quarantined: 1 });
    expect(reply.errors).toMatchObject([{ index: 2, field: 'sku', code: 'key_conflict' }]);
    expect(await history(d)).toEqual([[day(1), '11.25']]);
  });

  test('a reply lists every problem of a record, but never more than 100 in all', async () => {
    const d = await api.define();
    const { errors } = await d.post(Array.from({ length: 40 }, () => ({ brand: 'Nameless' })));
    expect(errors.filter(({ index }) => index === 0).map(({ field }) => field)).toEqual(['sku', 'name', 'price']);
    expect(errors).toHaveLength(100);
  });

  test('a reply lists 100 errors and counts every warning, and the quarantine keeps every reject', async () => {
    const d = await api.define();
    const bad = Array.from({ length: 150 }, (_, n) => product(100 + n, { price: 'Call us' }));
    const reply = await d.post([...products(3, { in_stock: 'perhaps' }), ...bad]);
    expect(reply.errors).toHaveLength(100);
    expect(reply.warnings).toMatchObject([{ field: 'in_stock', code: 'unparseable', count: 3 }]);
    expect((await d.list('quarantine')).map(({ record }) => record)).toEqual(bad);
  });

  test('an empty batch opens its run, which then begins with its first record', async () => {
    const d = await api.define();
    expect((await d.post([], { run: 'r', fetched_at: day(1) })).received).toBe(0);
    await d.post([on(5)], { run: 'r', parser_version: '1.2' });
    expect(await d.list('runs')).toMatchObject([{ started_at: day(5), received: 1, parser_version: '1.2' }]);
  });
});

describe('values', () => {
  const types = {
    text: 'text',
    money: 'money',
    integer: 'integer',
    flag: 'boolean',
    date: 'date',
    time: 'timestamp',
    json: 'json',
  };
  const fields = {
    ...Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
    list: { type: 'list', of: 'text' },
  };

  test('every type survives being superseded, displaced and brought back by an undo', async () => {
    const d = await api.define({ key: ['id'], fields: { id: { type: 'text' }, ...fields } });
    const body = String.raw`{"id":"a","text":"\\N \"x\" {a,b}","money":"0.1","integer":9007199254740993,"flag":false,
      "date":"0001-01-01","time":"1969-12-31T23:59:59.999Z","json":{"a":[1e-30,"\n"]},"list":["x y","a\\\"b","{,}"],"more":"\t"}`;
    await d.post(body, { run: 'first', fetched_at: day(1) });
    const before = (await d.ok('GET', '/records')).text;
    expect(before).toContain('9007199254740993');
    expect(JSON.parse(before).items[0]).toMatchObject({ text: '\\N "x" {a,b}', list: ['x y', 'a\\"b', '{,}'] });
    for (const n of [2, 1]) {
      expect(outcomes(await d.post({ id: 'a' }, { run: 'other', fetched_at: day(n) }))).toEqual({ updated: 1 });
      await d.act('other', 'undo');
      expect((await d.ok('GET', '/records')).text).toBe(before);
    }
  });

  test('long keys that begin alike stay apart, and each is found again', async () => {
    const d = await api.define({ extends: 'product', key: ['url'] });
    const stem = `https://hardware.example/${randomBytes(4000).toString('hex')}`;
    const records = ['a', 'b'].map((end) => product(1, { url: stem + end }));
    expect(outcomes(await d.post(records))).toEqual({ inserted: 2 });
    expect(outcomes(await d.post(records))).toEqual({ unchanged: 2 });
    expect(await d.list('records', { key: `${stem}b` })).toMatchObject([{ _key: `${stem}b` }]);
  });

  test('a definition of 250 fields stores and changes records', async () => {
    const names = Array.from({ length: 250 }, (_, i) => `f${i}`);
    const d = await api.define({
      key: ['f0'],
      fields: Object.fromEntries(names.map((name) => [name, { type: 'text' }])),
    });
    const record = (filler: string) => ({ ...Object.fromEntries(names.map((name) => [name, filler])), f0: 'a' });
    for (const length of [22, 300]) await d.post(record(randomBytes(length).toString('hex').slice(0, length)));
    expect((await d.list('versions')).map(({ f249 }) => f249.length)).toEqual([22, 300]);
  });

  test('text that PostgreSQL refuses is kept in the quarantine as it was sent', async () => {
    const d = await api.define();
    const record = { sku: 'a\u0000', price: `${'x'.repeat(79)}😀\ud83d\u0000` };
    await d.post([record]);
    expect(await d.list('quarantine')).toMatchObject([{ record, key: 'a' }]);
  });
});

describe('idempotency keys', () => {
  const keyed = (key: string) => ({ 'idempotency-key': key });

  test('requests that arrive together with one key are stored once, and all get its reply', async () => {
    const d = await api.define();
    const send = () => d.ok('POST', '/records', { run: 'r' }, [product(1), { sku: 'bad' }], keyed('k'));
    const replies = await Promise.all([send(), send(), send(), send()]);
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(replies.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(3);
    expect(await d.list('runs')).toMatchObject([{ received: 2 }]);
  });

  test('a key refuses another body or run, but is free in another source', async () => {
    const d = await api.define();
    const status = async (query, n = 1) => (await d.send('POST', '/records', query, [product(n)], keyed('k'))).status;
    expect([
      await status({}),
      await status({}, 2),
      await status({ run: 'r' }),
      await status({ source: 's' }, 2),
    ]).toEqual([200, 422, 422, 200]);
  });

  test('a refused key does not cost the batches that share its transaction', async () => {
    const d = await api.define();
    await d.post([product(0)], {}, keyed('k0'));
    const replies = await Promise.all(
      [1, 2, 3, 0, 4].map((n) => d.send('POST', '/records', {}, [product(10 + n)], keyed(`k${n}`))),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 422, 200]);
    expect(await d.list('records')).toHaveLength(5);
  });
});

test('a dry run previews each record and its outcome, and writes nothing', async () => {
  const d = await api.define();
  await d.post([product(1)], { run: 'real' });
  const reply = await d.post([product(1, { price: '3 €', currency: null }), { sku: 'bad' }, product(2), product(2)], {
    dry_run: true,
  });
  expect(outcomes(reply)).toEqual({ updated: 1, quarantined: 1, inserted: 1, duplicate: 1 });
  expect(reply.preview.map(({ record }) => record?.price ?? null)).toEqual(['3', null, '12.25', '12.25']);
  expect(reply.preview[0].record).toMatchObject({ currency: 'EUR', regular_price: null });
  const lengths = await Promise.all(
    ['records', 'runs', 'changes', 'quarantine'].map(async (what) => (await d.list(what)).length),
  );
  expect(lengths).toEqual([1, 1, 1, 0]);
});

test('single records that arrive together each get their own reply', async () => {
  const d = await api.define();
  await d.post(products(20), { fetched_at: day(1) });
  const records = products(60).map((record, n) => (n % 3 === 0 ? { ...record, name: '' } : record));
  const replies = await Promise.all(records.map((record) => d.post(record, { run: 'r' })));
  const expected = records.map((_, n) => ({ [n % 3 === 0 ? 'quarantined' : n < 20 ? 'unchanged' : 'inserted']: 1 }));
  expect(replies.map(outcomes)).toEqual(expected);
  expect(await d.list('runs', { run: 'r' })).toMatchObject([{ received: 60, quarantined: 20 }]);
});

test('a batch of more records than are revised at once is backfilled and undone whole', async () => {
  const d = await api.define();
  await d.post(products(6000), { run: 'new', fetched_at: day(2) });
  expect(outcomes(await d.post(products(6000, { category: 'Old' }), { run: 'old', fetched_at: day(1) }))).toEqual({
    late: 6000,
  });
  expect((await d.act('new', 'undo')).removed).toBe(6000);
  expect(await d.list('records', { filter: 'category:eq:Old', fields: 'sku', limit: 10_000 })).toHaveLength(6000);
});

test('posts that arrive together and are ahead of the clock each keep their own receipt in a rebuild', async () => {
  const d = await api.define();
  const fetched_at = new Date(Date.now() + 3_600_000).toISOString();
  // Each waits a moment, so that no two have one time of receipt.
  const post = (n: number) => sleep(2 * n).then(() => d.post(product(n, { fetched_at })));
  await Promise.all(Array.from({ length: 20 }, (_, n) => post(n)));
  const before = await d.list('versions');
  await d.ok('POST', '/rebuild', {}, {});
  expect(await d.list('versions')).toEqual(before);
});
