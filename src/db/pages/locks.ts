/** Who may write a dataset's pages: any number of posts together, or one clean-up alone. */

import type { Db, WritePool } from '../pool/connection.ts';
import { BEGIN, transaction } from '../pool/transaction.ts';

/** Every statement here finds its rows by key, so scans are ruled out for a table that has outgrown its statistics. */
function locked<T>(pool: WritePool, lock: string, datasetId: number, work: (db: Db) => Promise<T>): Promise<T> {
  const beginLocked = `${BEGIN};
    set local idle_in_transaction_session_timeout = '20s'; set local lock_timeout = '45s';
    set local enable_seqscan = off; set local jit = off;
    select ${lock}(hashtext('scrapesink.pages'), ${datasetId});
    select from scrapesink.datasets where id = ${datasetId} for key share`;
  return transaction(pool, work, beginLocked);
}

/** No body or template of the dataset is deleted while `work` runs. */
export function asPagePoster<T>(pool: WritePool, datasetId: number, work: (db: Db) => Promise<T>): Promise<T> {
  return locked(pool, 'pg_advisory_xact_lock_shared', datasetId, work);
}

/** No fetch is added to the dataset while `work` runs. */
export function asPagePruner<T>(pool: WritePool, datasetId: number, work: (db: Db) => Promise<T>): Promise<T> {
  return locked(pool, 'pg_advisory_xact_lock', datasetId, work);
}
