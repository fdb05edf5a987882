/** Who may write what. Every lock ends with its transaction. */

import { hash } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import pg from 'pg';
import { type Db, transaction } from './connection.ts';

const LOCK_NOT_AVAILABLE = '55P03';

/** A replica that freezes inside a transaction loses its connection, and with it its locks, after this long. */
const FROZEN_AFTER = '20s';
const WRITE_WAIT = '45s';
/** Batches queue up behind a change of definition that waits, and everyone queues up behind waiting DDL. */
const DEFINITION_WAIT = '3s';
const DDL_WAIT = '200ms';

function lockId(...names: string[]): RawBuilder<unknown> {
  return sql.raw(`'${hash('sha256', JSON.stringify(['scrapesink', ...names]), 'buffer').readBigInt64BE()}'::bigint`);
}

/** Isolation is named because a statement after a lock must see what was committed during the wait. */
function begin(wait: string): RawBuilder<unknown> {
  return sql.raw(`
    begin isolation level read committed;
    set local idle_in_transaction_session_timeout = '${FROZEN_AFTER}';
    set local lock_timeout = '${wait}'`);
}

/**
 * Runs `work` as the one writer of a source. Every statement here finds its rows by key, so scans are ruled out: a
 * table that grows faster than its statistics would else be read whole for each batch.
 */
export function asSourceWriter<T>(
  pool: Db,
  { dataset, source, dryRun }: { dataset: string; source: string; dryRun: boolean },
  work: (db: Db) => Promise<T>,
): Promise<T> {
  const opening = sql`${begin(WRITE_WAIT)};
    set local enable_seqscan = off; set local jit = off; set local timezone = 'UTC';
    select pg_advisory_xact_lock_shared(${lockId(dataset)}), pg_advisory_xact_lock(${lockId(dataset, source)})`;
  return transaction(pool, work, opening, dryRun ? 'rollback' : 'commit');
}

/** Runs `work` while nobody else writes to the dataset, which need not exist. */
export function asDatasetOwner<T>(pool: Db, dataset: string, work: (db: Db) => Promise<T>): Promise<T> {
  const opening = sql`${begin(DEFINITION_WAIT)};
    select pg_advisory_xact_lock(${lockId(dataset)});
    set local lock_timeout = ${sql.lit(DDL_WAIT)}`;
  return transaction(pool, work, opening);
}

export function isLockTimeout(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE;
}
