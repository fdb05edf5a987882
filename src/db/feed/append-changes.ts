/** Appends to the change feed. The rows get their positions later, from `numberChanges`. */

import type { Insertable } from 'kysely';
import { slices } from '../../model/basics/collections.ts';
import type { Change, ChangePack } from '../../model/changes.ts';
import type { Field } from '../../model/fields.ts';
import type { WriteScope } from '../sql/scope.ts';
import { template } from '../sql/template.ts';
import type { Tables } from '../tables.ts';

/** The thread that does HTTP parses a whole row to use any part of it. */
const ROW_CHARACTERS = 2_000_000;
const CHANGES_IN_A_ROW = 1000;

const insertChanges = template((db, row: Insertable<Tables['scrapesink.changes']>) =>
  db.insertInto('scrapesink.changes').values(row),
);

/** Only news can raise alerts. */
export function appendChanges(tx: WriteScope & { isNews: boolean }, declared: Field[], all: Change[]): void {
  const fields = declared.map(({ name, type }) => ({ name, type }));
  const news_of = tx.isNews ? tx.dataset.id : null;
  function append(changes: Change[]): void {
    const pack = JSON.stringify({ fields, changes } satisfies ChangePack);
    const fitting = Math.max(1, Math.floor((changes.length * ROW_CHARACTERS) / pack.length));
    if (fitting < changes.length) slices(changes, fitting).forEach(append);
    else tx.send(insertChanges({ dataset_id: tx.dataset.id, source: tx.source, count: changes.length, pack, news_of }));
  }
  slices(all, CHANGES_IN_A_ROW).forEach(append);
}
