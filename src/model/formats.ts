/** The schemas of the values that requests hold again and again: names, labels and instants. */

import { FormatRegistry, type TSchema, Type } from '@sinclair/typebox';
import { NAME } from './limits.ts';

const LABEL = /^[^\p{Cc}\p{Cs}]{1,200}$/u;
// An offset's plus sign becomes a space when it is not escaped in a query.
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(?:Z|([-+ ])(\d\d)(?::?(\d\d))?)?)?$/i;
const EARLIEST = Date.parse('0001-01-01T00:00:00.000Z');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

FormatRegistry.Set('label', (text) => LABEL.test(text));
FormatRegistry.Set('name', (text) => NAME.test(text));
FormatRegistry.Set('instant', (text) => !Number.isNaN(instantOf(text)));

/** What each format allows, as an error message says it. */
export const FORMATS: Record<string, string> = {
  label: 'printable text of 1 to 200 characters',
  name: 'a lower-case letter followed by up to 47 lower-case letters, digits or underscores',
  instant: 'an ISO 8601 date or time, such as 2026-03-04 or 2026-03-04T10:00:00Z',
};

export const Name = Type.String({ format: 'name' });

/** A source or run name. */
export const Label = Type.String({ format: 'label', description: 'Printable text of up to 200 characters.' });

export const Instant = Type.String({
  format: 'instant',
  description: 'An ISO 8601 date or time. Without an offset it is UTC.',
});

/** The milliseconds since the epoch of an `Instant`, or NaN for any other text. */
export function instantOf(text: string): number {
  const [, date, time = '00:00', sign, hours = '00', minutes = '00'] = INSTANT.exec(text) ?? [];
  // Date.parse reads 30 February as a day in March.
  if (date === undefined || new Date(date).getUTCDate() !== Number(date.slice(8))) return Number.NaN;
  const at = Date.parse(`${date}T${time}${sign === '-' ? '-' : '+'}${hours}:${minutes}`);
  return at >= EARLIEST && at <= LATEST ? at : Number.NaN;
}

export function orNull<T extends TSchema>(schema: T) {
  return Type.Union([schema, Type.Null()]);
}
