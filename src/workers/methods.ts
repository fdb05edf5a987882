/** What the main thread can ask of a worker. Each worker has its own connections and cache of definitions. */

import { createCatalog } from '../catalog/catalog.ts';
import { connect } from '../db/pool/connection.ts';
import { inferFromBody } from '../infer/body.ts';
import { createIngest } from '../ingest/ingest.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { JsonText, stringifyJson } from '../model/basics/json.ts';
import { compareMarkup } from '../pages/compare.ts';
import { readPageLines } from '../pages/lines.ts';
import type { Settings } from './messages.ts';

/** Work that needs no database, and is too long for the thread that does HTTP. */
const TASKS = { infer: inferFromBody, readPageLines, compareMarkup };

export type Tasks = {
  [Name in keyof typeof TASKS]: (
    ...args: Parameters<(typeof TASKS)[Name]>
  ) => Promise<Awaited<ReturnType<(typeof TASKS)[Name]>>>;
};

export type Methods = Record<string, (...args: never[]) => unknown>;

export function createMethods({ url, sizes, timeouts }: Settings, metrics: Metrics): Methods {
  const database = connect(url, sizes, timeouts);
  const ingest = createIngest({ database, catalog: createCatalog(database), metrics });

  /** A preview is as large as its batch, so it is serialised here. */
  async function post(...args: Parameters<typeof ingest.post>): Promise<unknown> {
    const { reply, ...rest } = await ingest.post(...args);
    return {
      ...rest,
      reply: reply.preview ? { ...reply, preview: new JsonText(stringifyJson(reply.preview)) } : reply,
    };
  }
  return { ...TASKS, ...ingest, post, ready() {}, close: database.close };
}
