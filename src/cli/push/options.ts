/** The options of `push`, and the combinations of them that make no sense. */

import { SPOOL_SUFFIX } from '../../client/spool.ts';
import { Refusal } from '../../model/errors.ts';
import { instantOf } from '../../model/formats.ts';
import type { RemoteOptions } from '../remote.ts';

export interface PushOptions extends RemoteOptions {
  source?: string;
  sourceField?: string;
  run?: string;
  fetchedAt?: string;
  mode?: 'replace' | 'merge';
  charset?: string;
  sheet?: string;
  complete?: boolean;
  dryRun?: boolean;
  create?: boolean;
  key?: string;
  locale?: string;
}

export function isSpool(file: string): boolean {
  return file.replace(/\.gz$/, '').endsWith(SPOOL_SUFFIX);
}

export function checkOptions(files: string[], options: PushOptions): void {
  const problem = problemOf(files, options);
  if (problem !== undefined) throw new Refusal('invalid', problem);
}

function problemOf(files: string[], options: PushOptions): string | undefined {
  const { source, sourceField, run, fetchedAt, mode, charset, create, key, locale } = options;
  if (!create && (key ?? locale) !== undefined) return '--key and --locale describe a new dataset. Add --create.';
  if (fetchedAt !== undefined && fetchedAt !== 'now' && Number.isNaN(instantOf(fetchedAt))) {
    return '--fetched-at takes "now", or an ISO 8601 date or time such as 2026-03-04 or 2026-03-04T10:00:00+01:00.';
  }
  if (new Set(files).size < files.length) return 'A file is named twice. Name each once.';
  if (!files.some(isSpool)) return undefined;
  if (!files.every(isSpool)) return 'Push spool files apart from other files.';
  if ((source ?? sourceField ?? run ?? fetchedAt ?? mode ?? charset ?? create) === undefined) return undefined;
  return 'A spool file names its own source, run and mode. Of the options for sending, it takes only --complete and --dry-run.';
}
