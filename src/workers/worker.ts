/** A worker thread's end of the messages: calls each method that is asked for, and reports its result. */

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Metrics } from '../metrics/metrics.ts';
import { CANCELLED, type Call, inBundles, pack, packError, type Report, type Settings, unpack } from './messages.ts';
import { createMethods } from './methods.ts';

export function answerCalls(port: MessagePort, settings: Settings, methodsOf = createMethods): void {
  const report = inBundles<Report>((reports) => port.postMessage(reports));
  const methods = methodsOf(settings, { countBatch: (...counts) => report({ counts }) } as Metrics);

  async function answer({ id, method, args, progress }: Call): Promise<void> {
    try {
      const given = progress ? [...unpack(args), reporterTo(progress)] : unpack(args);
      report({ id, result: pack(await (methods[method] as (...args: unknown[]) => unknown)(...given)) });
    } catch (error) {
      report({ id, failure: packError(error) });
    }
  }
  port.on('message', (calls: Call[]) => calls.forEach(answer));
}

function reporterTo(cells: Float64Array): (done: number, total: number) => void {
  return (done, total) => {
    cells.set([done, total]);
    if (cells[CANCELLED]) throw new Error('The call was cancelled.');
  };
}

if (parentPort && workerData?.scrapesink) answerCalls(parentPort, workerData.scrapesink);
