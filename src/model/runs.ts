/** A run: one crawl of one source. */

import type { ProblemCount } from './problems.ts';
import type { Outcomes } from './records.ts';

export type Check = 'field_lost' | 'price_shift' | 'currency_shift' | 'completeness' | 'rejection_spike' | 'low_count';

/** A record that shows a finding's symptom, with the value in question as stored and as sent. */
export interface Example {
  key: string;
  before: string | null;
  after: string | null;
  /** The page that the record came from, if it named one. */
  page: string | null;
}

export interface Finding {
  check: Check;
  field: string | null;
  expected: number;
  observed: number;
  message: string;
  examples: Example[];
}

export interface Statistics {
  /** The records that passed cleaning, held ones included. Fill is a share of these. */
  records: number;
  /** By field name. Read it with `Object.hasOwn`, since `constructor` is a valid name. */
  filled: Record<string, number>;
  rejections: ProblemCount[];
}

/** What a run has counted so far. */
export interface Tally {
  outcomes: Outcomes;
  statistics: Statistics;
}
