/** `undo`: leaves what there would have been without a run, or without its later batches, and keeps them for a redo. */

import { deleteMatching } from '../../db/quarantine/rejects.ts';
import { unmarkReplayed } from '../../db/quarantine/replay.ts';
import { recordsAmong } from '../../db/records/find-records.ts';
import { sendersOf } from '../../db/runs/mended.ts';
import { deleteReceipts } from '../../db/runs/receipts.ts';
import { saveBeforeUndo } from '../../db/runs/run-rows.ts';
import { readCounters } from '../../db/runs/source-state.ts';
import { deleteUnstoredKeys } from '../../db/runs/unstored-keys.ts';
import { allSent } from '../../db/sent/read-sent.ts';
import { removeHeld, setAside } from '../../db/sent/set-aside.ts';
import { type SentSummary, summariseRun } from '../../db/sent/summary.ts';
import { COMPACTED_AFTER_DAYS, compactedUntil } from '../../db/sightings/compact.ts';
import { endOfHour } from '../../db/sightings/join-packs.ts';
import { forEachId, outcomesOf, type StoredPack, sightingsOf } from '../../db/sightings/pack.ts';
import { deletePacks, packsOfRun } from '../../db/sightings/sightings.ts';
import { evidenceAfterHold } from '../../drift/run-evidence.ts';
import { withoutHeld } from '../../drift/statistics.ts';
import { idSet } from '../../model/basics/id-set.ts';
import { Refusal } from '../../model/errors.ts';
import { noOutcomes, OUTCOMES, type Outcomes, sumOutcomes } from '../../model/records.ts';
import { type Burst, type Run, type StoredRun, withVerdict } from '../../model/runs.ts';
import { recordsAtOnce, revise } from '../history/revise.ts';
import type { Transaction } from '../transaction.ts';
import { burstsOf, newRun, withBursts } from './run-totals.ts';
import { saveAndSettle, settleAgain } from './settle-runs.ts';
import { admitWaitingParts } from './store-again.ts';
import { statisticsUntil } from './uncount.ts';

export interface Undo {
  /** Only the batches that arrived after this instant. */
  after: number | null;
  dryRun: boolean;
}

/** Returns what it removed. The run stays listed, so that the call can be repeated. */
export async function undo(tx: Transaction, before: StoredRun, { after, dryRun }: Undo): Promise<SentSummary> {
  const { name, kind } = before;
  if (after !== null && kind === 'replay') throw new Refusal('invalid', 'A replay is undone whole. Leave out `after`.');
  const summary = await summariseRun(tx, name, after);
  if (after !== null) await refuseInsideCompacted(tx, name, after, summary);
  if (dryRun || (after !== null && summary.batches === 0)) return summary;
  if (before.undoneAt === null) await saveBeforeUndo(tx, name, before);
  // Its completeness goes first, or the records that lose their sightings would seem to have been missed.
  const reopened = after === null ? emptied(before) : withoutLaterFinish(before, after);
  const statistics = after === null ? reopened.statistics : await statisticsUntil(tx, before, after);
  await saveAndSettle(tx, before, reopened);

  // A replay's records are still in the quarantine, so there is nothing to keep of them.
  for await (const { batches } of allSent(tx, { run: name, receivedAfter: after, only: 'live' })) {
    for (const batch of batches) setAside(tx, { ...batch, removed: { by: 'undo', at: Date.now() } });
    tx.progress(0, summary.sightings);
  }
  await deleteMatching(tx, { run: name, receivedAfter: after }, 'delete');
  const senders = kind === 'replay' ? await sendersOf(tx, name) : [];
  const outcomes = await removeSightings(tx, name, after, summary.sightings);
  await removeHeld(tx, name, 'undo', after);
  await deleteReceipts(tx, name, after);
  if (kind === 'replay') await unmarkReplayed(tx, name);
  if (after === null) await deleteUnstoredKeys(tx, name);
  const removed = { ...outcomes, held: summary.held, quarantined: summary.quarantined };
  await saveAndSettle(
    tx,
    null,
    after === null ? reopened : less({ ...reopened, statistics }, removed, await summariseRun(tx, name, null)),
  );
  await settleAgain(tx, senders);
  return summary;
}

/** Old batches of one hour may have become one, and an undo would then take more than it was asked to. */
async function refuseInsideCompacted(tx: Transaction, run: string, after: number, all: SentSummary): Promise<void> {
  const end = endOfHour(after);
  if (after >= compactedUntil(Date.now()) || (await summariseRun(tx, run, end)).batches === all.batches) return;
  const message =
    `Batches older than ${COMPACTED_AFTER_DAYS} days are undone by the hour. ` +
    `Give a whole hour as \`after\`, such as ${new Date(end).toISOString()}.`;
  throw new Refusal('invalid', message);
}

function emptied({ name, kind, firstBatch, startedAt, lastBatchAt, definitionVersion, undoneAt }: Run): Run {
  return {
    ...newRun(name, kind, firstBatch, startedAt),
    lastBatchAt,
    definitionVersion,
    undoneAt: undoneAt ?? Date.now(),
  };
}

/** A finish that came after the undone batches spoke of them too. */
function withoutLaterFinish(run: Run, after: number): Run {
  if (run.finishedAt === null || run.finishedAt <= after) return run;
  return withVerdict({ ...run, finishedAt: null, finishedAs: 'no' }, 'low_count', null);
}

/** The run without some of its batches. `left` is what remains of it. */
function less(run: Run, removed: Outcomes, left: SentSummary): Run {
  const outcomes = noOutcomes();
  for (const outcome of OUTCOMES) outcomes[outcome] = Math.max(0, run.outcomes[outcome] - removed[outcome]);
  const [first, last] = [left.from ?? run.startedAt, left.to ?? run.startedAt];
  const bursts = burstsOf(run)
    .map(([from, to, records]): Burst => [Math.max(from, first), Math.min(to, last), records])
    .filter(([from, to]) => from <= to);
  const kept = withBursts({ ...run, outcomes, startedAt: first, latestAt: last }, bursts);
  if (removed.held === 0 || outcomes.held > 0) return kept;
  // With its held batches goes what was found in them.
  const findings =
    run.discarded > 0
      ? run.findings
      : run.findings.filter(({ check }) => check === 'low_count' || check === 'rejection_spike');
  return { ...kept, findings, recent: evidenceAfterHold(run.recent), statistics: withoutHeld(run.statistics) };
}

/** Returns the outcomes that they had in the run. */
async function removeSightings(tx: Transaction, run: string, after: number | null, total: number): Promise<Outcomes> {
  const { lastRecordId, hasWaitingParts } = await readCounters(tx);
  let outcomes = noOutcomes();
  let done = 0;
  for await (const packs of packsOfRun(tx, run, after)) {
    const times = timesById(packs);
    const ids = idSet(lastRecordId);
    for (const id of times.keys()) ids.add(id);
    deletePacks(tx, packs);
    const bytesOfOne = packs.reduce((most, { bytes, count }) => Math.max(most, bytes / count), 0);
    for await (const records of recordsAmong(tx, ids.bits, recordsAtOnce(bytesOfOne))) {
      await revise(tx, 'removal', records, ({ id }) => times.get(id) ?? []);
      const keys = records.map(({ key }) => key);
      if (hasWaitingParts) await admitWaitingParts(tx, keys, packs[0]?.firstAt ?? 0);
      done += records.reduce((sum, { id }) => sum + (times.get(id)?.length ?? 0), 0);
      tx.progress(Math.min(done, total), total);
    }
    outcomes = sumOutcomes([outcomes, ...packs.filter((pack) => pack.run === run).map(outcomesOf)]);
  }
  return outcomes;
}

function timesById(packs: StoredPack[]): Map<number, number[]> {
  const times = new Map<number, number[]>();
  for (const pack of packs) {
    const sightingAt = sightingsOf(pack);
    forEachId(pack, (id, index) => {
      if (times.get(id)?.push(sightingAt(index).at) === undefined) times.set(id, [sightingAt(index).at]);
    });
  }
  return times;
}
