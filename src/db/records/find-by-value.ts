/** Finds stored records by a field outside their key. No index serves that, so it reads the source once. */

import { sql } from 'kysely';
import { type Column, columnName, recordsTable } from '../datasets/columns.ts';
import { rowsOf } from '../sql/rows.ts';
import { millis, type SourceScope } from '../sql/scope.ts';

export interface RecordWithValue {
  value: string;
  key: string;
  lastSeen: number;
}

/** For each of the values that just one live record has in this column, that record. */
export async function findByUniqueValue(
  scope: SourceScope,
  column: Column,
  values: string[],
): Promise<RecordWithValue[]> {
  if (values.length === 0) return [];
  const value = sql.ref(columnName(column));
  // `is true` makes the values one hash table, where a join could be planned as a loop.
  const { rows } = await sql<RecordWithValue>`
    select ${value} as value, min(coalesce(long_key, ref)) as key, min(${millis('last_seen_at')}) as "lastSeen"
    from ${recordsTable(scope.dataset)}
    where source = ${scope.source} and gone_at is null
      and (${value} in (${rowsOf(values, { wanted: ['text', (each) => each] })})) is true
    group by 1 having count(*) = 1`.execute(scope.db);
  return rows;
}
