/** Appends to the change feed. The rows get their positions later, from `numberChanges`. */

import type { Insertable } from 'kysely';
import { slices } from '../../model/basics/collections.ts';
import type { Change, ChangePack } from '../../model/changes.ts';
import type { Field } from '../../model/fields.ts';
import type { WriteScope } from '../sql/scope.ts';
import { template } from '../sql/template.ts';
import type { Tables } from '../tables.ts';

/** A reader loads a whole row to return any part of it. */
const CHANGES_IN_A_ROW = 1000;

const insertChanges = template((db, row: Insertable<Tables['scrapesink.changes']>) =>
  db.insertInto('scrapesink.changes').values(row),
);

/** Only news can raise alerts. */
export function appendChanges(tx: WriteScope & { isNews: boolean }, declared: Field[], all: Change[]): void {
  const fields = declared.map(({ name, type }) => ({ name, type }));
  const news_of = tx.isNews ? tx.dataset.id : null;
  for (const changes of slices(all, CHANGES_IN_A_ROW)) {
    const pack = JSON.stringify({ fields, changes } satisfies ChangePack);
    tx.send(insertChanges({ dataset_id: tx.dataset.id, source: tx.source, count: changes.length, pack, news_of }));
  }
}
