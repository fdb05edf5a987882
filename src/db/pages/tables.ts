/** The tables of raw pages, as Kysely sees them. */

import type { Generated } from 'kysely';

export interface PageTables {
  'scrapesink.page_templates': { dataset_id: number; id: Buffer; bytes: Buffer };
  'scrapesink.page_bodies': {
    dataset_id: number;
    hash: Buffer;
    size: number;
    codec: 'br' | 'br-template';
    template: Buffer | null;
    bytes: Buffer | null;
    bucket: string | null;
    object: string | null;
  };
  'scrapesink.page_fetches': {
    dataset_id: number;
    fingerprint: Buffer;
    id: Generated<string>;
    source: string;
    run: string;
    type: string;
    url: string;
    fetched_at: Date;
    status: number | null;
    content_type: string;
    hash: Buffer;
  };
  'scrapesink.page_verdicts': {
    dataset_id: number;
    source: string;
    hash: Buffer;
    run: string;
    first_batch: number;
    flawed: boolean;
    drifted: boolean;
    judged_at: Generated<Date>;
  };
  'scrapesink.page_litter': { bucket: string; object: string; due_at: Date; condemned: boolean };
}
