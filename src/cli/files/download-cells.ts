/** Gives the cells of a downloaded row their types back, undoing what its format did to them. */

import { NUMERIC_TYPES } from '../../definition/options.ts';
import { parseJson } from '../../model/basics/json.ts';
import type { Field, FieldType } from '../../model/fields.ts';
import { cleanText } from '../../normalise/text/text.ts';
import { unguarded } from '../../read/formats/csv.ts';

export type FileFormat = 'csv' | 'json' | 'xlsx' | 'parquet';

export type Cells = Record<string, unknown>;

const OWN_COLUMN = /^_(?:(?<time>\w*at)|(?<json>extra|raw))$/;
const OVERFLOW = /^_(?<name>.+)_(?<part>exact|\d+)$/;

/** `fields` is empty if the definition is unknown. A column that a field's label heads gets the field's name. */
export function cellTyper(format: FileFormat, fields: Field[]): (row: Cells) => Cells {
  const byColumn = new Map<string, Field>([
    ...fields.map((field) => [cleanText(field.label ?? field.name), field] as const),
    ...fields.map((field) => [field.name, field] as const),
  ]);
  const plain = (text: string): string => (format === 'csv' ? unguarded(text) : text);
  return (row) =>
    Object.fromEntries(
      [...rejoined(row)].map(([column, cell]) => {
        const { name, type } = (!column.startsWith('_') && byColumn.get(plain(column))) || otherColumn(column);
        return [name, typeof cell === 'string' ? typed(plain(cell), type, format) : cell];
      }),
    );
}

function otherColumn(name: string): { name: string; type?: FieldType } {
  if (!name.startsWith('_')) return { name };
  const { time, json } = OWN_COLUMN.exec(name)?.groups ?? {};
  return { name, type: time ? 'timestamp' : json ? 'json' : 'text' };
}

/** A value that was too much for its cell has further columns at the end of the row. */
function rejoined(row: Cells): Map<string, unknown> {
  const cells = new Map<string, unknown>();
  for (const [column, cell] of Object.entries(row)) {
    const { name = '', part } = OVERFLOW.exec(column)?.groups ?? {};
    if (!cells.has(name)) cells.set(column, cell);
    else if (cell) cells.set(name, part === 'exact' ? cell : `${cells.get(name)}${cell}`);
  }
  return cells;
}

function typed(text: string, type: FieldType | undefined, format: FileFormat): unknown {
  if (text === '') return null;
  // As text, 1.299 would be read by the site's locale. Where the type is unknown, a text field spells it alike.
  if (type === undefined ? /^-?(?:0|[1-9]\d*)\.\d*[1-9]$/.test(text) : NUMERIC_TYPES.includes(type)) {
    return jsonOr(text.replace(',', '.'), text);
  }
  if (format === 'json') return text;
  if (type === 'list' || type === 'json' || type === 'boolean') return jsonOr(text, text);
  if (type === undefined && /^(?:\[["{]|\{")/.test(text)) return jsonOr(text, text);
  // A sheet's times have no zone, and those of a download are in UTC.
  const isTime = format === 'xlsx' && (type ?? 'timestamp') === 'timestamp' && /^[\d-]{10}T[\d:.]+$/.test(text);
  return isTime ? `${text}Z` : text;
}

function jsonOr(json: string, otherwise: string): unknown {
  try {
    return parseJson(json);
  } catch {
    return otherwise;
  }
}
