/** What can be wrong with one record. */

export const PROBLEM_CODES = [
  'missing',
  'placeholder',
  'unparseable',
  'ambiguous',
  'out_of_range',
  'length',
  'pattern',
  'enum',
  'rule',
  'currency_mismatch',
  'key_conflict',
  'future',
  'malformed',
] as const;

export type ProblemCode = (typeof PROBLEM_CODES)[number];

export interface Problem {
  /** Null where the record as a whole is at fault. */
  field: string | null;
  code: ProblemCode;
  message: string;
}

/** How often a field had one kind of problem. */
export interface ProblemCount {
  field: string | null;
  code: ProblemCode;
  count: number;
}

/** Adds up problems, or counts of them, by field and code. The most frequent comes first. */
export function countProblems(problems: Iterable<Problem | ProblemCount>): ProblemCount[] {
  const counts = new Map<string, ProblemCount>();
  for (const problem of problems) {
    const { field, code } = problem;
    const id = `${code} ${field ?? ''}`;
    counts.set(id, { field, code, count: (counts.get(id)?.count ?? 0) + ('count' in problem ? problem.count : 1) });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}

const QUOTED_LENGTH = 80;

/** A user's text as a message shows it: quoted, cut short, and escaped so that it can be stored and logged. */
export function quote(text: string): string {
  const json = JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
  // JSON leaves U+007F to U+009F as they are, and some terminals obey them.
  return json.replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
