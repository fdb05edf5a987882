/** Reads what lies around edits of records' pasts: versions, sightings, inputs and complete runs. */

import { loadContents } from '../../db/records/contents.ts';
import { completeRunsAfter } from '../../db/runs/complete-runs.ts';
import type { Counters } from '../../db/runs/source-state.ts';
import { findUnstoredKeys } from '../../db/runs/unstored-keys.ts';
import { findNeighbours } from '../../db/sightings/neighbours.ts';
import { seenBy } from '../../db/sightings/sightings.ts';
import type { SourceScope } from '../../db/sql/scope.ts';
import type { IdSet } from '../../model/basics/id-set.ts';
import { type Coverage, coverageNeeded } from '../../timeline/absences.ts';
import { knownSpan, type NeighbourQuery, neighbourQueryOf, pointsOf, sortedSightings } from '../../timeline/derive.ts';
import type { StoredRecord, StoredVersion } from '../../timeline/difference.ts';
import type { LoadedEdit } from '../../timeline/revise.ts';
import { type Span, spanOf } from '../../timeline/versions.ts';
import type { Transaction } from '../transaction.ts';
import { type Edit, type Overlaid, overlayInOrder } from './overlay.ts';
import { inputReader } from './read-again.ts';

export type FoundEdit = LoadedEdit & Omit<Overlaid, 'sightings'>;

export interface History {
  edits: FoundEdit[];
  coverage: Coverage;
}

const NO_PARTS: Omit<Overlaid, 'sightings'> = { merged: new Map(), invalid: [] };

/** Whether a part of a merge may follow this instant in the record, and so depend on a sighting that comes or goes there. */
export function precedesPart(record: StoredRecord | null, at: number, { lastPartAt }: Counters): boolean {
  return record !== null && lastPartAt !== null && at <= Math.min(lastPartAt, record.current.lastSeen);
}

/** The span of versions that an edit at these times needs. One that reads sightings again reaches to the present. */
export function spanOfEdit({ current }: StoredRecord, times: number[], rereads: boolean): Span {
  return spanOf(rereads ? [...times, Math.max(current.lastSeen, ...times.slice(0, 1))] : times);
}

export async function lookUpHistory(tx: Transaction, counters: Counters, given: Edit[]): Promise<History> {
  const queries = new Map<number, NeighbourQuery>();
  for (const edit of given) {
    const query = neighbourQueryOf(edit);
    if (query && edit.stored) queries.set(edit.stored.id, query);
  }
  const neighbours = await findNeighbours(tx, queries);
  const reread = given.flatMap(({ stored, rereadFrom }) => (stored && rereadFrom !== undefined ? stored : []));
  await loadContents(
    tx,
    reread.flatMap((record) => record.versions.map((version): StoredVersion => [record, version])),
  );
  const inputs = await inputReader(
    tx,
    reread.flatMap(({ id }) => neighbours.get(id)?.sightings.map((sighting) => ({ id, sighting })) ?? []),
  );

  const edits = given.map((edit): FoundEdit => {
    const id = edit.stored?.id ?? 0;
    const around = neighbours.get(id) ?? { sightings: [], displaced: [] };
    const known = knownSpan(queries.get(id) ?? null, around);
    const sorted = sortedSightings(edit, known, around);
    const { sightings, merged, invalid } =
      edit.rereadFrom === undefined ? { sightings: sorted, ...NO_PARTS } : overlayInOrder(tx, edit, sorted, inputs);
    return { merged, invalid, displaced: around.displaced, points: pointsOf(sightings, edit.versions, known), ...edit };
  });
  return { edits, coverage: await lookUpCoverage(tx, counters, edits) };
}

async function lookUpCoverage(scope: SourceScope, counters: Counters, edits: LoadedEdit[]): Promise<Coverage> {
  const { from } = spanOf(
    edits.flatMap(({ points, cuts }) => {
      const firstBeforeGap = points.find((_, i) => points[i + 1]?.afterGap ?? true);
      return firstBeforeGap ? [firstBeforeGap.at, ...cuts] : cuts;
    }),
  );
  // The usual edit comes after every complete run, and needs no query.
  const runs = from < (counters.lastCompleteStart ?? from) ? await completeRunsAfter(scope, from) : [];
  const needed = coverageNeeded(runs, edits);
  const seen = new Map<string, IdSet>();
  for (const run of needed.runs) seen.set(run, await seenBy(scope, run, counters.lastRecordId));
  return { runs, seen, unstored: await findUnstoredKeys(scope, needed.keys) };
}
