/** Sends a source's batches again, in their order of arrival and the way that posts go, into a dataset's replacement. */

import type { Dataset } from '../../catalog/catalog.ts';
import { readAccepted, readBeforeUndo, saveBeforeUndo } from '../../db/runs/run-rows.ts';
import { readCounters, readSourceState, saveCounters } from '../../db/runs/source-state.ts';
import { insertUnstoredKeys } from '../../db/runs/unstored-keys.ts';
import { setAside } from '../../db/sent/set-aside.ts';
import { noStatistics } from '../../drift/statistics.ts';
import { noOutcomes } from '../../model/records.ts';
import type { Finding, Run, StoredRun } from '../../model/runs.ts';
import { withFindings } from '../../model/runs.ts';
import type { SentBatch } from '../../model/sent.ts';
import { checkPosts } from '../batch/check-posts.ts';
import { cleanAgain } from '../batch/clean-batch.ts';
import { lookUpBatchKeys } from '../batch/look-up.ts';
import type { Post } from '../batch/receive.ts';
import { write } from '../batch/write.ts';
import { saveAndSettle } from '../runs/settle-runs.ts';
import type { Transaction } from '../transaction.ts';

/** Counts of sent records. */
export interface Moved {
  /** Quarantined or held before, and stored now. */
  recovered: number;
  /** Stored before, and quarantined now. */
  rejected: number;
}

export async function resend(tx: Transaction, from: Dataset, sent: SentBatch): Promise<Moved> {
  const { dataset, source } = tx;
  const { run, receivedAt } = sent;
  const batch = cleanAgain(dataset.cleaner, sent, source, receivedAt);
  if (sent.removed) {
    const counters = await readCounters(tx);
    saveCounters(tx, { ...counters, lastBatch: counters.lastBatch + 1 }, null);
    setAside(tx, { ...sent, number: counters.lastBatch + 1 });
    if (sent.removed.by === 'discard') insertUnstoredKeys(tx, run, [...batch.keys]);
    return { recovered: 0, rejected: 0 };
  }

  const unused = { parserVersion: null, dryRun: false, isWholeRun: false, idempotency: null };
  const posts: Post[] = [{ dataset, source, run, kind: 'named', receivedAt, batch, ...unused }];
  const [state, matches, released] = await Promise.all([
    readSourceState(tx, run, []),
    lookUpBatchKeys(tx, [batch]),
    readAccepted({ ...tx, dataset: from }, run),
  ]);
  const decision = await checkPosts(tx, posts, state, matches, released);
  // The verdicts on raw pages stay as they are.
  await write(tx, { ...decision, pages: [] });

  const wasStored = ({ index }: { index: number }): boolean => batch.wereStored?.has(index) === true;
  const stored = decision.sightings.batches.flatMap(({ accepted, duplicates }) => [...accepted, ...duplicates]);
  return {
    recovered: stored.filter((entry) => !wasStored(entry)).length,
    rejected: decision.results.flatMap((result) => result.batch.rejected).filter(wasStored).length,
  };
}

/** Gives the rebuilt run what people and the client decided about the old one, and marks gone what that calls for. */
export async function carryRunOver(tx: Transaction, from: Dataset, name: string): Promise<void> {
  const scope = { ...tx, dataset: from };
  const { run: old } = await readSourceState(scope, name, []);
  if (old === null) return;
  const { run: rebuilt, counters } = await readSourceState(tx, name, []);
  saveCounters(tx, counters, null);
  await saveAndSettle(tx, rebuilt, { ...carriedOver(old, rebuilt), definitionVersion: tx.dataset.version });
  await saveBeforeUndo(tx, name, await readBeforeUndo(scope, name));
}

function carriedOver(old: StoredRun, given: StoredRun | null): Run {
  const rebuilt = given ?? {
    ...old,
    outcomes: noOutcomes(),
    statistics: noStatistics(),
    findings: [],
    accepted: [],
    recent: {},
  };
  const among = (findings: Finding[], { check, field }: Finding): boolean =>
    findings.some((other) => other.check === check && other.field === field);
  const isReleased = (finding: Finding): boolean => among(old.accepted, finding) && !among(old.findings, finding);
  // What was discarded is not tried again, so what was found in it stands. `low_count` is yet to be checked.
  const ofDiscarded = old.discarded > 0 ? old.findings.filter(({ check }) => check !== 'low_count') : [];
  const released = [
    ...rebuilt.findings.filter(isReleased),
    ...old.accepted.filter(({ check }) => check !== 'rejection_spike'),
  ];
  const { receivedAtDiscard } = old.statistics;
  const { kind, firstBatch, lastBatchAt, finishedAt, finishedAs, undoneAt, discarded, parserVersion } = old;
  return {
    ...rebuilt,
    ...{ kind, firstBatch, lastBatchAt, finishedAt, finishedAs, undoneAt, discarded, parserVersion },
    statistics: { ...rebuilt.statistics, ...(receivedAtDiscard !== undefined && { receivedAtDiscard }) },
    startedAt: discarded > 0 ? Math.min(old.startedAt, rebuilt.startedAt) : rebuilt.startedAt,
    findings: withFindings(
      ofDiscarded,
      rebuilt.findings.filter((finding) => !isReleased(finding)),
    ),
    accepted: withFindings(rebuilt.accepted, released),
  };
}
