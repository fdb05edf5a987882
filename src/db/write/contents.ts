/** Reads the content of stored versions. */

import { type RawBuilder, sql } from 'kysely';
import type { Value } from '../../model/fields.ts';
import type { Version } from '../../model/timeline.ts';
import { columnName, recordsTable, versionsTable } from '../columns.ts';
import { valueSql } from '../value-sql.ts';
import { each, eachTime, type SourceScope } from './statements.ts';
import type { StoredRecord } from './timelines.ts';

export type StoredVersion = [record: StoredRecord, version: Version];

type ContentRow = Record<string, Value> & { extra: string | null; raw: string | null };

export async function loadContents(scope: SourceScope, wanted: StoredVersion[]): Promise<void> {
  const missing = wanted.filter(([, { content }]) => content.loaded === null);
  const current = missing.filter(([record, version]) => version === record.current);
  const earlier = missing.filter(([record, version]) => version !== record.current);
  if (current.length > 0) {
    const tids = each(
      current.map(([{ tid }]) => tid),
      'tid',
    );
    await load(scope, current, sql`${tids} as tid`, sql`${recordsTable(scope.dataset)} where ctid = w.tid`);
  }
  if (earlier.length > 0) {
    const ids = each(
      earlier.map(([{ id }]) => id),
      'integer',
    );
    const times = eachTime(earlier.map(([, { from }]) => from));
    const match = sql`source = ${scope.source} and record_id = w.id and changed_at = w.at`;
    await load(scope, earlier, sql`${ids} as id, ${times} as at`, sql`${versionsTable(scope.dataset)} where ${match}`);
  }
}

async function load(
  { db, dataset }: SourceScope,
  wanted: StoredVersion[],
  addresses: RawBuilder<unknown>,
  from: RawBuilder<unknown>,
): Promise<void> {
  const names = dataset.columns.map(columnName);
  const values = dataset.columns.map(
    (column) => `${valueSql(columnName(column), column.type)} as ${columnName(column)}`,
  );
  const { rows } = await sql<ContentRow>`
    select found.* from (select ${addresses}, generate_series(1, ${wanted.length}) as n) w,
      lateral (select extra::text, raw::text, ${sql.raw(values.join())} from ${from} limit 1) found
    order by w.n`.execute(db);
  if (rows.length !== wanted.length) throw new Error('A stored version vanished under the lock');
  wanted.forEach(([, { content }], i) => {
    const row = rows[i] as ContentRow;
    content.loaded = {
      hash: content.hash,
      values: names.map((name) => row[name] ?? null),
      extra: row.extra,
      raw: row.raw,
    };
  });
}
