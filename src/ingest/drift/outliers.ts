/** Moves a batch's outliers to its rejects. No I/O happens here. */

import { isReleasedMove } from '../../drift/checks/price-shift.ts';
import type { Context } from '../../drift/context.ts';
import type { Observation } from '../../drift/observation.ts';
import { outlierProblem } from '../../drift/outliers.ts';
import type { Rejected } from '../../model/records.ts';
import type { Batch } from '../batch/clean-batch.ts';

export type Outliers = Batch['rejected'];

/** An input that was stored before is none. Duplicates, and parts of the same instant, go with their record. */
export function outliersOf(context: Context, batch: Batch, observations: Observation[]): Outliers {
  const { shape, columns, settings } = context;
  if (settings.drift === 'report') return [];
  const urlIndex = shape.fields.findIndex(({ type }) => type === 'url');
  const rejected = new Map<string, Rejected>();
  observations.forEach((seen, i) => {
    const problem = seen.confirmedFrom ? null : outlierProblem(shape.fields, columns, settings.price_factor, seen);
    const entry = batch.accepted[i];
    if (!problem || !entry || batch.wereStored?.has(entry.index) || isReleasedMove(context, seen)) return;
    if (settings.off.includes(problem.field === shape.fields[columns.price]?.name ? 'price_shift' : 'currency_shift'))
      return;
    const { key, at, ownTime, page } = entry.record;
    const url = (seen.values[urlIndex] ?? null) as string | null;
    rejected.set(`${at} ${key}`, { ok: false, key, url, at, ownTime, page, errors: [problem] });
  });
  if (rejected.size === 0) return [];
  return [...batch.accepted, ...batch.duplicates].flatMap(({ index, record: { key, at } }) => {
    const record = rejected.get(`${at} ${key}`);
    return record ? { index, record } : [];
  });
}

/** `batch` is as it was cleaned, with the parts of a merge not yet made whole. */
export function withOutliers(batch: Batch, outliers: Outliers): Batch {
  const gone = new Set(outliers.map(({ index }) => index));
  const stays = ({ index }: { index: number }): boolean => !gone.has(index);
  return {
    ...batch,
    accepted: batch.accepted.filter(stays),
    duplicates: batch.duplicates.filter(stays),
    parts: batch.parts.filter(stays),
    rejected: [...batch.rejected, ...outliers],
  };
}
