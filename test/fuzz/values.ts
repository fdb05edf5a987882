/** Generates the values at which parsers and PostgreSQL are likeliest to trip. */

import fc from 'fast-check';

const NUMBERS = [
  ...['0', '-0', '1', '-1', '0.1', '12.50', '1e3', '1e21', '1e-7', '1e308', '1e309', '5e-324', '1e-400', '0e999999'],
  ...['2147483647', '2147483648', '9007199254740993', '9223372036854775807', '9223372036854775808'],
  ...['-9223372036854775808', '-9223372036854775809', '1e131071', '1e131072', '1e-16383', '1e-16384', '1e99999999999'],
  ...['253402300800', '253402300800000', '-62135596800001', '8640000000000001', '1735689600'],
  ...['9'.repeat(400), `0.${'0'.repeat(17_000)}1`],
];

export const TIMES = [
  ...['2025-01-01', '2025-01-02T00:00:00Z', '2025-01-03T10:00:00.001Z', '1969-12-31T23:59:59.999Z', '1582-10-10'],
  ...['0001-01-01T00:00:00Z', '0001-01-01T00:00:00+14:00', '0000-01-01', '0099-12-31', '9999-12-31T23:59:59.999Z'],
  ...['9999-12-31T23:59:59-12:00', '+275760-09-13', '2025-02-30', '2024-12-31T23:59:60Z', '2025-01-01T24:00:00Z'],
];

const WORDS = [
  ...['', ' ', '\0', '\ud800', '\udc00', '😀', '\ufeff', '\uffff', '\u202e', '\x01', '\x7f', '\x85', '\t', '\r', '\n'],
  ...['"', "'", '\\', '\\u0000', '\\\\', '%', '_', ',', '.', ';', ':', '-', '{', '}', '{a,b}', '[]', '$1', '=1+1'],
  ...['NULL', 'null', 'NaN', 'Infinity', 'infinity', 'N/A', 'true', 'false', 'yes', 'In stock', '__proto__'],
  ...['constructor', '€', '$', 'USD', 'JPY', 'kg', 'mg', 'k', ' x ', '1.234,56', '١٢٣', '½', 'ﷺ', 'İ'],
  ...['yesterday', '9999 years ago', 'in 99999999 days', '3 März 2025', '01/02/03', '12:00 pm'],
  ...['<b>', '&#0;', '&#xd800;', '<!--', 'https://shop.example/', 'http://[', '//', '?a=%00&utm_source=%ff', '%ud800'],
];

/** It does not compress, so it cannot fit into an index entry. */
export function noise(length: number) {
  return Array.from({ length }, (_, i) => String.fromCodePoint(0x4e00 + ((i * i * 31 + i) % 20_000))).join('');
}

const piece = fc.constantFrom(...WORDS, ...NUMBERS.slice(0, -1), ...TIMES);

/** A pair of surrogates may lie across any of the lengths at which text is cut. */
const long = fc.oneof(
  fc.constantFrom(199, 200, 201, 1000).map(noise),
  fc.tuple(fc.constantFrom('', 'a'), fc.constantFrom(50, 100, 600)).map(([start, count]) => start + '😀'.repeat(count)),
  fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(100, 1000)).map(([word, count]) => word.repeat(count)),
);

export const text = fc.oneof(
  { weight: 6, arbitrary: piece },
  { weight: 4, arbitrary: fc.array(piece, { minLength: 2, maxLength: 4 }).map((pieces) => pieces.join('')) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
  { weight: 1, arbitrary: long },
);

export function objectText(entries: [name: string, json: string][]) {
  return `{${entries.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join()}}`;
}

/** JSON as text, which can hold what no JavaScript value can: exact numbers, and a name given twice. */
export const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    { weight: 10, arbitrary: text.map((value) => JSON.stringify(value)) },
    { weight: 5, arbitrary: fc.constantFrom(...NUMBERS, 'true', 'false', 'null', 'NaN', '-Infinity') },
    { weight: 2, arbitrary: fc.array(tie('json'), { maxLength: 3 }).map((items) => `[${items.join()}]`) },
    { weight: 2, arbitrary: fc.array(fc.tuple(text, tie('json')), { maxLength: 3 }).map(objectText) },
  ),
}));

/** Every one of those values once, as JSON text. */
export const EDGES = [
  ...NUMBERS,
  ...[...WORDS, ...NUMBERS, ...TIMES, noise(3000)].map((value) => JSON.stringify(value)),
  ...WORDS.map((word) => JSON.stringify([word, { [word]: word }])),
  ...WORDS.map((word) => JSON.stringify([word])),
  ...NUMBERS.map((number) => `[${number}]`),
];

/** Mostly the first, so that a request gets past its checks often enough to reach what lies behind them. */
export function mostly<T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>, weight = 4) {
  return fc.oneof({ weight, arbitrary: usual }, { weight: 1, arbitrary: rare });
}
