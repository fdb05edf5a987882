/** Transactions that write. Their first reads and their last writes share a round trip with begin and commit. */

import type { Compilable, RawBuilder } from 'kysely';
import type pg from 'pg';
import type { Db, WritePool } from './connection.ts';
import { inOrder } from './session.ts';

/**
 * Begins a write, whatever the defaults of the server or the role. A statement after a lock must see what was committed
 * during the wait, times travel as floats, and a commit must be on disk. Stricter levels of commit are left as they are.
 */
export const BEGIN = `
  begin isolation level read committed;
  set local statement_timeout = 0; set local extra_float_digits = 1;
  select from set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`;

/** A write with a parameter of this length leaves at once, so that the database works while the next is put together. */
const LARGE = 1000;

/** Sends a write and does not wait for it. If it fails, so does the transaction. */
export type SendAhead = (statement: RawBuilder<unknown> | Compilable) => void;

export interface Steps<Read, T> {
  /** Travels with `begin`. It may only read, since it runs even if that fails. */
  first(db: Db): Promise<Read>;
  work(db: Db, read: Read, sendAhead: SendAhead): Promise<T>;
}

/** The steps of work that shares no round trip. */
export function plainSteps<T>(work: (db: Db) => Promise<T>): Steps<null, T> {
  return { first: async () => null, work };
}

/** `begin` may carry further statements, without parameters. */
export function transaction<T>(pool: WritePool, work: (db: Db) => Promise<T>, begin = BEGIN): Promise<T> {
  return runSteps(pool, plainSteps(work), begin, 'commit');
}

/** Ends with `end` if every step succeeds, and else rolls back. */
export function runSteps<Read, T>(
  pool: WritePool,
  { first, work }: Steps<Read, T>,
  begin: string,
  end: 'commit' | 'rollback',
  onCluster?: string[],
): Promise<T> {
  return pool.lend(async (session) => {
    const { client, db, send } = session;
    let unawaited: Promise<unknown> = Promise.resolve();
    const sendAhead: SendAhead = (statement) => {
      const { sql, parameters } = statement.compile(db);
      sendTogether(client);
      unawaited = inOrder(unawaited, send(sql, parameters));
      if (parameters.some((parameter) => typeof parameter === 'string' && parameter.length > LARGE)) sendNow(client);
      unawaited.catch(() => {});
    };
    try {
      sendTogether(client);
      const [, read] = await inOrder(session.begin(begin, onCluster), first(db));
      const result = await work(db, read, sendAhead);
      const [, { command }] = await inOrder(unawaited, send(end));
      // After a failed statement, PostgreSQL answers a commit by rolling back, and reports no error.
      if (command !== end.toUpperCase()) throw new Error('A failed transaction was not committed.');
      return result;
    } catch (error) {
      // On a lost connection this fails too, and the first error says more.
      await send('rollback').catch(() => {});
      // If a write that was sent ahead has failed, that is the cause.
      await unawaited;
      throw error;
    }
  });
}

/** Has the queries that are started in this tick leave in one packet. */
function sendTogether({ connection: { stream } }: pg.Client): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

function sendNow({ connection: { stream } }: pg.Client): void {
  while (stream.writableCorked > 0) stream.uncork();
}
