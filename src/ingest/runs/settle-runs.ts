/** Keeps gone records in step with the runs that count as complete, whatever has changed about those. */

import {
  applyRunEffects,
  countLive,
  firstUnsettledRun,
  markedGoneBy,
  missedBy,
  type RunCoverage,
  saveCompleteness,
} from '../../db/runs/complete-runs.ts';
import { saveRun } from '../../db/runs/run-rows.ts';
import { readCounters, readSourceState } from '../../db/runs/source-state.ts';
import { seenBy } from '../../db/sightings/sightings.ts';
import { driftSettingsOf } from '../../definition/drift.ts';
import { lowCount } from '../../drift/run-checks.ts';
import { MAX_EXAMPLES } from '../../drift/wording.ts';
import { type Run, type StoredRun, withVerdict } from '../../model/runs.ts';
import type { StoredRecord } from '../../timeline/difference.ts';
import type { Batch } from '../batch/clean-batch.ts';
import { REVISED_AT_ONCE, revise } from '../history/revise.ts';
import type { Transaction } from '../transaction.ts';
import { withMended } from './mended.ts';

/** The largest `recountAfter`, for a run that is not to be counted again. */
const NEVER = 2 ** 31 - 1;

/** For a verb: saves the run, and settles every run that the transaction has affected. */
export async function saveAndSettle(tx: Transaction, before: StoredRun | null, run: Run): Promise<void> {
  saveRun(tx, await withMended(tx, run));
  recountIfMoved(tx, before, run);
  await settleRuns(tx);
}

/** For runs whose rejects a replay has stored, or has given back. They may name other keys now, too. */
export async function settleAgain(tx: Transaction, names: string[]): Promise<void> {
  for (const name of names) {
    const { run } = await readSourceState(tx, name, []);
    if (run && run.finishedAs !== 'no') await saveAndSettle(tx, null, run);
  }
}

/** For posts, once their run is saved. The usual one comes before its run's finish and after all other runs, and needs nothing. */
export async function settleAfterBatches(
  tx: Transaction,
  before: StoredRun | null,
  run: Run,
  batches: Batch[],
  affectsOthers: boolean,
): Promise<void> {
  if (run.finishedAs === 'no' && !affectsOthers) return;
  if (before && before.finishedAs !== 'no') {
    // The run names more records than at its finish. Its count moves, and it may have marked some of them gone.
    const keys = batches.flatMap(({ accepted, rejected }) =>
      [...accepted, ...rejected].flatMap(({ record }) => record.key ?? []),
    );
    applyRunEffects(tx, [{ run: run.name, gone: 0, recounted: keys.length }]);
    if (before.completeFrom !== null)
      await reviseAt(tx, markedGoneBy(tx, run.name, REVISED_AT_ONCE, keys), before.completeFrom);
  }
  const mended = await withMended(tx, run);
  if (mended !== run) saveRun(tx, mended);
  recountIfMoved(tx, before, run);
  await settleRuns(tx);
}

function recountIfMoved(tx: Transaction, before: StoredRun | null, run: Run): void {
  const hasMoved =
    run.finishedAs !== before?.finishedAs || (run.finishedAs === 'complete' && run.startedAt !== before.startedAt);
  if (run.finishedAs !== 'no' && hasMoved) applyRunEffects(tx, [{ run: run.name, gone: 0, recounted: NEVER + 1 }]);
}

/** Oldest first, since what a run marks gone changes what was live when the later ones began. */
export async function settleRuns(tx: Transaction): Promise<void> {
  for (let run = await firstUnsettledRun(tx); run; run = await firstUnsettledRun(tx)) await settle(tx, run);
}

async function settle(tx: Transaction, before: StoredRun): Promise<void> {
  const { name, startedAt, finishedAs } = before;
  const { bits } = await seenBy(tx, name, (await readCounters(tx)).lastRecordId);
  const coverage = { run: name, startedAt, seen: bits };
  const run = finishedAs !== 'no' && before.recountAfter < 0 ? await checkCount(tx, before, coverage) : before;
  // The column `is_unsettled` has this rule in SQL. If the two disagreed, `settleRuns` would never end.
  const completeFrom =
    finishedAs === 'forced' || (finishedAs === 'complete' && run.findings.length === 0) ? startedAt : null;
  await saveCompleteness(tx, { ...run, completeFrom });
  if (completeFrom === before.completeFrom) return;
  if (before.completeFrom !== null && before.gone > 0)
    await reviseAt(tx, markedGoneBy(tx, name, REVISED_AT_ONCE), before.completeFrom);
  if (completeFrom !== null) await reviseAt(tx, missedBy(tx, coverage, REVISED_AT_ONCE), completeFrom);
}

/** Checks `low_count`, and saves and returns the run with the verdict. */
async function checkCount(tx: Transaction, before: StoredRun, coverage: RunCoverage): Promise<StoredRun> {
  const settings = driftSettingsOf(tx.dataset.cleaner.resolved, tx.source);
  const storedNothing = coverage.seen.every((bits) => bits === 0);
  const hasOtherKeys = [...before.findings, ...before.accepted].some(({ check }) => check === 'key_shift');
  const counts = { ...(await countLive(tx, coverage)), storedNothing, hasOtherKeys };
  const missed = lowCount(counts, settings, []).finding
    ? ((await missedBy(tx, coverage, MAX_EXAMPLES).next()).value ?? [])
    : [];
  const examples = missed.map(({ key }: StoredRecord) => ({ key, before: null, after: null, page: null }));
  const { finding, recountAfter } = lowCount(counts, settings, examples);
  const run = withVerdict(before, 'low_count', finding);
  saveRun(tx, run);
  return { ...run, recountAfter: run.finishedAs === 'forced' ? NEVER : recountAfter };
}

async function reviseAt(tx: Transaction, pages: AsyncIterable<StoredRecord[]>, instant: number): Promise<void> {
  let done = 0;
  for await (const records of pages) {
    await revise(tx, 'completeness', records, () => [instant]);
    done += records.length;
    tx.progress(done, 0);
  }
}
