/** A transaction of the one writer of a source. */

import type { Dataset } from '../catalog/catalog.ts';
import { isReplacement } from '../db/datasets/replacement.ts';
import type { Database, Db } from '../db/pool/connection.ts';
import { asSourceWriter } from '../db/pool/locks.ts';
import { inOrder } from '../db/pool/session.ts';
import { readSourceState, type SourceState } from '../db/runs/source-state.ts';
import type { SourceScope, WriteScope } from '../db/sql/scope.ts';
import { Refusal } from '../model/errors.ts';

/** Called between the steps of long work. It throws to cancel the work, which then rolls back. */
export type Progress = (done: number, total: number) => void;

export interface Transaction extends WriteScope {
  dataset: Dataset;
  /** The fields that were added or removed, until the source's past has been read again. */
  unfilled: string[];
  /** Whether its changes come from the site, and so can raise alerts. Those of an undo or a rebuild do not. */
  isNews: boolean;
  progress: Progress;
}

export interface TransactionOptions<Found> {
  dataset: Dataset;
  source: string;
  /** The run and the receipts that `SourceState` is to have. */
  run: string | null;
  receiptKeys?: string[];
  /** Do it all, and then roll it back. */
  dryRun?: boolean;
  isNews?: boolean;
  progress?: Progress | undefined;
  /** A first read, which shares its round trip with the locks. It runs again if those time out. */
  find?(scope: SourceScope): Promise<Found>;
}

/** The definition changed while the request waited. Its records have to be cleaned again. */
export class StaleDefinition extends Refusal {
  constructor() {
    super('unavailable', 'The dataset was changed or deleted during the request. Try again.');
  }
}

export function inTransaction<T, Found = undefined>(
  database: Database,
  {
    dataset,
    source,
    run,
    receiptKeys = [],
    dryRun = false,
    isNews = false,
    progress = () => {},
    find,
  }: TransactionOptions<Found>,
  work: (tx: Transaction, state: SourceState, found: Found) => Promise<T>,
): Promise<T> {
  async function readState(db: Db): Promise<SourceState> {
    const state = await readSourceState({ db, dataset, source }, run, receiptKeys);
    if (state.definitionVersion !== dataset.version && !isReplacement(dataset)) throw new StaleDefinition();
    return state;
  }
  return asSourceWriter(
    database.writes,
    { dataset: dataset.name, source, dryRun },
    {
      // If both fail, a stale definition is the cause, and so the error that is reported.
      first: (db) => inOrder(readState(db), Promise.resolve(find?.({ db, dataset, source }) as Promise<Found>)),
      work: (db, [state, found], send) =>
        work({ db, dataset, source, send, progress, isNews, unfilled: state.counters.unfilled }, state, found),
    },
  );
}
