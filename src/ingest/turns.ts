/**
 * Lets other requests in between the stretches of work on a large batch. Node accepts only one connection in each turn
 * of the event loop, so after a single turn a health check behind 200 others would wait for 200 stretches.
 */

import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';

/** Long enough to accept some hundred connections. A steady stream of them slows a batch down, but never stops it. */
const LONGEST_PAUSE_MS = 800;

/** A larger body has a lane of its own, so that the usual batch never waits for it. */
const SMALL_BODY_BYTES = 1024 * 1024;

const lanes = { small: pLimit(1), large: pLimit(1) };
let accepted = 0;

/**
 * Works on one body at a time. Taken side by side, all would be ready last, and the database would idle until then. The
 * turn in between lets the batch before send its first statements.
 */
export function inLane<T>(bytes: number, work: () => Promise<T>): Promise<T> {
  const lane = bytes > SMALL_BODY_BYTES ? lanes.large : lanes.small;
  return lane(lane.activeCount === 0 ? work : () => nextTurn().then(work));
}

export function noteConnection(): void {
  accepted++;
}

/** Resolves after a whole turn in which no connection was waiting. */
export async function giveWay(): Promise<void> {
  await nextTurn();
  const deadline = performance.now() + LONGEST_PAUSE_MS;
  for (let before = -1; before !== accepted && performance.now() < deadline; await nextTurn()) before = accepted;
}
