/** Remembers how the records of each page fared in each run. */

import { sql } from 'kysely';
import type { Run } from '../../model/runs.ts';
import type { Db } from '../pool/connection.ts';
import { insertFixedRows } from '../sql/rows.ts';
import { inSource, sendPrepared, type WriteScope } from '../sql/scope.ts';
import { anyHash, hexOf } from './bodies.ts';

export interface PageVerdict {
  hash: string;
  /** A record was rejected, had a warning, or lacked a field that the source usually fills. */
  flawed: boolean;
  /** A record came in a batch that showed drift. */
  drifted: boolean;
}

/** A run, as its verdicts name it. */
export interface JudgedRun extends Pick<Run, 'firstBatch'> {
  source: string;
}

/** A page's records may come in several batches, and the worst of them counts. */
export function upsertVerdicts(tx: WriteScope, run: Run, verdicts: PageVerdict[]): void {
  if (verdicts.length === 0) return;
  const insert = insertFixedRows(tx.db, 'scrapesink.page_verdicts', verdicts, {
    hash: ['hex', ({ hash }) => hash],
    flawed: ['boolean', ({ flawed }) => flawed],
    drifted: ['boolean', ({ drifted }) => drifted],
    run: ['text', () => run.name],
    first_batch: ['bigint', () => run.firstBatch],
    ...inSource(tx),
  });
  const upsert = insert.onConflict((conflict) =>
    conflict
      .columns(['hash', 'dataset_id', 'source', 'first_batch'])
      .doUpdateSet({
        flawed: sql`page_verdicts.flawed or excluded.flawed`,
        drifted: sql`page_verdicts.drifted or excluded.drifted`,
      })
      .where(sql<boolean>`excluded.flawed > page_verdicts.flawed or excluded.drifted > page_verdicts.drifted`),
  );
  sendPrepared(tx, upsert);
}

/** Whether the run `r` has a finding that puts its records in doubt. Rejects and a low count say nothing of the rest. */
export const IN_DOUBT = sql`(r.findings @? '$[*] ? (@.check != "rejection_spike" && @.check != "low_count")')`;

/** The verdicts `v` that call a page complete, each with its run `r`. A release makes a drifted page good. */
export const GOOD_VERDICTS = sql`
  scrapesink.page_verdicts v join scrapesink.find_run(v.dataset_id, v.source, v.run) r
    on r.first_batch = v.first_batch and r.undone_at is null and not v.flawed
    and not (v.drifted and (r.discarded > 0 or ${IN_DOUBT}))`;

/** A stored page of a batch that showed drift, a flawed one if there is any. The list is empty if there is none. */
export async function driftedPage(db: Db, datasetId: number, run: JudgedRun): Promise<string[]> {
  const rows = await db
    .selectFrom('scrapesink.page_verdicts as v')
    .select(hexOf('hash'))
    .where((eb) => eb.and({ first_batch: run.firstBatch, dataset_id: datasetId, source: run.source }))
    .where((eb) => eb.ref('drifted'))
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('scrapesink.page_bodies as b')
          .whereRef('b.dataset_id', '=', 'v.dataset_id')
          .whereRef('b.hash', '=', 'v.hash'),
      ),
    )
    .orderBy('flawed', 'desc')
    .limit(1)
    .execute();
  return rows.map(({ hash }) => hash);
}

export async function hasGoodVerdict(db: Db, datasetId: number, source: string, hashes: string[]): Promise<boolean> {
  const { rows } = await sql`
    select from ${GOOD_VERDICTS}
    where v.hash = ${anyHash(hashes)} and v.dataset_id = ${datasetId} and v.source = ${source} limit 1`.execute(db);
  return rows.length > 0;
}
