/** Stores records that had been set aside: held, quarantined or undone ones. They are not held. */

import { deleteSends } from '../../db/quarantine/rejects.ts';
import { type Send, sentBatchOf, waitingParts } from '../../db/quarantine/replay.ts';
import { readCounters } from '../../db/runs/source-state.ts';
import { insertUnstoredKeys } from '../../db/runs/unstored-keys.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { Run } from '../../model/runs.ts';
import type { SentBatch } from '../../model/sent.ts';
import { spanOf } from '../../timeline/versions.ts';
import { type Batch, cleanAgain, sameMode, takeDisjoint } from '../batch/clean-batch.ts';
import { decideSightings } from '../batch/decide-sightings.ts';
import { type Found, lookUp, lookUpBatchKeys } from '../batch/look-up.ts';
import type { Arrival } from '../batch/quarantine.ts';
import type { BatchResult } from '../batch/reply.ts';
import { writeAccepted } from '../batch/write-accepted.ts';
import { contextOf } from '../drift/check-drift.ts';
import { findConfirmedOutliers } from '../drift/look-up-evidence.ts';
import { observe } from '../drift/observe.ts';
import { type Outliers, outliersOf, withOutliers } from '../drift/outliers.ts';
import type { Transaction } from '../transaction.ts';
import { divideSends } from './divide-sends.ts';

/** Batches that arrived further apart keep their own time of arrival, by which an undo may part them. */
const JOINED_WITHIN_MS = 1000;

export interface StoredAgain extends BatchResult {
  arrival: Arrival;
  /** With `outliersOf`, the waiting outliers that it confirms. They are for the caller to accept. */
  confirmedOutliers: Send[];
}

interface Options {
  /** The run of a replay, which the sightings then belong to. */
  replay?: string;
  /** They take their old places in the order of arrival, and not new ones after all others. */
  inPlace?: boolean;
  /** For a redo, the run whose outliers are to be judged again. */
  outliersOf?: Run;
}

/** Cleans by today's definition. Returns a result for each batch. What becomes of the rejects is for the caller to say. */
export async function storeAgain(
  tx: Transaction,
  given: SentBatch[],
  { replay, inPlace, outliersOf: sender }: Options = {},
): Promise<StoredAgain[]> {
  const all: StoredAgain[] = [];
  const waiting = given.map((sent) => ({ sent, batch: cleanAgain(tx.dataset.cleaner, sent, tx.source, Date.now()) }));
  while (waiting.length > 0) {
    const taken = takeDisjoint(
      waiting,
      ({ batch }) => batch,
      (next, [first]) => !inPlace && !next.batch.isAhead && !first?.batch.isAhead && canJoin(next.sent, first?.sent),
    );
    const receivedAt = spanOf(taken.map(({ sent }) => sent.receivedAt)).to;
    const { run, number } = (taken[0] as (typeof taken)[number]).sent;
    const batches = taken.map(({ batch }) => batch);
    const counters = await readCounters(tx);
    const arrival = { run: replay ?? run, batch: inPlace ? number : counters.lastBatch + 1, receivedAt };
    // A key that could not be read at first was seen by its run all the same.
    if (replay)
      insertUnstoredKeys(
        tx,
        run,
        batches.flatMap(({ keys }) => [...keys]),
      );
    const look = async (some: Batch[]): Promise<Found> =>
      lookUp(tx, counters, arrival, some, await lookUpBatchKeys(tx, some));
    let found = await look(batches);
    const confirmedOutliers: Send[] = [];
    if (sender) {
      const context = contextOf(tx, { healthy: [], counters }, sender);
      const outliers: Outliers[] = [];
      for (const batch of found.batches) {
        const observations = observe(batch, found, null);
        confirmedOutliers.push(...(await findConfirmedOutliers(tx, context, sender, found, batch, observations)));
        outliers.push(outliersOf(context, batch, observations));
      }
      if (outliers.flat().length > 0)
        found = await look(batches.map((batch, i) => withOutliers(batch, outliers[i] ?? [])));
    }
    const { results, sightings } = decideSightings(arrival, found);
    await writeAccepted(tx, sightings, { ingestedAt: null, sentBy: replay ? run : null });
    all.push(...results.map((result) => ({ ...result, arrival, confirmedOutliers })));
  }
  return all;
}

function canJoin(next: SentBatch, first: SentBatch | undefined): boolean {
  return (
    next.run === first?.run && sameMode(next, first) && Math.abs(next.receivedAt - first.receivedAt) < JOINED_WITHIN_MS
  );
}

/** Tries quarantined records again, each group as one batch. Gives each result the send of each of its inputs. */
export async function storeSends(
  tx: Transaction,
  given: Send[][],
  options?: Options,
): Promise<(StoredAgain & { sends: Send[]; passed: Send[] })[]> {
  const groups: Send[][] = [];
  for (const sends of given) groups.push(await divideSends(tx, sends));
  const sent = groups.map((sends) => sentBatchOf(tx, sends));
  return (await storeAgain(tx, sent, options)).map((result, i) => {
    const sends = groups[i] ?? [];
    const { accepted, duplicates } = result.batch;
    return { ...result, sends, passed: [...accepted, ...duplicates].map(({ index }) => sends[index] as Send) };
  });
}

/**
 * A part that was quarantined may make a valid record once the sightings before it have changed, as those of these keys
 * have from this instant on. Returns how many do.
 */
export async function admitWaitingParts(tx: Transaction, keys: string[], from: number): Promise<number> {
  const sends = keys.length === 0 ? [] : await waitingParts(tx, keys, from);
  const instants = groupBy(
    sends.sort((a, b) => a.at - b.at),
    ({ at, batch }) => `${at} ${batch}`,
  );
  const passed = (await storeSends(tx, [...instants.values()])).flatMap((result) => result.passed);
  return passed.length === 0 ? 0 : deleteSends(tx, passed);
}

export function admitPartsAfter(tx: Transaction, batches: Batch[]): Promise<number> {
  const records = batches.flatMap(({ accepted }) => accepted.map(({ record }) => record));
  return admitWaitingParts(tx, [...new Set(records.map(({ key }) => key))], spanOf(records.map(({ at }) => at)).from);
}

/** The same for a verb, which has not just read whether any part waits. */
export async function admitPartsIfAny(tx: Transaction, results: BatchResult[]): Promise<void> {
  if ((await readCounters(tx)).hasWaitingParts)
    await admitPartsAfter(
      tx,
      results.map(({ batch }) => batch),
    );
}
