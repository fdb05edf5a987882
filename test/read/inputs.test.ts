import { expect, test } from 'vitest';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';

const api = await useService();
const key = 'SKU-000001';

test("each sighting's input comes back as it was sent, by time and across pages", async () => {
  const set = await api.define();
  const page = 'ab'.repeat(32);
  const sent = [
    product(1, { price: '€5', fetched_at: '2025-01-01 09:00', _page: page }),
    product(1, { price: '€5', fetched_at: day(2) }),
    product(1, { price: 6, tags: [null, { a: '' }] }),
    { sku: key, price: 7 },
  ];
  await set.post([sent[2], product(2)], { run: 'third', fetched_at: day(3) });
  await set.post([sent[1], sent[0]], { run: 'late' });
  await set.post([sent[3]], { run: 'part', fetched_at: day(3), mode: 'merge' });
  for (const limit of [1, 3, 100]) {
    const items = await set.list('inputs', { key, limit });
    expect(items.map(({ input }: { input: unknown }) => input)).toEqual(sent);
  }
  expect(await set.list('inputs', { key, at: day(3), limit: 1 })).toMatchObject([
    { at: day(3), run: 'third', mode: 'replace', definition_version: 1 },
    { at: day(3), run: 'part', mode: 'merge' },
  ]);
  expect(await set.list('inputs', { key, at: day(9) })).toEqual([]);
  expect(await set.list('inputs', { key, source: 'other' })).toEqual([]);
  expect((await set.send('GET', '/inputs', { key, after: 'nonsense' })).status).toBe(400);
});

test('a number keeps its digits, and is told from text', async () => {
  const set = await api.define({ extends: 'product', locale: 'en-US' });
  await set.post('[{"sku":"a","name":"A","price":"1.299","n":12345678901234567890}]', { fetched_at: day(1) });
  await set.post('[{"sku":"a","name":"A","price":1.299,"n":12345678901234567890}]', { fetched_at: day(2) });
  const { text } = await set.ok('GET', '/inputs', { key: 'a' });
  expect(text).toMatch(/"price":"1\.299","n":12345678901234567890}.*"price":1\.299,/);
});

test('what `ignore` names is not kept, unless a field reads it', async () => {
  const fields = { town: { type: 'text', from: ['seller.town'] } };
  const set = await api.define({ extends: 'product', ignore: ['email', 'seller'], fields });
  await set.post([product(1, { email: 'ann@hardware.example', seller: { town: 'Leeds', phone: '0113' } })]);
  expect((await set.list('inputs', { key }))[0].input).toEqual(product(1, { seller: { town: 'Leeds' } }));
});

test('erasing a record erases its inputs, those of an undone run too', async () => {
  const set = await api.define();
  await set.post([product(1, { note: 'secret one' }), product(2, { note: 'stays' })], { fetched_at: day(1) });
  await set.post([product(1, { note: 'secret two' })], { run: 'undone', fetched_at: day(2) });
  await set.act('undone', 'undo');
  await set.ok('DELETE', '/records', { key });
  const [{ all }] = (await runSql(
    api.databaseUrl,
    `select string_agg(query_to_xml('select * from scrapesink.' || tablename, false, false, '')::text, '') as all
    from pg_tables where schemaname = 'scrapesink'`,
  )) as [{ all: string }];
  expect(all).toContain('stays');
  expect(all).not.toContain('secret');
  expect(await set.list('inputs', { key })).toEqual([]);
});

test('the records that were sent beside an erased or undone one keep their inputs', async () => {
  const set = await api.define();
  const numbers = Array.from({ length: 90 }, (_, n) => n);
  // The long one has a row of its own, and the others share a few.
  const sent = (n: number, note: string) => product(n, { note: `${note}\n${n}`.repeat(n === 40 ? 3000 : 1) });
  const post = (some: number[], note: string, n: number) =>
    set.post(
      some.map((each) => sent(each, note)),
      { run: note, fetched_at: day(n) },
    );
  await post(numbers, 'first', 1);
  await post(numbers.slice(0, 60), 'second', 2);
  await post([90, 91], 'third', 3);
  const erased = [0, 10, 11, 40, 41, 59, 89];
  for (const n of erased) await set.ok('DELETE', '/records', { key: product(n).sku });
  await set.act('third', 'undo');

  const inputsOf = async (n: number) =>
    (await set.list('inputs', { key: product(n).sku })).map(({ input }: { input: unknown }) => input);
  const left = numbers.filter((n) => !erased.includes(n));
  const expected = left.map((n) => [sent(n, 'first'), ...(n < 60 ? [sent(n, 'second')] : [])]);
  expect(await Promise.all(left.map(inputsOf))).toEqual(expected);
  const [table] = await runSql(api.databaseUrl, 'select id from scrapesink.datasets where name = $1', [set.name]);
  const rows = await runSql(api.databaseUrl, `select input from scrapesink.inputs_${table?.id}`);
  expect(rows.length).toBeLessThan(20);
  expect(rows.flatMap(({ input }) => input.split('\n'))).toHaveLength(expected.flat().length);
});
