/**
 * Lets other requests in between the stretches of work on a large batch. Node accepts only one connection in each turn
 * of the event loop, so after a single turn a health check behind 200 others would wait for 200 stretches.
 */

import { setImmediate as nextTurn } from 'node:timers/promises';

/** Long enough to accept some hundred connections. A steady stream of them slows a batch down, but never stops it. */
const LONGEST_PAUSE_MS = 800;

let accepted = 0;

export function noteConnection(): void {
  accepted++;
}

/** Resolves after a whole turn in which no connection was waiting. */
export async function giveWay(): Promise<void> {
  await nextTurn();
  const deadline = performance.now() + LONGEST_PAUSE_MS;
  for (let before = -1; before !== accepted && performance.now() < deadline; await nextTurn()) before = accepted;
}
