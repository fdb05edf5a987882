/** Sends batches one at a time and in order. Each ends up either delivered or in the spool file. */

import type { Client } from './client.ts';
import { type Batch, type Delivery, deliver, type Patience } from './deliver.ts';
import type { BatchReply, PagesReply } from './replies.ts';
import { spool } from './spool.ts';

export interface Outbox {
  add(batch: Batch): void;
  /** Resolves once at most this many batches wait. It rejects if one could be neither delivered nor spooled. */
  drainTo(waiting: number): Promise<void>;
  /** Copies all that waits to the spool file, and goes on sending. A batch's key makes it count once. */
  spoolAll(): void;
  /** How many records and pages are in the spool file and not delivered. */
  spooled(): number;
  /** After a failure, a request gets one attempt, so that an outage stalls the crawl only once. */
  patience(): Patience;
}

interface Parts {
  client: Client;
  spoolFile: string;
  patience: Patience;
  onReply(reply: BatchReply | PagesReply): void;
  onSpooled(reason: string): void;
}

export function createOutbox({ client, spoolFile, patience: full, onReply, onSpooled }: Parts): Outbox {
  /** The batches that wait or are on their way, and whether each is in the spool file already. */
  const unsettled = new Map<Batch, boolean>();
  let spooled = 0;
  /** For each waiting batch, the end of its sending. */
  const sends: Promise<void>[] = [];
  let isFailing = false;
  let spoolError: Error | undefined;

  const patience = (): Patience => (isFailing ? { ...full, retryMs: 0 } : full);

  function setAside(batch: Batch, reason: string): void {
    if (unsettled.get(batch)) return;
    try {
      spool(spoolFile, batch);
    } catch (cause) {
      const message = `A batch was not delivered: ${reason} Nor could it be spooled: ${(cause as Error).message}`;
      spoolError = new Error(message, { cause });
      return;
    }
    unsettled.set(batch, true);
    if (spooled === 0) onSpooled(reason);
    spooled += batch.lines.length;
  }

  function settle(delivery: Delivery): void {
    const { batch } = delivery;
    isFailing = delivery.error !== null;
    if (delivery.error !== null) setAside(batch, delivery.error.message);
    else if (unsettled.get(batch)) spooled -= batch.lines.length;
    unsettled.delete(batch);
    if (delivery.error === null) onReply(delivery.reply);
  }

  function onSplit(whole: Batch, halves: Batch[]): void {
    for (const half of halves) unsettled.set(half, unsettled.get(whole) ?? false);
    unsettled.delete(whole);
  }

  async function send(batch: Batch, before: Promise<void> | undefined): Promise<void> {
    await before;
    for await (const delivery of deliver(client, batch, patience(), onSplit)) settle(delivery);
    sends.shift();
  }

  return {
    add(batch) {
      unsettled.set(batch, false);
      sends.push(send(batch, sends.at(-1)));
    },
    async drainTo(waiting) {
      while (sends.length > waiting) await sends[0];
      if (spoolError) throw spoolError;
    },
    spoolAll() {
      for (const batch of unsettled.keys()) setAside(batch, 'The process is ending before the sink was closed.');
    },
    spooled: () => spooled,
    patience,
  };
}
