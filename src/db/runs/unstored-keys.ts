/**
 * The keys that a run sent without a sighting: those of its quarantined and its held records. The run did see them, so it
 * must never mark them gone. They outlive the quarantine, in the table `mentions`.
 */

import { sql } from 'kysely';
import { groupBy } from '../../model/basics/collections.ts';
import { refOf } from '../../model/keys.ts';
import { insertFixedRows, rowsOf } from '../sql/rows.ts';
import { inSource, ofSource, type SourceScope, sendPrepared, type WriteScope } from '../sql/scope.ts';

export function insertUnstoredKeys(tx: WriteScope, run: string, keys: string[]): void {
  if (keys.length === 0) return;
  const insert = insertFixedRows(tx.db, 'scrapesink.mentions', keys, {
    ref: ['text', refOf],
    run: ['text', () => run],
    ...inSource(tx),
  });
  sendPrepared(
    tx,
    insert.onConflict((conflict) => conflict.doNothing()),
  );
}

/** By key, the runs that sent it without a sighting. */
export async function findUnstoredKeys(scope: SourceScope, keys: string[]): Promise<Map<string, Set<string>>> {
  if (keys.length === 0) return new Map();
  const wanted = rowsOf(keys, { key: ['text', (key) => key], ref: ['text', refOf] });
  const { rows } = await sql<{ key: string; run: string }>`
    select w.key, found.run from (${wanted}) w,
      lateral (select run from scrapesink.mentions where ${ofSource(scope)} and ref = w.ref offset 0) found
  `.execute(scope.db);
  const byKey = groupBy(rows, ({ key }) => key);
  return new Map([...byKey].map(([key, found]) => [key, new Set(found.map(({ run }) => run))]));
}

export async function deleteUnstoredKeys(scope: SourceScope, run: string): Promise<void> {
  await scope.db.deleteFrom('scrapesink.mentions').where(ofSource(scope)).where('run', '=', run).execute();
}
