/** The statements that write records and their earlier versions. */

import { type RawBuilder, sql } from 'kysely';
import { refOf } from '../../model/keys.ts';
import { loaded, type Version } from '../../model/timeline.ts';
import { columnName, type Layout, recordsTable, SQL_TYPES, versionsTable } from '../columns.ts';
import { each, eachTime, type SourceScope, type Statement } from './statements.ts';

export interface VersionWrite {
  id: number;
  version: Version;
}

export interface RecordWrite extends VersionWrite {
  key: string;
  firstSeen: number;
}

export interface Touch {
  tid: string;
  at: number;
}

/** A write that leaves the current version's content and start as they are. */
export interface Retiming {
  tid: string;
  firstSeen: number;
  version: Version;
}

/** By column name, the expression that yields its value for each row. */
type Selection = Record<string, RawBuilder<unknown>>;

function endColumns(versions: Version[]): Selection {
  return {
    last_seen_at: eachTime(versions.map(({ lastSeen }) => lastSeen)),
    gone_at: eachTime(versions.map(({ gone }) => gone?.at ?? null)),
    gone_run: each(
      versions.map(({ gone }) => gone?.run ?? null),
      'text',
    ),
  };
}

function versionColumns({ columns }: Layout, writes: VersionWrite[]): Selection {
  const versions = writes.map(({ version }) => version);
  const contents = versions.map(({ content }) => loaded(content));
  const selection: Selection = {
    record_id: each(
      writes.map(({ id }) => id),
      'integer',
    ),
    changed_at: eachTime(versions.map(({ from }) => from)),
    ...endColumns(versions),
    run: each(
      versions.map(({ run }) => run),
      'text',
    ),
    page: each(
      versions.map(({ page }) => page),
      'text',
    ),
    hash: each(
      contents.map(({ hash }) => hash),
      'text',
    ),
    extra: each(
      contents.map(({ extra }) => extra),
      'jsonb',
    ),
    raw: each(
      contents.map(({ raw }) => raw),
      'jsonb',
    ),
  };
  columns.forEach((column, i) => {
    const values = contents.map(({ values }) => {
      const value = values[i] ?? null;
      return Array.isArray(value) ? arrayText(value) : value;
    });
    // An array cannot hold arrays of different lengths, so lists travel as text.
    selection[columnName(column)] =
      column.type === 'list' ? sql`${each(values, 'text')}::text[]` : each(values, SQL_TYPES[column.type]);
  });
  return selection;
}

function arrayText(items: string[]): string {
  return `{${items.map((item) => `"${item.replace(/["\\]/g, '\\$&')}"`).join()}}`;
}

function selectList(selection: Selection): RawBuilder<unknown> {
  return sql.join(Object.entries(selection).map(([name, value]) => sql`${value} as ${sql.raw(name)}`));
}

function assignments(names: string[], from: string): RawBuilder<unknown> {
  return sql.raw(names.map((name) => `${name} = ${from}.${name}`).join());
}

function upsert(table: RawBuilder<unknown>, source: string, key: string[], selection: Selection): Statement {
  const names = Object.keys(selection);
  const changing = names.filter((name) => !key.includes(name));
  return sql`
    insert into ${table} (source, ${sql.raw(names.join())}) select ${source}, ${selectList(selection)}
    on conflict (source, ${sql.raw(key.join())}) do update set ${assignments(changing, 'excluded')}`;
}

function updateRecords(dataset: Layout, tids: string[], selection: Selection): Statement {
  return sql`
    update ${recordsTable(dataset)} r set ${assignments(Object.keys(selection), 'w')}
    from (select ${each(tids, 'tid')} as tid, ${selectList(selection)}) w where r.ctid = w.tid`;
}

export function upsertRecords({ dataset, source }: SourceScope, writes: RecordWrite[]): Statement {
  const refs = writes.map(({ key }) => refOf(key));
  return upsert(recordsTable(dataset), source, ['ref'], {
    ref: each(refs, 'text'),
    long_key: each(
      writes.map(({ key }, i) => (key === refs[i] ? null : key)),
      'text',
    ),
    first_seen_at: eachTime(writes.map(({ firstSeen }) => firstSeen)),
    ...versionColumns(dataset, writes),
  });
}

/** Moves the last-seen time of unchanged records. */
export function touchRecords({ dataset }: SourceScope, touches: Touch[]): Statement {
  return updateRecords(
    dataset,
    touches.map(({ tid }) => tid),
    { last_seen_at: eachTime(touches.map(({ at }) => at)) },
  );
}

export function retimeRecords({ dataset }: SourceScope, retimings: Retiming[]): Statement {
  return updateRecords(
    dataset,
    retimings.map(({ tid }) => tid),
    {
      first_seen_at: eachTime(retimings.map(({ firstSeen }) => firstSeen)),
      ...endColumns(retimings.map(({ version }) => version)),
    },
  );
}

export function deleteRecords({ dataset }: SourceScope, tids: string[]): Statement {
  return sql`delete from ${recordsTable(dataset)} where ctid = any(array(select ${each(tids, 'tid')}))`;
}

export function upsertVersions({ dataset, source }: SourceScope, writes: VersionWrite[]): Statement {
  return upsert(versionsTable(dataset), source, ['record_id', 'changed_at'], versionColumns(dataset, writes));
}

export function deleteVersions({ dataset, source }: SourceScope, doomed: VersionWrite[]): Statement {
  const ids = each(
    doomed.map(({ id }) => id),
    'integer',
  );
  const times = eachTime(doomed.map(({ version }) => version.from));
  // The subquery keeps this at one index probe for each version, whatever the statistics say.
  return sql`
    delete from ${versionsTable(dataset)} where ctid = any(array(
      select (select ctid from ${versionsTable(dataset)} where source = ${source} and record_id = w.id and changed_at = w.at)
      from (select ${ids} as id, ${times} as at) w))`;
}
