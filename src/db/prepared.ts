/** Prepares the statements of a batch once for each connection. Parsing and planning them is a quarter of the server's work. */

import { type RawBuilder, sql } from 'kysely';
import type pg from 'pg';

const MARK = '/* prepared */';

/** Their text varies with the dataset and with what a batch holds, and each plan takes the server's memory. */
const MOST_PREPARED = 50;
const MOST_REMEMBERED = 200;

/** Marks a statement whose plan does not depend on its parameters. */
export function prepared<T>(statement: RawBuilder<T>): RawBuilder<T> {
  return sql`${sql.raw(MARK)} ${statement}`;
}

/**
 * Has the client prepare the marked statements, which Kysely cannot ask for. Through a pooler it does not, since the next
 * transaction may get another backend. A pooler shows in the process id, which it makes up when it greets a client.
 */
export async function enablePreparing(client: pg.Client): Promise<void> {
  const { rows } = await client.query('select pg_backend_pid() as pid');
  if (!('processID' in client) || rows[0].pid !== client.processID) return;
  const names = new Map<string, string>();
  // A text is prepared at its second use, so that those that never recur take no place.
  const usedOnce = new Set<string>();
  const send: (...parts: unknown[]) => unknown = client.query.bind(client);
  function query(text: unknown, ...rest: unknown[]): unknown {
    if (typeof text !== 'string' || !text.startsWith(MARK)) return send(text, ...rest);
    if (names.size < MOST_PREPARED && !names.has(text)) {
      if (usedOnce.size === MOST_REMEMBERED) usedOnce.clear();
      if (usedOnce.delete(text)) names.set(text, `s${names.size}`);
      else usedOnce.add(text);
    }
    return send({ name: names.get(text), text }, ...rest);
  }
  Object.assign(client, { query });
}
