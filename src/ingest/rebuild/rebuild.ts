/**
 * A rebuild: sends all that a dataset was sent into a replacement with another definition, and swaps the two in one
 * transaction. Until then readers and writers use the old one, and a failure leaves it as it was.
 */

import type { Catalog, Dataset } from '../../catalog/catalog.ts';
import { checkAlertFilters, checkViewsReplaceable, replace } from '../../catalog/define.ts';
import { columnsAfterRebuild } from '../../catalog/layout.ts';
import { compileDefinition } from '../../clean/compile.ts';
import { createReplacement, dropSpare } from '../../db/datasets/replacement.ts';
import type { Database } from '../../db/pool/connection.ts';
import { asDatasetOwner, isLockTimeout, lockOnWorkers } from '../../db/pool/locks.ts';
import { transaction } from '../../db/pool/transaction.ts';
import { Refusal } from '../../model/errors.ts';
import type { Queue } from '../queue.ts';
import type { Progress } from '../transaction.ts';
import { type Follower, follow } from './follow.ts';
import { type Changes, describeChanges } from './report.ts';
import type { Moved } from './resend.ts';

/** Posts wait while the last batches are sent again, so the swap begins only when there are this few. */
const FEW_BATCHES = 20;
/** Batches may arrive as fast as they are sent again. The swap then begins after this many rounds all the same. */
const MOST_ROUNDS = 5;
const MOST_TRIES = 50;

export interface Rebuild {
  /** By default the stored one. */
  definition?: unknown;
  dryRun: boolean;
}

export type Rebuilt = Changes & Moved;

interface Services {
  database: Database;
  catalog: Catalog;
  queue: Queue;
}

export async function rebuild(
  services: Services,
  name: string,
  { definition, dryRun }: Rebuild,
  progress: Progress,
): Promise<Rebuilt> {
  const { database, catalog, queue } = services;
  const dataset = await catalog.get(name);
  const cleaner = definition === undefined ? dataset.cleaner : compileDefinition(definition);
  const columns = columnsAfterRebuild(dataset.columns, cleaner.shape.fields);
  await checkViewsReplaceable(database.writes, dataset, columns);
  if (!dryRun) await checkAlertFilters(database.writes, dataset, cleaner);
  const layout = await transaction(database.writes, (db) => createReplacement(db, columns));
  // No dataset's name has a space, so the replacement has locks of its own.
  const replacement = { ...layout, name: `${name} ${layout.tables}`, version: dataset.version + 1, cleaner };
  try {
    let reached: Parameters<Progress> = [0, 0];
    function noted(done: number, total: number): void {
      reached = [done, total];
      progress(done, total);
    }
    const follower = follow({ database, queue, dataset, replacement, progress: noted });
    await nearlyCatchUp(follower);
    const changes = await transaction(database.writes, (db) => describeChanges(db, dataset, replacement));
    if (!dryRun) await swap(services, dataset, replacement, follower, () => progress(...reached));
    return { ...changes, ...follower.moved() };
  } finally {
    // After a swap there is nothing to drop. If this fails, clean-up drops the tables later.
    await dropSpare(database.writes, layout.tables).catch(() => {});
  }
}

async function nearlyCatchUp(follower: Follower): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) if ((await follower.catchUp()) <= FEW_BATCHES) return;
}

/** `checkCancelled` throws if the rebuild has been cancelled, which it can be until the swap. */
async function swap(
  { database }: Services,
  dataset: Dataset,
  replacement: Dataset,
  follower: Follower,
  checkCancelled: () => void,
): Promise<void> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await nearlyCatchUp(follower);
    checkCancelled();
    const isDone = await asDatasetOwner(database.writes, dataset.name, async (db) => {
      await lockOnWorkers(db, dataset.name);
      if (await follower.mustStartOver()) return false;
      await follower.catchUp();
      await replace(db, dataset, replacement);
      return true;
    }).catch((error: unknown) => (isLockTimeout(error) ? false : Promise.reject(error)));
    if (isDone) return;
  }
  throw new Refusal(
    'unavailable',
    'Undos, releases or long SQL queries kept the rebuild from ending, and nothing was changed. Try again.',
  );
}
