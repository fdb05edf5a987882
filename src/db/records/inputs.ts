/**
 * Stores and finds records' inputs, each under its record's id and a number. Those of one number and consecutive ids,
 * as new records have, share a row with a line for each. That is written three times as fast, and compresses.
 */

import { type RawBuilder, sql } from 'kysely';
import { inputsName, type Layout } from '../datasets/columns.ts';
import type { Db } from '../pool/connection.ts';
import { prepared } from '../pool/prepared.ts';
import { deleteByKey } from '../sql/by-key.ts';
import { type Columns, insertRows, rowsOf } from '../sql/rows.ts';
import { type SourceScope, sendPrepared, type WriteScope } from '../sql/scope.ts';

/** The whole row is unpacked to read any of its lines. */
const ROW_CHARACTERS = 6000;

export interface InputAddress {
  id: number;
  number: number;
}

export interface NewInput extends InputAddress {
  text: string;
}

const ADDRESS: Columns<InputAddress> = {
  record_id: ['integer', ({ id }) => id],
  number: ['integer', ({ number }) => number],
};

export function insertInputs(tx: WriteScope, inputs: NewInput[]): void {
  if (inputs.length === 0) return;
  const columns: Columns<NewInput> = {
    input: ['text', ({ text }) => text],
    source: ['text', () => tx.source],
    ...ADDRESS,
  };
  sendPrepared(tx, insertRows(inputsName(tx.dataset), joinNeighbours(inputs), columns));
}

function joinNeighbours(inputs: NewInput[]): NewInput[] {
  const rows: NewInput[] = [];
  inputs.forEach(({ id, number, text }, i) => {
    const row = rows.at(-1);
    const follows = row?.number === number && inputs[i - 1]?.id === id - 1;
    if (follows && row.text.length + text.length < ROW_CHARACTERS) row.text += `\n${text}`;
    else rows.push({ id, number, text });
  });
  return rows;
}

/** The addresses `w`, each beside the only row `r` that can hold it. */
function withRows({ dataset, source }: SourceScope, addresses: InputAddress[]): RawBuilder<unknown> {
  return sql`(${rowsOf(addresses, ADDRESS)}) w, lateral (
    select record_id, input from ${sql.table(inputsName(dataset))}
    where source = ${source} and number = w.number and record_id <= w.record_id order by record_id desc limit 1) r`;
}

function nameOf({ id, number }: InputAddress): string {
  return `${id} ${number}`;
}

/** Returns the way to each input's text. That of an erased record is undefined. */
export async function loadInputs(
  scope: SourceScope,
  addresses: InputAddress[],
): Promise<(address: InputAddress) => string | undefined> {
  const wanted = [...new Map(addresses.map((address) => [nameOf(address), address])).values()];
  if (wanted.length === 0) return () => undefined;
  const { rows } = await prepared(sql<NewInput>`
    select w.record_id as id, w.number, split_part(r.input, E'\\n', w.record_id - r.record_id + 1) as text
    from ${withRows(scope, wanted)}`).execute(scope.db);
  const texts = new Map(rows.map((row) => [nameOf(row), row.text]));
  return (address) => texts.get(nameOf(address)) || undefined;
}

/** It may read all of the dataset's inputs. */
export async function hasInputNamed(db: Db, dataset: Layout, name: string): Promise<boolean> {
  const { rows } = await sql`
    select 1 from ${sql.table(inputsName(dataset))} where strpos(input, ${`"${name}":`}) > 0 limit 1`.execute(db);
  return rows.length > 0;
}

/** Deletes the rows that hold these records' inputs, and stores the other lines of those again. */
export async function deleteInputs(tx: WriteScope, records: { id: number; lastInput: number }[]): Promise<void> {
  const addresses = records.flatMap(({ id, lastInput }) =>
    Array.from({ length: lastInput }, (_, i) => ({ id, number: i + 1 })),
  );
  if (addresses.length === 0) return;
  const { rows } = await prepared(sql<InputAddress & { lines: string | null }>`
    select distinct on (w.number, r.record_id) r.record_id as id, w.number,
      case when strpos(r.input, E'\\n') > 0 then r.input end as lines
    from ${withRows(tx, addresses)}`).execute(tx.db);
  const deleted = new Set(records.map(({ id }) => id));
  const holding = rows.filter(({ id, lines }) => lines !== null || deleted.has(id));
  const others = holding
    .flatMap(({ id, number, lines }) => lines?.split('\n').map((text, i) => ({ id: id + i, number, text })) ?? [])
    .filter(({ id }) => !deleted.has(id));
  if (holding.length > 0)
    tx.send(deleteByKey({ table: inputsName(tx.dataset), source: tx.source, rows: holding, key: ADDRESS }));
  insertInputs(tx, others);
}
