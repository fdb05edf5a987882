/** The last stage: writes what was decided. The usual batch's statements leave without waiting, and the commit follows. */

import { upsertVerdicts } from '../../db/pages/verdicts.ts';
import { insertReceipts } from '../../db/runs/receipts.ts';
import { saveRun } from '../../db/runs/run-rows.ts';
import { linkPages, unlinked } from '../../pages/samples.ts';
import { holdEarlierRecords } from '../drift/hold-earlier.ts';
import { noteOutliers } from '../drift/note-outliers.ts';
import { settleAfterBatches } from '../runs/settle-runs.ts';
import { admitPartsAfter } from '../runs/store-again.ts';
import type { Transaction } from '../transaction.ts';
import type { WritePlan } from './decide.ts';
import { hold, quarantine } from './quarantine.ts';
import type { Reply } from './reply.ts';
import { writeAccepted } from './write-accepted.ts';

/** Returns the reply to each post. */
export async function write(tx: Transaction, plan: WritePlan): Promise<Reply[]> {
  const { before, results, sightings, pages } = plan;
  const { arrival } = sightings;
  const batches = results.map(({ batch }) => batch);
  await writeAccepted(tx, sightings, { ingestedAt: arrival.receivedAt, sentBy: null });
  saveRun(tx, plan.run);
  const admitted = sightings.counters.hasWaitingParts ? await admitPartsAfter(tx, sightings.batches) : 0;
  for (const { batch } of results.filter(({ isHeld }) => isHeld)) hold(tx, arrival, batch);
  await quarantine(tx, arrival, batches);
  for (const batch of batches) noteOutliers(tx, arrival.run, batch);
  const holdsEarlier = plan.newlyFired.length > 0;
  const run = holdsEarlier ? await holdEarlierRecords(tx, plan.run, plan.newlyFired) : plan.run;
  if (holdsEarlier) saveRun(tx, run);

  const replies = await withPageLinks(tx, plan);
  upsertVerdicts(tx, run, pages);
  const receipts = results.flatMap(({ post }, i) =>
    post.idempotency ? { ...post.idempotency, reply: replies[i] } : [],
  );
  insertReceipts(tx, run.name, receipts);
  const affectsOthers = admitted > 0 || sightings.records.effects.length > 0 || holdsEarlier || plan.storedOthers;
  await settleAfterBatches(tx, before, run, batches, affectsOthers === true);
  return replies;
}

/** Gives each finding a good and a failing raw page, if the batches named any. */
async function withPageLinks(
  { db, dataset, source }: Transaction,
  { run, results, pages }: WritePlan,
): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const { reply } of results) {
    const drift =
      pages.length === 0 ? reply.drift.map(unlinked) : await linkPages(db, dataset.id, { ...run, source }, reply.drift);
    replies.push({ ...reply, drift });
  }
  return replies;
}
