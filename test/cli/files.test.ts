import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileDefinition } from '../../src/clean/compile.ts';
import { dateInName } from '../../src/cli/files/date-in-name.ts';
import { entriesIn, type Reading } from '../../src/cli/files/entries.ts';
import { openInput } from '../../src/cli/files/input.ts';
import { jsonItemsReader } from '../../src/cli/files/json.ts';
import { createProgress } from '../../src/cli/push/progress.ts';
import { decodeTextBody } from '../../src/decode/text-body.ts';
import { scratchFolder } from '../support/process.ts';
import { products } from '../support/shop.ts';

const hint = compileDefinition({ extends: 'product' });

async function read(name: string, content: string | Buffer, reading: Reading = { cleaner: hint }) {
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, content);
  const all = [];
  for await (const entries of entriesIn(await openInput(file), reading)) all.push(...entries);
  return all;
}

describe('text files', () => {
  const many = JSON.stringify(products(7000), null, 1).replace('10.25', '12345678901234567890.5');

  test.each([
    ['title.csv', 'text/csv', 'Export\n\nsku;name\n007;"a\nb"\nragged\n2;c\n'],
    ['no-ending', 'text/csv', 'sku,name\n1,é\n'],
    ['broken.jsonl', 'application/x-ndjson', '{"sku":\n{"sku":12345678901234567890}\n\n[1]\n'],
    ['lines.json', 'application/json', '{"sku":1}\r\n{"sku":2}'],
    ['array.jsonl', 'application/x-ndjson', '[\n{"sku":1}\n]'],
    ['one.json', 'application/json', '{"sku":1,"offers":[{"price":NaN}]}'],
    ['envelope.json', 'application/json', '{"tags":["a"],"items":[{"sku":1},3]}'],
    ['large.json', 'application/json', many],
    [
      'large-envelope.json',
      'application/json',
      `{"meta":{"of":[{}]},"tags":[1],"items":${many},"end":"]","crawled_at":1767000000}`,
    ],
  ])('%s gives the entries that posting it would, gzipped or not', async (name, type, text) => {
    const posted = decodeTextBody(Buffer.from(text), type, hint);
    expect(await read(name, text)).toEqual(posted);
    expect(await read(`${name}.gz`, gzipSync(text))).toEqual(posted);
  });

  test('reads a named charset, and lets a byte-order mark overrule it', async () => {
    const reading = { cleaner: hint, charset: 'windows-1252' };
    expect(await read('a.csv', Buffer.from('sku\n\x80', 'latin1'), reading)).toEqual([{ sku: '€' }]);
    expect(await read('a.csv', Buffer.from('\uFEFFsku\n€', 'utf16le'), reading)).toEqual([{ sku: '€' }]);
  });

  test.each([
    ['a.csv', Buffer.from('sku\n\xe9\n', 'latin1'), '--charset'],
    ['a.csv.gz', gzipSync('sku\n1\n2\n').subarray(0, -9), 'cut short'],
    ['cut.json', `{"items":${many}`, 'cut short'],
    ['two.json', `{"a":${many},"b":[{}]}`, 'several arrays'],
    ['after.json', `${many}{}`, 'not valid JSON'],
    ['brace.json', '[{"sku":1,{"sku":2}]', 'lacks a bracket'],
    ['quote.json', '[\n{"sku":"1[\n{"sku":2}\n]', 'line 2 has no closing quote'],
    ['a.xlsx', 'PK\x03\x04', 'not a whole XLSX'],
  ])('refuses %s', async (name, content, message) => {
    await expect(read(name, content)).rejects.toThrow(message);
  });

  test("a JSON array's items do not depend on where its pieces are cut", () => {
    const items = fc.array(fc.oneof(fc.jsonValue(), fc.string({ unit: fc.constantFrom(...'"\\[]{},') })), {
      minLength: 1,
    });
    const property = fc.property(items, fc.integer({ min: 1, max: 9 }), (values, size) => {
      const text = JSON.stringify(values);
      const [found, whole]: unknown[][] = [[], decodeTextBody(Buffer.from(text), 'application/json')];
      const reader = jsonItemsReader((entry) => found.push(entry));
      for (let at = 0; at < text.length; at += size) reader.write(text.slice(at, at + size));
      reader.end();
      expect(found).toEqual(whole);
    });
    fc.assert(property, { seed: 7 });
  });
});

describe('the JSON that Scrapy leaves', () => {
  const [a, b] = [{ sku: 'A', tags: [[]] }, { sku: 'B' }];
  const [A, B] = [a, b].map((record) => JSON.stringify(record));
  const torn = expect.objectContaining({ text: '{"sku": "C' });

  test.each([
    ['appended to', `[\n${A}\n][\n\n][\n${B}\n]`, [a, b], []],
    ['empty twice', '[\n\n][\n\n]', [], []],
    ['with failed items', `[\n,\n${A},\n,\n${B},\n\n]`, [a, b], ['lost_item 2', 'lost_item 4', 'lost_item 7']],
    ['killed after a comma', `[\n${A},\n`, [a], ['cut_short 3']],
    ['killed after an item', `[\n${A},\n${B}`, [a, b], ['cut_short 3']],
    ['killed in an item', `[\n${A},\n{"sku": "C`, [a, torn], ['cut_short 3']],
    ['killed after a comma, then appended to', `[\n${A},\n[\n${B}\n]`, [a, b], ['cut_short 3']],
    ['killed after an item, then appended to', `[\n${A}[\n${B}\n]`, [a, b], ['cut_short 2']],
  ])('%s', (_, text, entries, flaws) => {
    for (const size of [1, text.length]) {
      const found = { entries: [] as unknown[], flaws: [] as string[] };
      const reader = jsonItemsReader(
        (entry) => found.entries.push(entry),
        (flaw, line) => found.flaws.push(`${flaw} ${line}`),
      );
      for (let at = 0; at < text.length; at += size) reader.write(text.slice(at, at + size));
      reader.end();
      expect(found).toEqual({ entries, flaws });
    }
  });
});

test.each([
  ['2025-10-27.json', '2025-10-27T00:00:00Z'],
  ['shop_20251027.csv.gz', '2025-10-27T00:00:00Z'],
  ['shop_2025_10_27_1730.csv', '2025-10-27T17:30:00Z'],
  ['shop-2025-10-27T17-17-03+02-00.jl', '2025-10-27T15:17:03Z'],
  ['2025-10-27-part-2.csv', '2025-10-27T00:00:00Z'],
  ['2025-10-27_to_2025-11-03.csv', undefined],
  ['03-04-2025.csv', undefined],
  ['2025-02-30.csv', undefined],
  ['order-20991231.csv', undefined],
  ['4020251027123.csv', undefined],
])('the name %s gives the time %s', (name, time) => {
  expect(dateInName(name, Date.parse('2026-01-01'))).toBe(time && Date.parse(time));
});

test.each([
  [true, '\r\x1b[K[#####---------------] 25% 250 records  a.csv'],
  [false, ''],
])('with isTTY %s the progress bar is %j', (isTTY, drawn) => {
  let written = '';
  const write = (text: string) => {
    written += text;
    return true;
  };
  createProgress({ isTTY, columns: 80, write }).show('a.csv', 250, 1000);
  expect(written).toBe(drawn);
});
