/** Generates batches, and takes them through all that can happen to a batch. */

import fc from 'fast-check';
import { expect } from 'vitest';
import type { DatasetApi } from '../support/api.ts';
import { typedRecord } from '../support/every-type.ts';
import { day, outcomes } from '../support/shop.ts';
import { expectSound } from './search.ts';
import { json, mostly, objectText, TIMES, text } from './values.ts';

export const NAMES = [...Object.keys(typedRecord(0)), 'fetched_at', '_page'];

const fault = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constantFrom(...NAMES), json) },
  { weight: 1, arbitrary: fc.tuple(text, json) },
  { weight: 1, arbitrary: fc.constantFrom(...TIMES).map((at): [string, string] => ['fetched_at', `"${at}"`]) },
);

/** One of a few clean records with a fault or two, since a record that is wrong throughout is never stored. */
const entries = fc.tuple(fc.nat(7), fc.array(fault, { maxLength: 3 })).map(([n, faults]) => {
  const clean = Object.entries(typedRecord(n)).map(([name, value]) => [name, JSON.stringify(value)] as const);
  return new Map([...clean, ...faults]);
});

const record = mostly(
  entries.map((each) => objectText([...each])),
  json,
  15,
);

const MANY = { minLength: 1, maxLength: 25, size: 'max' } as const;

function csvRow(cells: string[]) {
  return cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
}

function csvCell(value = '""') {
  return value.startsWith('"') ? JSON.parse(value) : value;
}

/** Whatever its records are, each of these bodies must be taken. */
export const body = fc.oneof(
  fc.array(record, MANY).map((records) => ({ type: 'application/json', text: `[${records.join()}]` })),
  fc
    .array(mostly(record, text, 15), MANY)
    .map((lines) => ({ type: 'application/x-ndjson', text: [JSON.stringify(typedRecord(0)), ...lines].join('\n') })),
  fc.array(entries, MANY).map((records) => {
    const rows = records.map((each) => NAMES.map((name) => csvCell(each.get(name))));
    return { type: 'text/csv', text: [NAMES, ...rows].map(csvRow).join('\r\n') };
  }),
);

export const batch = fc.record({
  body,
  query: fc.record({
    run: fc.constantFrom('r1', 'r2'),
    mode: fc.constantFrom('replace', 'merge'),
    fetched_at: fc.constantFrom(day(1), day(2), day(3)),
  }),
});

type Batch = typeof batch extends fc.Arbitrary<infer T> ? T : never;

export async function postAll(dataset: DatasetApi, batches: Batch[]) {
  for (const [i, { body, query }] of batches.entries()) {
    const headers = { 'content-type': body.type, 'idempotency-key': `batch-${i}` };
    const reply = await dataset.post(body.text, query, headers);
    expect(Object.values(outcomes(reply)).reduce((sum: number, count) => sum + Number(count), 0)).toBe(reply.received);
  }
}

const FORMATS = ['', '.csv', '.jsonl', '.parquet', '.xlsx'];

export async function readAll(dataset: DatasetApi) {
  const files = ['records', 'history', 'quarantine'].flatMap((what) => FORMATS.map((format) => what + format));
  for (const tail of [...files, 'versions', 'changes', 'runs', 'quarantine/summary']) {
    // These two formats refuse a value that they cannot hold.
    const reply = await (/parquet|xlsx/.test(tail) ? dataset.send : dataset.ok)('GET', `/${tail}`);
    expectSound(reply);
    if (tail.endsWith('.jsonl')) for (const line of reply.text.split('\n').slice(0, -1)) JSON.parse(line);
  }
  // A dataset need not have a price.
  for (const format of FORMATS) expectSound(await dataset.send('GET', `/prices${format}`, { to: day(9) }));
}

/** Replays, finishes, releases and undoes every run, after which nothing may be left. */
export async function undoAll(dataset: DatasetApi) {
  await dataset.ok('POST', '/quarantine/replay');
  const runs = (await dataset.list('runs')).map(({ run }) => run);
  for (const run of runs.filter((name) => !name.startsWith('replay'))) {
    await dataset.act(run, 'finish', {}, { complete: true });
    await dataset.act(run, 'release');
  }
  for (const run of runs) await dataset.act(run, 'undo');
  expect(await dataset.list('records', { status: 'all' })).toEqual([]);
  expect(await dataset.list('quarantine')).toEqual([]);
  await dataset.list('changes');
}
