/** Finds the delimiter and the header of a CSV file from its first lines. */

import { Refusal } from '../model/errors.ts';
import { quote } from '../model/problems.ts';
import { type Line, type Row, rowReader } from './csv-rows.ts';
import type { KeyHint } from './key-hint.ts';

export interface Layout {
  delimiter: string;
  header: Row;
  /** Whether the rows end in a delimiter that the header lacks. */
  trailing: boolean;
}

interface Reading {
  delimiter: string;
  rows: Row[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const SEP_LINE = /^"?sep=([^"\s]|\t)"?[,;\s]*$/i;

/** Null if the lines hold no row at all. */
export function findLayout(head: Line[], hint?: KeyHint): Layout | null {
  const first = head.findIndex(({ text }) => text.trim() !== '');
  const declared = SEP_LINE.exec(head[first]?.text ?? '')?.[1];
  const readings =
    declared === undefined
      ? delimitersIn(head).map((delimiter) => read(head, delimiter))
      : [read(head.slice(first + 1), declared)];
  if (readings.some(({ rows }) => rows.length === 0)) return null;

  const named = hint === undefined ? undefined : byKey(readings, hint);
  if (named !== undefined) return named;
  const likely = byShape(readings);
  if (likely !== undefined && hint === undefined) return likely;
  throw new Refusal('invalid', noHeader(likely?.header));
}

/** In `A, "Tea, green"` the space belongs to the delimiter, or the quotes would be read as text. */
function delimitersIn(head: Line[]): string[] {
  const spaced = [', ', '; '].filter((delimiter) => head.some(({ text }) => text.includes(`${delimiter}"`)));
  return [...spaced, ...DELIMITERS];
}

function noHeader(likely: Row | undefined): string {
  if (likely === undefined) return 'The CSV has no header. Begin it with a row of column names.';
  return (
    `No row at the start of the CSV names the key's column; line ${likely.line} is ${quote(likely.text)}. ` +
    'Add a header that names it, or add the column\'s name to "from" of the key field.'
  );
}

function read(head: Line[], delimiter: string): Reading {
  const rows: Row[] = [];
  const reader = rowReader(delimiter, (row) => rows.push(row));
  for (const line of head) reader.add(line);
  reader.end();
  return { delimiter, rows };
}

function layoutOf({ delimiter, rows }: Reading, header: Row): Layout {
  const below = rows.filter((row) => row.line > header.line);
  const longer = below.filter(({ cells }) => cells.length === header.cells.length + 1 && cells.at(-1)?.trim() === '');
  // In one row, a spare cell is more likely an unquoted comma, which has moved every value after it.
  const trailing = longer.length > 1 && below.every(({ cells }) => cells.length !== header.cells.length);
  return { delimiter, header, trailing };
}

/** The first row that names the key, cut by the delimiter that finds most columns in it. */
function byKey(readings: Reading[], hint: KeyHint): Layout | undefined {
  return readings
    .flatMap((reading) => {
      const header = reading.rows.find(({ cells }) => hint.namesKey(cells.map((cell) => cell.trim())));
      return header === undefined ? [] : [layoutOf(reading, header)];
    })
    .sort((a, b) => a.header.line - b.header.line || b.header.cells.length - a.header.cells.length)[0];
}

/** With no key to go by: the delimiter that gives the most regular table, and that table's first row of names. */
function byShape(readings: Reading[]): Layout | undefined {
  return readings
    .flatMap((reading) => {
      const table = widestAgreement(reading.rows);
      const used = table.reduce((most, row) => Math.max(most, filled(row).length), 0);
      const header = reading.rows.find((row) => looksLikeHeader(row, used));
      if (header === undefined) return [];
      // Decimal commas cut a semicolon file into regular rows too, but leave semicolons in what would be the names.
      const clean = !header.cells.some((cell) => /[;\t]/.test(cell));
      const score = used < 2 ? 0 : table.length * (clean ? 2 : 1);
      return [{ layout: layoutOf(reading, header), score, used }];
    })
    .sort((a, b) => b.score - a.score || b.used - a.used)[0]?.layout;
}

/** The rows of the commonest width. Titles can outnumber the rows of a short table, so a lone cell counts for less. */
function widestAgreement(rows: Row[]): Row[] {
  const byWidth = new Map<number, Row[]>();
  for (const row of rows) {
    if (row.fault === null) byWidth.set(row.cells.length, [...(byWidth.get(row.cells.length) ?? []), row]);
  }
  const weight = ([width, group]: [number, Row[]]): number => group.length / (width === 1 ? 3 : 1);
  return [...byWidth].sort((a, b) => weight(b) - weight(a) || b[0] - a[0])[0]?.[1] ?? [];
}

/** A title such as `Exported,2026-03-04` leaves columns empty and holds a figure; a header seldom does both. */
function looksLikeHeader(row: Row, used: number): boolean {
  const names = filled(row);
  if (names.length === 0) return false;
  if (names.length >= used) return true;
  return row.cells.length >= used && names.length > used / 2 && !names.some((name) => /^\s*\d|:\s*$/.test(name));
}

export function filled(row: Row): string[] {
  return row.cells.filter((cell) => cell.trim() !== '');
}
