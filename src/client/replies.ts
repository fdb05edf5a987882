/** What the service answers. The client keeps its own copy of these shapes, so that it ships without the server. */

export const OUTCOMES = ['inserted', 'updated', 'unchanged', 'duplicate', 'late', 'quarantined', 'held'] as const;

export type Outcomes = Record<(typeof OUTCOMES)[number] | 'received', number>;

export interface Finding {
  check: string;
  field: string | null;
  /** Null if it could tell of a stored value, and the token lacks the scope `read`. */
  expected: number | null;
  observed: number | null;
  message: string;
}

export interface ProblemCount {
  field: string | null;
  code: string;
  count: number;
  /** The most frequent of the unknown words that caused it. */
  words?: { word: string; count: number }[];
}

export interface BatchReply extends Outcomes {
  /** The first 100. */
  errors: { index: number; item?: number; field: string | null; code: string; message: string }[];
  warnings: ProblemCount[];
  drift: Finding[];
}

export interface PagesReply {
  received: number;
  rejected: number;
  errors: { message: string }[];
}

export interface Run extends Outcomes {
  run: string;
  source: string;
  status: 'open' | 'held' | 'finished' | 'complete' | 'undone';
  started_at: string;
  finished_at: string | null;
  gone: number;
  rejections: ProblemCount[];
  drift: Finding[];
}

export interface Job<T = unknown> {
  id: string;
  kind: string;
  status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  /** `total` is 0 while it is unknown. */
  progress: { done: number; total: number };
  result: T;
  error: { status: number; detail: string } | null;
}

export interface Undone {
  /** Sightings. */
  removed: number;
  held: number;
  quarantined: number;
  batches: number;
  /** The times of the earliest and the latest record. */
  from: string | null;
  to: string | null;
}

export interface Rebuilt {
  records: number;
  changed: number;
  recovered: number;
  rejected: number;
  examples: { source: string; key: string; field: string; before: unknown; after: unknown }[];
  /** The sources whose records an earlier definition read otherwise. */
  earlier: {
    source: string;
    differences: string[];
    from: string;
    to: string;
    periods: object[] | null;
    exact: boolean;
  }[];
}

export function zeroOutcomes(): Outcomes {
  return { received: 0, inserted: 0, updated: 0, unchanged: 0, duplicate: 0, late: 0, quarantined: 0, held: 0 };
}

export function sumInto(total: Outcomes, more: Outcomes): void {
  for (const name of [...OUTCOMES, 'received'] as const) total[name] += more[name];
}

/** Adds up the warnings of a run's batches: one for each field and code, the most frequent first. */
export function sumWarnings(warnings: ProblemCount[]): ProblemCount[] {
  const sums = new Map<string, ProblemCount>();
  for (const { field, code, count } of warnings) {
    const kind = `${code} ${field}`;
    sums.set(kind, { field, code, count: count + (sums.get(kind)?.count ?? 0) });
  }
  return [...sums.values()].sort((a, b) => b.count - a.count);
}

export function describeWarnings(warnings: ProblemCount[]): string {
  const parts = warnings.map(({ field, code, count }) => `${count} ${code} in ${field ?? 'the record'}`);
  return `Some values were not stored as they were sent: ${parts.join(', ')}.`;
}
