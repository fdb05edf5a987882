/** Sends the workload to two replicas while faults strike one after another, and then audits the store and the messages. */

import { setTimeout as sleep } from 'node:timers/promises';
import { createApi, type DatasetApi } from '../../support/api.ts';
import { runSql } from '../../support/database.ts';
import { spawnService } from '../../support/service.ts';
import { audit, type Sent } from './audit.ts';
import { SHORT_LEASES, startPriceMoves } from './messages.ts';
import { CARELESS_DEFAULTS, startPostgres } from './postgres.ts';
import { cutLink, proxyDatabase, saying, startProxy } from './proxy.ts';
import { startRepairs } from './repairs.ts';
import { type Batch, workload } from './workload.ts';

const MORTAL_THREADS = new URL('mortal-threads.js', import.meta.url);
const SENDERS = 6;
const PAUSE_MS = 100;
const EXTRA_LOSSES = 30;
/** For any one thing that should happen by itself, such as a batch being accepted. */
const PATIENCE_MS = 100_000;

interface Scene {
  replica: Awaited<ReturnType<typeof startReplica>>;
  postgres: Awaited<ReturnType<typeof startPostgres>>;
  /** Resolves when the next request has got a 503. */
  refused(): Promise<void>;
}

export const FAULTS = {
  'kill the service': ({ replica }) => replica.restart('SIGKILL'),
  'stop the service': ({ replica }) => replica.restart('SIGTERM'),
  'kill the worker threads': async ({ replica }) => replica.killThreads(),
  async 'crash PostgreSQL'({ postgres, refused }) {
    await postgres.crash();
    await refused();
    await postgres.start();
  },
  async 'end every backend'({ postgres }) {
    const others = 'pg_stat_activity where usename = current_user and pid <> pg_backend_pid()';
    await runSql(postgres.url, `select pg_terminate_backend(pid) from ${others}`);
  },
  'cut the connections to PostgreSQL': async ({ replica }) => replica.back.cut(),
  'cut the connections of clients': async ({ replica }) => replica.front.cut(),
  "lose PostgreSQL's reply to a commit": ({ replica }) => replica.back.trap('reply', saying('COMMIT\0'), cutLink),
  "lose the service's reply to a batch": ({ replica }) => replica.front.trap('reply', saying('"received":'), cutLink),
  async 'fill the disk'({ postgres, refused }) {
    const free = postgres.fillDisk();
    await refused().finally(free);
    // PostgreSQL stops if it cannot write its log.
    await postgres.start();
  },
} satisfies Record<string, (scene: Scene) => Promise<void>>;

export type Fault = keyof typeof FAULTS;

/** Filling the disk needs `diskMegabytes`. */
export async function runTrial(faults: Fault[], diskMegabytes = 0, startDatabase = startPostgres) {
  const postgres = await startDatabase({ settings: CARELESS_DEFAULTS, diskMegabytes });
  const starts = await Promise.allSettled([startReplica(postgres.url), startReplica(postgres.url)]);
  const replicas = starts.flatMap((start) => (start.status === 'fulfilled' ? start.value : []));
  try {
    for (const start of starts) if (start.status === 'rejected') throw start.reason;
    const datasetAt = (n: number) => replicaAt(n).dataset;
    const replicaAt = (n: number) => replicas[n % replicas.length] as Scene['replica'];
    const repairs = await startRepairs((n) => replicaAt(n).api);
    const moves = await startPriceMoves((n) => replicaAt(n).api.dataset('watched'));
    const load = startLoad(datasetAt);
    async function strike(fault: Fault, n: number) {
      await inTime(fault, FAULTS[fault]({ replica: replicaAt(n), postgres, refused: () => load.next('refused') }));
      await load.next('acknowledged', 2 * SENDERS);
    }
    try {
      await load.next('acknowledged', 2 * SENDERS);
      for (const [n, fault] of faults.entries()) await strike(fault, n);
      // The reply that is lost may be another dataset's, so a short trial may not yet have had a batch sent twice.
      const losses = faults.filter((fault) => fault.startsWith('lose'));
      for (let n = 0; n < EXTRA_LOSSES && losses.length > 0 && load.counts.replayed < 2; n++)
        await strike(losses[n % losses.length] as Fault, n);
    } finally {
      await Promise.all([load.stop(), repairs.stop(), moves.stop()]);
    }
    // A batch that its sender has abandoned may still be on its way, until its replica has stopped.
    await Promise.all(replicas.map((replica) => replica.restart('SIGTERM')));
    await load.catchUp();
    const [stored, repaired] = [await audit(datasetAt(0), load.sent, load.followed), await repairs.audit()];
    const messages = await moves.audit();
    const differences = [stored, repaired, messages].flatMap((part) => part.differences);
    return { ...load.counts, ...stored, ...repaired, ...messages, differences };
  } finally {
    await Promise.all(replicas.map((replica) => replica.remove()));
    await postgres.remove();
  }
}

/** A real process, with a proxy on each side. */
async function startReplica(databaseUrl: string) {
  const back = await proxyDatabase(databaseUrl);
  const spawn = () =>
    spawnService({
      DATABASE_URL: back.url,
      LOG_LEVEL: 'error',
      SCRAPESINK_TIMEOUTS: SHORT_LEASES,
      NODE_OPTIONS: `--import=${MORTAL_THREADS}`,
    });
  let service = await spawn();
  const front = await startProxy(() => Number(new URL(service.base).port));
  const api = createApi(`http://127.0.0.1:${front.port}`, databaseUrl);
  return {
    back,
    front,
    api,
    dataset: api.dataset('products'),
    killThreads: () => void process.kill(service.pid, 'SIGUSR2'),
    async restart(signal: NodeJS.Signals) {
      await service.stop(signal);
      service = await spawn();
    },
    async remove() {
      await service.stop('SIGKILL');
      for (const proxy of [front, back]) proxy.close();
    },
  };
}

function startLoad(datasetAt: (n: number) => DatasetApi) {
  const batches = workload();
  const sent: Sent[] = [];
  const followed: unknown[] = [];
  const counts = { acknowledged: 0, replayed: 0, refused: 0, unanswered: 0 };
  let cursor: string | undefined;
  let isRunning = true;

  async function deliver(batch: Batch, turn: number) {
    const { id, source, run, at, valid, rejects, once } = batch;
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(PAUSE_MS)) {
      const reply = await datasetAt(turn++)
        .send('POST', '/records', { source, run, fetched_at: at }, [...valid, ...rejects], { 'idempotency-key': id })
        .catch(() => null);
      if (reply?.status === 200) {
        counts.acknowledged++;
        if (reply.headers.has('idempotent-replayed')) counts.replayed++;
        return reply.json;
      }
      if (reply && (reply.status !== 503 || !reply.headers.has('retry-after'))) throw new Error(reply.text);
      counts[reply ? 'refused' : 'unanswered']++;
      if (once) return null;
    }
    throw new Error(`The batch ${id} was never accepted.`);
  }

  async function send() {
    for (let turn = 0; isRunning; await sleep(PAUSE_MS)) {
      const batch = batches.next().value;
      sent.push({ batch, reply: await deliver(batch, turn++) });
    }
  }

  /** Returns how many changes it read. */
  async function readFeed(turn: number) {
    const { json } = await datasetAt(turn).ok('GET', '/changes', { after: cursor, limit: 10_000 });
    followed.push(...json.items);
    cursor = json.next;
    return json.items.length;
  }

  async function follow() {
    for (let turn = 0; isRunning; await sleep(PAUSE_MS)) await readFeed(turn++).catch(() => {});
  }

  const ended = Promise.all([follow(), ...Array.from({ length: SENDERS }, send)]);
  ended.catch(() => {
    isRunning = false;
  });
  return {
    sent,
    followed,
    counts,
    async next(what: keyof typeof counts, more = 1) {
      const [goal, deadline] = [counts[what] + more, Date.now() + PATIENCE_MS];
      while (counts[what] < goal) {
        if (!isRunning || Date.now() > deadline) throw new Error(`No more batches were ${what}.`);
        await sleep(5);
      }
    },
    stop() {
      isRunning = false;
      return ended;
    },
    async catchUp() {
      while ((await readFeed(0)) > 0);
    },
  };
}

async function inTime(fault: Fault, striking: Promise<void>) {
  const struck = await Promise.race([striking.then(() => true), sleep(2 * PATIENCE_MS, false, { ref: false })]);
  if (!struck) throw new Error(`The fault "${fault}" never struck.`);
}
