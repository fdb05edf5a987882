/** Clean-up: deletes what has outlived its retention, in small steps beside the service's other work. */

import { setTimeout as sleep } from 'node:timers/promises';
import { selectDatasets } from '../db/datasets/definitions.ts';
import { dropSpare } from '../db/datasets/replacement.ts';
import { numberChanges } from '../db/feed/number-changes.ts';
import { prunePages } from '../db/pages/prune.ts';
import type { Database } from '../db/pool/connection.ts';
import { isLockTimeout } from '../db/pool/locks.ts';
import { expireChanges, expireQuarantine, expireReceipts, expireRemoved } from '../db/retention.ts';
import { compactSightings } from '../db/sightings/compact.ts';
import { DAY_MS } from '../model/basics/durations.ts';

const BETWEEN_ROUNDS_MS = 60_000;
/** So that a backlog leaves the database, and each lock, mostly to requests. */
const BETWEEN_STEPS_MS = 50;

/** In days. What has none is kept for good. */
export interface Retention {
  quarantine?: number;
  changes?: number;
  pages?: number;
}

/** Returns how much it deleted. */
type Step = () => Promise<number>;

/** Follows the pruning of a dataset's pages from before an instant. Returns how many bodies it rewrote. */
type Recompress = (datasetId: number, before: number) => Promise<number>;

/** Cleans up now and then every minute. Returns the function that stops it, which lets a step under way end alone. */
export function startRetention(
  database: Database,
  days: Retention,
  onError: (error: unknown) => void,
  recompress?: Recompress,
): () => void {
  const stopped = new AbortController();
  async function repeat(): Promise<void> {
    while (!stopped.signal.aborted) {
      await cleanUp(database, days, stopped.signal, onError, recompress);
      await pause(BETWEEN_ROUNDS_MS, stopped.signal);
    }
  }
  void repeat();
  return () => stopped.abort();
}

/** One round. The kinds take turns, so that a backlog or a failure of one does not keep the others waiting. */
export async function cleanUp(
  database: Database,
  days: Retention,
  signal: AbortSignal,
  onError: (error: unknown) => void,
  recompress: Recompress = async () => 0,
): Promise<void> {
  const unfinished = stepsFor(database, days, recompress);
  for (let step = unfinished.shift(); step && !signal.aborted; step = unfinished.shift()) {
    const deleted = await step().catch((error: unknown) => {
      if (!signal.aborted && !isLockTimeout(error)) onError(error);
      return 0;
    });
    if (deleted === 0) continue;
    unfinished.push(step);
    await pause(BETWEEN_STEPS_MS, signal);
  }
}

function stepsFor(database: Database, { quarantine, changes, pages }: Retention, recompress: Recompress): Step[] {
  const { writes } = database;
  const steps: Step[] = [
    () => expireReceipts(writes),
    () => expireRemoved(writes),
    () => compactSightings(writes),
    () => dropSpare(writes).then(Number),
    // A feed that nobody reads is numbered too, so that it expires and its first reader need not wait.
    () => inEachDataset(database, (id) => numberChanges(writes, id).then(() => 0)),
  ];
  if (changes !== undefined) steps.push(() => inEachDataset(database, (id) => expireChanges(writes, id, changes)));
  if (quarantine !== undefined) steps.push(() => expireQuarantine(writes, quarantine));
  if (pages !== undefined) {
    const before = Date.now() - pages * DAY_MS;
    const prune = async (id: number): Promise<number> =>
      (await prunePages(database, id, before)) || recompress(id, before);
    steps.push(() => inEachDataset(database, prune));
  }
  return steps;
}

/** A dataset that fails, as for a damaged page, holds up no other. Its error is thrown once the others are done. */
async function inEachDataset(database: Database, step: (datasetId: number) => Promise<number>): Promise<number> {
  let deleted = 0;
  const failures: unknown[] = [];
  for (const { id } of await selectDatasets(database.reads)) {
    deleted += await step(id).catch((error: unknown) => {
      failures.push(error);
      return 0;
    });
  }
  if (deleted === 0 && failures.length > 0) throw failures[0];
  return deleted;
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
