/** Finds quarantined sends by the numbers of their batches. */

import { sql } from 'kysely';
import { type Send, selectSends } from '../quarantine/replay.ts';
import type { SourceScope } from '../sql/scope.ts';
import { sentConditions } from './read-sent.ts';

/** Of those that wait in this batch. */
export async function lastSendId(scope: SourceScope, batch: number): Promise<string> {
  const sends = scope.db
    .selectFrom('scrapesink.quarantine_sends')
    .select('id')
    .where(sql<boolean>`${sentConditions(scope, {}).sends} and batch = ${batch}`)
    .offset(sql.lit(0));
  const last = scope.db.selectFrom(sends.as('s')).select((eb) => eb.fn.max<string | null>('id').as('id'));
  return (await last.executeTakeFirstOrThrow()).id ?? '0';
}

export function sendsAfter(scope: SourceScope, batch: number, id: string): Promise<Send[]> {
  return selectSends(scope, sql`${sentConditions(scope, {}).sends} and batch = ${batch} and id > ${id}`);
}

/** Those that a replay has stored, of the batches above `after` and up to `last`. */
export function replayedSends(scope: SourceScope, after: number, last: number): Promise<Send[]> {
  return selectSends(scope, sql`${sentConditions(scope, { upTo: last }).replayed} and batch > ${after}`);
}
