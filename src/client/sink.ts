/** One run of a crawl: gathers its records and pages into batches, and finishes it. */

import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type ClientOptions, createClient } from './client.ts';
import { type Batch, finishRun, post } from './deliver.ts';
import { watchExit } from './exit.ts';
import { MAX_PAGE_BYTES, type Page, pageLine, recordLine } from './lines.ts';
import { createOutbox } from './outbox.ts';
import { printable } from './printable.ts';
import {
  type BatchReply,
  describeWarnings,
  type Outcomes,
  type PagesReply,
  type ProblemCount,
  type Run,
  sumInto,
  sumWarnings,
  zeroOutcomes,
} from './replies.ts';
import { SPOOL_SUFFIX } from './spool.ts';

export interface SinkOptions extends ClientOptions {
  /** By default `products`. */
  dataset?: string;
  /** The site or spider. */
  source: string;
  /** By default the time, with a random ending. */
  run?: string;
  mode?: 'replace' | 'merge';
  /** In a merge, the fields to clear where a record lacks them. */
  clear?: string[];
  parserVersion?: string;
  /** A batch is sent at 500 records, at 4 MiB, or 5 seconds after its first record. */
  batchRecords?: number;
  batchBytes?: number;
  batchMs?: number;
  /** For how long a batch is tried again before it is spooled. By default two minutes. */
  retryMs?: number;
  /** For one request. By default one minute. */
  timeoutMs?: number;
  /** Where the spool file goes. By default the working directory. */
  spoolDir?: string;
  /** Hears of spooled, quarantined and held records, and of the run's warnings. By default they are reported on standard error. */
  warn?: (message: string) => void;
}

export interface Summary extends Outcomes {
  source: string;
  run: string;
  /** How many records and pages are in the spool file. */
  spooled: number;
  spoolFile: string | null;
  /** The batches' warnings, added up, with the most frequent first. */
  warnings: ProblemCount[];
  /** Null if the run could not be finished. */
  status: Run['status'] | null;
}

export interface Sink {
  /** Await it: it resolves at once unless the service has fallen behind, and so slows the crawl. */
  add(record: object): Promise<void>;
  /** Resolves to the hash that the page's records carry as `_page`, or to undefined for a page above 10 MiB. */
  addPage(page: Page): Promise<string | undefined>;
  /** Resolves once all that was added is delivered or spooled. */
  flush(): Promise<void>;
  /** `complete` says that the crawl saw the whole source. It is withheld after a signal, a spooled batch or no record. */
  close(options?: { complete?: boolean }): Promise<Summary>;
}

const WAITING_BATCHES = 4;

function printWarning(text: string): void {
  console.warn(`scrapesink: ${printable(text)}`);
}

export function createSink(options: SinkOptions): Sink {
  const { dataset = 'products', source, mode, clear, parserVersion, spoolDir = '.' } = options;
  const { batchRecords = 500, batchBytes = 4 * 1024 * 1024, batchMs = 5000 } = options;
  const { retryMs = 120_000, timeoutMs = 60_000, warn = printWarning } = options;
  if (!source) throw new TypeError('A sink needs a `source`: the name of the site or spider.');
  const id = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomUUID().slice(0, 8)}`;
  const run = options.run ?? id;
  const spoolFile = resolve(
    spoolDir,
    `${`${dataset}-${source}`.replace(/[^\w.-]/g, '_').slice(0, 100)}-${id}${SPOOL_SUFFIX}`,
  );
  const queries = {
    pages: { source, run },
    records: { source, run, mode, clear: clear?.join(',') || undefined, parser_version: parserVersion },
  };

  const client = createClient(options);
  const summary: Summary = { source, run, ...zeroOutcomes(), spooled: 0, spoolFile: null, warnings: [], status: null };
  const outbox = createOutbox({ client, spoolFile, patience: { retryMs, timeoutMs }, onReply, onSpooled });
  const open = { pages: { lines: [] as string[], bytes: 0 }, records: { lines: [] as string[], bytes: 0 } };
  let timer: NodeJS.Timeout | undefined;
  let wasInterrupted = false;
  let hasRecords = false;
  let closing: Promise<Summary> | undefined;

  const stopWatching = watchExit(() => {
    wasInterrupted = true;
    sealAll();
    outbox.spoolAll();
  });

  function onReply(reply: BatchReply | PagesReply): void {
    if ('rejected' in reply) {
      if (reply.rejected > 0) warn(`The service refused ${reply.rejected} of the pages: ${reply.errors[0]?.message}`);
      return;
    }
    const [error] = reply.errors;
    if (summary.quarantined === 0 && error) {
      warn(`Records are going to the quarantine, the first as ${error.code} in ${error.field}: ${error.message}`);
    }
    if (summary.held === 0 && reply.held > 0) warn(`The run ${run} is held. ${reply.drift[0]?.message}`);
    sumInto(summary, reply);
    summary.warnings = sumWarnings([...summary.warnings, ...reply.warnings]);
  }

  function onSpooled(reason: string): void {
    warn(`${reason} What is not delivered is kept. To send it: scrapesink push ${dataset} ${spoolFile}`);
  }

  function batchOf(kind: Batch['kind'], lines: string[]): Batch {
    return { dataset, kind, query: queries[kind], key: randomUUID(), lines };
  }

  function seal(kind: Batch['kind']): void {
    const { lines } = open[kind];
    if (lines.length > 0) outbox.add(batchOf(kind, lines));
    open[kind] = { lines: [], bytes: 0 };
  }

  /** Pages go first, so that a stored record's page is there too. */
  function sealAll(): void {
    clearTimeout(timer);
    timer = undefined;
    seal('pages');
    seal('records');
  }

  function append(kind: Batch['kind'], line: string): Promise<void> {
    if (closing) throw new Error('The sink is closed. Create another for another run.');
    hasRecords ||= kind === 'records';
    const batch = open[kind];
    batch.lines.push(line);
    batch.bytes += Buffer.byteLength(line) + 1;
    timer ??= setTimeout(sealAll, batchMs);
    if (batch.lines.length >= batchRecords || batch.bytes >= batchBytes) {
      if (kind === 'pages') seal(kind);
      else sealAll();
    }
    return outbox.drainTo(WAITING_BATCHES);
  }

  function flush(): Promise<void> {
    sealAll();
    return outbox.drainTo(0);
  }

  async function close(wantsComplete: boolean): Promise<Summary> {
    await flush();
    stopWatching();
    summary.spooled = outbox.spooled();
    if (summary.spooled > 0) summary.spoolFile = spoolFile;
    // What a signal had copied there has all been delivered since.
    else if (wasInterrupted) await rm(spoolFile, { force: true });
    const complete = wantsComplete && hasRecords && !wasInterrupted && summary.spooled === 0;
    if (summary.warnings.length > 0) warn(describeWarnings(summary.warnings));
    if (summary.spooled > 0)
      warn(`Records and pages that were not delivered: ${summary.spooled}. They are in ${spoolFile}`);
    if (!hasRecords) warn(`The run ${run} has no records, so it marks nothing gone.`);
    else if (wantsComplete && !complete)
      warn(`The run ${run} was interrupted or is not all delivered, so it is not complete.`);
    if (hasRecords && summary.received === 0) return summary;
    try {
      // An empty batch creates the run, so that the service hears of a scraper that finds nothing.
      if (!hasRecords) await post(client, batchOf('records', []), outbox.patience());
      summary.status = (await finishRun(client, { dataset, source, run }, complete, outbox.patience())).status;
    } catch (error) {
      warn(`The run ${run} could not be finished. ${(error as Error).message} See: scrapesink runs finish --help`);
    }
    return summary;
  }

  return {
    add: async (record) => append('records', recordLine(record)),
    async addPage(page) {
      const made = pageLine(page);
      if (made === null) warn(`The page ${page.url} is not kept: it has more than ${MAX_PAGE_BYTES} bytes.`);
      else await append('pages', made.line);
      return made?.hash;
    },
    flush,
    close({ complete = false } = {}) {
      closing ??= close(complete);
      return closing;
    },
  };
}
