/** Streams a sheet as CSV text, so that its title rows, header and empty rows are treated as a CSV file's are. */

import type { KeyHint } from '../../decode/key-hint.ts';
import { Refusal } from '../../model/errors.ts';
import { isJsonObject, parseJson } from '../../model/json.ts';
import { quote } from '../../model/problems.ts';
import { BrokenEntry } from '../../model/records.ts';
import { openWorkbook, richText, type Sheet, type Workbook } from './workbook.ts';

/**
 * Ends a number cell on its way through the CSV reader, since as text 1.299 could be read as 1299. XML does not allow
 * this character.
 */
const NUMBER = '\uFFFF';
const DAY_MS = 86_400_000;
const HEAD_ROWS = 100;
const MAX_COLUMNS = 16_384;

export async function* sheetAsCsv(path: string, wanted?: string, hint?: KeyHint): AsyncGenerator<string> {
  const book = await openWorkbook(path);
  const rows: string[][] = [];
  // A sheet leaves out empty cells, and the CSV reader wants every row as wide as the header.
  let width = 0;
  function take(): string {
    width ||= rows.reduce((most, cells) => Math.max(most, cells.length), 1);
    return rows
      .splice(0)
      .map((cells) => `${Array.from({ length: Math.max(width, cells.length) }, (_, i) => quoted(cells[i]))}\n`)
      .join('');
  }
  try {
    const sheet = await chooseSheet(book, wanted, hint);
    for await (const _ of readRows(book, sheet, rows)) if (rows.length >= HEAD_ROWS) yield take();
    yield take();
  } finally {
    book.close();
  }
}

/** Sheets of notes are passed over. Taking one of several tables unasked would drop the others' records in silence. */
async function chooseSheet(book: Workbook, wanted: string | undefined, hint?: KeyHint): Promise<Sheet> {
  const named = book.sheets.filter(({ name, isVisible }) => (wanted === undefined ? isVisible : name === wanted));
  const tables: Sheet[] = [];
  for (const sheet of named.length > 1 ? named : []) {
    const head: string[][] = [];
    for await (const _ of readRows(book, sheet, head)) if (head.length >= HEAD_ROWS) break;
    const rows = head.map((cells) => cells.filter(Boolean).map((cell) => cell.trim()));
    if (rows.some((cells) => hint?.namesKey(cells) ?? cells.length > 1)) tables.push(sheet);
  }
  const [only, other] = named.length > 1 ? tables : named;
  if (only !== undefined && other === undefined) return only;
  const names = book.sheets.map(({ name }) => quote(name)).join(', ');
  throw new Refusal('invalid', `Its sheets are ${names}. Choose one with --sheet.`);
}

function quoted(cell = ''): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Takes an entry that the CSV reader made of `sheetAsCsv`, and turns its number cells back into numbers. */
export function withNumbers(entry: unknown): unknown {
  if (entry instanceof BrokenEntry) return new BrokenEntry(entry.text.replaceAll(NUMBER, ''), entry.reason);
  if (!isJsonObject(entry)) return entry;
  const cells = Object.entries(entry as Record<string, string>);
  return Object.fromEntries(
    cells.map(([name, cell]) => [
      name.replace(NUMBER, ''),
      cell.endsWith(NUMBER) ? parseJson(cell.slice(0, -1)) : cell,
    ]),
  );
}

function readRows(book: Workbook, sheet: Sheet, rows: string[][]): AsyncGenerator<void> {
  const inline = richText();
  let cells: string[] = [];
  let cell: Record<string, string | undefined> = {};
  let column = -1;
  let value = '';
  return sheet.read({
    open(name, attributes) {
      inline.open(name, attributes);
      if (name === 'row') [cells, column] = [[], -1];
      if (name !== 'c') return;
      [cell, value] = [attributes, ''];
      column = cell.r === undefined ? column + 1 : columnOf(cell.r);
    },
    close(name, text) {
      inline.close(name, text);
      if (name === 'v') value = text;
      else if (name === 'is') value = inline.take();
      else if (name === 'c' && value !== '') cells[column] = cellText(book, cell.t, Number(cell.s ?? 0), value);
      else if (name === 'row' && cells.length > 0) rows.push(cells);
    },
  });
}

function columnOf(reference: string): number {
  const letters = [...reference.replace(/\d+/, '')];
  return (
    Math.min(
      letters.reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0),
      MAX_COLUMNS,
    ) - 1
  );
}

function cellText(book: Workbook, type: string | undefined, style: number, value: string): string {
  if (type === 'b') return String(value === '1' || value === 'true');
  const number = Number(value);
  if ((type ?? 'n') !== 'n' || !Number.isFinite(number)) {
    return (type === 's' ? (book.strings[number] ?? '') : value).replaceAll(NUMBER, '');
  }
  const format = book.formats[style] ?? '';
  return timeText(number, format, book.from1904) ?? paddedText(value, format) ?? numberText(value) + NUMBER;
}

/** Excel writes 19.99 as 19.989999999999998, which is the same double. A long whole number keeps its digits. */
function numberText(value: string): string {
  return /^-?[1-9]\d*$/.test(value) ? value : String(Number(value));
}

/** A code such as a postcode or an EAN is often a number whose format, as `00000` does, shows its leading zeros. */
function paddedText(value: string, format: string): string | undefined {
  const pattern = format.replace(/["\\]/g, '');
  if (!/^0[0 -]*0$/.test(pattern) || !/^\d+$/.test(value)) return undefined;
  const digits = [...value];
  const filled = [...pattern].reverse().map((char) => (char === '0' ? (digits.pop() ?? '0') : char));
  return digits.join('') + filled.reverse().join('');
}

/** In ISO 8601 with no zone, since a sheet has none: the definition's `timezone` applies. */
function timeText(serial: number, format: string, from1904: boolean): string | undefined {
  const symbols = format.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|general/gi, '');
  const hasClock = /[hs]/i.test(symbols);
  const hasDate = /[dy]/i.test(symbols) || (!hasClock && /mmm/i.test(symbols));
  if (!(hasClock || hasDate) || serial < 0 || serial > 2_950_000) return undefined;
  // Excel counts a 29 February 1900 that never was.
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 61 ? 31 : 30);
  const iso = new Date(start + Math.round(serial * DAY_MS)).toISOString().replace(/(?:\.000)?Z$/, '');
  if (hasDate) return !hasClock && Number.isInteger(serial) ? iso.slice(0, 10) : iso;
  return String(Math.floor(serial) * 24 + Number(iso.slice(11, 13))).padStart(2, '0') + iso.slice(13);
}
