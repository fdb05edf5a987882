/** How far a dataset's matching has come, and the lock on its matches. */

import { type Selectable, sql, type Updateable } from 'kysely';
import { numberChanges } from '../feed/number-changes.ts';
import type { Db, Pool, WritePool } from '../pool/connection.ts';
import { BEGIN, transaction } from '../pool/transaction.ts';
import type { MatchTables } from './tables.ts';

type StateTable = MatchTables['scrapesink.match_states'];

/** With the version and the end of the feed as they are now. */
export type MatchState = Selectable<StateTable> & { current_version: number; current_position: string };

/** Undefined until `ensureState`, and for a dataset that has been deleted. */
export async function readState(pool: Pool, datasetId: number): Promise<MatchState | undefined> {
  await numberChanges(pool, datasetId);
  return selectState(pool, datasetId);
}

function selectState(db: Db, datasetId: number): Promise<MatchState | undefined> {
  return db
    .selectFrom('scrapesink.match_states as s')
    .innerJoin('scrapesink.datasets as d', 'd.id', 's.dataset_id')
    .innerJoin('scrapesink.change_counters as c', 'c.dataset_id', 's.dataset_id')
    .selectAll('s')
    .select(['d.version as current_version', 'c.last_position as current_position'])
    .where('s.dataset_id', '=', datasetId)
    .executeTakeFirst();
}

/** A person's decision takes effect at once, so it leaves this true. */
export function hasAllRecords(state: MatchState): boolean {
  return state.definition_version === state.current_version && state.position === state.current_position;
}

/** Whether a pass would have nothing to do. */
export function isUpToDate(state: MatchState): boolean {
  return hasAllRecords(state) && state.seen_revision === state.revision;
}

export async function ensureState(db: Db, datasetId: number): Promise<void> {
  await db
    .insertInto('scrapesink.match_states')
    .columns(['dataset_id'])
    .expression(db.selectFrom('scrapesink.datasets').select('id').where('id', '=', datasetId))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function updateState(db: Db, datasetId: number, values: Updateable<StateTable>): Promise<void> {
  await db.updateTable('scrapesink.match_states').set(values).where('dataset_id', '=', datasetId).execute();
}

/** Puts off the next background pass. With `onlyIfDue`, the answer says whether this replica may make that pass. */
export async function postpone(db: Db, datasetId: number, ms: number, onlyIfDue = false): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('scrapesink.match_states')
    .set({ next_at: sql`now() + ${ms} * interval '1 millisecond'` })
    .where('dataset_id', '=', datasetId)
    .$if(onlyIfDue, (query) => query.where('next_at', '<=', sql<Date>`now()`))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Runs `work` as the one writer of a dataset's matches. Batches do not take this lock. */
export function asMatchWriter<T>(
  pool: WritePool,
  datasetId: number,
  work: (db: Db, state: MatchState | undefined) => Promise<T>,
): Promise<T> {
  const begin = `${BEGIN}; set local jit = off; set local enable_seqscan = off;
    set local idle_in_transaction_session_timeout = '2min'`;
  return transaction(
    pool,
    async (db) => {
      await ensureState(db, datasetId);
      await db
        .selectFrom('scrapesink.match_states')
        .select('dataset_id')
        .where('dataset_id', '=', datasetId)
        .forUpdate()
        .execute();
      return work(db, await selectState(db, datasetId));
    },
    begin,
  );
}
