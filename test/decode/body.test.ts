import { describe, expect, it } from 'vitest';
import { compileDefinition } from '../../src/clean/compile.ts';
import { decodeTextBody } from '../../src/decode/text-body.ts';
import { MAX_BATCH_RECORDS } from '../../src/model/limits.ts';
import { BrokenEntry } from '../../src/model/records.ts';
import { hint } from './hint.ts';

const JSON_TYPE = 'application/json';
const LINES = 'application/x-ndjson';
const [A, B] = [{ sku: 'A' }, { sku: 'B' }];

const decode = (body: string | Buffer, type?: string) => decodeTextBody(Buffer.from(body), type, hint);
const refusal = (kind: string, message: RegExp) =>
  expect.objectContaining({ kind, message: expect.stringMatching(message) });

describe('JSON', () => {
  it.each([
    ['an array', [A, 7, B], [A, 7, B]],
    ['one record', A, [A]],
    ['an envelope', { meta: { count: 2 }, tags: ['x'], hits: [A, null, B] }, [A, null, B]],
    ['an empty envelope', { count: 0, items: [] }, []],
  ])('reads %s', (_, document, entries) => {
    expect(decode(JSON.stringify(document), JSON_TYPE)).toEqual(entries);
  });

  it.each([
    [{ currency: 'EUR', name: 'Teas', url: 'https://shop.example' }, {}, { currency: 'EUR' }],
    [{ priceCurrency: 'EUR' }, { currency: '' }, { currency: 'EUR' }],
    [{ currency: 'EUR' }, { offers: { priceCurrency: 'GBP' } }, {}],
    [{ currency: { code: 'EUR' } }, {}, {}],
    [{ scrapedAt: '2026-03-04' }, {}, { crawled_at: '2026-03-04' }],
    [{ metadata: { dateDownloaded: '2026-03-04' } }, {}, { crawled_at: '2026-03-04' }],
    [{ crawled_at: '2026-03-04' }, { fetched_at: '2026-03-05' }, {}],
  ])('of an envelope with %j, a record with %j takes %j', (members, own, taken) => {
    const body = Buffer.from(JSON.stringify({ items: [{ ...A, ...own }, 7], ...members }));
    const entries = decodeTextBody(body, JSON_TYPE, compileDefinition({ extends: 'product' }));
    expect(entries).toEqual([{ ...A, ...own, ...taken }, 7]);
  });

  it.each([
    ['has the key', { sku: 'A', offers: [B] }],
    ['has two arrays of objects', { new: [A], used: [B] }],
    ['has only an empty list', { name: 'Tea', tags: [] }],
  ])('takes an object that %s for a record', (_, record) => {
    expect(decode(JSON.stringify(record), JSON_TYPE)).toEqual([record]);
  });

  it.each([
    ['', /empty/],
    ['[{"sku":"A"},', /not valid JSON.*x-ndjson/],
    ['[\n{"sku":"A"}\n][\n{"sku":"B"}\n]', /one whole array/],
  ])('refuses %j and says what to send', (body, message) => {
    expect(() => decode(body, JSON_TYPE)).toThrow(refusal('invalid', message));
  });

  it('reads JSON Lines that were sent as JSON', () => {
    expect(decode('{"sku":"A"}\n{"sku":"B"}\n', JSON_TYPE)).toEqual([A, B]);
  });
});

describe('JSON Lines', () => {
  it.each([LINES, 'application/jsonl', 'application/x-jsonlines', 'Application/NDJSON; charset="UTF-8"'])(
    'answers to %s',
    (type) => {
      expect(decode('{"sku":"A"}\n{"sku":"B"}', type)).toEqual([A, B]);
    },
  );

  it('takes any line ending, blank lines and the marks of joined files, but does not break at U+2028', () => {
    const body = '\uFEFF{"sku":"A"}\r\n\r\n \t\n\uFEFF{"sku":"B"}\r{"sku":"C\u2028D"}\n';
    expect(decode(body, LINES)).toEqual([A, B, { sku: 'C\u2028D' }]);
  });

  it('keeps a broken line with its number, and reads on', () => {
    const [first, broken, last] = decode('{"sku":"A"}\n\n{"sku":\0\n{"sku":"B"}', LINES);
    expect([first, last]).toEqual([A, B]);
    expect(broken).toBeInstanceOf(BrokenEntry);
    expect(broken).toMatchObject({ text: '{"sku":\0', reason: expect.stringMatching(/^line 3 \P{Cc}+$/u) });
  });

  it.each([
    '[{"sku":"A"},{"sku":"B"}]',
    '[\n{"sku":"A"},\n{"sku":"B"}\n]\n',
    JSON.stringify({ items: [A, B] }, null, 2),
  ])('reads the JSON document %j that was sent as JSON Lines', (body) => {
    expect(decode(body, LINES)).toEqual([A, B]);
  });

  it.each(['[1,2]', '[scrapy] INFO: started'])('does not take a first line %s for a document', (line) => {
    expect(decode(`${line}\n{"sku":"A"}`, LINES)).toEqual([expect.anything(), A]);
  });
});

describe('bytes', () => {
  const text = 'sku,price\nCafé,5 €';
  const latin = Buffer.from('sku,price\nCaf\xe9,5 \x80', 'latin1');

  it.each([
    ['UTF-8', Buffer.from(text), 'text/csv'],
    ['UTF-16LE by its mark', Buffer.from(`\uFEFF${text}`, 'utf16le'), 'text/csv'],
    ['UTF-16BE by its mark', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(), 'text/csv'],
    ['a mark before the charset', Buffer.from(`\uFEFF${text}`), 'text/csv; charset=windows-1252'],
    ['the declared charset', latin, 'text/csv; charset=windows-1252'],
  ])('reads %s', (_, bytes, type) => {
    expect(decode(bytes, type)).toEqual([{ sku: 'Café', price: '5 €' }]);
  });

  it('refuses bytes that do not decode, and names charset', () => {
    expect(() => decode(latin, 'text/csv')).toThrow(refusal('invalid', /charset=/));
  });

  it.each([undefined, 'image/png', 'nonsense', 'text/csv; charset=klingon'])('refuses the type %s', (type) => {
    expect(() => decode(text, type)).toThrow(refusal('unsupported_type', /Content-Type|charset/));
  });
});

describe('limits', () => {
  it.each([
    [JSON_TYPE, (count: number) => JSON.stringify(Array(count).fill(A))],
    [LINES, (count: number) => '{"sku":"A"}\n'.repeat(count)],
    ['text/csv', (count: number) => `sku\n${'A\n'.repeat(count)}`],
  ])('takes a full batch of %s, and not one record more', (type, body) => {
    expect(decode(body(MAX_BATCH_RECORDS), type).length).toBe(MAX_BATCH_RECORDS);
    expect(() => decode(body(MAX_BATCH_RECORDS + 1), type)).toThrow(refusal('too_large', /100,000 records/));
  });

  it('refuses millions of empty rows before parsing them', () => {
    expect(() => decode(',\n'.repeat(3_000_000), 'text/csv')).toThrow(refusal('too_large', /lines/));
  });

  it('refuses millions of objects before parsing them', () => {
    expect(() => decode(`[${'{},'.repeat(3_000_000)}`, JSON_TYPE)).toThrow(refusal('too_large', /smaller batches/));
  });

  it.each([JSON_TYPE, LINES])('passes on a record of 100,000 levels in %s, for the cleaner to reject', (type) => {
    expect(decode(`{"sku":"A","deep":${'['.repeat(100_000)}NaN${']'.repeat(100_000)}}`, type).length).toBe(1);
  });
});
