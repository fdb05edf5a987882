/** What the checks know of a source and of its run so far. */

import type { Shape } from '../model/fields.ts';
import type { Check, Finding } from '../model/runs.ts';
import type { Baseline } from './baseline.ts';
import type { PriceColumns } from './outliers.ts';
import type { DriftSettings } from './thresholds.ts';

export interface Context {
  shape: Shape;
  columns: PriceColumns;
  settings: DriftSettings;
  baseline: Baseline;
  /** How many records a whole crawl has. */
  size: number;
  live: number;
  standing: Finding[];
  /** What a release of this run has accepted. */
  accepted: Finding[];
}

export function findingFor(findings: Finding[], check: Check, field?: string | null): Finding | undefined {
  return findings.find((finding) => finding.check === check && (field === undefined || finding.field === field));
}
