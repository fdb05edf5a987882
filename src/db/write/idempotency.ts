/** The replies that an `Idempotency-Key` gets again. */

import { type RawBuilder, sql } from 'kysely';
import { each, jsonOf, ofSource, type SourceScope, type Statement } from './statements.ts';

export const IDEMPOTENCY_DAYS = 7;

export interface Receipt {
  key: string;
  requestHash: string;
  reply: unknown;
}

/** An expression for the unexpired receipts of these keys, as a JSON array. */
export function receiptsOf(scope: SourceScope, keys: string[]): RawBuilder<Receipt[]> {
  if (keys.length === 0) return sql`'[]'::json`;
  return sql`(
    select coalesce(json_agg(found), '[]') from (select ${each(keys, 'text')} as key) w, lateral (
      select key, request_hash as "requestHash", reply from scrapesink.idempotency
      where ${ofSource(scope)} and key = w.key and created_at > now() - make_interval(days => ${IDEMPOTENCY_DAYS}) limit 1
    ) found)`;
}

/** A key that is still there has expired, and is taken over. */
export function insertReceipts({ dataset, source }: SourceScope, run: string, receipts: Receipt[]): Statement {
  return sql`
    insert into scrapesink.idempotency (dataset_id, source, run, key, request_hash, reply)
    select ${dataset.id}, ${source}, ${run}, ${each(
      receipts.map(({ key }) => key),
      'text',
    )},
      ${each(
        receipts.map(({ requestHash }) => requestHash),
        'text',
      )}, ${each(
        receipts.map(({ reply }) => jsonOf(reply)),
        'json',
      )}
    on conflict (dataset_id, source, key) do update
      set run = excluded.run, request_hash = excluded.request_hash, reply = excluded.reply, created_at = now()`;
}

export function deleteReceipts(scope: SourceScope, run: string): Statement {
  return sql`delete from scrapesink.idempotency where ${ofSource(scope)} and run = ${run}`;
}
