/** Stores quarantined outliers at their own times, under the runs that sent them. */

import { deleteSends } from '../../db/quarantine/rejects.ts';
import type { Send } from '../../db/quarantine/replay.ts';
import { saveRun } from '../../db/runs/run-rows.ts';
import { readSourceState } from '../../db/runs/source-state.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { Outcomes } from '../../model/records.ts';
import type { Run } from '../../model/runs.ts';
import { withOutliersCounted } from '../runs/run-totals.ts';
import { admitPartsIfAny, storeSends } from '../runs/store-again.ts';
import type { Transaction } from '../transaction.ts';

/** The sends are all of this run. Those that today's definition rejects stay where they are. */
export async function acceptOutliers(
  tx: Transaction,
  before: Run,
  sends: Send[],
): Promise<{ run: Run; outcomes: Outcomes[] }> {
  const results = await storeSends(tx, [...groupBy(sends, ({ batch }) => batch).values()]);
  const passed = results.flatMap((result) => result.passed);
  if (passed.length > 0) await deleteSends(tx, passed);
  await admitPartsIfAny(tx, results);
  const stored = results.map((result) => ({
    ...result,
    batch: { ...result.batch, rejected: [] },
    outcomes: { ...result.outcomes, quarantined: 0 },
  }));
  return {
    run: withOutliersCounted(before, tx.dataset.cleaner.shape, passed, stored),
    outcomes: stored.map(({ outcomes }) => outcomes),
  };
}

export async function acceptConfirmedOutliers(tx: Transaction, sends: Send[]): Promise<void> {
  for (const [name, own] of groupBy(sends, ({ run }) => run)) {
    const { run } = await readSourceState(tx, name, []);
    if (run) saveRun(tx, (await acceptOutliers(tx, run, own)).run);
  }
}
