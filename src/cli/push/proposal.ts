/** Asks the service to infer a definition from the start of some files. */

import { type Client, READ_RETRY_MS } from '../../client/client.ts';
import type { Inference } from '../../infer/infer.ts';
import { isJsonObject } from '../../model/json.ts';
import { entriesIn, type Reading } from '../files/entries.ts';
import type { Input } from '../files/input.ts';
import { figure, table } from '../print.ts';
import { lineOf } from './batches.ts';

export interface ProposalOptions extends Omit<Reading, 'hint'> {
  key?: string;
  locale?: string;
}

/** As much of a crawl as the service reads. */
const SAMPLE_RECORDS = 5000;
const SAMPLE_LENGTH = 4 * 1024 * 1024;

/** The first two files that hold records count as two crawls, which shows the keys that last. */
export async function propose(client: Client, inputs: Input[], options: ProposalOptions): Promise<Inference> {
  const crawls: string[][] = [];
  for (const input of inputs) {
    const lines = crawls.length < 2 ? await sampleOf(input, options) : [];
    if (lines.length > 0) crawls.push(lines);
  }
  return client.call('POST', '/v1/infer', {
    query: { key: options.key, locale: options.locale, split: crawls.length > 1 ? crawls[0]?.length : undefined },
    headers: { 'content-type': 'application/x-ndjson' },
    body: crawls.flat().join('\n'),
    retryMs: READ_RETRY_MS,
  });
}

async function sampleOf(input: Input, reading: Reading): Promise<string[]> {
  const lines: string[] = [];
  let length = 0;
  for await (const entries of entriesIn(input, reading)) {
    for (const record of entries.filter(isJsonObject)) {
      const line = lineOf(record, lines.length + 1);
      length += line.length;
      if (lines.push(line) === SAMPLE_RECORDS || length > SAMPLE_LENGTH) return lines;
    }
  }
  return lines;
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
