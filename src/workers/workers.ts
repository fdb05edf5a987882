/** Offers the methods of `Ingest` and `Tasks`, and has each call made in a worker thread. */

import type { Config } from '../config.ts';
import type { PoolSizes } from '../db/pool/connection.ts';
import type { Ingest } from '../ingest/ingest.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { createBodyGate } from './body-gate.ts';
import { hasBody } from './messages.ts';
import type { Tasks } from './methods.ts';
import { openThread, startInThisThread, startWorker, type Thread } from './thread.ts';

export interface Workers {
  ingest: Ingest;
  tasks: Tasks;
  /** Resolves once every worker has loaded. */
  ready(): Promise<unknown>;
  stop(): Promise<unknown>;
}

/** The main thread's half of a replica's 20 connections. The workers divide the other half. */
export const MAIN_POOLS: PoolSizes = { writes: 2, reads: 3, downloads: 4, probes: 1 };
const WORKER_CONNECTIONS = 10;
/** What a call without a body counts for, when the workers' loads are compared. */
const CALL_BYTES = 100_000;
/** A heap is slow to shrink, so only the first worker's grows to fit such a body. */
const HUGE_BODY_BYTES = 16 * 2 ** 20;

interface Member {
  thread: Thread;
  bytes: number;
}

function bodyBytes(args: unknown[]): number {
  const bodies = args.map((arg) => (hasBody(arg) ? arg.body : arg)).filter((arg) => Buffer.isBuffer(arg));
  return bodies.reduce((sum, { length }) => sum + length, 0);
}

export function createWorkers(url: string, { threads, timeouts }: Config, metrics: Metrics): Workers {
  const length = Math.max(threads, 1);
  const settings = { url, timeouts, sizes: { writes: Math.floor(WORKER_CONNECTIONS / length) - 1, probes: 1 } };
  const start = () => (threads === 0 ? startInThisThread : startWorker)(settings);
  const members: Member[] = Array.from({ length }, () => ({ thread: openThread(start, metrics), bytes: 0 }));
  const owners = new Map<string | undefined, { member: Member; calls: number }>();

  /**
   * A source stays with one worker while it has calls under way, so that they queue there and share commits. Otherwise
   * the least loaded worker takes it. This is only for speed: the source's lock in PostgreSQL keeps writers apart.
   */
  async function dispatch(method: string, args: unknown[]): Promise<unknown> {
    const source = args.map((arg) => (arg as { source?: unknown } | undefined)?.source).find(Boolean);
    const key = source === undefined ? undefined : `${args[0]} ${source}`;
    const bytes = CALL_BYTES + bodyBytes(args);
    const fitting = bytes > HUGE_BODY_BYTES ? members.slice(0, 1) : members;
    const owner = owners.get(key) ?? { member: fitting.reduce((a, b) => (b.bytes < a.bytes ? b : a)), calls: 0 };
    if (key !== undefined) owners.set(key, owner);
    owner.calls++;
    owner.member.bytes += bytes;
    try {
      return await owner.member.thread.call(method, args);
    } finally {
      owner.member.bytes -= bytes;
      if (--owner.calls === 0) owners.delete(key);
    }
  }

  const gate = createBodyGate();
  const forward =
    (_: object, method: string) =>
    (...args: unknown[]) =>
      gate(bodyBytes(args), () => dispatch(method, args));
  const methods = new Proxy({}, { get: forward }) as Ingest & Tasks;
  return {
    ingest: methods,
    tasks: methods,
    ready: () =>
      Promise.all(members.map(({ thread }) => thread.call('ready', []))).catch(({ cause }) => Promise.reject(cause)),
    stop: () => Promise.allSettled(members.map(({ thread }) => thread.stop())),
  };
}
