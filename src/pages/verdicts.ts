/** Decides which pages gave complete records. */

import type { PageVerdict } from '../db/pages/verdicts.ts';
import { type Baseline, USUALLY_FILLED } from '../drift/baseline.ts';
import { fillOf } from '../drift/statistics.ts';
import type { Field } from '../model/fields.ts';
import type { Accepted, Rejected } from '../model/records.ts';
import type { Finding, Tally } from '../model/runs.ts';

interface CleanedBatch {
  accepted: { record: Accepted }[];
  rejected: { record: Rejected }[];
}

function namesPages({ accepted, rejected }: CleanedBatch): boolean {
  return accepted.some(({ record }) => record.page !== null) || rejected.some(({ record }) => record.page !== null);
}

/** `findings` are those that each batch showed. Where the baseline knows nothing yet, `run` says what is usual. */
export function pageVerdicts(
  fields: Field[],
  baseline: Baseline,
  run: Tally,
  batches: CleanedBatch[],
  findings: Finding[][],
): PageVerdict[] {
  if (!batches.some(namesPages)) return [];
  const own = new Map(Object.entries(fillOf(run.statistics, fields)));
  const usual = fields.flatMap(({ name }, i) =>
    (baseline.fill.get(name) ?? own.get(name) ?? 0) >= USUALLY_FILLED ? i : [],
  );
  const verdicts = new Map<string, PageVerdict>();
  function note(hash: string | null, flawed: boolean, drifted: boolean): void {
    if (hash === null) return;
    const before = verdicts.get(hash);
    verdicts.set(hash, { hash, flawed: before?.flawed || flawed, drifted: before?.drifted || drifted });
  }
  batches.forEach(({ accepted, rejected }, i) => {
    const drifted = Boolean(findings[i]?.length);
    for (const { record } of accepted) {
      const { page, warnings, content } = record;
      note(page, warnings.length > 0 || usual.some((field) => content.values[field] === null), drifted);
    }
    for (const { record } of rejected) note(record.page, true, drifted);
  });
  return [...verdicts.values()];
}
