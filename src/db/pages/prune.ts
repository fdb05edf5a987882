/** Retention for raw pages: deletes old fetches, and whatever nothing refers to afterwards. */

import { sql } from 'kysely';
import { instantSql } from '../listings/listing.ts';
import type { Database, Db } from '../pool/connection.ts';
import { noneIn } from '../sql/scope.ts';
import { anyHash, hexOf } from './bodies.ts';
import { asPagePruner } from './locks.ts';
import { type Group, selectGroups, selectSamples } from './samples.ts';
import { GOOD_VERDICTS, hasGoodVerdict, IN_DOUBT } from './verdicts.ts';

/** Posts of pages wait for a step. It has to be larger than a group's samples, or they alone could fill it. */
const STEP = 500;

/**
 * Deletes a small step of the dataset's fetches from before an instant, sparing samples, and the bodies that then have
 * no fetch. Returns how many fetches or verdicts went: call it again until that is 0. Replicas may call it at once.
 */
export async function prunePages({ reads, writes }: Database, datasetId: number, before: number): Promise<number> {
  let deleted = 0;
  for (const group of await selectGroups(reads, datasetId)) {
    deleted += await asPagePruner(writes, datasetId, (db) => pruneGroup(db, datasetId, group, before));
    if (deleted >= STEP) break;
  }
  return deleted || asPagePruner(writes, datasetId, (db) => pruneVerdicts(db, datasetId, before));
}

async function pruneGroup(db: Db, datasetId: number, group: Group, before: number): Promise<number> {
  const old = await db
    .selectFrom('scrapesink.page_fetches')
    .select(['id', hexOf('fingerprint'), hexOf('hash')])
    .where((eb) => eb.and({ dataset_id: datasetId, source: group.source, type: group.type }))
    .where('fetched_at', '<', new Date(before))
    .orderBy('fetched_at')
    .orderBy('id')
    .limit(STEP)
    .execute();
  if (old.length === 0) return 0;
  const hashes = old.map(({ hash }) => hash);
  // Only a group without samples is dear to search for them, and none of its pages has a good verdict.
  const maySpare = await hasGoodVerdict(db, datasetId, group.source, hashes);
  const samples = maySpare ? await selectSamples(db, datasetId, group) : [];
  const expired = old
    .filter(({ id }) => !samples.some((sample) => sample.id === id))
    .map(({ fingerprint }) => fingerprint);
  await db
    .deleteFrom('scrapesink.page_fetches')
    .where('fingerprint', '=', anyHash(expired))
    .where('dataset_id', '=', datasetId)
    .execute();
  await pruneBodies(db, datasetId, hashes);
  return expired.length;
}

/** A trigger puts their objects on the list for removal from the bucket. */
async function pruneBodies(db: Db, datasetId: number, hashes: string[]): Promise<void> {
  const deletion = deleteBodies(db, datasetId, hashes).where((eb) =>
    noneIn(
      eb
        .selectFrom('scrapesink.page_fetches as f')
        .whereRef('f.hash', '=', 'b.hash')
        .whereRef('f.dataset_id', '=', 'b.dataset_id'),
    ),
  );
  await pruneTemplates(db, datasetId, await deletion.execute());
}

function deleteBodies(db: Db, datasetId: number, hashes: string[]) {
  return db
    .deleteFrom('scrapesink.page_bodies as b')
    .where('dataset_id', '=', datasetId)
    .where('hash', '=', anyHash(hashes))
    .returning([hexOf('hash'), sql<string | null>`encode(template, 'hex')`.as('template')]);
}

/** Those of these deleted bodies that no other uses. */
async function pruneTemplates(db: Db, datasetId: number, rows: { template: string | null }[]): Promise<void> {
  await db
    .deleteFrom('scrapesink.page_templates as t')
    .where('dataset_id', '=', datasetId)
    .where('id', '=', anyHash(rows.flatMap(({ template }) => template ?? [])))
    .where((eb) =>
      noneIn(
        eb
          .selectFrom('scrapesink.page_bodies as b')
          .whereRef('b.template', '=', 't.id')
          .whereRef('b.dataset_id', '=', 't.dataset_id'),
      ),
    )
    .execute();
}

/**
 * Some bodies whose template's own page has been deleted, by template and the last to expire first. Those that were last
 * fetched between `from` and `to` are left out.
 */
export async function bodiesOfExpiredTemplates(
  db: Db,
  datasetId: number,
  from: number,
  to: number,
): Promise<{ hash: string; size: number; template: string }[]> {
  const { rows } = await sql<{ hash: string; size: number; template: string }>`
    select encode(b.hash, 'hex') as hash, b.size, encode(b.id, 'hex') as template from (
      select b.hash, b.size, t.id, f.last from (
        select id from scrapesink.page_templates t where dataset_id = ${datasetId} and length(id) > 32 and not exists (
          select from scrapesink.page_bodies where (hash, dataset_id) = (substring(t.id for 32), t.dataset_id) offset 0)
        offset 0) t,
        lateral (select hash, size from scrapesink.page_bodies where (template, dataset_id) = (t.id, ${datasetId}) offset 0) b,
        lateral (select max(fetched_at) as last from scrapesink.page_fetches where (hash, dataset_id) = (b.hash, ${datasetId})) f
      where f.last not between ${instantSql(from)} and ${instantSql(to)} limit ${STEP}) b
    order by b.id, b.last desc`.execute(db);
  return rows;
}

/** Deletes bodies that the same transaction stores anew. Returns those that were still there. */
export async function takeOutBodies(db: Db, datasetId: number, hashes: string[]): Promise<Set<string>> {
  const rows = await deleteBodies(db, datasetId, hashes).execute();
  await pruneTemplates(db, datasetId, rows);
  return new Set(rows.map(({ hash }) => hash));
}

/** An old verdict goes if its page is not stored, or if a later run has found the page complete. */
async function pruneVerdicts(db: Db, datasetId: number, before: number): Promise<number> {
  const { numAffectedRows } = await sql`
    delete from scrapesink.page_verdicts where (hash, dataset_id, source, first_batch) in (
      select hash, dataset_id, source, first_batch from scrapesink.page_verdicts old
      where dataset_id::bigint = ${datasetId} and judged_at < ${instantSql(before)} and (
        not exists (select from scrapesink.page_bodies b where (b.dataset_id, b.hash) = (old.dataset_id, old.hash) offset 0)
        or exists (
          select from ${GOOD_VERDICTS} where (v.hash, v.dataset_id, v.source) = (old.hash, old.dataset_id, old.source)
            and v.first_batch > old.first_batch and not ${IN_DOUBT}))
      order by judged_at limit ${STEP} for update skip locked)`.execute(db);
  return Number(numAffectedRows);
}
