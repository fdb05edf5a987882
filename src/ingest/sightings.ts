/** Writes batches' accepted records as sightings. The two usual cases take a fast path, and `revise` takes the rest. */

import type { Seen } from '../db/write/sighting-pack.ts';
import { insertSightings } from '../db/write/sightings.ts';
import type { StoredRecord } from '../db/write/timelines.ts';
import { type RecordWrite, type Touch, touchRecords } from '../db/write/versions.ts';
import { groupBy, slices } from '../model/collections.ts';
import type { Accepted, Outcomes } from '../model/records.ts';
import { lazy, type Sighting } from '../model/timeline.ts';
import type { Batch } from './batch.ts';
import type { Known } from './look-up.ts';
import { REVISED_AT_ONCE, type RecordEdit, revise } from './revise.ts';
import { writeRevisions } from './revisions.ts';
import { flush, type Writer, write } from './writer.ts';

interface Arrival {
  record: Accepted;
  /** Where its outcome is counted. */
  outcomes: Outcomes | null;
}

/** The batches have no key in common. Each gets its outcomes counted. */
export async function writeSightings(writer: Writer, run: string, batches: Batch[], known: Known): Promise<void> {
  const arrivals = batches.flatMap(({ accepted, fillings, outcomes }): Arrival[] => [
    ...accepted.map(({ record }) => ({ record, outcomes })),
    ...fillings.map((record) => ({ record, outcomes: null })),
  ]);
  const batch = ++writer.state.lastBatch;
  const seen: Seen[] = [];
  const lots = slices([...groupBy(arrivals, ({ record }) => record.key)], REVISED_AT_ONCE);
  for (const lot of lots) {
    if (lot !== lots[0]) await flush(writer);
    await writeLot(writer, { run, batch }, lot, known, seen);
  }
  // These come last, since `revise` takes every sighting that it finds stored for an earlier one.
  write(writer, (scope, rows) => insertSightings(scope, run, batch, rows), seen);
}

async function writeLot(
  writer: Writer,
  { run, batch }: Pick<Sighting, 'run' | 'batch'>,
  lot: [key: string, arrivals: Arrival[]][],
  known: Known,
  seen: Seen[],
): Promise<void> {
  const horizon = writer.state.horizon ?? Number.NEGATIVE_INFINITY;
  const created: RecordWrite[] = [];
  const touches: Touch[] = [];
  const edits: RecordEdit[] = [];
  const tallies = new Map<Sighting, Outcomes | null>();
  for (const [key, arrivals] of lot) {
    const stored = known.get(key) ?? null;
    const id = stored?.id ?? ++writer.state.lastRecordId;
    for (const { record } of arrivals) seen.push({ id, at: record.at, page: record.page });

    const { record, outcomes } = arrivals[0] as Arrival;
    const { at, page, content } = record;
    const isAlone = arrivals.length === 1 && outcomes !== null;
    if (isAlone && stored === null && at >= horizon) {
      created.push({
        id,
        key,
        firstSeen: at,
        version: { from: at, lastSeen: at, gone: null, run, page, content: lazy(content) },
      });
      outcomes.inserted++;
    } else if (isAlone && stored !== null && confirms(record, stored)) {
      if (at > stored.current.lastSeen) touches.push({ tid: stored.tid, at });
      outcomes.unchanged++;
    } else {
      const added = arrivals.map(({ record: { at, page, content }, outcomes }) => {
        const sighting = { at, batch, run, page, content: lazy(content) };
        tallies.set(sighting, outcomes);
        return sighting;
      });
      edits.push({ id, key, stored, added, cuts: [] });
    }
  }

  write(writer, touchRecords, touches);
  await writeRevisions(writer, [], created);
  for (const [sighting, outcome] of await revise(writer, edits)) {
    const outcomes = tallies.get(sighting);
    if (outcomes) outcomes[outcome]++;
  }
}

/** Whether the sighting says no more than that the current version still held at its time. */
function confirms({ at, content }: Accepted, { current }: StoredRecord): boolean {
  return (
    content.hash === current.content.hash && at >= current.from && (current.gone === null || at <= current.lastSeen)
  );
}
