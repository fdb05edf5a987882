/** Any number of rows as a fixed number of parameters: one array for each column. */

import { type RawBuilder, sql } from 'kysely';

type Cell = string | number | boolean | null;

/** `time` takes epoch milliseconds, `hex` gives bytes, and `text[]` takes `arrayText`. The others are SQL's own. */
type CellType = string;

/** By column name, its type and how to get its value from a row. */
export type Columns<T> = Record<string, [type: CellType, cellOf: (row: T, index: number) => Cell]>;

/** The type in which a cell travels, and the SQL before and after it that gives the column's type. */
const CONVERSIONS: Record<CellType, [sent: string, before: string, after: string]> = {
  time: ['bigint', ' + ', " * interval '1 millisecond'"],
  hex: ['text', 'decode(', ", 'hex')"],
  // An array cannot hold arrays of different lengths.
  'text[]': ['text', '', '::text[]'],
};

const JSON_ONLY_ESCAPE = /(?<!\\)(?:\\\\)*\\[^"\\]/;

/** JSON spells an array as PostgreSQL does, except for control characters, and is several times as fast as pg's writer. */
function arrayParameter(cells: Cell[]): Cell[] | string {
  const json = JSON.stringify(cells);
  return json.includes('\\') && JSON_ONLY_ESCAPE.test(json) ? cells : `{${json.slice(1, -1)}}`;
}

export function arrayText(items: string[]): string {
  return `{${items.map((item) => `"${item.replace(/["\\]/g, '\\$&')}"`).join()}}`;
}

/** A `select` of the rows, in their order. A column that is the same in all is sent once, unless it is the first. */
export function rowsOf<T>(rows: readonly T[], columns: Columns<T>): RawBuilder<unknown> {
  const list = Object.entries(columns).map(([name, [type, cellOf]], i) => {
    return columnOf(name, type, rows.map(cellOf), i === 0);
  });
  return sql`select ${sql.join(list)}`;
}

function columnOf(name: string, type: CellType, given: Cell[], isFirst: boolean): RawBuilder<unknown> {
  const [sent, before, after] = CONVERSIONS[type] ?? [type, '', ''];
  const start = type === 'time' ? Number(given.find((cell) => cell !== null) ?? 0) : null;
  // Times travel as offsets, since small numbers are written and read faster.
  const cells = start === null ? given : given.map((cell) => (cell === null ? null : Number(cell) - start));
  const isConstant = !isFirst && cells.every((cell) => cell === cells[0]);
  const [opening, parameter, cast] = isConstant
    ? [before, cells[0] ?? null, `::${sent}`]
    : [`${before}unnest(`, arrayParameter(cells), `::${sent}[])`];
  const texts = [opening, `${cast}${after} as ${name}`];
  const column = sql(Object.assign(texts, { raw: texts }), parameter);
  return start === null ? column : sql`${new Date(start).toISOString()}::timestamptz${column}`;
}

export function insertRows<T>(table: string, rows: readonly T[], columns: Columns<T>): RawBuilder<unknown> {
  return sql`insert into ${sql.raw(`${table} (${Object.keys(columns).join()})`)} ${rowsOf(rows, columns)}`;
}

/** For the right side of `=`. The subquery hides the values from the planner, which would weigh each of them. */
export function anyOf(cells: Cell[], type: CellType): RawBuilder<unknown> {
  return sql`any(array(${rowsOf(cells, { cell: [type, (cell) => cell] })}))`;
}
