/** Writes what was decided about the accepted records of some batches. */

import { insertInputs } from '../../db/records/inputs.ts';
import { touchRecords } from '../../db/records/touch-records.ts';
import { saveCounters } from '../../db/runs/source-state.ts';
import { insertSightings } from '../../db/sightings/sightings.ts';
import { quarantineInvalid, writeHistory } from '../history/write-history.ts';
import type { Transaction } from '../transaction.ts';
import type { SightingWrites } from './decide-sightings.ts';

export interface SightingOrigin {
  /** Null for records that no scraper has just sent. */
  ingestedAt: number | null;
  /** For a replay, the run that sent the records. */
  sentBy: string | null;
}

export async function writeAccepted(
  tx: Transaction,
  writes: SightingWrites,
  { ingestedAt, sentBy }: SightingOrigin,
): Promise<void> {
  touchRecords(tx, writes.touches);
  saveCounters(tx, writes.counters, ingestedAt);
  await writeHistory(tx, writes.records);
  insertInputs(tx, writes.inputs);
  await quarantineInvalid(tx, writes.invalid);
  const [first] = writes.batches;
  if (first === undefined) return;
  const { mode, clear, accepted } = first;
  // Only a record with a time of its own needs the batch's, and the others may each have had another.
  const fetchedAt = first.fetchedAt(accepted.find(({ record }) => record.ownTime)?.index ?? 0);
  insertSightings(
    tx,
    { ...writes.arrival, sentBy, mode, clear, fetchedAt, definitionVersion: tx.dataset.version },
    writes.seen,
  );
}
