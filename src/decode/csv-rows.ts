/** Joins the lines of a CSV file into rows of cells, so that a stray quote costs only its own line. */

import Papa from 'papaparse';
import { MAX_BODY_BYTES, MAX_RECORD_BYTES } from '../model/limits.ts';

export interface Line {
  text: string;
  /** Counted from 1. For a row of several lines, that of the first. */
  line: number;
}

export interface Row extends Line {
  cells: string[];
  /** Why it has no cells, as the end of a sentence about its line. */
  fault: string | null;
}

interface RowReader {
  add(line: Line): void;
  end(): void;
}

type Parsed = Pick<Row, 'cells' | 'fault'>;

const UNCLOSED = 'opens a quote that is never closed. Close it, or double a quote that is part of the text';
const STRAY = 'has text after a closing quote. Quote the whole cell, and double each quote inside it';
const OVERLONG = 'is far longer than a record may be. Send less in one row';

/** Well beyond a record's limit. The parser's memory for a line of stray quotes is many times its length. */
const LONGEST_LINE = 4 * MAX_RECORD_BYTES;

/** Roughly the bytes that holding a line takes beside its text, so that millions of empty lines count for something. */
const HELD_LINE_COST = 32;

/**
 * Given a whole file, papaparse reads past a stray quote until some later quote fits, and the rows between vanish into
 * one cell. So it gets one line at a time. Lines are held while a quote is open, and if it never closes properly they
 * are read again singly. No line is parsed more than three times. Empty rows are left out.
 */
export function rowReader(delimiter: string, onRow: (row: Row) => void): RowReader {
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  let held: Line[] = [];
  let heldLength = 0;

  function parse(text: string): Parsed {
    if (text.length > LONGEST_LINE) return { cells: [], fault: OVERLONG };
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(`${text}\n`, 0, false);
    if (errors[0] === undefined) return { cells: data[0] ?? [], fault: null };
    return { cells: [], fault: errors[0].code === 'MissingQuotes' ? UNCLOSED : STRAY };
  }

  function give({ text, line }: Line, { cells, fault }: Parsed): void {
    if (fault !== null || cells.some((cell) => cell.trim() !== '')) onRow({ text, line, cells, fault });
  }

  function hold(line: Line): void {
    held.push(line);
    heldLength += line.text.length + HELD_LINE_COST;
  }

  function release(): Line[] {
    const lines = held;
    held = [];
    heldLength = 0;
    return lines;
  }

  function readSingly(): void {
    for (const line of release()) if (line.text !== '') give(line, parse(line.text));
  }

  function add(line: Line): void {
    const first = held[0];
    if (first === undefined) {
      if (line.text === '') return;
      const parsed = parse(line.text);
      if (parsed.fault === UNCLOSED) hold(line);
      else give(line, parsed);
      return;
    }
    // With a quote in front, the line reads as it does inside the open cell.
    const fault = line.text.includes('"') ? parse(`"${line.text}`).fault : UNCLOSED;
    if (fault === null) {
      const text = [...release(), line].map((part) => part.text).join('\n');
      give({ text, line: first.line }, parse(text));
    } else if (fault === UNCLOSED && heldLength < MAX_BODY_BYTES) {
      hold(line);
    } else {
      readSingly();
      add(line);
    }
  }

  return { add, end: readSingly };
}

/**
 * A quote that was left open is closed by the inch mark of a later cell such as `TV 32"`, and in the same column that
 * gives valid CSV. The cell between them shows it: its last line has the columns before it, and half or more of the lines
 * between are rows. Prose has a space after its commas, and a writer that quotes every cell leaves no quote open.
 */
export function mayHoldRows({ text, cells }: Row, delimiter: string): boolean {
  if (!text.includes('\n')) return false;
  if (text === cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)) return false;
  const widthOf = (line: string): number =>
    line.split(delimiter).filter((part, i) => i === 0 || !part.startsWith(' ')).length;
  return cells.some((cell, column) => {
    const [first = '', ...others] = cell.split('\n');
    const last = others.pop();
    if (last === undefined || !/\d$/.test(last) || widthOf(last) !== column + 1) return false;
    if (!cell.replace(/(?<=\d),(?=\d)/g, '').includes(delimiter)) return false;
    const between = others.filter((line) => line !== '');
    // With none between, the first line must have the columns after the cell. One line alone may be a list of sizes.
    if (between.length === 0) return widthOf(first) > 1 && widthOf(first) === cells.length - column;
    return 2 * between.filter((line) => widthOf(line) === cells.length).length >= between.length;
  });
}
