/** Tries a source's quarantined records against today's definition, each at the times at which it was seen. */

import { writtenTime } from '../../clean/kept-input.ts';
import type { QuarantineFilter } from '../../db/quarantine/filter.ts';
import { markReplayed, type Send, updateErrors, waitingSends } from '../../db/quarantine/replay.ts';
import { sendersOf } from '../../db/runs/mended.ts';
import { readCounters } from '../../db/runs/source-state.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { Outcomes, Rejected } from '../../model/records.ts';
import { received, type StoredRun } from '../../model/runs.ts';
import type { Transaction } from '../transaction.ts';
import { exampleOf, type ReplayExample } from './replay-examples.ts';
import { countBatches, newRun } from './run-totals.ts';
import { saveAndSettle, settleAgain } from './settle-runs.ts';
import { admitPartsIfAny, storeSends } from './store-again.ts';

/** The run is kept only if a record passed. With `undone`, it is that replay's records that are stored again. */
export async function replay(
  tx: Transaction,
  name: string,
  filter: QuarantineFilter,
  undone: StoredRun | null = null,
  onExample?: (example: ReplayExample) => void,
): Promise<Outcomes> {
  const { cleaner, version } = tx.dataset;
  let run = {
    ...newRun(name, 'replay', (await readCounters(tx)).lastBatch + 1, Date.now()),
    definitionVersion: version,
  };
  for await (const waiting of waitingSends(tx, filter, undone?.name)) {
    const results = await storeSends(tx, [...groupBy(waiting, ({ batch }) => batch).values()], { replay: name });
    markReplayed(
      tx,
      name,
      results.flatMap(({ passed }) => passed),
    );
    const failed = results.flatMap(({ batch, sends }) =>
      batch.rejected.map(({ index, record }): [string, Rejected] => [(sends[index] as Send).itemId, record]),
    );
    updateErrors(tx, failed);
    for (const { batch, sends } of onExample ? results : []) {
      for (const { index, record } of batch.accepted) {
        const time = writtenTime(cleaner.program, batch.inputs[index], record);
        const example = exampleOf(tx.source, cleaner.shape.fields, {
          record,
          field: (sends[index] as Send).field,
          time,
        });
        if (example) onExample?.(example);
      }
    }
    await admitPartsIfAny(tx, results);
    run = countBatches(run, cleaner.shape, results);
    tx.progress(received(run), 0);
  }
  if (run.statistics.records === 0) return run.outcomes;
  await saveAndSettle(tx, undone, { ...run, finishedAt: Date.now() });
  await settleAgain(tx, await sendersOf(tx, name));
  return run.outcomes;
}
