/** The replies that an `Idempotency-Key` gets again. */

import { sql } from 'kysely';
import { prepared } from '../pool/prepared.ts';
import { type Columns, insertFixedRows, rowsOf } from '../sql/rows.ts';
import {
  excluded,
  inSource,
  jsonOf,
  ofSource,
  type SourceScope,
  sendPrepared,
  time,
  type WriteScope,
} from '../sql/scope.ts';

export const IDEMPOTENCY_DAYS = 7;

export interface Receipt {
  key: string;
  requestHash: string;
  reply: unknown;
}

/** Those that have not expired. The age is tested outside the probe, so that the planner cannot choose the index by age. */
export async function findReceipts(scope: SourceScope, keys: string[]): Promise<Receipt[]> {
  if (keys.length === 0) return [];
  const { rows } = await prepared(sql<Receipt>`
    select found.key, "requestHash", reply from (${rowsOf(keys, { key: ['text', (key) => key] })}) w, lateral (
      select key, request_hash as "requestHash", reply, created_at from scrapesink.idempotency
      where ${ofSource(scope)} and key = w.key limit 1
    ) found where created_at > now() - make_interval(days => ${IDEMPOTENCY_DAYS})`).execute(scope.db);
  return rows;
}

/** A key that is still there has expired, and is taken over. */
export function insertReceipts(tx: WriteScope, run: string, receipts: Receipt[]): void {
  if (receipts.length === 0) return;
  const answer: Columns<Receipt, 'request_hash' | 'reply' | 'run'> = {
    request_hash: ['text', ({ requestHash }) => requestHash],
    reply: ['json', ({ reply }) => jsonOf(reply)],
    run: ['text', () => run],
  };
  const insert = insertFixedRows(tx.db, 'scrapesink.idempotency', receipts, {
    key: ['text', ({ key }) => key],
    ...answer,
    ...inSource(tx),
  });
  const set = { ...excluded(answer), created_at: sql.ref<Date>('excluded.created_at') };
  sendPrepared(
    tx,
    insert.onConflict((conflict) => conflict.columns(['dataset_id', 'source', 'key']).doUpdateSet(set)),
  );
}

export async function deleteReceipts(scope: SourceScope, run: string, after: number | null = null): Promise<void> {
  const receipts = scope.db.deleteFrom('scrapesink.idempotency').where(ofSource(scope)).where('run', '=', run);
  await (after === null ? receipts : receipts.where('created_at', '>', time(after))).execute();
}
