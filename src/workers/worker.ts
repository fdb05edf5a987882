/** A worker thread. It has its own connections and cache of definitions, and does what the main thread asks of it. */

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { createCatalog } from '../catalog/catalog.ts';
import { connect } from '../db/pool/connection.ts';
import { inferFromBody } from '../infer/body.ts';
import { createIngest } from '../ingest/ingest.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { JsonText, stringifyJson } from '../model/basics/json.ts';
import {
  CANCELLED,
  type Call,
  hasBody,
  inBundles,
  pack,
  packError,
  type Report,
  type Settings,
  unpack,
} from './messages.ts';

type Method = (...args: unknown[]) => unknown;

export function answerCalls(port: MessagePort, { url, sizes, timeouts }: Settings): void {
  const report = inBundles<Report>((reports) => port.postMessage(reports));
  const database = connect(url, sizes, timeouts);
  const metrics = { countBatch: (...counts) => report({ counts }) } as Metrics;
  const ingest = createIngest({ database, catalog: createCatalog(database), metrics });

  /** A preview is as large as its batch, so it is serialised here. */
  async function post(...args: Parameters<typeof ingest.post>): Promise<unknown> {
    const { reply, ...rest } = await ingest.post(...args);
    return {
      ...rest,
      reply: reply.preview ? { ...reply, preview: new JsonText(stringifyJson(reply.preview)) } : reply,
    };
  }
  const methods = { ...ingest, post, infer: inferFromBody, ready() {}, close: database.close };

  async function answer({ id, method, args, progress }: Call): Promise<void> {
    try {
      const given = unpack(args).map(withBuffer);
      if (progress) given.push(reporterTo(progress));
      report({ id, result: pack(await (methods[method as keyof typeof methods] as Method)(...given)) });
    } catch (error) {
      report({ id, failure: packError(error) });
    }
  }
  port.on('message', (calls: Call[]) => calls.forEach(answer));
}

/** A Buffer arrives as a Uint8Array. */
function withBuffer(arg: unknown): unknown {
  return hasBody(arg) ? { ...arg, body: Buffer.from(arg.body.buffer) } : arg;
}

function reporterTo(cells: Float64Array): (done: number, total: number) => void {
  return (done, total) => {
    cells.set([done, total]);
    if (cells[CANCELLED]) throw new Error('The call was cancelled.');
  };
}

if (parentPort && workerData?.scrapesink) answerCalls(parentPort, workerData.scrapesink);
