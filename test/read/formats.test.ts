/** The file formats, read back by DuckDB. */

import fs from 'node:fs';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, test } from 'vitest';
import type { Row } from '../../src/db/listings/listing.ts';
import { CSV, csvFormat, unguarded } from '../../src/read/formats/csv.ts';
import { sheetXml } from '../../src/read/formats/xlsx-sheet.ts';
import { XML } from '../../src/read/formats/xml.ts';
import type { DatasetApi } from '../support/api.ts';
import { scratchFolder } from '../support/process.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';
import { EVERY_TYPE, EVERY_VALUE, sightings } from './support.ts';

const api = await useService();
const typed = await api.define(EVERY_TYPE);
await typed.post(EVERY_VALUE, { fetched_at: day(1) });
const empty = await api.define(EVERY_TYPE);
const duck = await (await DuckDBInstance.create()).connect();

/** Downloads a file, and gives a function that runs a query in which `$file` names it. */
async function open(dataset: DatasetApi, name: string, parameters = {}) {
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, (await dataset.ok('GET', `/${name}`, parameters)).bytes);
  return async (query: string) => (await duck.runAndReadAll(query.replace('$file', `'${file}'`))).getRowsJson();
}

async function joined(chunks: AsyncIterable<Uint8Array | string>) {
  let text = '';
  for await (const chunk of chunks) text += chunk;
  return text;
}

async function* batch(rows: Row[]) {
  yield rows;
}

describe('CSV', () => {
  const csv = async (dataset: DatasetApi, query = {}) => (await dataset.ok('GET', '/records.csv', query)).text;

  test('has a BOM and a header even with no rows', async () => {
    expect(await csv(empty)).toBe(
      '\ufeffid,note,price,size,count,sold,released,checked,tags,specs,' +
        '_source,_key,_first_seen_at,_last_seen_at,_changed_at,_run,_gone_at,_extra\n',
    );
  });

  test.each([
    [{}, `note,price,tags\n'=1+1,-2.5,"[""a,b"",""\\""c\\""""]"\n`],
    [
      { fields: 'note,price,checked', decimal: ',', delimiter: ';' },
      "note;price;checked\n'=1+1;-2,5;2025-03-04T10:00:00.123Z\n",
    ],
    [{ fields: 'price,count', decimal: ',' }, 'price,count\n"-2,5",9007199254740993\n'],
    [{ fields: 'id,sold', delimiter: '\t' }, 'id\tsold\n007\ttrue\n'],
    [{ fields: 'id,sold', delimiter: 'tab' }, 'id\tsold\n007\ttrue\n'],
    [{ fields: 'id,note', guard: false }, 'id,note\n007,=1+1\n'],
    [{ fields: 'note', key: 'c' }, 'note\n""\n'],
  ])('with %j', async (query, expected) => {
    expect(await csv(typed, { bom: false, key: '007', fields: 'note,price,tags', ...query })).toBe(expected);
  });

  test.each([...'=+-@＝＋－＠\t\r\n', "'="])('guards text that starts with %j', async (start) => {
    const { encode } = csvFormat({ bom: false, delimiter: ',', decimal: '.', guard: true });
    expect(await joined(encode([{ name: 'a', type: 'text' }], batch([[`${start}1`]])))).toBe(`a\n"'${start}1"\n`);
  });

  test.each([
    [',', ['a;=1'], "a;'=1"],
    [',', ['a\n=1'], `"a\n'=1"`],
    [',', ['a;"=1'], `"a;'""=1"`],
    [',', ['a\t@SUM(1)'], "a\t'@SUM(1)"],
    [';', ["a,+cmd|' /c calc'!A0"], `"a,'+cmd|' /c calc'!A0"`],
    [',', [',;-', '&SUM(1)'], `",;'-",&SUM(1)`],
    [',', ["a;'-"], "a;''-"],
    [',', ['a; b', 'size;-', '3;-5 (cold)'], 'a; b,size;-,3;-5 (cold)'],
    [',', ['Tea\n- green'], '"Tea\n- green"'],
    [',', ['[1,-2]', 'cup(s)'], '"[1,-2]",cup(s)'],
  ] as const)('with %j between cells, no other delimiter makes a formula of %j', async (delimiter, cells, line) => {
    const { encode } = csvFormat({ bom: false, delimiter, decimal: '.', guard: true });
    const headings = ['id', ...cells].map(() => ({ name: 'a', type: 'text' as const }));
    const row = ['x', ...cells];
    expect((await joined(encode(headings, batch([row])))).replace(/.*\n/, '')).toBe(`x${delimiter}${line}\n`);
    expect(row.slice(1).map(unguarded)).toEqual(cells);
  });
});

test('CSV guards the names of its columns too', async () => {
  const headings = ['=a', 'b'].map((name) => ({ name, type: 'money' as const }));
  expect(await joined(CSV.encode(headings, batch([])))).toBe("\ufeff'=a,b\n");
});

describe('XML', () => {
  test('has an item for each row, and a child for each field', async () => {
    expect((await typed.ok('GET', '/records.xml', { fields: 'note,price,tags' })).text.split('\n')).toEqual([
      '<?xml version="1.0" encoding="utf-8"?>',
      '<items>',
      '<item><note>=1+1</note><price>-2.5</price><tags><value>a,b</value><value>"c"</value></tags></item>',
      '<item><note>Tea &lt;&amp;&gt; "Ä" _x0041_</note><price>1200</price><tags/></item>',
      '<item><note/><price/><tags/></item>',
      '</items>',
      '',
    ]);
  });

  test.each([
    ['a', ']]>\r\n\u0001\uffff\ud800😀', '<a>]]&gt;&#13;\n\ufffd\ufffd\ufffd😀</a>'],
    ['shop.example', 'x', '<shop.example>x</shop.example>'],
    ['1 "A&B":\t', 'x', '<field name="1 &#34;A&amp;B&#34;:&#9;">x</field>'],
    ['a b', null, '<field name="a b"/>'],
  ])('is well formed with the name %j and the text %j', async (name, cell, xml) => {
    expect(await joined(XML.encode([{ name, type: 'text' }], batch([[cell]])))).toContain(`<item>${xml}</item>`);
  });
});

test('JSON Lines has the items of the pages', async () => {
  const lines = (await typed.ok('GET', '/records.jsonl')).text.trimEnd().split('\n');
  expect((await typed.ok('GET', '/records')).text).toBe(`{"items":[${lines.join()}],"next":null}`);
});

describe('Parquet', () => {
  test('has the same schema with rows and without', async () => {
    const describe = 'select column_type from (describe from $file) limit 10';
    const types = [
      'VARCHAR',
      'VARCHAR',
      'DECIMAL(38,18)',
      'DECIMAL(38,18)',
      'BIGINT',
      'BOOLEAN',
      'DATE',
      'TIMESTAMP WITH TIME ZONE',
      'VARCHAR[]',
      'VARCHAR',
    ];
    for (const dataset of [typed, empty])
      expect((await (await open(dataset, 'records.parquet'))(describe)).flat()).toEqual(types);
  });

  test('holds every value exactly', async () => {
    const query = await open(typed, 'records.parquet');
    expect(
      await query('select note, price, size, count, sold, released, epoch_ms(checked), tags, specs from $file'),
    ).toEqual([
      [
        '=1+1',
        '-2.500000000000000000',
        '12345678901.123456789012000000',
        '9007199254740993',
        true,
        '1975-05-11',
        '1741082400123',
        ['a,b', '"c"'],
        '{"watts": 5}',
      ],
      ['Tea <&> "Ä" _x0041_', '1200.000000000000000000', null, '4006381333931', false, '1850-01-02', null, null, null],
      Array(9).fill(null),
    ]);
  });

  test('has doubles if asked, which can be multiplied', async () => {
    const query = await open(typed, 'records.parquet', { numbers: 'double' });
    expect(await query('select price * price, size, count from $file limit 2')).toEqual([
      [6.25, Number('12345678901.123456789012'), '9007199254740993'],
      [1_440_000, null, '4006381333931'],
    ]);
  });

  test('is filtered rightly on negative and empty columns, over several zstd row groups', async () => {
    const many = await api.define(EVERY_TYPE);
    const note = 'x'.repeat(5000);
    await many.post(Array.from({ length: 2000 }, (_, n) => ({ id: `${1000 + n}`, note, price: (n - 1000) / 4 })));
    const query = await open(many, 'records.parquet');
    const count = async (where: string) => Number(await query(`select count(*) from $file where ${where}`));
    const conditions = [
      'price < 0',
      'price = -0.25',
      'price >= 249.75',
      'size is null',
      'size < 0',
      'len(note) = 5000',
    ];
    for (const [i, expected] of [1000, 1, 1, 2000, 0, 2000].entries())
      expect(await count(conditions[i])).toBe(expected);
    expect(await query('select max(row_group_id) > 0, min(compression) from parquet_metadata($file)')).toEqual([
      [true, 'ZSTD'],
    ]);
  });

  test('puts a number with too many digits into a further column, and only then has one', async () => {
    const dataset = await api.define(EVERY_TYPE);
    const [smallest, largest] = [`0.${'0'.repeat(17)}1`, `-${'9'.repeat(20)}`];
    await dataset.post([{ size: smallest }, { size: largest }, {}].map((record, id) => ({ id, ...record })));
    const added = `select column_name from (describe from $file) where column_name like '%exact'`;
    expect(await (await open(dataset, 'records.parquet'))(added)).toEqual([]);
    await dataset.post([-1 / 3000, 1e20].map((size, n) => ({ id: n + 3, size })));
    const query = await open(dataset, 'records.parquet');
    expect(await query(added)).toEqual([['_size_exact']]);
    expect(await query('select size, _size_exact from $file')).toEqual([
      [smallest, null],
      [`${largest}.${'0'.repeat(18)}`, null],
      [null, null],
      ['-0.000333333333333333', '-0.0003333333333333333'],
      [null, '100000000000000000000'],
    ]);
  });

  test('serves history, prices and the quarantine too', async () => {
    const shop = await api.define();
    await sightings(shop, { 1: { price: 10 }, 2: { price: 7.5 }, 3: { price: -1 } });
    expect(await (await open(shop, 'history.parquet'))('select _change::float from $file where _change < 0')).toEqual([
      [-2.5],
    ]);
    expect(await (await open(shop, 'prices.parquet'))('select current::float from $file')).toEqual([[7.5]]);
    expect(await (await open(shop, 'quarantine.parquet'))('select key from $file')).toEqual([[product(1).sku]]);
  });
});

test.each([
  ['text', '007', 'inlineStr"><is><t xml:space="preserve">007<'],
  ['text', '<&\r\u0001\uffff\n_x0041_', '>&lt;&amp;_x000D__x0001__xFFFF_\n_x005F_x0041_<'],
  ['money', '-0.000123456789012345', '"A2"><v>-0.000123456789012345<'],
  ['decimal', '1.234567890123456', '>1.234567890123456</t>'],
  ['integer', '999999999999999', '<v>999999999999999<'],
  ['integer', '9007199254740993', '>9007199254740993</t>'],
  ['date', '1900-03-01', '<v>61<'],
  ['date', '1900-02-28', '>1900-02-28</t>'],
  ['timestamp', '2025-01-01T12:00:00.000Z', '<v>45658.5<'],
] as const)('a sheet keeps the %s %j', async (type, cell, xml) => {
  expect(await joined(sheetXml([{ name: 'a', type }], batch([[cell]])))).toContain(xml);
});
