/** The connection pools, and transactions on them. They keep no session state that PgBouncer would lose. */

import { Kysely, PostgresDialect, type RawBuilder, sql } from 'kysely';
import pg from 'pg';
import { enablePreparing } from './prepared.ts';
import type { Tables } from './tables.ts';
import { startWatchdog } from './watchdog.ts';

/** A pool, or one connection inside a transaction. */
export type Db = Kysely<Tables>;

/** Separate pools, so that no amount of reading can take the connections that ingestion needs. */
export interface Database {
  writes: Db;
  reads: Db;
  downloads: Db;
  /** For queries that take no time and must not wait behind others: readiness and tokens. */
  probes: Db;
  close(): Promise<void>;
}

export const POOL_SIZES = { writes: 8, reads: 6, downloads: 4, probes: 2 };

/** pg applies it both to connecting and to waiting for a free connection. */
const CONNECT_TIMEOUT_MS = 10_000;
/** After a failover, a busy pool would else keep its connections to the old primary for good. */
const LIFETIME_SECONDS = 300;

/** pg reads only ISO dates. These are among the few settings that PgBouncer carries from one backend to the next. */
const SESSION = "set datestyle = 'ISO, MDY'; set timezone = 'UTC'; set standard_conforming_strings = on";

/**
 * Begins a write, whatever the defaults of the server or the role. A statement after a lock must see what was committed
 * during the wait, times travel as floats, and a commit must be on disk. Stricter levels of commit are left as they are.
 */
export const BEGIN: RawBuilder<unknown> = sql`
  begin isolation level read committed;
  set local statement_timeout = 0; set local extra_float_digits = 1;
  select from set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`;

export function connect(url: string): Database {
  const watchdog = startWatchdog(() => probePool);

  function openPool(name: keyof typeof POOL_SIZES): pg.Pool {
    const pool = new pg.Pool({
      connectionString: url,
      max: POOL_SIZES[name],
      application_name: 'scrapesink',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      maxLifetimeSeconds: LIFETIME_SECONDS,
      keepAlive: true,
      // The system's default is two hours.
      keepAliveInitialDelayMillis: 30_000,
      async onConnect(client) {
        // A lost connection fails its own query and leaves the pool. Unheard, its error would also end the process.
        client.on('error', () => {});
        watchdog.watch(client as pg.Client, name === 'probes');
        await client.query(SESSION);
        if (name === 'writes') await enablePreparing(client as pg.Client);
      },
    });
    return pool.on('error', () => {});
  }

  const probePool = openPool('probes');
  const pools = {
    writes: queryBuilder(openPool('writes')),
    reads: queryBuilder(openPool('reads')),
    downloads: queryBuilder(openPool('downloads')),
    probes: queryBuilder(probePool),
  };
  async function close(): Promise<void> {
    await Promise.all([pools.writes.destroy(), pools.reads.destroy(), pools.downloads.destroy()]);
    watchdog.stop();
    // Kysely ends only a pool that it has used, and the watchdog uses this one directly.
    if (!probePool.ending) await probePool.end();
  }
  return { ...pools, close };
}

function queryBuilder(pool: pg.Pool): Db {
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}

/**
 * Ends with `end` if `work` returns, and rolls back if it throws. `begin` may carry further statements, without parameters,
 * which then cost no round trip of their own.
 */
export function transaction<T>(
  pool: Db,
  work: (db: Db) => Promise<T>,
  begin: RawBuilder<unknown> = BEGIN,
  end: 'commit' | 'rollback' = 'commit',
): Promise<T> {
  return pool.connection().execute(async (db) => {
    try {
      await begin.execute(db);
      const result = await work(db);
      const { rows } = await sql.raw<{ command: string }>(end).execute(db);
      // After a failed statement, PostgreSQL answers a commit by rolling back, and reports no error.
      if (end === 'commit' && rows[0]?.command === 'ROLLBACK')
        throw new Error('A failed transaction was not committed.');
      return result;
    } catch (error) {
      // On a lost connection this fails too, and the first error says more.
      await sql`rollback`.execute(db).catch(() => {});
      throw error;
    }
  });
}
