import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import type { Progress } from '../../src/ingest/ingest.ts';
import type { Metrics } from '../../src/metrics/metrics.ts';
import type { Settings } from '../../src/workers/messages.ts';
import { openThread } from '../../src/workers/thread.ts';
import { answerCalls } from '../../src/workers/worker.ts';

async function endless(progress: Progress) {
  for (; ; await sleep(5)) progress(2, 5);
}

test("a call's progress reaches the main thread, and a listener that throws ends the call", async () => {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  answerCalls(port2, {} as Settings, () => ({ endless }));
  const listener: Progress = (done, total) => {
    if (total > 0) throw new Error(`Enough at ${done} of ${total}.`);
  };
  await expect(openThread(() => port1, {} as Metrics).call('endless', [listener])).rejects.toThrow('Enough at 2 of 5.');
});

test('a thread that dies of an error gives that as the cause', async () => {
  const thread = openThread(() => new Worker("throw new Error('No heap left.')", { eval: true }), {} as Metrics);
  await expect(thread.call('any', [])).rejects.toMatchObject({
    kind: 'unavailable',
    cause: { message: 'No heap left.' },
  });
});
