/** Sends batches in order, reading the next while one is on its way, and finishes their runs. */

import type { Client } from '../../client/client.ts';
import { type Batch, deliver, finishRun, type Patience } from '../../client/deliver.ts';
import type { Run } from '../../client/replies.ts';
import { note } from '../remote.ts';
import type { Progress } from './progress.ts';
import { countFinished, countPages, countReply, type Report } from './report.ts';

export interface Sending {
  client: Client;
  report: Report;
  bar: Progress;
}

function patienceOf(bar: Progress): Patience {
  const onRetry = ({ message }: Error): void => {
    bar.clear();
    note(`Trying again. ${message}`);
  };
  return { retryMs: 60_000, timeoutMs: 300_000, onRetry };
}

export async function sendBatch({ client, report, bar }: Sending, whole: Batch): Promise<void> {
  for await (const delivery of deliver(client, whole, patienceOf(bar))) {
    if (delivery.error !== null) throw delivery.error;
    const { batch, reply, replayed } = delivery;
    if ('rejected' in reply) countPages(report, reply);
    else countReply(report, batch, reply, replayed);
  }
}

export async function sendInTurn(batches: AsyncIterable<Batch>, send: (batch: Batch) => Promise<void>): Promise<void> {
  let onItsWay = Promise.resolve();
  try {
    for await (const batch of batches) {
      await onItsWay;
      onItsWay = send(batch);
      // It may fail while the next batch is read. The failure is taken up where it is awaited.
      onItsWay.catch(() => {});
    }
  } finally {
    await onItsWay;
  }
}

/** Finishes the report's runs that are not yet in `finished`. */
export async function finishRuns({ client, report, bar }: Sending, complete: boolean, finished: Run[]): Promise<void> {
  if (report.dry_run) return;
  for (const { source, run } of report.runs.slice(finished.length)) {
    finished.push(await finishRun(client, { dataset: report.dataset, source, run }, complete, patienceOf(bar)));
  }
  countFinished(report, finished);
}
