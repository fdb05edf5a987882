/** The connection pools, and transactions on them. No session state is set, so that PgBouncer can stand between. */

import { Kysely, PostgresDialect, type RawBuilder, sql } from 'kysely';
import pg from 'pg';
import type { Tables } from './tables.ts';

/** A pool, or one connection inside a transaction. */
export type Db = Kysely<Tables>;

/** Separate pools, so that no amount of reading can take the connections that ingestion needs. */
export interface Database {
  writes: Db;
  reads: Db;
  downloads: Db;
  close(): Promise<void>;
}

export const POOL_SIZES = { writes: 8, reads: 6, downloads: 4 };

const CONNECT_TIMEOUT_MS = 10_000;

export function connect(url: string): Database {
  const writes = openPool(url, POOL_SIZES.writes);
  const reads = openPool(url, POOL_SIZES.reads);
  const downloads = openPool(url, POOL_SIZES.downloads);
  async function close(): Promise<void> {
    await Promise.all([writes.destroy(), reads.destroy(), downloads.destroy()]);
  }
  return { writes, reads, downloads, close };
}

function openPool(connectionString: string, max: number): Db {
  const pool = new pg.Pool({
    connectionString,
    max,
    application_name: 'scrapesink',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
  });
  // A lost connection fails its own query and leaves the pool. Unheard, its error event would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}

/**
 * Ends with `end` if `work` returns, and rolls back if it throws. `begin` may carry further statements, without parameters,
 * which then cost no round trip of their own.
 */
export function transaction<T>(
  pool: Db,
  work: (db: Db) => Promise<T>,
  begin: RawBuilder<unknown> = sql`begin`,
  end: 'commit' | 'rollback' = 'commit',
): Promise<T> {
  return pool.connection().execute(async (db) => {
    try {
      await begin.execute(db);
      const result = await work(db);
      await sql.raw(end).execute(db);
      return result;
    } catch (error) {
      // On a lost connection this fails too, and the first error says more.
      await sql`rollback`.execute(db).catch(() => {});
      throw error;
    }
  });
}
