/** The fixed tables of migrations/, as Kysely sees them. JSON columns are written as text and read as values. */

import type { ColumnType, Generated } from 'kysely';
import type { Scope } from '../model/access.ts';
import type { Problem } from '../model/problems.ts';
import type { Fate, Mode, Outcomes, Removal } from '../model/records.ts';
import type { Finding, Run, Statistics } from '../model/runs.ts';
import type { AlertTables } from './alerts/tables.ts';
import type { Column } from './datasets/columns.ts';
import type { JobTables } from './jobs/tables.ts';
import type { MatchTables } from './matches/tables.ts';
import type { PageTables } from './pages/tables.ts';

type Json<T> = ColumnType<T, string, string>;
type Time = ColumnType<Date, Date | string, Date | string>;
/** pg reads it as text. */
type Bigint = ColumnType<string | number, number, number>;

interface OfSource {
  dataset_id: number;
  source: string;
}

export interface Tables extends AlertTables, JobTables, MatchTables, PageTables {
  'scrapesink.datasets': {
    id: Generated<number>;
    name: string;
    version: number;
    columns: Json<Column[]>;
    tables_id: number | null;
  };
  'scrapesink.spare_tables': { tables_id: number; drop_at: Date };
  'scrapesink.definitions': {
    dataset_id: number;
    version: number;
    definition: Json<unknown>;
    created_at: Generated<Date>;
  };
  'scrapesink.starter_datasets': { name: string };
  'scrapesink.sources': OfSource & {
    last_record_id: number;
    last_batch: Bigint;
    last_part_at: Date | null;
    unfilled: Generated<string[]>;
    rewrites: Generated<number>;
    compacted_batch: ColumnType<string | number, never, number>;
    live_records: number;
    horizon: Date | null;
    created_at: Generated<Date>;
    last_ingest_at: Date;
  };
  'scrapesink.runs': OfSource & {
    run: string;
    kind: 'named' | 'daily' | 'replay';
    first_batch: Bigint;
    before_undo: ColumnType<Run | null, never, string | null>;
    started_at: Time;
    latest_at: Time;
    last_batch_at: Time;
    finished_at: Time | null;
    undone_at: Time | null;
    claim: 'no' | 'complete' | 'forced';
    complete_from: Date | null;
    slack: Generated<number>;
    gone: Generated<number>;
    discarded: number;
    parser_version: string | null;
    definition_version: number;
    outcomes: Json<Outcomes>;
    statistics: Json<Statistics>;
    findings: Json<Finding[]>;
    accepted: Json<Finding[]>;
    recent: Json<unknown>;
  };
  'scrapesink.sightings': OfSource & {
    first_at: Date;
    batch: Bigint;
    run: string;
    sent_by: string | null;
    mode: Mode;
    clear: string[];
    definition_version: number;
    fetched_at: Date;
    received_at: Date;
    count: number;
    bytes: number;
    outcomes: number[];
    inputs: Buffer | null;
    times: string | null;
    last_at: Date;
    min_record_id: number;
    max_record_id: number;
    record_ids: Buffer;
    offsets: Buffer | null;
    suspects: Record<string, string> | null;
    pages: Buffer | null;
  };
  'scrapesink.displaced': OfSource & { record_id: number; at: Date; batch: Bigint; content: Json<unknown> };
  'scrapesink.mentions': OfSource & { ref: string; run: string };
  'scrapesink.held_batches': OfSource & {
    run: string;
    id: Generated<string>;
    fetched_at: Date;
    mode: Mode;
    clear: string[];
    records: string;
    batch: Bigint;
    received_at: Date;
    was: Fate;
    removed_by: Removal | null;
    removed_at: Date | null;
  };
  'scrapesink.quarantine': OfSource & {
    id: Generated<string>;
    fingerprint: string;
    ref: string | null;
    key: string | null;
    url: string | null;
    record: string;
    errors: Json<Problem[]>;
  };
  'scrapesink.quarantine_sends': OfSource & {
    item_id: string;
    id: Generated<string>;
    run: string;
    at: Date;
    own_time: boolean;
    mode: Mode;
    clear: string[];
    page: string | null;
    received_at: Generated<Date>;
    replayed_by: string | null;
    undone_replay: string | null;
    batch: Bigint;
    fetched_at: Date;
    time: string | null;
  };
  'scrapesink.idempotency': OfSource & {
    key: string;
    run: string;
    request_hash: string;
    reply: Json<unknown>;
    created_at: Generated<Date>;
  };
  'scrapesink.changes': OfSource & {
    id: Generated<string>;
    position: string | null;
    created_at: Generated<Date>;
    count: number;
    pack: string;
    news_of: number | null;
  };
  'scrapesink.tokens': {
    id: Generated<number>;
    name: string;
    hash: string;
    scopes: Scope[];
    datasets: string[] | null;
    created_at: Generated<Date>;
    revoked_at: Date | null;
  };
  'scrapesink.migrations': { name: string; applied_at: Generated<Date> };
  'scrapesink.change_counters': {
    dataset_id: number;
    first_position: Generated<string>;
    last_position: Generated<string>;
  };
}
