/** Removes all that matching holds of a record that is about to be erased. */

import type { Dataset } from '../catalog/dataset.ts';
import { forgetRecord } from '../db/matches/forget.ts';
import type { Db } from '../db/pool/connection.ts';
import { refOf } from '../model/keys.ts';
import { matched } from './dataset.ts';
import { locateDecisions } from './pass/relocate.ts';

export async function eraseMatches(db: Db, dataset: Dataset, source: string, key: string): Promise<void> {
  const ref = refOf(key);
  const older = dataset.cleaner.shape.match ? await locateDecisions(db, matched(dataset)) : [];
  const concerned = older.filter(({ a, b }) => [a, b].some((end) => end?.source === source && end.ref === ref));
  await forgetRecord(
    db,
    dataset.id,
    { source, ref },
    concerned.map(({ row }) => row.id),
  );
}
