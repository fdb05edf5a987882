/** Writes the quarantine: a record once, and a small row for each time that it was sent. */

import { sql } from 'kysely';
import { refOf } from '../../model/keys.ts';
import type { Mode, Rejected } from '../../model/records.ts';
import { deleteByKey, type KeyedRows } from '../sql/by-key.ts';
import { inChunks } from '../sql/cursor.ts';
import { arrayText, type Columns, insertFixedRows } from '../sql/rows.ts';
import {
  excluded,
  inSource,
  jsonOf,
  ofSource,
  type SourceRows,
  type SourceScope,
  type WriteScope,
} from '../sql/scope.ts';
import { type QuarantineFilter, quarantineCondition } from './filter.ts';

export interface Reject extends Rejected {
  fingerprint: string;
  /** As sent, in JSON. */
  text: string;
  /** Its own time as it was written, and its batch's. */
  time: string | null;
  fetchedAt: number;
  mode: Mode;
  clear: string[];
}

/** What each try of a record says anew. */
export const REJECT_COLUMNS: Columns<Rejected, 'ref' | 'key' | 'url' | 'errors'> = {
  ref: ['text', ({ key }) => key && refOf(key)],
  key: ['text', ({ key }) => key],
  url: ['text', ({ url }) => url],
  errors: ['jsonb', ({ errors }) => jsonOf(errors)],
};

export async function insertRejects(
  tx: WriteScope,
  arrival: { run: string; batch: number; receivedAt: number },
  rejects: Reject[],
): Promise<void> {
  if (rejects.length === 0) return;
  const items = [...new Map(rejects.map((reject) => [reject.fingerprint, reject])).values()];
  const insertItems = insertFixedRows(tx.db, 'scrapesink.quarantine', items, {
    fingerprint: ['text', ({ fingerprint }) => fingerprint],
    record: ['text', ({ text }) => text],
    ...REJECT_COLUMNS,
    ...inSource(tx),
  });
  const rows = await insertItems
    .onConflict((conflict) =>
      conflict.columns(['fingerprint', 'dataset_id', 'source']).doUpdateSet(excluded(REJECT_COLUMNS)),
    )
    .returning(['id', 'fingerprint'])
    .execute();

  const ids = new Map(rows.map(({ id, fingerprint }) => [fingerprint, id]));
  const insertSends = insertFixedRows(tx.db, 'scrapesink.quarantine_sends', rejects, {
    item_id: ['bigint', ({ fingerprint }) => ids.get(fingerprint) ?? null],
    run: ['text', () => arrival.run],
    batch: ['bigint', () => arrival.batch],
    received_at: ['time', () => arrival.receivedAt],
    fetched_at: ['time', ({ fetchedAt }) => fetchedAt],
    time: ['text', ({ time }) => time],
    at: ['time', ({ at }) => at],
    own_time: ['boolean', ({ ownTime }) => ownTime],
    mode: ['text', ({ mode }) => mode],
    clear: ['text[]', ({ clear }) => arrayText(clear)],
    page: ['text', ({ page }) => page],
    ...inSource(tx),
  });
  tx.send(insertSends);
}

/** The source's sends `s` that match a filter, each with its item `q`. */
export function sendsMatching({ db, dataset, source }: SourceScope, filter: QuarantineFilter) {
  const item = db
    .selectFrom('scrapesink.quarantine')
    .selectAll()
    .where(sql<boolean>`(dataset_id, source, id) = (s.dataset_id, ${source}, s.item_id)`)
    .limit(1);
  return db
    .selectFrom('scrapesink.quarantine_sends as s')
    .crossJoinLateral(item.as('q'))
    .where('s.dataset_id', '=', dataset.id)
    .where('s.source', '=', source)
    .where(quarantineCondition(filter));
}

export interface SendAddress {
  itemId: string;
  id: string;
}

export function sendsByKey(scope: SourceRows, rows: SendAddress[]): KeyedRows<SendAddress> {
  const key: Columns<SendAddress> = { item_id: ['bigint', ({ itemId }) => itemId], id: ['bigint', ({ id }) => id] };
  return { table: 'scrapesink.quarantine_sends', source: scope.source, rows, key: { ...key, ...inSource(scope) } };
}

/** An item goes with its last send. Returns how many sends went. */
export async function deleteSends(scope: SourceRows, sends: SendAddress[]): Promise<number> {
  const { numAffectedRows } = await deleteByKey(sendsByKey(scope, sends)).execute(scope.db);
  const key: Columns<SendAddress> = { id: ['bigint', ({ itemId }) => itemId], ...inSource(scope) };
  await sql`${deleteByKey({ table: 'scrapesink.quarantine', source: scope.source, rows: sends, key })} and not exists (
    select from scrapesink.quarantine_sends where ${ofSource(scope)} and item_id = t.id offset 0)`.execute(scope.db);
  return Number(numAffectedRows);
}

/**
 * Returns how many items it touched. A send that has been replayed is kept for the replay's undo, and goes only if
 * `replayed` says so.
 */
export async function deleteMatching(
  scope: SourceScope,
  filter: QuarantineFilter,
  replayed: 'keep' | 'delete',
): Promise<number> {
  const query = sendsMatching(scope, filter)
    .select(['s.item_id as itemId', 's.id'])
    .$if(replayed === 'keep', (all) => all.where('s.replayed_by', 'is', null))
    .orderBy('s.item_id');
  let [items, last] = [0, ''];
  for await (const sends of inChunks(scope.db, query)) {
    await deleteSends(scope, sends);
    for (const { itemId } of sends) [items, last] = [items + Number(itemId !== last), itemId];
  }
  return items;
}
