/** Clears the findings of a finished run once what they were about has been replayed, or sent again. */

import { countMended, countUnsent } from '../../db/runs/mended.ts';
import { readSourceState } from '../../db/runs/source-state.ts';
import { seenBy } from '../../db/sightings/sightings.ts';
import { learnBaseline } from '../../drift/baseline.ts';
import { evidenceAfterHold } from '../../drift/run-evidence.ts';
import { withoutLosses } from '../../drift/statistics.ts';
import { holds, type Run } from '../../model/runs.ts';
import { checkRejections } from '../drift/check-drift.ts';
import type { Transaction } from '../transaction.ts';

/** Some products leave the shop before the resend. The run has named them, so it does not mark them gone. */
const MAY_BE_UNSENT = 0.05;

/** Returns the very same run if there is nothing to look at, which takes no query. */
export async function withMended(tx: Transaction, run: Run): Promise<Run> {
  const spikes = run.findings.some(({ check }) => check === 'rejection_spike') || Boolean(run.statistics.mended);
  const awaitsResend = run.discarded > 0 && run.outcomes.held === 0 && run.findings.some(holds);
  if (run.finishedAs === 'no' || !(spikes || awaitsResend)) return run;

  const { counters, healthy } = await readSourceState(tx, run.name, []);
  const coverage = { run: run.name, seen: (await seenBy(tx, run.name, counters.lastRecordId)).bits };
  const isResent = awaitsResend && (await countUnsent(tx, coverage)) <= run.discarded * MAY_BE_UNSENT;
  const resent = isResent ? withoutHoldingFindings(run) : run;
  const mended = spikes ? await countMended(tx, coverage) : 0;
  if (mended === (run.statistics.mended ?? 0)) return resent;
  const recounted = { ...resent, statistics: { ...resent.statistics, mended } };
  return checkRejections(tx, recounted, learnBaseline(healthy, null), []);
}

function withoutHoldingFindings(run: Run): Run {
  const fields = run.findings.filter(holds).map(({ field }) => field);
  return {
    ...run,
    findings: run.findings.filter((finding) => !holds(finding)),
    statistics: withoutLosses(run.statistics, fields),
    recent: evidenceAfterHold(run.recent),
  };
}
