/** The main thread's end of one worker: starts it, calls its methods by name, and replaces it if it dies. */

import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { Metrics } from '../metrics/metrics.ts';
import { startThread } from '../model/basics/threads.ts';
import { Refusal } from '../model/errors.ts';
import {
  CANCELLED,
  type Call,
  DONE,
  hasBody,
  inBundles,
  pack,
  type Report,
  type Settings,
  TOTAL,
  unpack,
  unpackError,
} from './messages.ts';

export interface Thread {
  /** An argument's `body` is handed over, and may then be empty here. A last argument that is a function hears the progress. */
  call(method: string, args: unknown[]): Promise<unknown>;
  stop(): Promise<void>;
}

/** A batch's objects then die young. And under 2 GB, V8 lets a heap grow to twice what is live, not four times. */
const resourceLimits = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 1536 };
const PROGRESS_MS = 50;
const DIED = 'The thread that worked on the request died, before or after its commit. Send the request again.';

export function startWorker(settings: Settings): Worker {
  const options = {
    workerData: { scrapesink: settings },
    resourceLimits,
  };
  return startThread(import.meta.url, options);
}

/** The same worker and messages without a thread, which saves its start and its memory. */
export function startInThisThread(settings: Settings): MessagePort {
  const { port1, port2 } = new MessageChannel();
  void import('./worker.ts').then(({ answerCalls }) => answerCalls(port2, settings));
  return port1;
}

export function openThread(start: () => Worker | MessagePort, metrics: Metrics): Thread {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let worker: Worker | MessagePort | undefined;
  let lastId = 0;

  function hear(report: Report): void {
    if ('counts' in report) metrics.countBatch(...report.counts);
    else if ('failure' in report) waiting.get(report.id)?.reject(unpackError(report.failure));
    else waiting.get(report.id)?.resolve(unpack(report.result));
    if ('id' in report) waiting.delete(report.id);
  }

  function begin(): Worker | MessagePort {
    let cause = new Error('A worker thread ended.');
    const started = start();
    started.on('message', (reports: Report[]) => reports.forEach(hear));
    started.on('error', (error: Error) => (cause = error));
    // The next call starts another. Its connections have closed with it, and PostgreSQL has rolled back.
    started.on('exit', () => {
      worker = undefined;
      for (const { reject } of waiting.values()) reject(new Refusal('unavailable', DIED, { cause }));
      waiting.clear();
    });
    return started;
  }

  const enqueue = inBundles<Call>((calls) => {
    const bodies = calls.flatMap(({ args }) =>
      args.value.filter(hasBody).map(({ body }) => body.buffer as ArrayBuffer),
    );
    worker ??= begin();
    worker.postMessage(calls, bodies);
  });

  function send(method: string, args: unknown[], progress?: Float64Array): Promise<unknown> {
    return new Promise((resolve, reject) => {
      enqueue({ id: ++lastId, method, args: pack(args.map(withOwnMemory)), progress });
      waiting.set(lastId, { resolve, reject });
    });
  }

  /** If `listener` throws, so does the worker's next report of progress, and the call fails with the listener's error. */
  async function sendWatched(method: string, args: unknown[], listener: (done: number, total: number) => void) {
    const cells = new Float64Array(new SharedArrayBuffer(3 * Float64Array.BYTES_PER_ELEMENT));
    let cancellation: unknown;
    const timer = setInterval(() => {
      try {
        listener(cells[DONE] ?? 0, cells[TOTAL] ?? 0);
      } catch (error) {
        [cancellation, cells[CANCELLED]] = [error, 1];
      }
    }, PROGRESS_MS);
    return send(method, args, cells)
      .catch((error) => Promise.reject(cancellation ?? error))
      .finally(() => clearInterval(timer));
  }

  return {
    call(method, args) {
      const last = args.at(-1);
      return typeof last === 'function'
        ? sendWatched(method, args.slice(0, -1), last as () => void)
        : send(method, args);
    },
    async stop() {
      if (worker) await send('close', []);
      await (worker instanceof Worker ? worker.terminate() : worker?.close());
    },
  };
}

/** A Buffer that shares its memory with others is copied first, since a transfer would take those along. */
function withOwnMemory(arg: unknown): unknown {
  if (!hasBody(arg) || (arg.body.length > 0 && arg.body.length === arg.body.buffer.byteLength)) return arg;
  return { ...arg, body: Buffer.from(new Uint8Array(arg.body).buffer) };
}
