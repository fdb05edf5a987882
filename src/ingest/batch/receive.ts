/** Takes a request's body as far as the queue: decodes it and cleans it, before any connection is taken. */

import { createHash } from 'node:crypto';
import type { Dataset } from '../../catalog/catalog.ts';
import type { Receipt } from '../../db/runs/receipts.ts';
import { decodeBody } from '../../decode/body.ts';
import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';
import type { Mode } from '../../model/records.ts';
import type { RunKind } from '../../model/runs.ts';
import { uniqueRunName } from '../runs/run-totals.ts';
import { type Batch, cleanBatch } from './clean-batch.ts';
import { withItems } from './items.ts';

export interface PostRequest {
  body: Buffer;
  /** Taken before the body waits for its turn, since a later post may overtake it. */
  receivedAt: number;
  contentType: string | undefined;
  source: string;
  run: string | undefined;
  fetchedAt: number | undefined;
  parserVersion: string | undefined;
  mode: Mode;
  clear: string[];
  dryRun: boolean;
  complete: boolean;
  idempotencyKey: string | undefined;
}

export interface Post {
  dataset: Dataset;
  source: string;
  run: string;
  kind: RunKind;
  receivedAt: number;
  /** The batch is a whole run, which is finished as complete with it. */
  isWholeRun: boolean;
  parserVersion: string | null;
  dryRun: boolean;
  idempotency: Omit<Receipt, 'reply'> | null;
  batch: Batch;
}

export async function receive(dataset: Dataset, request: PostRequest): Promise<Post> {
  const {
    body,
    receivedAt: now,
    contentType,
    source,
    run,
    fetchedAt = now,
    mode,
    clear,
    dryRun,
    complete,
    idempotencyKey: key,
  } = request;
  checkClear(dataset, request);
  const divided = withItems(dataset.cleaner, await decodeBody(body, contentType, dataset.cleaner));
  return {
    dataset,
    source,
    run: run ?? (complete ? uniqueRunName('crawl') : new Date(now).toISOString().slice(0, 10)),
    kind: run === undefined && !complete ? 'daily' : 'named',
    receivedAt: now,
    isWholeRun: complete,
    parserVersion: request.parserVersion ?? null,
    dryRun,
    idempotency: key === undefined || dryRun ? null : { key, requestHash: requestHash(request) },
    batch: cleanBatch(dataset.cleaner, { mode, clear, fetchedAt: () => fetchedAt, ...divided }, source, now),
  };
}

function checkClear({ cleaner: { shape } }: Dataset, { mode, clear }: PostRequest): void {
  if (clear.length > 0 && mode !== 'merge')
    throw new Refusal('invalid', '`clear` applies only to a merge. Add mode=merge.');
  const clearable = shape.fields.map(({ name }) => name).filter((name) => !shape.key.includes(name));
  const wrong = clear.find((name) => !clearable.includes(name));
  if (wrong === undefined) return;
  throw new Refusal(
    'invalid',
    `\`clear\` names ${quote(wrong)}. It takes the fields outside the key: ${clearable.join(', ')}.`,
  );
}

/** It covers the parameters as given, since a retry after midnight would get other defaults. */
function requestHash({ body, run, fetchedAt, parserVersion, mode, clear, complete }: PostRequest): string {
  const parameters = JSON.stringify([run, fetchedAt, parserVersion, mode, clear, ...(complete ? [complete] : [])]);
  return createHash('sha256').update(parameters).update(body).digest('base64url');
}
