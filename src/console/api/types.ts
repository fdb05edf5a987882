/** What the API answers, as far as the console reads it and the client does not declare it. */

import type * as client from '../../client/replies.ts';
import type * as model from '../../model/problems.ts';

export interface Page<T> {
  items: T[];
  next: string | null;
  total?: number;
}

export interface Field {
  type: string;
  label?: string;
  unit?: string;
  from?: string[];
}

export interface Definition {
  key: string[];
  track: string[];
  fields: Record<string, Field>;
  fetched_at?: string[];
  match?: boolean | object;
}

export interface Dataset {
  name: string;
  version: number;
  definition: unknown;
  resolved: Definition;
}

export type Outcomes = client.Outcomes;

export type ProblemCount = client.ProblemCount;

interface Problem {
  field: string | null;
  code: string;
}

export interface Finding extends client.Finding {
  expected: number;
  observed: number;
  examples: { key: string; before: string | null; after: string | null }[];
  good_page?: string | null;
  failing_page?: string | null;
}

export interface Run extends client.Run {
  kind: 'named' | 'daily' | 'replay';
  last_batch_at: string;
  parser_version: string | null;
  definition_version: number;
  discarded: number;
  fill: Record<string, number>;
  drift: Finding[];
  warnings: ProblemCount[];
  notices: { message: string }[];
  undone_in_part: boolean;
}

export interface Source {
  source: string;
  records: number;
  last_ingest_at: string;
  held: number;
  quarantined: number;
  latest_run: Run | null;
  flagged_runs: Run[];
  recent_runs: { run: string; started_at: string; rejection_rate: number }[];
  baseline: { fill: Record<string, number>; rejection_rate: number | null; size: number | null };
}

/** What a record and a version of it have in common. The other members are the dataset's own fields. */
interface Content extends Record<string, unknown> {
  _source: string;
  _key: string;
  _run: string;
  _last_seen_at: string;
  _gone_at: string | null;
  _extra: Record<string, unknown> | null;
  _raw: Record<string, unknown> | null;
  _page: string | null;
}

export interface StoredRecord extends Content {
  _first_seen_at: string;
  _changed_at: string;
}

export interface Version extends Content {
  _at: string;
}

export interface HistoryRow extends Record<string, unknown>, Record<'_source' | '_key' | '_at', string> {
  _change: string | null;
}

export type Prices = Record<'currency' | 'current' | 'previous' | 'low' | 'low_at' | 'high' | 'average', string | null>;

export interface PriceMove extends Record<'_source' | '_key' | '_at' | 'before' | 'after' | 'change', string> {
  name: string | null;
  currency: string | null;
}

export interface Change {
  type: 'new' | 'changed' | 'gone' | 'back' | 'removed';
  _source: string;
  _key: string;
  _at: string;
  _run: string;
  fields: Record<string, { from: unknown; to: unknown }>;
}

export interface Reject {
  id: number;
  source: string;
  run: string;
  url: string | null;
  record: unknown;
}

export interface QuarantineItem extends Reject {
  errors: (Problem & { message: string })[];
}

export interface QuarantineGroup extends ProblemCount {
  sends: number;
  examples: (Reject & { message: string })[];
}

export interface ValueChange extends Record<'source' | 'key' | 'field', string> {
  before: unknown;
  after: unknown;
}

export interface Replayed extends Outcomes {
  run: string | null;
  /** In a dry run. */
  examples?: ValueChange[];
}

export type Rebuilt = client.Rebuilt;

export type Undone = client.Undone;

export interface Inference {
  definition: Definition;
  keys: { key: string[]; reason: string }[];
  warnings: string[];
}

export interface PreviewRow {
  record: Record<string, unknown> | null;
  errors: model.Problem[];
}

export interface UploadReply extends client.BatchReply {
  source: string;
  run: string;
  gone?: number;
  preview?: PreviewRow[];
}

export interface Rehearsal extends Record<'received' | 'records' | 'duplicate' | 'quarantined', number> {
  resolved: Definition;
  warnings: client.ProblemCount[];
  preview: PreviewRow[];
}

export interface Comparison {
  changes: { change: string; kind: string; before: string | null; after: string | null; path: string; text: string }[];
  more: number;
}
