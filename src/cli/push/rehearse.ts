/** The dry run of `--create`, which the service cannot do, since the dataset does not exist. */

import type { Cleaner, Part, Parts } from '../../clean/compile.ts';
import type { Batch } from '../../client/deliver.ts';
import { zeroOutcomes } from '../../client/replies.ts';
import { type Batch as CleanBatch, cleanBatch, withPartsMerged } from '../../ingest/batch/clean-batch.ts';
import { placeOf, withItems } from '../../ingest/batch/items.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { parseJson } from '../../model/basics/json.ts';
import { countProblems } from '../../model/problems.ts';
import type { Accepted, Cleaned, Content } from '../../model/records.ts';
import { countReply, type Report } from './report.ts';

/** Judges a batch as an empty dataset would. */
export function rehearse(report: Report, cleaner: Cleaner, batch: Batch): void {
  const divided = withItems(cleaner, batch.lines.map(parseJson));
  const now = Date.now();
  const fetchedAt = batch.query.fetched_at === undefined ? now : Date.parse(String(batch.query.fetched_at));
  const mode = batch.query.mode === 'merge' ? 'merge' : 'replace';
  const cleaned = cleanBatch(
    cleaner,
    { ...divided, mode, clear: [], fetchedAt: () => fetchedAt },
    String(batch.query.source),
    now,
  );
  const { accepted, duplicates, rejected } = withOwnPartsMerged(cleaner, cleaned);
  const counts = {
    received: divided.inputs.length,
    ...firstOutcomes(
      accepted.map(({ record }) => record),
      cleaned.keepsFirst,
    ),
    duplicate: duplicates.length,
    quarantined: rejected.length,
  };
  const errors = rejected.flatMap(({ index, record }) =>
    record.errors.map((problem) => ({ ...placeOf(divided, index), ...problem })),
  );
  const warnings = countProblems(accepted.flatMap(({ record }) => record.warnings));
  countReply(report, batch, { ...zeroOutcomes(), ...counts, errors, warnings, drift: [] }, false);
}

function withOwnPartsMerged(cleaner: Cleaner, batch: CleanBatch): CleanBatch {
  const idOf = ({ at, key }: Part): string => `${at} ${key}`;
  const [merged, latest] = [new Map<string, Cleaned>(), new Map<string, Content>()];
  for (const [id, parts] of groupBy(
    batch.parts.map(({ record }) => record).sort((a, b) => a.at - b.at),
    idOf,
  )) {
    const record = cleaner.overlay(parts as Parts, latest.get((parts as Parts)[0].key) ?? null);
    if (record.ok) latest.set(record.key, record.content);
    merged.set(id, record);
  }
  return withPartsMerged(batch, (part) => merged.get(idOf(part)));
}

/** A key's earliest sighting inserts it, and each later one is compared with the one before. */
function firstOutcomes(records: Accepted[], keepsFirst: boolean): Record<'inserted' | 'updated' | 'unchanged', number> {
  const counts = { inserted: 0, updated: 0, unchanged: 0 };
  const hashes = new Map<string, string>();
  for (const { key, content } of records.toSorted((a, b) => a.at - b.at)) {
    const before = hashes.get(key);
    counts[before === undefined ? 'inserted' : keepsFirst || before === content.hash ? 'unchanged' : 'updated']++;
    hashes.set(key, content.hash);
  }
  return counts;
}
