/** `release` and `discard`: the two ends of a run's held batches. */

import { waitingSends } from '../../db/quarantine/replay.ts';
import { deleteReceipts } from '../../db/runs/receipts.ts';
import { allSent } from '../../db/sent/read-sent.ts';
import { deleteSetAside, removeHeld } from '../../db/sent/set-aside.ts';
import { clearSuspects } from '../../db/sightings/suspects.ts';
import { evidenceAfterHold } from '../../drift/run-evidence.ts';
import { withoutHeld } from '../../drift/statistics.ts';
import { countProblems, type ProblemCount } from '../../model/problems.ts';
import { noOutcomes, type Outcomes, sumOutcomes } from '../../model/records.ts';
import { type Run, received, type StoredRun, withFindings } from '../../model/runs.ts';
import { errorsOf } from '../batch/clean-batch.ts';
import { quarantine } from '../batch/quarantine.ts';
import { acceptOutliers } from '../drift/accept-outliers.ts';
import type { Transaction } from '../transaction.ts';
import { burstsOf, recountBatches, withBursts } from './run-totals.ts';
import { saveAndSettle } from './settle-runs.ts';
import { admitPartsIfAny, storeAgain } from './store-again.ts';

export async function release(
  given: Transaction,
  before: StoredRun,
): Promise<{ outcomes: Outcomes; rejections: ProblemCount[] }> {
  const tx = { ...given, isNews: true };
  // The held records are counted anew, since today's definition may have mended them, and the run joins the baseline.
  let run: Run = { ...withNoneHeld(before), findings: [], accepted: withFindings(before.accepted, before.findings) };
  let outcomes = noOutcomes();
  let rejections: ProblemCount[] = [];
  for await (const { batches, last } of allSent(tx, { run: run.name, only: 'held' })) {
    const results = await storeAgain(tx, batches);
    await admitPartsIfAny(tx, results);
    for (const { arrival, batch } of results) await quarantine(tx, arrival, [batch]);
    await deleteSetAside(tx, run.name, null, last);
    run = recountBatches(run, tx.dataset.cleaner.shape, results);
    outcomes = sumOutcomes([outcomes, ...results.map((result) => result.outcomes)]);
    rejections = countProblems([...rejections, ...results.flatMap(({ batch }) => errorsOf(batch))]);
    tx.progress(received({ outcomes }), before.outcomes.held);
  }
  for await (const sends of waitingSends(tx, { run: run.name, code: 'outlier' })) {
    const accepted = await acceptOutliers(tx, run, sends);
    run = accepted.run;
    outcomes = sumOutcomes([outcomes, ...accepted.outcomes]);
  }
  // What the run has stored so far is accepted, whatever it shows later.
  await clearSuspects(tx, run.name);
  await saveAndSettle(tx, before, run);
  return { outcomes, rejections };
}

/** Returns how many records it dropped. Their keys stay named, since the run did see them. */
export async function discard(tx: Transaction, before: StoredRun): Promise<number> {
  const { held } = before.outcomes;
  await removeHeld(tx, before.name, 'discard');
  await deleteReceipts(tx, before.name);
  const run = withNoneHeld(before);
  const statistics = { ...run.statistics, receivedAtDiscard: received(run) };
  await saveAndSettle(tx, before, { ...run, statistics, discarded: before.discarded + held });
  return held;
}

function withNoneHeld(before: Run): Run {
  const run = withBursts(before, burstsOf(before));
  const outcomes = { ...run.outcomes, held: 0 };
  return { ...run, outcomes, statistics: withoutHeld(run.statistics), recent: evidenceAfterHold(run.recent) };
}
