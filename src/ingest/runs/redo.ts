/** `redo`: takes back an undo, or else a discard. The records are cleaned by today's definition. */

import type { Send } from '../../db/quarantine/replay.ts';
import { readBeforeUndo, saveBeforeUndo } from '../../db/runs/run-rows.ts';
import { allSent, nextSent } from '../../db/sent/read-sent.ts';
import { deleteSetAside, REMOVED_DAYS } from '../../db/sent/set-aside.ts';
import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';
import { noOutcomes, type Outcomes, type Removal, sumOutcomes } from '../../model/records.ts';
import { type Run, received, type StoredRun, withFindings } from '../../model/runs.ts';
import type { SentBatch } from '../../model/sent.ts';
import { cleanAgain } from '../batch/clean-batch.ts';
import { hold, quarantine } from '../batch/quarantine.ts';
import type { BatchResult } from '../batch/reply.ts';
import { acceptConfirmedOutliers } from '../drift/accept-outliers.ts';
import type { Transaction } from '../transaction.ts';
import { replay } from './replay.ts';
import { countBatches, recountBatches } from './run-totals.ts';
import { saveAndSettle } from './settle-runs.ts';
import { admitPartsIfAny, type StoredAgain, storeAgain } from './store-again.ts';

/** Returns the outcomes of what it put back. */
export async function redo(tx: Transaction, before: StoredRun): Promise<Outcomes> {
  const { name, undoneAt } = before;
  if (before.kind === 'replay') return undoneAt === null ? noOutcomes() : replay(tx, name, {}, before);
  const earlier = await readBeforeUndo(tx, name);
  const removal: Removal = earlier ? 'undo' : 'discard';
  const hadRecords = earlier ? received(earlier) > 0 && undoneAt !== null : undoneAt !== null;
  if (hadRecords && !(await nextSent(tx, { run: name, only: removal }, 0))) {
    throw new Refusal(
      'conflict',
      `What the run ${quote(name)} sent is no longer kept: that lasts ${REMOVED_DAYS} days. Send it again.`,
    );
  }

  // The run counts as complete only once all its records are back.
  let run: Run = { ...before, undoneAt: null, finishedAs: 'no' };
  await saveAndSettle(tx, before, run);
  let outcomes = noOutcomes();
  const confirmedOutliers = new Map<Send['id'], Send>();
  for await (const { batches, last } of allSent(tx, { run: name, only: removal })) {
    await deleteSetAside(tx, name, removal, last);
    for (const sent of batches) {
      const result = await putBack(tx, { ...run, findings: (earlier ?? run).findings }, sent);
      for (const send of result.confirmedOutliers ?? []) confirmedOutliers.set(send.id, send);
      run = (removal === 'undo' ? countBatches : recountBatches)(run, tx.dataset.cleaner.shape, [result]);
      outcomes = sumOutcomes([outcomes, result.outcomes]);
    }
    tx.progress(received({ outcomes }), earlier ? received(earlier) : before.discarded);
  }
  await saveBeforeUndo(tx, name, null);
  await saveAndSettle(tx, null, restored(before, { ...run, definitionVersion: tx.dataset.version }, earlier, outcomes));
  await acceptConfirmedOutliers(tx, [...confirmedOutliers.values()]);
  return outcomes;
}

/** A held batch is held again, an outlier is quarantined again unless it is confirmed by now, and the others take their old places. */
async function putBack(
  tx: Transaction,
  run: Run,
  sent: SentBatch,
): Promise<BatchResult & { confirmedOutliers?: Send[] }> {
  const arrival = { run: sent.run, batch: sent.number, receivedAt: sent.receivedAt };
  if (sent.records.some(({ was }) => was === 'held')) {
    const batch = cleanAgain(tx.dataset.cleaner, sent, tx.source, Date.now());
    const quarantined = batch.rejected.length;
    hold(tx, arrival, batch);
    await quarantine(tx, arrival, [batch]);
    return { batch, isHeld: true, outcomes: { ...noOutcomes(), quarantined, held: batch.inputs.length - quarantined } };
  }
  const result = (await storeAgain(tx, [sent], { inPlace: true, outliersOf: run }))[0] as StoredAgain;
  await admitPartsIfAny(tx, [result]);
  await quarantine(tx, arrival, [result.batch]);
  return result;
}

/** The run as it was before the undo if nothing has happened since, and else with its batches counted anew. */
function restored(undone: Run, recounted: Run, earlier: Run | null, back: Outcomes): Run {
  if (earlier === null) {
    return {
      ...recounted,
      finishedAs: undone.finishedAs,
      discarded: Math.max(0, undone.discarded - received({ outcomes: back })),
    };
  }
  const isAsBefore =
    received(recounted) === received(earlier) && recounted.definitionVersion === earlier.definitionVersion;
  const { held, quarantined } = recounted.outcomes;
  if (isAsBefore && held === earlier.outcomes.held && quarantined >= earlier.outcomes.quarantined) return earlier;
  return {
    ...recounted,
    finishedAs: undone.finishedAs === 'no' ? earlier.finishedAs : undone.finishedAs,
    finishedAt: undone.finishedAt ?? earlier.finishedAt,
    discarded: Math.max(undone.discarded, earlier.discarded),
    parserVersion: undone.parserVersion ?? earlier.parserVersion,
    findings: withFindings(earlier.findings, undone.findings),
    accepted: withFindings(earlier.accepted, undone.accepted),
  };
}
