/** Hashes are hex in the service and bytes in the database. */

import { type RawBuilder, sql } from 'kysely';
import { each } from '../write/statements.ts';

export function hashSql(hash: string | null): RawBuilder<unknown> {
  return sql`decode(${hash}, 'hex')`;
}

/** Yields a row for each when it stands in a select list. */
export function eachHash(hashes: string[]): RawBuilder<unknown> {
  return sql`decode(${each(hashes, 'text')}, 'hex')`;
}

/** To follow `=`. */
export function anyHash(hashes: string[]): RawBuilder<unknown> {
  return sql`any(array(select ${eachHash(hashes)}))`;
}
