/** Writes records and their earlier versions. New and changed records go in by one upsert. */

import { sql } from 'kysely';
import { jsonOfMembers } from '../../clean/identity/canonical.ts';
import { refOf } from '../../model/keys.ts';
import { loaded } from '../../timeline/versions.ts';
import type { RecordWrite, RecordWrites, VersionWrite } from '../../timeline/writes.ts';
import {
  columnName,
  type Layout,
  recordsName,
  recordsTable,
  SQL_TYPES,
  versionsName,
  versionsTable,
} from '../datasets/columns.ts';
import { assignments, deleteByKey, updateByKey } from '../sql/by-key.ts';
import { arrayText, type Columns, insertRows, rowsOf } from '../sql/rows.ts';
import { sendPrepared, type WriteScope } from '../sql/scope.ts';
import { deleteDisplaced, insertDisplaced } from './displaced.ts';

const RECORD_KEY: Columns<{ key: string }> = { ref: ['text', ({ key }) => refOf(key)] };

const VERSION_KEY: Columns<VersionWrite> = {
  record_id: ['integer', ({ id }) => id],
  changed_at: ['time', ({ version }) => version.from],
};

const VERSION_END: Columns<VersionWrite> = {
  last_seen_at: ['time', ({ version }) => version.lastSeen],
  gone_at: ['time', ({ version }) => version.gone?.at ?? null],
  gone_run: ['text', ({ version }) => version.gone?.run ?? null],
};

/** What a record has beside its current version. */
const RECORD_STATE: Columns<RecordWrite> = {
  first_seen_at: ['time', ({ firstSeen }) => firstSeen],
  last_input: ['integer', ({ inputs }) => inputs.last],
  input_hashes: ['text', ({ inputs }) => inputs.hashes],
};

/** What a version says, where it was first seen, and how it ends. */
function versionColumns({ columns }: Layout): Columns<VersionWrite> {
  const fields = columns.map((column, i) => {
    function cellOf({ version }: VersionWrite): string | boolean | null {
      const value = loaded(version.content).values[i] ?? null;
      return Array.isArray(value) ? arrayText(value) : value;
    }
    return [columnName(column), [SQL_TYPES[column.type], cellOf]];
  });
  return {
    ...VERSION_KEY,
    ...VERSION_END,
    hash: ['text', ({ version }) => version.content.hash],
    run: ['text', ({ version }) => version.run],
    page: ['text', ({ version }) => version.page],
    extra: ['jsonb', ({ version }) => loaded(version.content).extra],
    raw: ['jsonb', ({ version }) => jsonOfMembers(loaded(version.content).raw)],
    ...Object.fromEntries(fields),
  };
}

/** The content of every version that is written whole must have been loaded. */
export function writeRecords(tx: WriteScope, writes: RecordWrites): void {
  const { dataset, source } = tx;
  const { superseded, upserted, retimed, removed, savedVersions, droppedVersions } = writes;
  const records = { table: recordsName(dataset), source, key: RECORD_KEY };
  if (superseded.length > 0) copyToVersions(tx, superseded);
  if (upserted.length > 0) upsertRecords(tx, upserted);
  if (retimed.length > 0)
    tx.send(updateByKey<RecordWrite>({ ...records, rows: retimed }, { ...RECORD_STATE, ...VERSION_END }));
  if (removed.length > 0) tx.send(deleteByKey({ ...records, rows: removed }));
  if (savedVersions.length > 0) upsertVersions(tx, savedVersions);
  if (droppedVersions.length > 0) {
    tx.send(deleteByKey({ table: versionsName(dataset), source, key: VERSION_KEY, rows: droppedVersions }));
  }
  deleteDisplaced(tx, writes.restored);
  insertDisplaced(tx, writes.displaced);
}

/** A row is replaced if its content differs, or the sightings that its version is made of. */
function upsertRecords(tx: WriteScope, records: RecordWrite[]): void {
  const replaced = { ...versionColumns(tx.dataset), ...RECORD_STATE };
  const insert = insertRows(`${recordsName(tx.dataset)} as r`, records, {
    ...replaced,
    ...RECORD_KEY,
    long_key: ['text', ({ key }) => (key === refOf(key) ? null : key)],
    source: ['text', () => tx.source],
  });
  const compared = ['hash', 'raw', 'run', 'page', 'changed_at', ...Object.keys({ ...VERSION_END, ...RECORD_STATE })];
  const of = (table: string) => sql.join(compared.map((name) => sql.id(table, name)));
  sendPrepared(
    tx,
    sql`${insert}
      on conflict (source, ref) do update set ${assignments(Object.keys(replaced), 'excluded')}
      where (${of('r')}) is distinct from (${of('excluded')})`,
  );
}

function upsertVersions(tx: WriteScope, versions: VersionWrite[]): void {
  const columns = versionColumns(tx.dataset);
  const insert = insertRows(versionsName(tx.dataset), versions, { ...columns, source: ['text', () => tx.source] });
  const set = assignments(Object.keys(columns), 'excluded');
  sendPrepared(tx, sql`${insert} on conflict (source, record_id, changed_at) do update set ${set}`);
}

/** Copies current versions to the earlier ones inside the database, so that their content need not travel. */
function copyToVersions(tx: WriteScope, records: { key: string }[]): void {
  const { dataset, source } = tx;
  const names = sql.raw(['source', ...Object.keys(versionColumns(dataset))].join());
  sendPrepared(
    tx,
    sql`
      insert into ${versionsTable(dataset)} (${names}) select found.* from (${rowsOf(records, RECORD_KEY)}) w,
        lateral (select ${names} from ${recordsTable(dataset)} where source = ${source} and ref = w.ref limit 1) found`,
  );
}
