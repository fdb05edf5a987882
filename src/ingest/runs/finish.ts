/** `finish`: ends a run, and takes the client's word on whether it was complete. */

import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';
import { type FinishedAs, type Run, type StoredRun, withVerdict } from '../../model/runs.ts';
import type { Transaction } from '../transaction.ts';
import { saveAndSettle } from './settle-runs.ts';

export interface Finish {
  complete?: boolean;
  force?: boolean;
}

export function finish(tx: Transaction, before: StoredRun, request: Finish): Promise<void> {
  return saveAndSettle({ ...tx, isNews: true }, before, finished(before, request, Date.now()));
}

export function finished(before: Run, request: Finish, now: number): Run {
  const finishedAs = finishedAsOf(before.finishedAs, request);
  const name = quote(before.name);
  if (before.undoneAt !== null) throw new Refusal('conflict', `The run ${name} has been undone. Send it again first.`);
  if (request.complete && before.kind !== 'named') {
    const message = `The run ${name} got its name from the service, so it may not be one whole crawl. Name each crawl with ?run=.`;
    throw new Refusal('conflict', message);
  }
  const run = { ...before, finishedAs, finishedAt: before.finishedAt ?? now };
  return finishedAs === 'no' ? withVerdict(run, 'low_count', null) : run;
}

/** A repeated call that says less than the first takes nothing back. Only `"complete": false` does. */
function finishedAsOf(before: FinishedAs, { complete, force }: Finish): FinishedAs {
  if (force && !complete) throw new Refusal('invalid', '`force` applies only to a complete run. Add "complete": true.');
  if (complete === undefined) return before;
  if (!complete) return 'no';
  return force || before === 'forced' ? 'forced' : 'complete';
}
