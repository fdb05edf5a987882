/** Reads CSV of any size into entries, one for each row below the header. */

import { MAX_RECORD_BYTES } from '../model/limits.ts';
import { BrokenEntry } from '../model/records.ts';
import { filled, findLayout, type Layout } from './csv-layout.ts';
import { type Line, mayHoldRows, type Row, rowReader } from './csv-rows.ts';
import type { KeyHint } from './key-hint.ts';
import { lineReader, type TextReader } from './lines.ts';

/** The header is looked for in this many lines, or fewer if they are very long. */
const HEAD_LINES = 100;
const BLANK = /^[\s,;|]*$/;

/** It holds the first lines until it knows the layout, and from then on only the row that it is reading. */
export function csvReader(onEntry: (entry: unknown) => void, hint?: KeyHint): TextReader {
  let head: Line[] = [];
  let headLength = 0;
  let rows: ReturnType<typeof rowReader> | undefined;

  function begin(): void {
    const layout = findLayout(head, hint);
    if (layout !== null) {
      rows = rowReader(layout.delimiter, entryMaker(layout, onEntry, hint));
      for (const line of head) rows.add(line);
    }
    head = [];
    headLength = 0;
  }

  return lineReader(
    (text, line) => {
      if (rows !== undefined) return rows.add({ text, line });
      if (head.length === 0 && BLANK.test(text)) return;
      head.push({ text, line });
      headLength += text.length;
      if (head.length === HEAD_LINES || headLength > MAX_RECORD_BYTES) begin();
    },
    () => {
      if (rows === undefined) begin();
      rows?.end();
    },
  );
}

interface Columns {
  /** The header's titles. */
  known: Set<string>;
  /** What each column is called in a record. No two are the same. */
  names: string[];
  /** The cells that a row must have: up to the last column with a title. */
  needed: number;
  /** An empty record. A copy of it takes even `__proto__` as an ordinary name. */
  blank: Record<string, string>;
}

/** Above the header, a row that fills every one of this many columns or more is data, not a title. */
const TITLE_CELLS = 3;

function entryMaker(layout: Layout, onEntry: (entry: unknown) => void, hint?: KeyHint): (row: Row) => void {
  const { delimiter, header, trailing } = layout;
  let columns = columnsOf(header.cells, trailing);
  const broken = (row: Row, fault: string): void => onEntry(new BrokenEntry(row.text, `line ${row.line} ${fault}`));

  return (row) => {
    const { cells } = row;
    if (mayHoldRows(row, delimiter)) {
      broken(row, swallowing(row));
    } else if (row.line <= header.line) {
      if (row.line < header.line && filled(row).length >= Math.max(columns.needed, TITLE_CELLS)) {
        broken(row, `stands above the header on line ${header.line}. Move it below, or remove it`);
      }
    } else if (row.fault !== null) {
      broken(row, row.fault);
    } else if (repeatsHeader(cells, columns, hint)) {
      columns = columnsOf(cells, trailing);
    } else if (cells.length < columns.needed || cells.length > columns.names.length) {
      broken(row, raggedness(row, columns));
    } else {
      onEntry(recordOf(cells, columns));
    }
  };
}

function swallowing({ line, text }: Row): string {
  const last = line + text.split('\n').length - 1;
  return (
    `opens a quote that closes only on line ${last}, around what look like rows. ` +
    'Close it on its own line, or quote every cell of the row if the text is one cell'
  );
}

function raggedness({ cells, text }: Row, { needed }: Columns): string {
  const count = cells.length === 1 ? '1 cell' : `${cells.length} cells`;
  const lines = text.split('\n').length;
  const span = lines > 1 ? ` (in a row of ${lines} lines)` : '';
  const remedy = cells.length > needed ? 'Quote a cell that holds the delimiter' : 'Give every column a cell';
  return `has ${count}${span}, but the header has ${needed}. ${remedy}`;
}

function columnsOf(cells: string[], trailing: boolean): Columns {
  const titles = cells.map((cell) => cell.trim());
  if (trailing) titles.push('');
  const known = new Set(titles);
  const taken = new Set<string>();
  const names = titles.map((title, i) => {
    let name = title;
    while (name === '' || taken.has(name) || (name !== title && known.has(name))) name = `${name || 'column'}_${i + 1}`;
    taken.add(name);
    return name;
  });
  known.delete('');
  const needed = titles.findLastIndex((title) => title !== '') + 1;
  const blank = Object.fromEntries(names.slice(0, needed).map((name) => [name, '']));
  return { known, names, needed, blank };
}

/** Scrapy writes the header again each time it appends to a file, with the columns of that run in that run's order. */
function repeatsHeader(cells: string[], { known, needed }: Columns, hint?: KeyHint): boolean {
  if (cells.length === needed && !known.has(cells[0]?.trim() || (cells[1]?.trim() ?? ''))) return false;
  const titles = new Set(cells.map((cell) => cell.trim()));
  titles.delete('');
  const shared = [...titles].filter((title) => known.has(title)).length;
  if (shared === known.size) return shared > 1 || titles.size === 1;
  const fewerColumns = shared > 1 && shared === cells.length;
  return fewerColumns && (hint?.namesKey([...titles]) ?? true);
}

function recordOf(cells: string[], { names, needed, blank }: Columns): Record<string, string> {
  const record = { ...blank };
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i] ?? '';
    // Spreadsheets pad rows with columns that have neither a title nor a value.
    if (i < needed || cell.trim() !== '') record[names[i] ?? ''] = cell;
  }
  return record;
}
