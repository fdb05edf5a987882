/** Reads and writes alerts, and the sources that each knows to be in trouble. */

import { sql } from 'kysely';
import type { Alert } from '../../model/alerts.ts';
import type { Db } from '../pool/connection.ts';
import { jsonOf } from '../sql/scope.ts';

/** Those of one dataset, or of all. */
export async function selectAlerts(db: Db, datasetId?: number): Promise<Alert[]> {
  const rows = await db
    .selectFrom('scrapesink.alerts')
    .select(['dataset_id as datasetId', 'name', 'rule', 'receiver', 'since'])
    .$if(datasetId !== undefined, (query) => query.where('dataset_id', '=', datasetId ?? 0))
    .orderBy('name')
    .execute();
  return rows.map((row) => ({ ...row, since: Number(row.since) }));
}

export async function saveAlert(db: Db, { datasetId, name, rule, receiver, since }: Alert): Promise<void> {
  const row = { rule: jsonOf(rule), receiver: jsonOf(receiver), since: String(since) };
  await db
    .insertInto('scrapesink.alerts')
    .values({ dataset_id: datasetId, name, ...row })
    .onConflict((on) => on.columns(['dataset_id', 'name']).doUpdateSet(row))
    .execute();
}

/** Its messages go with it, sent or not. */
export async function deleteAlert(db: Db, { datasetId, name }: Alert): Promise<void> {
  await db.deleteFrom('scrapesink.alerts').where('dataset_id', '=', datasetId).where('name', '=', name).execute();
  for (const table of ['scrapesink.alert_spells', 'scrapesink.deliveries'] as const)
    await db.deleteFrom(table).where('dataset_id', '=', datasetId).where('alert', '=', name).execute();
}

/** The sources that each of a dataset's alerts knows to be in trouble. */
export function selectUnhealthySources(db: Db, datasetId: number): Promise<{ alert: string; source: string }[]> {
  return db
    .selectFrom('scrapesink.alert_spells')
    .select(['alert', 'source'])
    .where('dataset_id', '=', datasetId)
    .execute();
}

export async function replaceUnhealthySources(db: Db, { datasetId, name }: Alert, sources: string[]): Promise<void> {
  await db
    .deleteFrom('scrapesink.alert_spells')
    .where('dataset_id', '=', datasetId)
    .where('alert', '=', name)
    .execute();
  await db
    .insertInto('scrapesink.alert_spells')
    .columns(['dataset_id', 'alert', 'source'])
    .expression(sql`select ${datasetId}::integer, ${name}::text, unnest(${sources}::text[])`)
    .execute();
}
