/** A replica's hold on a message while it tries it. Each step is one statement, so that no lock waits for a receiver. */

import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Message, Receiver, Try } from '../../model/alerts.ts';
import type { Db } from '../pool/connection.ts';
import { fromNow } from '../sql/scope.ts';

export interface Leased extends Message {
  lease: string;
  /** Null for SCRAPESINK_NOTIFY. */
  receiver: Receiver | null;
  failures: number;
  /** As of its last try, unless it has been resent since. */
  reached: string[];
  /** Until it is given up. */
  leftMs: number;
}

/** How a try leaves its message. */
export type DeliveryUpdate =
  { status: 'delivered' | 'failed' } | { status: 'pending'; dueInMs: number; holdsBack: boolean };

/** Of a message that is sent again and again, the oldest are dropped. */
const KEPT_TRIES = 200;
const LEASED_AT_ONCE = 20;

/** The messages that are due, and wait for no earlier one of their alert. */
function due(db: Db) {
  return db
    .selectFrom('scrapesink.deliveries as m')
    .select('m.id')
    .where('m.due_at', '<=', sql<Date>`now()`)
    .where((eb) => {
      const earlier = eb
        .selectFrom('scrapesink.deliveries as e')
        .whereRef('e.alert', '=', 'm.alert')
        .whereRef('e.dataset_id', '=', 'm.dataset_id')
        .whereRef('e.number', '<', 'm.number')
        .where(sql<boolean>`e.status = 'pending' and e.holds_back`);
      return eb.or([eb.ref('m.is_test'), eb.not(eb.exists(earlier))]);
    });
}

export async function isAnyDue(db: Db): Promise<boolean> {
  return (await due(db).limit(1).executeTakeFirst()) !== undefined;
}

/** That includes those whose replica has let the lease run out. */
export function leaseDeliveries(db: Db, leaseMs: number): Promise<Leased[]> {
  const next = due(db).orderBy('m.due_at').limit(LEASED_AT_ONCE).forUpdate().skipLocked();
  return db
    .updateTable('scrapesink.deliveries as t')
    .set({ status: 'pending', lease: randomUUID(), due_at: fromNow(leaseMs) })
    .where('id', '=', sql<string>`any(array(${next}))`)
    .returning(['id', 'alert', 'events', 'more', 'lease', 'failures'])
    .returning((eb) => [
      eb.selectFrom('scrapesink.datasets as d').select('d.name').whereRef('d.id', '=', 't.dataset_id').as('dataset'),
      eb
        .selectFrom('scrapesink.alerts as a')
        .select('a.receiver')
        .whereRef('a.dataset_id', '=', 't.dataset_id')
        .whereRef('a.name', '=', 't.alert')
        .as('receiver'),
      sql<number>`date_part('epoch', give_up_at - now()) * 1000`.as('leftMs'),
      sql<string[]>`coalesce(case when failures > 0 then tries -> -1 -> 'reached' end, '[]')`.as('reached'),
    ])
    .$narrowType<{ lease: string; dataset: string }>()
    .execute();
}

/** Without a try, the message is only handed back. */
export async function endLease(db: Db, { id, lease }: Leased, fate: DeliveryUpdate, tried?: Try): Promise<void> {
  const tries = sql<string>`(case when jsonb_array_length(tries) < ${KEPT_TRIES} then tries else tries - 0 end)
    || ${JSON.stringify([tried])}::jsonb`;
  await db
    .updateTable('scrapesink.deliveries')
    .set({ status: fate.status, lease: null })
    .set(fate.status === 'pending' ? { due_at: fromNow(fate.dueInMs), holds_back: fate.holdsBack } : { due_at: null })
    .$if(tried !== undefined, (update) => update.set({ tries, failures: sql`failures + ${tried?.error ? 1 : 0}` }))
    .where('id', '=', id)
    .where('lease', '=', lease)
    .execute();
}

/** Whether the address may be sent a message now. If so, nobody else may for `gapMs`. */
export async function takeTurn(db: Db, addressHash: string, gapMs: number): Promise<boolean> {
  const next_at = fromNow(gapMs);
  const taken = await db
    .insertInto('scrapesink.receiver_turns')
    .values({ address_hash: addressHash, next_at })
    .onConflict((on) =>
      on
        .column('address_hash')
        .doUpdateSet({ next_at })
        .where('scrapesink.receiver_turns.next_at', '<=', sql<Date>`now()`),
    )
    .returning('address_hash')
    .executeTakeFirst();
  return taken !== undefined;
}
