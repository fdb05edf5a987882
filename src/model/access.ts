/** What a caller may do. */

import type { Finding } from './runs.ts';

export const SCOPES = ['ingest', 'read', 'metrics', 'admin'] as const;

export type Scope = (typeof SCOPES)[number];

export interface Access {
  /** The token's name, for logs. */
  name?: string;
  scopes: readonly Scope[];
  /** Null for every dataset. */
  datasets: readonly string[] | null;
}

export function hasScope(access: Access, scope: Scope): boolean {
  return access.scopes.includes(scope) || access.scopes.includes('admin');
}

/** The examples of a finding quote stored records, which only a reader may see. */
export function asShownTo<T extends { drift: Finding[] }>(access: Access, report: T): T {
  if (report.drift.length === 0 || hasScope(access, 'read')) return report;
  return { ...report, drift: report.drift.map((finding) => ({ ...finding, examples: [] })) };
}

export function canSee(access: Access, dataset: string): boolean {
  return access.datasets === null || access.datasets.includes(dataset);
}
