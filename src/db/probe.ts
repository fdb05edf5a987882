/** Small queries that must not wait for long: readiness, tokens and gauges. */

import { sql } from 'kysely';
import { Refusal } from '../model/errors.ts';
import type { Database, Db } from './connection.ts';

/** Gives up waiting for the database after `ms`. A server that has frozen fails no query by itself. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Refusal('unavailable', 'The database does not answer. Try again shortly.'));
    }, ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Asks through two pools and takes the first answer, so that neither busy readers nor busy writers delay it. */
export function onEitherPool<T>(database: Database, ask: (db: Db) => Promise<T>): Promise<T> {
  return Promise.any([ask(database.reads), ask(database.writes)]).catch((failure: AggregateError) => {
    throw failure.errors[0];
  });
}

export async function ping(db: Db): Promise<void> {
  await sql`select 1`.execute(db);
}
