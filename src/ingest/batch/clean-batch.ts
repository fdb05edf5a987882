/** A batch before it meets the store: its records cleaned, and its repeats sorted out. No I/O happens here. */

import { type Cleaner, keepsFirst, type Part } from '../../clean/compile.ts';
import { keepInput } from '../../clean/kept-input.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { type Problem, quote } from '../../model/problems.ts';
import type { Accepted, Cleaned, KeptInput, Mode, Rejected } from '../../model/records.ts';
import type { SentBatch } from '../../model/sent.ts';
import { type Divided, keptWithItems } from './items.ts';

interface Entry<T> {
  /** The record's place in `inputs`. */
  index: number;
  record: T;
}

/** A record that passed cleaning. */
export interface Passed<T> extends Entry<T> {
  input: KeptInput;
}

export interface Sent extends Divided {
  mode: Mode;
  clear: string[];
  /** The time of an input that carries none. It differs only among posts that once shared a commit. */
  fetchedAt(index: number): number;
  /** In a rebuild, the inputs that were stored before. Those are not newly held. */
  wereStored?: Set<number>;
}

export interface Batch extends Sent {
  /** The definition says `"keep": "first"`. */
  keepsFirst: boolean;
  /** Of the records that passed cleaning. */
  keys: Set<string>;
  /** The keys that several of them have. */
  repeated: Set<string>;
  accepted: Passed<Accepted>[];
  /** In a merge, the records that are yet to be laid over the stored ones. That moves them to the other lists. */
  parts: Passed<Part>[];
  duplicates: Passed<Accepted>[];
  rejected: Entry<Rejected>[];
  /** What the records said that lost a `key_conflict`. */
  conflicts: Accepted[];
  /** Whether a time was taken as the receipt. The batch must then keep its own, and so shares no commit. */
  isAhead: boolean;
}

/** `now` is the clock against which a time is in the future. */
export function cleanBatch(cleaner: Cleaner, sent: Sent, source: string, now: number, receivedAt = now): Batch {
  const batch: Batch = {
    keepsFirst: keepsFirst(cleaner),
    keys: new Set(),
    repeated: new Set(),
    accepted: [],
    parts: [],
    duplicates: [],
    rejected: [],
    conflicts: [],
    isAhead: false,
    ...sent,
  };
  for (const [index, given] of sent.inputs.entries()) {
    const context = { source, fetchedAt: sent.fetchedAt(index), now, receivedAt };
    const record =
      sent.mode === 'merge' ? cleaner.cleanPart(given, context, sent.clear) : cleaner.clean(given, context);
    if (record.at === receivedAt && (record.ownTime || context.fetchedAt > receivedAt)) batch.isAhead = true;
    if (!record.ok) {
      batch.rejected.push({ index, record });
      continue;
    }
    const input = keepInput(cleaner.program, given, record);
    if ('draft' in record) batch.parts.push({ index, record, input });
    else batch.accepted.push({ index, record, input });
    (batch.keys.has(record.key) ? batch.repeated : batch.keys).add(record.key);
  }
  sortOutRepeats(batch, cleaner);
  return batch;
}

/** Cleans a batch that the database had kept. */
export function cleanAgain(
  cleaner: Cleaner,
  { records, mode, clear, receivedAt }: SentBatch,
  source: string,
  now: number,
): Batch {
  const kept = keptWithItems(cleaner, records);
  const inputs = kept.map(({ input }) => input);
  const wereStored = new Set(
    kept.flatMap(({ from }, index) => (from.some((i) => records[i]?.was === 'stored') ? index : [])),
  );
  const fetchedAt = (index: number): number => kept[index]?.fetchedAt ?? now;
  return cleanBatch(cleaner, { inputs, mode, clear, wereStored, fetchedAt }, source, now, receivedAt);
}

/** The parts of one key and time stand or fall together. The last counts, and the others are its duplicates. */
export function withPartsMerged(given: Batch, mergedOf: (part: Part) => Cleaned | undefined): Batch {
  if (given.parts.length === 0) return given;
  const batch: Batch = { ...given, parts: [], accepted: [], duplicates: [], rejected: [...given.rejected] };
  const last = new Map(given.parts.map(({ index, record }) => [`${record.at} ${record.key}`, index]));
  for (const { index, record: part, input } of given.parts) {
    const record = { ...(mergedOf(part) as Cleaned), ownTime: part.ownTime, page: part.page };
    if (!record.ok) batch.rejected.push({ index, record });
    else
      (last.get(`${part.at} ${part.key}`) === index ? batch.accepted : batch.duplicates).push({ index, record, input });
  }
  return batch;
}

/** Only batches of one mode can share a packed row. */
export function sameMode(a: Pick<Sent, 'mode' | 'clear'>, b: Pick<Sent, 'mode' | 'clear'>): boolean {
  return a.mode === b.mode && a.clear.join() === b.clear.join();
}

export function errorsOf({ rejected }: Batch): Problem[] {
  return rejected.flatMap(({ record }) => record.errors);
}

/** Of records with one key and time the last counts. Another is a duplicate if a later one equals it, else a conflict. */
function sortOutRepeats(batch: Batch, { shape }: Cleaner): void {
  if (batch.repeated.size === 0) return;
  const losers = new Set<Entry<Accepted>>();
  const urlIndex = shape.fields.findIndex(({ type }) => type === 'url');
  for (const repeats of groupBy(
    batch.accepted.filter(({ record }) => batch.repeated.has(record.key)),
    ({ record }) => `${record.at} ${record.key}`,
  ).values()) {
    const [last, ...earlier] = repeats.reverse();
    const later = new Set([last?.record.content.hash]);
    for (const entry of earlier) {
      const { index, record } = entry;
      losers.add(entry);
      if (later.has(record.content.hash)) batch.duplicates.push(entry);
      else {
        batch.rejected.push({ index, record: conflict(record, urlIndex, shape.key) });
        batch.conflicts.push(record);
      }
      later.add(record.content.hash);
    }
  }
  batch.accepted = batch.accepted.filter((entry) => !losers.has(entry));
}

function conflict({ key, at, ownTime, page, content }: Accepted, urlIndex: number, keyFields: string[]): Rejected {
  const url = content.values[urlIndex];
  const message =
    `A later record of the batch has the key ${quote(key)} and the same time, but other content. ` +
    `If they are different things, the key (${keyFields.join(', ')}) is too coarse: add a field to it.`;
  const errors = [{ field: keyFields[0] ?? null, code: 'key_conflict' as const, message }];
  return { ok: false, key, url: typeof url === 'string' ? url : null, at, ownTime, page, errors };
}

/**
 * Takes the batches from the front of the list that can share one look-up and one write: those that have no key in
 * common, so that none depends on what another does.
 */
export function takeDisjoint<T>(
  waiting: T[],
  batchOf: (item: T) => Batch,
  fits: (item: T, taken: T[]) => boolean = () => true,
): T[] {
  const taken = waiting.splice(0, 1);
  const keys = new Set<string>();
  for (let next = waiting[0]; next !== undefined && fits(next, taken); next = waiting[0]) {
    for (const key of batchOf(taken.at(-1) as T).keys) keys.add(key);
    if ([...batchOf(next).keys].some((key) => keys.has(key))) break;
    taken.push(next);
    waiting.shift();
  }
  return taken;
}
