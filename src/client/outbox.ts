/** Sends batches one at a time and in order. Each ends up either delivered or in the spool file. */

import type { Client } from './client.ts';
import { type Batch, type Delivery, deliver, type Patience } from './deliver.ts';
import type { BatchReply } from './replies.ts';
import { spool } from './spool.ts';

export interface Outbox {
  add(batch: Batch): void;
  /** Resolves once at most this many batches wait. It rejects if one could be neither delivered nor spooled. */
  drainTo(waiting: number): Promise<void>;
  /** Spools all that waits. The batch on its way goes too, since its key makes it count once. */
  spoolAll(): void;
  /** After a failure, a request gets one attempt, so that an outage stalls the crawl only once. */
  patience(): Patience;
}

interface Parts {
  client: Client;
  spoolFile: string;
  patience: Patience;
  onReply(reply: BatchReply): void;
  onSpooled(batch: Batch, reason: string): void;
}

export function createOutbox({ client, spoolFile, patience: full, onReply, onSpooled }: Parts): Outbox {
  /** Whatever is neither delivered nor spooled. */
  const unsettled = new Set<Batch>();
  /** For each waiting batch, the end of its turn. */
  const turns: Promise<void>[] = [];
  let isFailing = false;
  let spoolError: Error | undefined;

  const patience = (): Patience => (isFailing ? { ...full, retryMs: 0 } : full);

  function setAside(batch: Batch, reason: string): void {
    try {
      spool(spoolFile, batch);
    } catch (cause) {
      const message = `A batch was not delivered: ${reason} Nor could it be spooled: ${(cause as Error).message}`;
      spoolError = new Error(message, { cause });
      return;
    }
    unsettled.delete(batch);
    onSpooled(batch, reason);
  }

  function settle(delivery: Delivery): void {
    isFailing = delivery.error !== null;
    if (delivery.error !== null) setAside(delivery.batch, delivery.error.message);
    else if (unsettled.delete(delivery.batch) && delivery.reply !== null) onReply(delivery.reply);
  }

  function onSplit(whole: Batch, halves: Batch[]): void {
    unsettled.delete(whole);
    for (const half of halves) unsettled.add(half);
  }

  async function send(batch: Batch, before: Promise<void> | undefined): Promise<void> {
    await before;
    for await (const delivery of deliver(client, batch, patience(), onSplit)) settle(delivery);
    turns.shift();
  }

  return {
    add(batch) {
      unsettled.add(batch);
      turns.push(send(batch, turns.at(-1)));
    },
    async drainTo(waiting) {
      while (turns.length > waiting) await turns[0];
      if (spoolError) throw spoolError;
    },
    spoolAll() {
      for (const batch of unsettled) setAside(batch, 'The process ended before the sink was closed.');
    },
    patience,
  };
}
