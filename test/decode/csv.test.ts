import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvReader } from '../../src/decode/csv.ts';
import type { KeyHint } from '../../src/decode/key-hint.ts';
import { BrokenEntry } from '../../src/model/records.ts';
import { hint } from './hint.ts';

function read(pieces: string[], keyHint?: KeyHint) {
  const entries: unknown[] = [];
  const reader = csvReader((entry) => entries.push(entry), keyHint);
  for (const piece of pieces) reader.write(piece);
  reader.end();
  return entries;
}

/** Each record's SKU, or the start of the reason why its row is broken. */
const outline = (text: string) =>
  read([text], hint).map((entry) =>
    entry instanceof BrokenEntry ? entry.reason.split(' ', 4).join(' ') : (entry as { sku: string }).sku,
  );

const TABLE = [
  { sku: '007', name: 'Tea', price: '1,50' },
  { sku: 'B', name: '', price: '2,75' },
];

describe.each([
  ['with a key', hint],
  ['with no key', undefined],
])('the layout, %s', (_, keyHint) => {
  it.each([
    ['commas', 'sku,name,price\n007,Tea,"1,50"\nB,,"2,75"\n'],
    ['semicolons and decimal commas', 'sku;name;price\n007;Tea;1,50\nB;;2,75'],
    ['tabs', 'sku\tname\tprice\n007\tTea\t1,50\nB\t\t2,75'],
    ['a sep= line', 'sep=~\nsku~name~price\n007~Tea~1,50\nB~~2,75'],
    ['mixed line endings', 'sku;name;price\r\n007;Tea;1,50\rB;;"2,75"\n'],
    ['empty rows', '\n;;\nsku;name;price\n\n007;Tea;1,50\n;;\n \nB;;2,75\n"";"";""\n'],
    ['titles', 'Prices, spring\nby "us"\n\nsku;name;price\n007;Tea;1,50\nB;;2,75'],
    ['padded titles', 'Prices;;\nExported;2026-03-04;\n;;\nsku;name;price\n007;Tea;1,50\nB;;2,75'],
    ['empty columns', 'sku;name;price;;\n007;Tea;1,50;;\nB;;2,75'],
    ['a delimiter at the end of each row', 'sku;name;price\n007;Tea;1,50;\nB;;2,75;'],
    ['a space before quotes', '"sku", "name", "price"\n007, "Tea", "1,50"\nB, , "2,75"'],
    ['spaces around names', ' sku ; name;price \n007;Tea;1,50\nB;;2,75'],
    ['a repeated header', 'sku;name;price\n007;Tea;1,50\n\uFEFF"sku";name;price\nB;;2,75'],
    ['a repeated header in another order', 'sku;name;price\n007;Tea;1,50\nprice;sku;name\n2,75;B;'],
  ])('copes with %s', (_, text) => {
    expect(read([text], keyHint)).toEqual(TABLE);
  });

  it.each(['', '\n\n', 'sku,name\n'])('finds no entries in %j', (text) => {
    expect(read([text], keyHint)).toEqual([]);
  });

  it('reads a single column', () => {
    expect(read(['sku\nA\nB'], keyHint)).toEqual([{ sku: 'A' }, { sku: 'B' }]);
  });
});

describe('the header', () => {
  it('loses no value under a repeated, empty or awkward name', () => {
    const [record] = read([',sku,price,price,price_4,__proto__,\n0,A,1,2,3,4,5'], hint);
    expect(JSON.stringify(record)).toBe(
      '{"column_1":"0","sku":"A","price":"1","price_4_4":"2","price_4":"3","__proto__":"4","column_7":"5"}',
    );
  });

  it('follows an appended run that has more or fewer columns', () => {
    expect(read(['sku,name\nA,Tea\nsize,sku,name\nL,B,Rice\nsku,size\nC,S'], hint)).toEqual([
      { sku: 'A', name: 'Tea' },
      { size: 'L', sku: 'B', name: 'Rice' },
      { sku: 'C', size: 'S' },
    ]);
  });

  it('is not confused with a row that holds some of its names', () => {
    expect(outline('sku,name,price\nsku,name,5\nB,Rice,6')).toEqual(['sku', 'B']);
  });

  it('does not pass over data above it as a title', () => {
    expect(outline('A,Tea,1\nsku,name,price\nB,Rice,2')).toEqual(['line 1 stands above', 'B']);
  });

  it('must name the key', () => {
    expect(() => read(['Artikel;Preis\nA;1'], hint)).toThrow(/line 1 is "Artikel;Preis".*"from"/);
  });
});

describe('a broken row', () => {
  it.each([
    ['too few cells', 'A,Tea\nB,Rice,2', ['line 2 has 2', 'B']],
    ['an unquoted comma before an empty cell', 'A,Tea,green,\nB,Rice,2', ['line 2 has 4', 'B']],
    ['a place below a cell of two lines', 'A,"Tea\ngreen",1\n\nB', ['A', 'line 5 has 1']],
    ['a quote that stays open', 'A,"Tea,1\nB,Rice,2\nC,Salt,3', ['line 2 opens a', 'B', 'C']],
    ['a quote that a later row seems to close', 'A,"Tea,1\nB,Rice,2\nC,"Sea\nsalt",3', ['line 2 opens a', 'B', 'C']],
    ['text after a quote', 'A,"Gold" tea,1\nB,"Rice",2', ['line 2 has text', 'B']],
    ['megabytes of text', `A,${'x'.repeat(5_000_000)},1\nB,Rice,2`, ['line 2 is far', 'B']],
  ])('with %s is named by its line, and costs no other', (_, rows, expected) => {
    expect(outline(`sku,name,price\n${rows}`)).toEqual(expected);
  });

  it.each([
    ['the next row', 'A,"Tea,1\nB,TV 32",2', 3],
    ['a later row', 'A,"Tea, green,1\nB,Rice,2\n\nragged\nC,TV 32",3', 6],
    ['the first column', '"A,Tea,1\nB,Rice,2\n32",TV,3', 4],
    ['the last column', 'A,Tea,"1\nB,Rice,2\nC,TV,32"', 4],
    ['a row after one that is cut short', 'A,"Te\nB,Rice,2\nC,TV 32",3', 4],
  ])('holds the lines up to an inch mark in %s that closes its quote', (_, text, last) => {
    const reason = expect.stringContaining(`line 2 opens a quote that closes only on line ${last},`);
    expect(read([`sku,name,price\n${text}\nD,Salt,4`], hint)).toMatchObject([{ text, reason }, { sku: 'D' }]);
  });

  it('may be a header that has swallowed rows', () => {
    expect(outline('sku,"name\nA,Tea\nB,TV 32"\nC,Salt')).toEqual(['line 1 opens a', 'C']);
  });

  it.each([
    'A,"1 Main St, Flat 4\nLeeds, UK",1',
    'A,"Tea\n1,5 l\nglass",1',
    '"A","Tea,1\nB,TV 32","2"',
    'A,"Cotton shirt\nSizes: S,M,L",5',
    'A,"Cotton shirt\nSizes: S,M,42",5',
    'A,Jeans,"Blue\nSizes: S,M,42"',
    'A,Jeans,"Blue\nCotton\nSizes: S,M,42"',
    'A,"Was $1,299\nNow $1,099",5',
    'A,"Inhalt 0,5 l\nPreis 3,98 EUR/l",5',
    'A,"\n   ,Soft cotton,\n   ",5',
  ])('is not %j, which has a cell of several lines', (row) => expect(outline(`sku,name,price\n${row}`)).toEqual(['A']));

  it('keeps its text', () => {
    expect(read(['sku,name\nA,"b",c'], hint)).toMatchObject([{ text: 'A,"b",c' }]);
  });

  it('is not one with an inch mark in an unquoted cell', () => {
    expect(outline('sku,name\nA,TV 32"\nB,TV 40"')).toEqual(['A', 'B']);
  });

  it('is found 20,000 times over, when every line closes a quote and opens another', () => {
    expect(read([`sku,name\n${'a","b\n'.repeat(20_000)}`], hint).length).toBe(20_000);
  });
});

describe('in general', () => {
  const text = (characters: string[]) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 12 });

  it('reads back whatever was written with quotes', () => {
    const cell = text(['a', '"', ',', ';', '\t', '\n', ' ', '\u2028']);
    const property = fc.property(
      fc.array(fc.tuple(cell, cell)),
      fc.constantFrom(',', ';', '\t'),
      (pairs, delimiter) => {
        const records = pairs.map(([name, note], i) => ({ name, sku: `S${i}`, note }));
        const rows = [['name', 'sku', 'note'], ...records.map(Object.values)];
        const file = rows.map((row) => row.map((value) => `"${value.replaceAll('"', '""')}"`).join(delimiter));
        expect(read([file.join('\r\n')], hint)).toEqual(records);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('gives the same entries wherever the text is cut', () => {
    const pieces = fc.array(text(['a', '"', ',', '\r', '\n', '\uFEFF']), { maxLength: 80, size: 'max' });
    const property = fc.property(pieces, (body) => {
      const file = ['sku,name\r', ...body];
      expect(read(file, hint)).toEqual(read([file.join('')], hint));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
