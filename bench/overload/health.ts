/** Polls /healthz on new connections from a process of its own, so that the clients' work is not in its figures. */

import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from './send.ts';

const [base, pid] = process.argv.slice(2);

/** The time that the service's main thread has had on a processor. A busy machine does not inflate it. */
function computedMs(): number {
  return Number.parseInt(fs.readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6;
}

while (process.connected) {
  const [start, computed] = [performance.now(), computedMs()];
  const answer = await send(`${base}/healthz`);
  process.send?.({ answer, ms: performance.now() - start, computedMs: computedMs() - computed });
  await sleep(20);
}
