/** Takes posts through the look-up and the drift checks to a plan of what to write. */

import { readSourceState, type SourceState } from '../../db/runs/source-state.ts';
import type { Finding } from '../../model/runs.ts';
import { acceptConfirmedOutliers } from '../drift/accept-outliers.ts';
import { checkDrift, contextOf } from '../drift/check-drift.ts';
import { lookUpEvidence } from '../drift/look-up-evidence.ts';
import { withOutliers } from '../drift/outliers.ts';
import type { Transaction } from '../transaction.ts';
import { arrivalOf, decide, openRun, type WritePlan } from './decide.ts';
import { type KeyLookUp, lookUp, lookUpBatchKeys } from './look-up.ts';
import type { Post } from './receive.ts';

/** `released` are, in a rebuild, the findings that a release of the old run accepted. */
export async function checkPosts(
  tx: Transaction,
  posts: Post[],
  state: SourceState,
  keys: KeyLookUp,
  released: Finding[] = [],
): Promise<WritePlan> {
  const given = posts.map(({ batch }) => batch);
  const found = await lookUp(tx, state.counters, arrivalOf(posts, state), given, keys);
  const run = openRun(posts, state);
  const context = contextOf(tx, state, { ...run, accepted: [...run.accepted, ...released] });
  const checked = checkDrift(context, run, await lookUpEvidence(tx, context, run, found));
  const confirmedOutliers = checked.verdicts.flatMap((verdict) => verdict.confirmedOutliers);
  if (confirmedOutliers.length === 0 && checked.verdicts.every(({ outliers }) => outliers.length === 0)) {
    return decide(posts, state, found, checked, context.baseline);
  }

  // Earlier outliers come in and new ones drop out, so the look-up no longer holds. This is rare.
  await acceptConfirmedOutliers(tx, confirmedOutliers);
  const batches = given.map((batch, i) => withOutliers(batch, checked.verdicts[i]?.outliers ?? []));
  const now = await readSourceState(tx, run.name, []);
  const rest = await lookUp(tx, now.counters, arrivalOf(posts, now), batches, await lookUpBatchKeys(tx, batches));
  return { ...decide(posts, now, rest, checked, context.baseline), storedOthers: confirmedOutliers.length > 0 };
}
