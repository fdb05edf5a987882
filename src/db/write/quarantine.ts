/** Writes the quarantine: a record once, and a small row for each time that it was sent. */

import { type RawBuilder, sql } from 'kysely';
import { refOf } from '../../model/keys.ts';
import type { Mode, Rejected } from '../../model/records.ts';
import { type QuarantineFilter, quarantineCondition } from '../read/quarantine-filter.ts';
import { each, eachTime, jsonOf, ofSource, type SourceScope } from './statements.ts';

export interface Reject extends Rejected {
  fingerprint: string;
  /** As sent, in JSON. */
  text: string;
  mode: Mode;
  clear: string[];
}

export async function insertRejects(
  { db, dataset, source }: SourceScope,
  run: string,
  rejects: Reject[],
): Promise<void> {
  const items = [...new Map(rejects.map((reject) => [reject.fingerprint, reject])).values()];
  const { rows } = await sql<{ id: string; fingerprint: string }>`
    insert into scrapesink.quarantine (dataset_id, source, fingerprint, ref, key, url, record, errors)
    select ${dataset.id}, ${source}, ${each(
      items.map(({ fingerprint }) => fingerprint),
      'text',
    )},
      ${each(
        items.map(({ key }) => key && refOf(key)),
        'text',
      )}, ${each(
        items.map(({ key }) => key),
        'text',
      )},
      ${each(
        items.map(({ url }) => url),
        'text',
      )}, ${each(
        items.map(({ text }) => text),
        'text',
      )},
      ${each(
        items.map(({ errors }) => jsonOf(errors)),
        'jsonb',
      )}
    on conflict (fingerprint, dataset_id, source) do update
      set ref = excluded.ref, key = excluded.key, url = excluded.url, errors = excluded.errors
    returning id, fingerprint`.execute(db);

  const ids = new Map(rows.map(({ id, fingerprint }) => [fingerprint, id]));
  await sql`
    insert into scrapesink.quarantine_sends (dataset_id, source, run, item_id, at, own_time, mode, clear, page)
    select ${dataset.id}, ${source}, ${run}, ${each(
      rejects.map(({ fingerprint }) => ids.get(fingerprint) ?? null),
      'bigint',
    )},
      ${eachTime(rejects.map(({ at }) => at))}, ${each(
        rejects.map(({ ownTime }) => ownTime),
        'boolean',
      )},
      ${each(
        rejects.map(({ mode }) => mode),
        'text',
      )}, string_to_array(${each(
        rejects.map(({ clear }) => clear.join()),
        'text',
      )}, ','),
      ${each(
        rejects.map(({ page }) => page),
        'text',
      )}`.execute(db);
}

/** The `from` and `where` of a source's sends `s` that match a filter, each with its item `q`. */
export function sendsMatching({ dataset, source }: SourceScope, filter: QuarantineFilter): RawBuilder<unknown> {
  return sql`
    from scrapesink.quarantine_sends s, lateral (
      select * from scrapesink.quarantine where dataset_id = s.dataset_id and source = s.source and id = s.item_id limit 1) q
    where s.dataset_id = ${dataset.id} and s.source = ${source} and ${quarantineCondition(filter)}`;
}

/**
 * Deletes the sends that match, and the items that have none left. Returns how many items it touched. A send that has
 * been replayed is there for the replay's undo, and goes only if `replayed` says so.
 */
export async function deleteSends(
  scope: SourceScope,
  filter: QuarantineFilter,
  replayed: 'keep' | 'delete',
): Promise<number> {
  const { db, dataset, source } = scope;
  const waiting = replayed === 'keep' ? sql`and s.replayed_by is null` : sql``;
  const { rows } = await sql<{ count: number }>`
    with deleted as (
      delete from scrapesink.quarantine_sends
      where ctid = any(array(select s.ctid ${sendsMatching(scope, filter)} ${waiting})) returning item_id
    ) select count(distinct item_id)::integer as count from deleted`.execute(db);
  const count = rows[0]?.count ?? 0;
  if (count === 0) return 0;
  await sql`
    delete from scrapesink.quarantine q where ${ofSource(scope)} and (
      select s.id from scrapesink.quarantine_sends s
      where s.dataset_id = ${dataset.id} and s.source = ${source} and s.item_id = q.id limit 1) is null`.execute(db);
  return count;
}
