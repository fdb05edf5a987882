/** Any number of rows as a fixed number of parameters: one for each column. */

import { type InsertQueryBuilder, type InsertResult, type RawBuilder, sql } from 'kysely';
import type { Db } from '../pool/connection.ts';
import type { Tables } from '../tables.ts';

type Cell = string | number | boolean | null;

/** `time` takes epoch milliseconds, `hex` gives bytes, and `text[]` takes `arrayText`. The others are SQL's own. */
type CellType = string;

/** By column name, its type and how to get its value from a row. */
export type Columns<T, Name extends PropertyKey = string> = Record<
  Name,
  [type: CellType, cellOf: (row: T, index: number) => Cell]
>;

/** The type in which a cell travels, and the SQL before and after it that gives the column's type. */
const CONVERSIONS: Record<CellType, [sent: string, before: string, after: string]> = {
  time: ['bigint', ' + ', " * interval '1 millisecond'"],
  hex: ['text', 'decode(', ", 'hex')"],
  // An array cannot hold arrays of different lengths.
  'text[]': ['text', '', '::text[]'],
  'integer[]': ['text', '', '::integer[]'],
};

/** Parts the cells that travel as one text, in either direction. It can stand in an SQL literal as it is. */
export const SEPARATOR = '\x1f';

/** Whether the cell comes back whole from a joined text, in which an empty one stands for null. */
function isJoinable(cell: Cell): boolean {
  return typeof cell !== 'string' || (cell !== '' && !cell.includes(SEPARATOR));
}

/** A joined text is several times as fast as an array literal, both for pg to write and for PostgreSQL to read. */
function unnested(cells: Cell[]): [before: string, parameter: Cell[] | string, after: string] {
  if (!cells.every(isJoinable)) return ['unnest(', cells, '::text[])'];
  return ['unnest(string_to_array(', cells.join(SEPARATOR), `, '${SEPARATOR}', ''))`];
}

export function arrayText(items: string[]): string {
  return `{${items.map((item) => `"${item.replace(/["\\]/g, '\\$&')}"`).join()}}`;
}

/** A `select` of the rows, in their order. A column that is the same in all is sent once, but the first gives their number. */
export function rowsOf<T>(rows: readonly T[], columns: Columns<T>): RawBuilder<unknown> {
  // One flat template, since Kysely spends more on a fragment for each column than a small batch does on its cells.
  const texts = ['select '];
  const parameters: unknown[] = [];
  function append(before: string, parameter: unknown, after: string): void {
    texts.push(`${texts.pop()}${before}`, after);
    parameters.push(parameter);
  }
  const varying: [name: string, cells: Cell[]][] = [];
  Object.entries(columns).forEach(([name, [type, cellOf]], i) => {
    const [sent, before, after] = CONVERSIONS[type] ?? [type, '', ''];
    let cells = rows.map(cellOf);
    if (i > 0) texts.push(`${texts.pop()}, `);
    if (type === 'time') {
      // Times travel as offsets, since small numbers are written and read faster.
      const start = Number(cells.find((cell) => cell !== null) ?? 0);
      cells = cells.map((cell) => (cell === null ? null : Number(cell) - start));
      append('', new Date(start).toISOString(), '::timestamptz');
    }
    const isConstant = (i > 0 || cells.length === 1) && cells.every((cell) => cell === cells[0]);
    if (isConstant) append(before, cells[0] ?? null, `::${sent}${after} as ${name}`);
    else {
      texts.push(`${texts.pop()}${before}cells.${name}::${sent}${after} as ${name}`);
      varying.push([name, cells]);
    }
  });
  // In an update or a deletion, Citus would try to work out a cast of `unnest` as one value. So the casts are a level
  // above, and `offset 0` has each made once.
  varying.forEach(([name, cells], i) => {
    const [opening, parameter, closing] = unnested(cells);
    const end = i === varying.length - 1 ? ') cells offset 0' : '';
    append(`${i === 0 ? ' from (select' : ','} ${opening}`, parameter, `${closing} as ${name}${end}`);
  });
  return sql(Object.assign(texts, { raw: texts }), ...parameters);
}

/** For a dataset's own tables. */
export function insertRows<T>(table: string, rows: readonly T[], columns: Columns<T>): RawBuilder<unknown> {
  return sql`insert into ${sql.raw(`${table} (${Object.keys(columns).join()})`)} ${rowsOf(rows, columns)}`;
}

/** The same for a fixed table, whose columns the compiler checks. */
export function insertFixedRows<Table extends keyof Tables, T>(
  db: Db,
  table: Table,
  rows: readonly T[],
  columns: Partial<Columns<T, keyof Tables[Table]>>,
): InsertQueryBuilder<Tables, Table, InsertResult> {
  const names = Object.keys(columns) as never[];
  return db
    .insertInto(table)
    .columns(names)
    .expression(rowsOf(rows, columns as Columns<T>));
}

/** For the right side of `=`. The subquery hides the values from the planner, which would weigh each of them. */
export function anyOf(cells: Cell[], type: CellType): RawBuilder<unknown> {
  return sql`any(array(${rowsOf(cells, { cell: [type, (cell) => cell] })}))`;
}
