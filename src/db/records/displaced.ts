/** Keeps the content of sightings that lost to a later arrival, so that an undo can bring them back. */

import { sql } from 'kysely';
import { jsonOfMembers, membersOfJson } from '../../clean/identity/canonical.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { Value } from '../../model/fields.ts';
import type { Content } from '../../model/records.ts';
import { type Displaced, lazy, loaded, type Span } from '../../timeline/versions.ts';
import type { DisplacedWrite } from '../../timeline/writes.ts';
import { deleteByKey } from '../sql/by-key.ts';
import { type Columns, insertFixedRows } from '../sql/rows.ts';
import { inSource, millis, ofSource, type SourceScope, type WriteScope } from '../sql/scope.ts';
import { spanRows } from './find-records.ts';

/** Values go by name, since their order changes with the definition. */
type StoredContent = Pick<Content, 'hash' | 'extra'> & { values: Record<string, Value>; raw: string | null };

/** By record id. */
export async function loadDisplaced(
  scope: SourceScope,
  spans: [id: number, span: Span][],
): Promise<Map<number, Displaced[]>> {
  if (spans.length === 0) return new Map();
  const { rows } = await sql<{ id: number; at: number; batch: number; content: StoredContent }>`
    select w.id, found.* from ${spanRows(spans)}, lateral (
      select ${millis('at')} as at, batch::float8, content from scrapesink.displaced
      where ${ofSource(scope)} and record_id = w.id and at between w.first and w.last offset 0
    ) found`.execute(scope.db);
  const copies = rows.map(({ content, ...copy }) => {
    const byName = new Map(Object.entries(content.values));
    const values = scope.dataset.columns.map(({ name }) => byName.get(name) ?? null);
    return { ...copy, content: lazy({ ...content, values, raw: membersOfJson(content.raw) }) };
  });
  return groupBy(copies, ({ id }) => id);
}

const ADDRESS: Columns<DisplacedWrite> = {
  record_id: ['integer', ({ id }) => id],
  at: ['time', ({ at }) => at],
  batch: ['bigint', ({ batch }) => batch],
};

export function insertDisplaced(tx: WriteScope, copies: DisplacedWrite[]): void {
  function textOf(copy: DisplacedWrite): string {
    const content = loaded(copy.content);
    const values = Object.fromEntries(tx.dataset.columns.map(({ name }, i) => [name, content.values[i] ?? null]));
    return JSON.stringify({ ...content, values, raw: jsonOfMembers(content.raw) } satisfies StoredContent);
  }
  if (copies.length === 0) return;
  tx.send(
    insertFixedRows(tx.db, 'scrapesink.displaced', copies, { ...ADDRESS, content: ['json', textOf], ...inSource(tx) }),
  );
}

export function deleteDisplaced(tx: WriteScope, rows: DisplacedWrite[]): void {
  if (rows.length === 0) return;
  tx.send(
    deleteByKey({ table: 'scrapesink.displaced', source: tx.source, rows, key: { ...ADDRESS, ...inSource(tx) } }),
  );
}
