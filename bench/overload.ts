/** 200 clients that each post a large body at once: `npm run bench overload [body…]`. It reads the peak memory from /proc. */

import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../test/faults/harness/postgres.ts';
import { spawnService } from '../test/support/service.ts';
import { BODIES, type Body } from './overload/bodies.ts';
import { send } from './overload/send.ts';

const CLIENTS = 200;
/** Clients go on retrying until this many have a result, so that the budget is filled more than once. */
const RESULTS = 3;
const MOST_MEGABYTES = 1500;
const SLOWEST_HEALTH_MS = 250;

interface Poll {
  answer: string;
  ms: number;
  computedMs: number;
}

/** Counts the answers by status. */
async function flood(base: string, body: Body): Promise<Record<string, number>> {
  const answers: Record<string, number> = {};
  async function client(n: number): Promise<void> {
    for (let answer = '429'; answer === '429' && (answers['200'] ?? 0) < RESULTS; await sleep(1000)) {
      answer = await send(`${base}/v1/datasets/products/records?source=shop-${n}`, body);
      answers[answer] = (answers[answer] ?? 0) + 1;
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, (_, n) => client(n)));
  return answers;
}

async function measure({ base, pid }: { base: string; pid: number }, body: Body): Promise<Record<string, number>> {
  const polls: Poll[] = [];
  const poller = fork(new URL('overload/health.ts', import.meta.url), [base, String(pid)]);
  await once(poller, 'message');
  poller.on('message', (poll: Poll) => polls.push(poll));
  const start = performance.now();
  const answers = await flood(base, body);
  const seconds = Math.round((performance.now() - start) / 1000);
  await once(poller, 'message');
  poller.kill();

  const kibibytes = Number(/VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  const megabytes = Math.round((kibibytes * 1024) / 1e6);
  const healthMs = Math.round(Math.max(...polls.map(({ answer, ms }) => (answer === '200' ? ms : Infinity))));
  const computedMs = Math.round(Math.max(...polls.map((poll) => poll.computedMs)));
  const wereAnswered = Object.keys(answers).every((answer) => answer === '200' || answer === '429');
  if (!wereAnswered || megabytes > MOST_MEGABYTES || healthMs > SLOWEST_HEALTH_MS) process.exitCode = 1;
  return { ...answers, 'peak RSS, MB': megabytes, '/healthz, ms': healthMs, 'in CPU ms': computedMs, seconds };
}

const chosen = process.argv.slice(2);
const figures: Record<string, unknown> = {};
for (const [name, build] of Object.entries(BODIES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const postgres = await startPostgres();
  try {
    const service = await spawnService({ DATABASE_URL: postgres.url, LOG_LEVEL: 'error', SCRAPESINK_THREADS: '' });
    figures[name] = await measure(service, build()).finally(() => service.stop('SIGKILL'));
  } finally {
    await postgres.remove();
  }
}
console.table(figures);
