/** Asks the service to infer a definition from the start of some files. */

import { type Client, READ_RETRY_MS } from '../../client/client.ts';
import type { Inference } from '../../infer/infer.ts';
import { isJsonObject } from '../../model/basics/json.ts';
import type { Cells } from '../files/download-cells.ts';
import { keyColumns, originOf } from '../files/download-rows.ts';
import { entriesIn, type Reading } from '../files/entries.ts';
import type { Input } from '../files/input.ts';
import { figure, table } from '../print.ts';
import { lineOf } from './batches.ts';
import { dateOf } from './dates.ts';

export interface ProposalOptions extends Omit<Reading, 'cleaner'> {
  key?: string;
  locale?: string;
  fetchedAt?: string;
}

/** As much of a crawl as the service reads. */
const SAMPLE_RECORDS = 5000;
const SAMPLE_LENGTH = 4 * 1024 * 1024;

/** The first two files that hold records count as two crawls, which shows the keys that last. */
export async function propose(client: Client, inputs: Input[], options: ProposalOptions): Promise<Inference> {
  const crawls: Cells[][] = [];
  const times: (number | undefined)[] = [];
  for (const input of inputs) {
    const records = crawls.length < 2 ? await sampleOf(input, options) : [];
    if (records.length === 0) continue;
    crawls.push(records);
    // A column that agrees with its file's date holds the time of the crawl.
    times.push(options.fetchedAt === 'now' ? Date.now() : dateOf(input, options.fetchedAt));
  }
  const key = options.key ?? keyOfDownload(crawls.flat());
  const dates = times.every((at) => at !== undefined) ? times.map((at) => new Date(at).toISOString()).join() : '';
  return client.call('POST', '/v1/infer', {
    query: {
      key,
      locale: options.locale,
      fetched_at: dates || undefined,
      split: crawls.length > 1 ? crawls[0]?.length : undefined,
    },
    headers: { 'content-type': 'application/x-ndjson' },
    body: crawls.flat().map(lineOf).join('\n'),
    retryMs: READ_RETRY_MS,
  });
}

/** Of a download it takes each key once, as a crawl has it. */
async function sampleOf(input: Input, reading: Reading): Promise<Cells[]> {
  const records: Cells[] = [];
  const keys = new Set<string>();
  let length = 0;
  for await (const entries of entriesIn(input, reading)) {
    for (const record of entries.filter(isJsonObject)) {
      const key = originOf(record)?.key;
      if (key !== undefined && keys.has(key)) continue;
      if (key !== undefined) keys.add(key);
      length += lineOf(record, records.length + 1).length;
      if (records.push(record) === SAMPLE_RECORDS || length > SAMPLE_LENGTH) return records;
    }
  }
  return records;
}

/** A download shows its key: the columns that agree with `_key` in every row. */
function keyOfDownload(records: Cells[]): string | undefined {
  let parts: string[][] | undefined;
  for (const record of records) {
    const key = originOf(record)?.key;
    if (key === undefined) return undefined;
    const columns = keyColumns(record, key);
    parts = parts?.map((names, i) => names.filter((name) => columns[i]?.includes(name))) ?? columns;
  }
  return parts?.every((names) => names.length > 0) ? parts.map(([name]) => name).join() : undefined;
}

export function proposalLines({ definition, keys, warnings, sample }: Inference): string[] {
  const fields = Object.entries(definition.fields ?? {}).map(([name, field]) => `${name} (${field?.type})`);
  const ranking = keys.map(({ key, reason }, i) => [i === 0 ? 'Key:' : 'Or:', key.join(', '), reason]);
  return [
    ...table(ranking),
    `Fields: ${fields.join(', ')}.${definition.locale ? ` Locale: ${definition.locale}.` : ''}`,
    `It accepts ${figure(sample.accepted)} of the ${figure(sample.records)} records in the sample.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
