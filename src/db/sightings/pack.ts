/**
 * How the sightings of one batch and UTC day are packed into one row, in the order in which they were sent. Each of
 * these holds one little-endian number for each sighting, all of the same width:
 *
 * - `recordIds`: its record's id, or 0 if it has been taken out since.
 * - `inputs`: the number of its input among that record's.
 * - `offsets`: its milliseconds after `firstAt`. Null if all are zero.
 *
 * `pages` holds each page's SHA-256, all zeros for none. `times` has a line for each, with its time as it was written,
 * unless that was plain ISO 8601. Both are null if they would say nothing.
 *
 * `suspects` has the sightings that a later finding of their run may take back: for each symptom that some show, and each
 * outcome but `unchanged`, one bit for each sighting, in base64.
 */

import { groupBy } from '../../model/basics/collections.ts';
import { type IdSet, idSet, idSetOf } from '../../model/basics/id-set.ts';
import { noOutcomes, type Outcome, type Outcomes } from '../../model/records.ts';
import { type SentAs, type StoredSighting, spanOf } from '../../timeline/versions.ts';

/** No row spans more than this, so the rows that overlap a span can be found by their start. */
export const PACK_SPAN_MS = 24 * 60 * 60 * 1000;

const PAGE_BYTES = 32;
const NO_PAGE = '00'.repeat(PAGE_BYTES);

/** The outcomes that a row counts, in their order. A fifth number counts the sightings that a hold has taken back. */
const COUNTED = ['inserted', 'updated', 'duplicate', 'late'] as const;

export interface NewSighting {
  id: number;
  at: number;
  page: string | null;
  input: number;
  time: string | null;
  /** The length of its input. */
  bytes: number;
  outcome: Outcome;
  /** The labels of its symptoms. Without the list, it is never taken back. */
  symptoms?: readonly string[] | undefined;
}

export interface Pack {
  firstAt: number;
  lastAt: number;
  count: number;
  bytes: number;
  recordIds: Buffer;
  inputs: Buffer | null;
  offsets: Buffer | null;
  pages: Buffer | null;
  times: string | null;
  outcomes: number[];
  suspects: Record<string, string> | null;
}

export interface NewPack extends Pack {
  minId: number;
  maxId: number;
}

export interface StoredPack extends Pack, SentAs {
  batch: number;
  run: string;
  receivedAt: number;
  /** For what a replay stored, the run that sent it. */
  sentBy: string | null;
}

export function pack(sightings: NewSighting[]): NewPack[] {
  return [...groupBy(sightings, ({ at }) => Math.floor(at / PACK_SPAN_MS)).values()].map(packDay);
}

function packDay(day: NewSighting[]): NewPack {
  const ids = day.map(({ id }) => id);
  const { from: firstAt, to: lastAt } = spanOf(day.map(({ at }) => at));
  const { from: minId, to: maxId } = spanOf(ids);
  return {
    firstAt,
    lastAt,
    minId,
    maxId,
    count: day.length,
    bytes: day.reduce((sum, { bytes }) => sum + bytes, 0),
    recordIds: packNumbers(ids),
    inputs: packNumbers(day.map(({ input }) => input)),
    offsets: firstAt === lastAt ? null : packNumbers(day.map(({ at }) => at - firstAt)),
    pages: day.some(({ page }) => page) ? Buffer.from(day.map(({ page }) => page ?? NO_PAGE).join(''), 'hex') : null,
    times: day.some(({ time }) => time) ? day.map(({ time }) => time).join('\n') : null,
    outcomes: COUNTED.map((counted) => day.reduce((sum, { outcome }) => sum + Number(outcome === counted), 0)),
    suspects: packSuspects(day),
  };
}

function packSuspects(day: NewSighting[]): Pack['suspects'] {
  const sets = new Map<string, IdSet>();
  function add(label: string, index: number): void {
    if (!sets.has(label)) sets.set(label, idSet(day.length));
    sets.get(label)?.add(index);
  }
  day.forEach(({ outcome, symptoms }, index) => {
    if (symptoms === undefined) return;
    if (outcome !== 'unchanged') add(outcome, index);
    for (const label of symptoms) add(label, index);
  });
  return sets.size === 0
    ? null
    : Object.fromEntries([...sets].map(([label, { bits }]) => [label, bits.toString('base64')]));
}

/** Returns whether the sighting at a place has a label. */
export function suspectsOf({ suspects }: Pack): (label: string, index: number) => boolean {
  const sets = new Map(
    Object.entries(suspects ?? {}).map(([label, bits]) => [label, idSetOf(Buffer.from(bits, 'base64'))]),
  );
  return (label, index) => sets.get(label)?.has(index) ?? false;
}

export function packNumbers(numbers: number[]): Buffer {
  const width = Math.max(1, Math.ceil(Math.log2(spanOf(numbers).to + 1) / 8));
  const bytes = Buffer.alloc(numbers.length * width);
  numbers.forEach((number, i) => void bytes.writeUIntLE(number, i * width, width));
  return bytes;
}

function numberAt(bytes: Buffer | null, count: number, index: number): number {
  const width = (bytes?.length ?? 0) / count;
  return bytes?.readUIntLE(index * width, width) ?? 0;
}

export function recordIdAt({ recordIds, count }: Pack, index: number): number {
  return numberAt(recordIds, count, index);
}

export function forEachId(stored: Pack, visit: (id: number, index: number) => void): void {
  for (let i = 0; i < stored.count; i++) {
    const id = recordIdAt(stored, i);
    if (id !== 0) visit(id, i);
  }
}

/** Returns the way to the row's sightings by their place. None keeps the row's bytes in memory. */
export function sightingsOf(stored: StoredPack): (index: number) => StoredSighting {
  const { firstAt, count, offsets, pages, batch, run, mode, clear, definitionVersion, fetchedAt } = stored;
  const sentAs = { firstAt, mode, clear, definitionVersion, fetchedAt };
  let times: string[] | undefined;
  return (index) => {
    times ??= stored.times?.split('\n') ?? [];
    const page = pages?.toString('hex', index * PAGE_BYTES, (index + 1) * PAGE_BYTES) ?? NO_PAGE;
    const input = { number: numberAt(stored.inputs, count, index), time: times[index] || null };
    const at = firstAt + numberAt(offsets, count, index);
    return { at, batch, run, page: page === NO_PAGE ? null : page, sent: { as: sentAs, inputs: [input] } };
  };
}

/** The row's `recordIds`, less the sightings that are to be taken out. */
export function idsWithout(stored: StoredPack, isTaken: (id: number, at: number) => boolean): Buffer {
  const sightingAt = sightingsOf(stored);
  const ids = new Array<number>(stored.count).fill(0);
  forEachId(stored, (id, index) => {
    if (!isTaken(id, sightingAt(index).at)) ids[index] = id;
  });
  return packNumbers(ids);
}

export function outcomesOf({ count, outcomes }: Pack): Outcomes {
  const counted = Object.fromEntries(COUNTED.map((name, i) => [name, outcomes[i] ?? 0]));
  return { ...noOutcomes(), ...counted, unchanged: outcomes.reduce((rest, some) => rest - some, count) };
}

/** The row's `outcomes`, once sightings with these outcomes have been taken back. */
export function outcomesWithout({ outcomes }: Pack, taken: Outcomes): number[] {
  const all = Object.values(taken).reduce((sum, count) => sum + count, outcomes[COUNTED.length] ?? 0);
  return [...COUNTED.map((name, i) => (outcomes[i] ?? 0) - taken[name]), all];
}
