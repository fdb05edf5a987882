/** The spool file: one line for each request that was not delivered. The Scrapy pipeline writes the same format. */

import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Batch, bodyOf } from './deliver.ts';

export const SPOOL_SUFFIX = '.spool.jsonl';

/** It is synchronous so that it also works while the process exits. */
export function spool(file: string, batch: Batch): void {
  const { dataset, kind, query, key } = batch;
  const line = JSON.stringify({ scrapesink_spool: 1, dataset, kind, query, idempotency_key: key, body: bodyOf(batch) });
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${line}\n`, { mode: 0o600, flush: true });
}

/** Null if the line is not a whole request, as when its writer was killed. */
export function readSpoolLine(line: string): Batch | null {
  try {
    const { scrapesink_spool: version, dataset, kind, query, idempotency_key: key, body } = JSON.parse(line);
    const hasTexts = [dataset, key, body, query.source, query.run].every((value) => typeof value === 'string');
    if (version !== 1 || !hasTexts || (kind !== 'records' && kind !== 'pages')) return null;
    return {
      dataset,
      kind,
      query,
      key,
      lines: body.replace(/\n$/, '').split('\n'),
      unterminated: !body.endsWith('\n'),
    };
  } catch {
    return null;
  }
}
