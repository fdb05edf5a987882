import { expect, test } from 'vitest';
import { EVERY_TYPE, typedRecord } from '../support/every-type.ts';
import { useService } from '../support/service.ts';
import { day } from '../support/shop.ts';
import { NAMES, readAll, undoAll } from './batches.ts';
import { EDGES, noise, objectText } from './values.ts';

const api = await useService();
const LINES = { 'content-type': 'application/x-ndjson' };

test.each(['replace', 'merge'])(
  'every edge value in every field costs at most its own record, in a %s',
  async (mode) => {
    const dataset = await api.define({ ...EVERY_TYPE, drift: 'report' });
    const lines = NAMES.flatMap((name) =>
      EDGES.map((value, n) => objectText([...new Map([['sku', `"${name}-${n}"`]]).set(name, value)])),
    );
    expect(await dataset.post(lines.join('\n'), { mode, run: 'r1' }, LINES)).toMatchObject({ received: lines.length });
    // What PostgreSQL gives back must clean to the same content.
    const again = await dataset.post(lines.join('\n'), { mode: 'merge', run: 'r2' }, LINES);
    expect(again).toMatchObject({ received: lines.length, inserted: 0 });
    for (const tail of ['/records.jsonl', '/history.csv', '/quarantine.jsonl']) await dataset.ok('GET', tail);
    await undoAll(dataset);
  },
);

test('every edge value in every part of a page costs at most its own line', async () => {
  const dataset = await api.define();
  const { content } = (await api.call('GET', '/openapi.json')).json.paths['/v1/datasets/{name}/pages.jsonl'].post
    .requestBody;
  const page: [string, string][] = [
    ['url', '"https://hardware.example/"'],
    ['body_base64', '"PHA+"'],
  ];
  const lines = Object.keys(content['application/x-ndjson'].schema.properties).flatMap((name) =>
    EDGES.map((value) => objectText([...new Map(page).set(name, value)])),
  );
  const { json } = await dataset.ok('POST', '/pages.jsonl', {}, lines.join('\n'), LINES);
  expect(json.received).toBe(lines.length);
  for (const tail of ['/pages', '/pages.jsonl', '/pages/samples', `/pages/${json.hashes.find(Boolean)}`]) {
    await dataset.ok('GET', tail);
  }
});

test.each([
  ['nested 60 deep', `${'['.repeat(60)}${']'.repeat(60)}`],
  ['nested 100,000 deep', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
  ['of many numbers that are long when written out', `[${Array(20_000).fill('1e131071')}]`],
  ['of many fractions that are long when written out', `[${Array(20_000).fill('1e-16383')}]`],
  ['of a megabyte of escapes', JSON.stringify('\x01'.repeat(170_000))],
])('a value %s costs at most its own record', async (_, value) => {
  const dataset = await api.define(EVERY_TYPE);
  const lines = ['json', 'list', 'text', 'undeclared'].map((name) => `{"sku":"${name}","${name}":${value}}`);
  await dataset.post([JSON.stringify(typedRecord(0)), ...lines].join('\n'), { run: 'r1' }, LINES);
  expect(await dataset.list('records', { key: 'K-0' })).toHaveLength(1);
  await readAll(dataset);
  await undoAll(dataset);
});

test('the longest names and keys fit every index together', async () => {
  const dataset = await api.define(EVERY_TYPE);
  const label = (from: number) =>
    Array.from(noise(200), (sign) => String.fromCodePoint(from + sign.charCodeAt(0))).join('');
  const query = { source: label(0x20000), run: label(0x30000), fetched_at: day(1) };
  const records = [200, 3000].flatMap((length) => [
    { sku: noise(length) },
    { sku: noise(length), fetched_at: 'never' },
  ]);
  expect(await dataset.post(records, query, { 'idempotency-key': 'k'.repeat(200) })).toMatchObject({ inserted: 2 });
  await dataset.ok('POST', '/pages', { ...query, type: label(0x40000), url: 'https://hardware.example/' }, '<p>');
});

test.each([
  [50, { updated: 1 }],
  [51, { quarantined: 1 }],
  [249, { quarantined: 1 }],
])('a merge of %i values beside those of 249 removed fields gives %j', async (count, expected) => {
  function wide(prefix: string, length: number, value: unknown) {
    return Object.fromEntries(['sku', ...Array.from({ length }, (_, n) => prefix + n)].map((name) => [name, value]));
  }
  const dataset = await api.define({ key: ['sku'], fields: wide('old', 249, { type: 'text' }) });
  await dataset.post([wide('old', 249, 'x'.repeat(20))], { fetched_at: day(1) });
  await dataset.ok('PUT', '', {}, { key: ['sku'], fields: wide('new', 249, { type: 'text' }) });
  const record = wide('new', count, 'x'.repeat(20));
  expect(await dataset.post([record], { mode: 'merge', fetched_at: day(2) })).toMatchObject(expected);
  expect(await dataset.post([record], { fetched_at: day(3) })).toMatchObject({ quarantined: 0 });
});
