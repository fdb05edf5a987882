/** Sends the messages that are due. Every replica does, and no try waits for another or holds a connection. */

import { hash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { endLease, isAnyDue, type Leased, leaseDeliveries, takeTurn } from '../db/alerts/leases.ts';
import type { Database } from '../db/pool/connection.ts';
import type { TryResult } from './receivers/outcome.ts';
import { type AlertSettings, GAP_MS, send } from './receivers/send.ts';
import { fateOf } from './retry.ts';

export interface SenderLog {
  /** A try has failed. */
  failed(about: { dataset: string; alert: string; delivery: string; error: string }): void;
  /** The messages cannot be reached. */
  error(error: unknown): void;
}

export interface Sender {
  start(log: SenderLog): void;
  /** Looks for messages now. */
  wake(): void;
  /** Cuts off the tries under way, and hands their messages back. */
  stop(): Promise<void>;
}

const ROUND_MS = 1000;
/** The time that a replica has to store how a try went. */
const REPORT_MS = 5000;
const NOWHERE: TryResult = { status: null, error: 'SCRAPESINK_NOTIFY is not set on this replica.' };

export function createSender({ reads, writes }: Database, settings: AlertSettings): Sender {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const underWay = new Set<Promise<void>>();
  let woken = new AbortController();
  let looping: Promise<void> | undefined;

  async function attempt(message: Leased, log: SenderLog): Promise<void> {
    const receiver = message.receiver ?? settings.notify;
    const handBack = (dueInMs: number) => endLease(writes, message, { status: 'pending', dueInMs, holdsBack: true });
    const gap = receiver && GAP_MS[receiver.kind];
    if (gap && !(await takeTurn(writes, hash('sha256', receiver.address), gap))) return handBack(gap / 2);

    const began = Date.now();
    const limits = { timeoutMs: writes.timeouts.receiver, signal: stopping.signal };
    const outcome = receiver ? await send(receiver, message, settings, limits) : NOWHERE;
    const { status, error, reached = message.reached } = outcome;
    if (error !== null && stopping.signal.aborted) return handBack(0);
    if (error !== null) log.failed({ dataset: message.dataset, alert: message.alert, delivery: message.id, error });
    const tried = { at: new Date(began).toISOString(), status, error, ms: Date.now() - began, reached };
    await endLease(writes, message, fateOf(outcome, message), tried);
  }

  async function round(log: SenderLog): Promise<void> {
    if (!(await isAnyDue(reads))) return;
    for (const message of await leaseDeliveries(writes, writes.timeouts.receiver + REPORT_MS)) {
      const tried = attempt(message, log)
        .catch(log.error)
        .finally(() => {
          underWay.delete(tried);
          woken.abort();
        });
      underWay.add(tried);
      woken.abort();
    }
  }

  async function loop(log: SenderLog): Promise<void> {
    for (let isFailing = false; !stopping.signal.aborted; ) {
      woken = new AbortController();
      try {
        await round(log);
        isFailing = false;
      } catch (error) {
        // An outage is logged once.
        if (!isFailing && !stopping.signal.aborted) log.error(error);
        isFailing = true;
      }
      await sleep(ROUND_MS, null, { signal: woken.signal, ref: false }).catch(() => {});
    }
    await Promise.all(underWay);
  }

  return {
    start(log) {
      looping = loop(log);
    },
    wake: () => woken.abort(),
    async stop() {
      stopping.abort();
      woken.abort();
      await looping;
    },
  };
}
