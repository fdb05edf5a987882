/** Keeps a packed row's counts and suspects true when a hold takes earlier records too, or a release ends that. */

import { sql } from 'kysely';
import type { Outcomes } from '../../model/records.ts';
import { ofSource, type SourceScope, time } from '../sql/scope.ts';
import { outcomesWithout, type StoredPack } from './pack.ts';

/** `taken` are the outcomes of the sightings that have been taken out of the row. */
export async function countTakenOut(scope: SourceScope, stored: StoredPack, taken: Outcomes): Promise<void> {
  await scope.db
    .updateTable('scrapesink.sightings')
    .set({ outcomes: outcomesWithout(stored, taken) })
    .where(ofSource(scope))
    .where(sql<boolean>`first_at = ${time(stored.firstAt)} and batch = ${stored.batch}`)
    .execute();
}

export async function clearSuspects(scope: SourceScope, run: string): Promise<void> {
  const update = scope.db.updateTable('scrapesink.sightings').set({ suspects: null }).where(ofSource(scope));
  await update.where('run', '=', run).where('suspects', 'is not', null).execute();
}
