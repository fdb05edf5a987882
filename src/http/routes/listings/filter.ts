/** Reads the parameter `filter`, by the type of the field that it names. */

import { FILTER_OPS, type Filter } from '../../../db/listings/filters.ts';
import type { Output } from '../../../db/listings/listing.ts';
import { MAX_SEARCH_LENGTH } from '../../../db/listings/search.ts';
import { Refusal } from '../../../model/errors.ts';
import type { FieldType } from '../../../model/fields.ts';
import { instantOf } from '../../../model/formats.ts';
import { quote } from '../../../model/problems.ts';
import { decimalReader } from '../../../normalise/number/number.ts';
import { Unreadable } from '../../../normalise/reading.ts';
import { outputNamed } from '../../../read/selection.ts';

interface Operand {
  ops: readonly Filter['op'][];
  example: string;
  /** The value as PostgreSQL will read it, or null if the text is none. */
  read(text: string): string | null;
}

const COMPARISONS = FILTER_OPS.filter((op) => op !== 'contains');

const TEXT: Operand = { ops: FILTER_OPS, example: 'text', read: (text) => text };
const CONTAINER: Operand = { ...TEXT, ops: ['contains'] };
const NUMBER: Operand = { ops: COMPARISONS, example: 'a number such as 9.99, 9,99 or 1299', read: readNumber };
const BOOLEANS = new Map([
  ['true', 'true'],
  ['yes', 'true'],
  ['false', 'false'],
  ['no', 'false'],
]);

const readDecimal = decimalReader({ timezone: 'UTC' }, {});

/** `20,50` and `1.299,00` have one meaning in any locale, and `1,299` has not. A unit or a currency is never dropped. */
function readNumber(text: string): string | null {
  if (/^-?(\d{1,200}(\.\d{1,200})?|\.\d{1,200})([eE][+-]?\d{1,3})?$/.test(text)) return text;
  const number = /^-?\d[\d.,'\s]*$/.test(text) ? readDecimal(text) : null;
  return number instanceof Unreadable ? null : number;
}

const OPERANDS: Record<FieldType, Operand> = {
  text: TEXT,
  url: TEXT,
  currency: { ...TEXT, read: (text) => text.toUpperCase() },
  gtin: {
    ops: ['eq', 'ne'],
    example: 'a barcode',
    read: (text) => (/^\d{8,14}$/.test(text) ? text.padStart(14, '0') : null),
  },
  money: NUMBER,
  decimal: NUMBER,
  quantity: NUMBER,
  integer: NUMBER,
  boolean: {
    ops: ['eq', 'ne'],
    example: 'yes, no, true or false',
    read: (text) => BOOLEANS.get(text.toLowerCase()) ?? null,
  },
  date: {
    ops: COMPARISONS,
    example: 'a date such as 2026-03-04',
    read: (text) => (new Date(instantOf(text)).toJSON() === `${text}T00:00:00.000Z` ? text : null),
  },
  timestamp: {
    ops: COMPARISONS,
    example: 'a time such as 2026-03-04T10:00:00Z',
    read: (text) => new Date(instantOf(text)).toJSON(),
  },
  list: CONTAINER,
  json: CONTAINER,
};

/** Reads `price:lt:10`. The value may hold colons, and an empty one stands for null. */
export function parseFilter(text: string, outputs: Output[]): Filter {
  const refuse = (problem: string): never => {
    throw new Refusal('invalid', `The filter ${quote(text)} ${problem}.`);
  };
  const [name = '', opName, ...rest] = text.split(':');
  if (rest.length === 0) refuse('is not of the form field:op:value, such as price:lt:10');
  if (text.includes('\0')) refuse('holds U+0000, which no record does. Leave it out');
  const output = outputNamed(outputs, name, 'filter');
  const value = rest.join(':');
  if (value === '') {
    if (opName === 'eq' || opName === 'ne') return { output, op: opName, value: null };
    refuse(`has no value. Give one, or use ${name}:eq: for the records that have none`);
  }
  const { ops, example, read } = OPERANDS[output.type];
  const op =
    ops.find((known) => known === opName) ??
    refuse(`needs one of the ops of a ${output.type} field: ${ops.join(', ')}`);
  if (op === 'contains' && value.length > MAX_SEARCH_LENGTH)
    refuse(`is too long. Look for ${MAX_SEARCH_LENGTH} characters at most`);
  return {
    output,
    op,
    value: read(ops.includes('contains') ? value : value.trim()) ?? refuse(`needs ${example} as its value`),
  };
}
