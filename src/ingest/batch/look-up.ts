/** The first stage of a transaction: reads all that is stored of the records that its batches name. */

import { keepsFirst, type Part, type Parts } from '../../clean/compile.ts';
import { loadContents } from '../../db/records/contents.ts';
import { withVersionsAround } from '../../db/records/find-records.ts';
import { type KeyLookUp, lookUpKeys, type WantedKey } from '../../db/records/look-up-keys.ts';
import type { Counters } from '../../db/runs/source-state.ts';
import type { SourceScope } from '../../db/sql/scope.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { Accepted, Content } from '../../model/records.ts';
import type { Coverage } from '../../timeline/absences.ts';
import { type StoredRecord, type StoredVersion, storedVersionFor } from '../../timeline/difference.ts';
import { lazy, type Span } from '../../timeline/versions.ts';
import { type FoundEdit, lookUpHistory, precedesPart, spanOfEdit } from '../history/look-up-history.ts';
import type { Edit } from '../history/overlay.ts';
import { ifSame } from '../history/read-again.ts';
import { refillOutdated } from '../history/refill.ts';
import type { Transaction } from '../transaction.ts';
import { type Batch, withPartsMerged } from './clean-batch.ts';
import type { Arrival } from './quarantine.ts';

export type { KeyLookUp };

export interface Found extends KeyLookUp {
  /** The batches, with the parts of merges made whole. */
  batches: Batch[];
  /** By key, the records that are neither unchanged nor plainly new. */
  edits: Map<string, FoundEdit>;
  coverage: Coverage;
  counters: Counters;
}

/** What a batch says of one key: whole records or parts, in the order of their times. */
type Sightings = Accepted[] | Parts;

/** One query, which is all that the usual batch needs. No key may appear in two of these batches. */
export function lookUpBatchKeys(scope: SourceScope, batches: Batch[]): Promise<KeyLookUp> {
  const wanted: WantedKey[] = [];
  let earliest: number | null = null;
  for (const { accepted, keys, repeated, mode } of batches) {
    for (const key of mode === 'merge' ? keys : repeated) wanted.push({ key, hash: null, inputHash: null });
    for (const { record, input } of accepted) {
      if (repeated.size > 0 && repeated.has(record.key)) continue;
      wanted.push({ key: record.key, hash: record.content.hash, inputHash: input.hash });
      earliest = Math.min(earliest ?? record.at, record.at);
    }
  }
  return lookUpKeys(scope, wanted, earliest, batches[0]?.keepsFirst);
}

/** Adds the earlier versions, sightings and complete runs around each sighting that does more than confirm its record. */
export async function lookUp(
  tx: Transaction,
  counters: Counters,
  arrival: Arrival,
  given: Batch[],
  first: KeyLookUp,
): Promise<Found> {
  const wasOutdated = await refillOutdated(tx, counters, [...first.stored.values()]);
  const { unchanged, stored: matched } = wasOutdated ? await lookUpBatchKeys(tx, given) : first;
  const byKey = sightingsToEdit(given, unchanged, matched, counters);
  const spans = [...byKey].flatMap(([key, sightings]): [StoredRecord, Span][] => {
    const record = matched.get(key);
    const times = sightings.map(({ at }) => at);
    return record
      ? [[record, spanOfEdit(record, times, rereadFrom(tx, record, sightings, counters) !== undefined)]]
      : [];
  });
  const stored = new Map((await withVersionsAround(tx, spans)).map((record) => [record.key, record]));
  await loadContents(
    tx,
    [...stored].flatMap(([key, record]) => versionsToCompare(record, byKey.get(key) ?? [])),
  );

  const history = await lookUpHistory(
    tx,
    counters,
    [...byKey].map(([key, sightings]) => editOf(tx, counters, arrival, stored.get(key) ?? null, sightings)),
  );
  const edits = new Map(history.edits.map((edit) => [edit.key, edit]));
  const batches = given.map((batch) => withPartsMerged(batch, ({ key, at }) => edits.get(key)?.merged.get(at)));
  return { batches, unchanged, stored, edits, coverage: history.coverage, counters };
}

/** Leaves out the records that are only confirmed, and the new ones that no complete run can have missed. */
function sightingsToEdit(
  batches: Batch[],
  unchanged: KeyLookUp['unchanged'],
  stored: KeyLookUp['stored'],
  counters: Counters,
): Map<string, Sightings> {
  const edited: (Accepted | Part)[] = [];
  for (const { accepted, parts, repeated } of batches) {
    for (const { record } of parts) edited.push(record);
    for (const { record } of accepted) {
      const { key, at } = record;
      const isEdit = stored.has(key) || repeated.has(key) || at < (counters.lastCompleteStart ?? at);
      if (isEdit && !unchanged.has(key)) edited.push(record);
    }
  }
  return groupBy(
    edited.sort((a, b) => a.at - b.at),
    ({ key }) => key,
  ) as Map<string, Sightings>;
}

function areParts(sightings: Sightings): sightings is Parts {
  return 'draft' in (sightings[0] as Accepted | Part);
}

function rereadFrom(
  tx: Transaction,
  record: StoredRecord | null,
  sightings: Sightings,
  counters: Counters,
): number | undefined {
  const { at } = sightings[0] as Accepted | Part;
  return areParts(sightings) || keepsFirst(tx.dataset.cleaner) || precedesPart(record, at, counters) ? at : undefined;
}

/** The drift checks compare each sighting with the version of its time. Those of a part are loaded with its history. */
function versionsToCompare(record: StoredRecord, sightings: Sightings): StoredVersion[] {
  if (areParts(sightings)) return [];
  return sightings.flatMap(({ at, content }): StoredVersion[] => {
    const version = storedVersionFor(record, at);
    return version.content.hash === content.hash ? [] : [[record, version]];
  });
}

function editOf(
  tx: Transaction,
  counters: Counters,
  { run, batch }: Arrival,
  stored: StoredRecord | null,
  sightings: Sightings,
): Edit {
  const parts = areParts(sightings) ? (groupBy(sightings, ({ at }) => at) as Map<number, Parts>) : undefined;
  let previous: Content | null = null;
  const added = parts
    ? [...parts].map(([at, own]) => ({
        at,
        batch,
        run,
        page: own.at(-1)?.page ?? null,
        content: { hash: '', loaded: null },
      }))
    : (sightings as Accepted[]).map(({ at, page, content }) => {
        // A relative time that has only aged is no change.
        const known = stored && storedVersionFor(stored, at).content.loaded;
        previous =
          (known && ifSame(tx, known, content, at)) ?? (previous && ifSame(tx, previous, content, at)) ?? content;
        return { at, batch, run, page, content: lazy(previous) };
      });
  // A batch that a redo puts back keeps its place, and so may come before others of its instant.
  const cuts = batch <= counters.lastBatch ? added.map(({ at }) => at) : [];
  const { key } = sightings[0] as Accepted | Part;
  return {
    key,
    stored,
    versions: stored?.versions ?? [],
    added,
    cuts,
    parts,
    rereadFrom: rereadFrom(tx, stored, sightings, counters),
  };
}
