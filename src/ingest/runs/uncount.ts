/** Takes a run's later batches out of its fill, rejections and warnings, before an undo removes them. */

import { readCounters } from '../../db/runs/source-state.ts';
import { allSent } from '../../db/sent/read-sent.ts';
import { sendsAfter } from '../../db/sent/sends-of-batches.ts';
import { withoutProblems, withoutValues } from '../../drift/statistics.ts';
import type { Accepted } from '../../model/records.ts';
import type { Run, Statistics } from '../../model/runs.ts';
import type { SentBatch } from '../../model/sent.ts';
import { cleanAgain } from '../batch/clean-batch.ts';
import { lookUp, lookUpBatchKeys } from '../batch/look-up.ts';
import type { Transaction } from '../transaction.ts';

/** What is left teaches the source's baseline, so a broken batch must not stay in it. */
export async function statisticsUntil(tx: Transaction, run: Run, until: number): Promise<Statistics> {
  // What a record had before these batches is not at hand, so the counts of lost fields begin anew.
  let statistics: Statistics = { ...run.statistics, known: undefined };
  for (const only of ['live', 'held'] as const) {
    for await (const { batches } of allSent(tx, { run: run.name, receivedAfter: until, only })) {
      // What a replay stored was counted in the replay's run.
      for (const sent of batches) if (!sent.isReplayed) statistics = await withoutBatch(tx, statistics, sent);
    }
  }
  return statistics;
}

async function withoutBatch(tx: Transaction, total: Statistics, sent: SentBatch): Promise<Statistics> {
  const passed = sent.records.filter(({ was }) => was !== 'quarantined');
  const records = await wholeRecords(tx, { ...sent, records: passed });
  const sends = passed.length === sent.records.length ? [] : await sendsAfter(tx, sent.number, '0');
  const errors = sends.filter(({ run }) => run === sent.run).flatMap((send) => send.errors);
  const warnings = records.flatMap((record) => record.warnings);
  const values = records.map(({ content }) => content.values);
  return {
    ...withoutValues(total, tx.dataset.cleaner.shape.fields, values, passed[0]?.was === 'held'),
    rejections: withoutProblems(total.rejections, errors),
    ...(total.warnings && { warnings: withoutProblems(total.warnings, warnings) }),
  };
}

/** A part of a merge was counted with the values that it was laid over. */
async function wholeRecords(tx: Transaction, sent: SentBatch): Promise<Accepted[]> {
  let batches = [cleanAgain(tx.dataset.cleaner, sent, tx.source, Date.now())];
  if (sent.mode === 'merge') {
    const counters = await readCounters(tx);
    const arrival = { run: sent.run, batch: counters.lastBatch + 1, receivedAt: sent.receivedAt };
    ({ batches } = await lookUp(tx, counters, arrival, batches, await lookUpBatchKeys(tx, batches)));
  }
  return batches.flatMap(({ accepted }) => accepted.map(({ record }) => record));
}
