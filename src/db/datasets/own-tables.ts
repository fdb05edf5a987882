/** Creates, widens and drops a dataset's own tables. */

import { type RawBuilder, sql } from 'kysely';
import { isDistributed, shardTables } from '../cluster/shard-tables.ts';
import type { Db } from '../pool/connection.ts';
import {
  type Column,
  columnName,
  inputsName,
  type Layout,
  recordsName,
  recordsTable,
  SQL_TYPES,
  versionsName,
  versionsTable,
} from './columns.ts';

/**
 * A version is in force from `changed_at` until `gone_at` or, without one, until the record's next version begins.
 * `run` and `page` are those of its first sighting, and `gone_run` is the complete run that missed it.
 */
const VERSION_COLUMNS = sql`
  changed_at timestamptz not null,
  last_seen_at timestamptz not null,
  gone_at timestamptz,
  record_id integer not null,
  source text collate "C" not null,
  run text collate "C" not null,
  gone_run text collate "C",
  page text collate "C",
  hash text collate "C" not null,
  extra jsonb,
  raw jsonb`;

export async function createTables(db: Db, layout: Layout): Promise<void> {
  // Half of each page stays free and no index holds last_seen_at, so that a re-crawl's updates stay heap-only.
  // The key is coalesce(long_key, ref). The columns of inputs are those of src/timeline/inputs.ts.
  const inputs = sql.table(inputsName(layout));
  await sql`
    create table ${recordsTable(layout)} (
      first_seen_at timestamptz not null,
      ${VERSION_COLUMNS},
      ref text collate "C" not null,
      long_key text,
      last_input integer not null,
      input_hashes text collate "C",
      primary key (source, ref)
    ) with (fillfactor = 50);
    create table ${versionsTable(layout)} (${VERSION_COLUMNS}, primary key (source, record_id, changed_at));
    create table ${inputs} (
      record_id integer not null,
      number integer not null,
      source text collate "C" not null,
      input text not null,
      primary key (source, number, record_id));
    do $$ begin alter table ${inputs} alter input set compression lz4; exception when feature_not_supported then end $$`.execute(
    db,
  );
  await addColumns(db, layout, layout.columns);
  if (await isDistributed(db)) await shardTables(db, ownTableNames(layout));
}

export async function addColumns(db: Db, layout: Layout, columns: Column[]): Promise<void> {
  if (columns.length === 0) return;
  const additions = sql.raw(columns.map((column) => `add ${columnName(column)} ${SQL_TYPES[column.type]}`).join());
  // Citus takes one statement at a time.
  for (const table of [recordsTable(layout), versionsTable(layout)])
    await sql`alter table ${table} ${additions}`.execute(db);
}

export function ownTableNames(layout: Layout): string[] {
  return [recordsName(layout), versionsName(layout), inputsName(layout)];
}

export function ownTables(layout: Layout): RawBuilder<unknown>[] {
  return ownTableNames(layout).map((name) => sql.table(name));
}

export async function dropTables(db: Db, layout: Layout): Promise<void> {
  await sql`drop table ${sql.join(ownTables(layout))}`.execute(db);
}
