/** One connection, lent by a pool. A query does not wait for the answers to those before it, but runs after them. */

import {
  type DatabaseConnection,
  type Driver,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
} from 'kysely';
import type pg from 'pg';
import type { Tables } from '../tables.ts';
import { statementNamer } from './prepared.ts';

export interface Session {
  client: pg.Client;
  db: Kysely<Tables>;
  /** Queues the query at once, whereas one of `db` reaches the connection some ticks later. */
  send(text: string, values?: readonly unknown[]): Promise<pg.QueryResult>;
  /** Sends the text that begins a transaction, and on a Citus cluster also `onCluster`. */
  begin(text: string, onCluster?: string[]): Promise<unknown>;
}

/** Kysely's own `connection()` would hold each query back until the one before it has been answered. */
class SessionDriver extends DummyDriver {
  readonly #send: Session['send'];

  constructor(send: Session['send']) {
    super();
    this.#send = send;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return {
      executeQuery: async ({ sql, parameters }) => {
        const { rows = [], rowCount } = await this.#send(sql, parameters);
        return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
      },
      streamQuery: () => unsupported('Use streamRows.'),
    };
  }

  override beginTransaction = async () => unsupported('Its transaction has already begun.');
}

function unsupported(reason: string): never {
  throw new Error(`A lent connection cannot do this. ${reason}`);
}

/** The client must be in pipeline mode. */
export async function openSession(client: pg.Client): Promise<Session> {
  const nameOf = await statementNamer(client);
  const send: Session['send'] = (text, values = []) => client.query({ name: nameOf(text), text }, [...values]);
  const { rows } = await send(`
    select current_setting('synchronous_commit') as commit from pg_extension where extname = 'citus'`);
  const begin: Session['begin'] = (text, onCluster = []) => {
    if (rows.length === 0) return send(text);
    const texts = [text, ...clusterSettings(text, rows[0].commit), ...onCluster];
    return texts.map((each): Promise<unknown> => send(each)).reduce(inOrder);
  };
  return { client, db: builderOn(new SessionDriver(send)), send, begin };
}

/** A worker waits while the transaction is busy on another, and it ends when the coordinator's session does. */
const NOT_FOR_WORKERS = /idle_in_transaction_session_timeout/;

/**
 * What a transaction on a Citus cluster sends after its `begin`, so that its part on the workers behaves as it does.
 * Citus passes a setting on by repeating the whole text that holds it, so each needs a query of its own. With one
 * connection to a worker, a transaction has one snapshot and one set of locks there.
 */
function clusterSettings(begin: string, synchronousCommit: string): string[] {
  const settings = begin.match(/set local [^;]+/g) ?? [];
  return [
    `set local citus.max_adaptive_executor_pool_size = 1; set local citus.max_intermediate_result_size = -1;
     set local citus.propagate_set_commands = 'local'`,
    `set local synchronous_commit = '${synchronousCommit === 'off' ? 'on' : synchronousCommit}'`,
    "set local timezone = 'UTC'",
    "set local datestyle = 'ISO, MDY'",
    ...settings.filter((setting) => !NOT_FOR_WORKERS.test(setting)),
  ];
}

export function builderOn(driver: Driver): Kysely<Tables> {
  const dialect = {
    createDriver: () => driver,
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (db: Kysely<unknown>) => new PostgresIntrospector(db),
  };
  return new Kysely<Tables>({ dialect });
}

/** Like `Promise.all`, but it waits for both and throws the earlier one's error, of which the later is a consequence. */
export async function inOrder<A, B>(earlier: Promise<A>, later: Promise<B>): Promise<[A, B]> {
  await Promise.allSettled([earlier, later]);
  return [await earlier, await later];
}
