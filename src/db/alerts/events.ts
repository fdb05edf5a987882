/**
 * Works out an alert's events from the notes of a run. Each note `n` is compared with the version `v` that is stored
 * for its time today, so that a change which an undo or a hold has taken back is no event.
 */

import { type RawBuilder, sql } from 'kysely';
import { type Alert, type AlertEvent, type EventType, MAX_EVENTS, type NoteKind } from '../../model/alerts.ts';
import type { Shape } from '../../model/fields.ts';
import { nameField, urlField } from '../../model/naming.ts';
import { fromCoordinator, recordNamedBy } from '../cluster/find-rows.ts';
import { DEFAULT_MAX_AGE, membersSql, offersSql } from '../compare/offers.ts';
import type { Layout } from '../datasets/columns.ts';
import { type Filter, filterCondition } from '../listings/filters.ts';
import { allOf } from '../listings/listing.ts';
import { recordOutputs } from '../listings/records.ts';
import { columnsNamed, KEY_SQL, versionAt, versionsDuring } from '../listings/versions-sql.ts';
import { fieldSql, offerColumns, offerFields } from '../matches/parts.ts';
import type { Db } from '../pool/connection.ts';
import { valueSql } from '../sql/values.ts';
import type { NotedRun } from './notes.ts';

type Sql = RawBuilder<unknown>;

export type Watched = Layout & { shape: Shape };

/** An event that still lacks its sentence. */
export type FoundEvent = Omit<AlertEvent, 'message'>;

/** Longer names are cut, so that a message stays small. */
const NAME_LENGTH = sql.lit(300);
/** A move from a tiny price can be beyond any float. */
const MAX_PERCENT = sql.lit(1e9);

/** What filters on `_last_seen_at` and `_gone_at` read. */
const SEEN = sql`lateral (select r.last_seen_at, r.gone_at) seen`;

/** The largest moves, and how many events there are in all. */
export async function findEvents(
  db: Db,
  watched: Watched,
  alert: Alert,
  noted: NotedRun,
): Promise<{ events: FoundEvent[]; total: number }> {
  // The notes are on the coordinator of a cluster, so the query that starts from them names no sharded table.
  const dataset = fromCoordinator(watched);
  const outliers = noted.kinds.includes('outlier') ? await firstOutliers(db, dataset.id, noted) : [];
  const queries = noted.kinds.flatMap(
    (kind) => QUERIES[kind](dataset, alert, notesSql(dataset, alert, noted, kind), outliers) ?? [],
  );
  if (queries.length === 0) return { events: [], total: 0 };
  const { minPercent } = alert.rule;
  const { rows } = await sql<FoundEvent & { total: number }>`
    select type, source, key, left(name, ${NAME_LENGTH}) as name, url, ${sql.raw(valueSql('at', 'timestamp'))} as at,
      before::text, after::text, currency,
      case when percent is not null then greatest(least(round(percent, 2), ${MAX_PERCENT}), -${MAX_PERCENT})::float8 end as percent,
      undercuts, count(*) over ()::integer as total
    from (${sql.join(queries, sql` union all `)}) e (type, before, after, percent, undercuts, source, key, name, url, at, currency)
    where ${allOf([minPercent !== undefined && sql`(e.percent is null or abs(e.percent) >= ${minPercent}::numeric)`])}
    order by abs(e.percent) desc nulls last, key, type limit ${MAX_EVENTS}`.execute(db);
  const events = rows.map(({ total, undercuts, ...event }) => (undercuts ? { ...event, undercuts } : event));
  return { events, total: rows[0]?.total ?? 0 };
}

const QUERIES: Record<NoteKind, (dataset: Watched, alert: Alert, notes: Sql, outliers: string[]) => Sql | null> = {
  change: changesSql,
  offer: undercutsSql,
  outlier: outliersSql,
};

function notesSql(dataset: Watched, { since }: Alert, { source, run }: NotedRun, kind: NoteKind): Sql {
  const ofRun = sql`(dataset_id, source, run) = (${dataset.id}, ${source}, ${run})`;
  return sql`(
    select * from scrapesink.alert_notes where ${ofRun} and kind = ${kind} and position > ${since} and is_taken_up
      and not exists (select from scrapesink.find_run(${dataset.id}, ${source}, ${run}) where undone_at is not null)) n,
    lateral ${recordNamedBy(dataset, 'n')} r,
    lateral ${versionAt(dataset, sql`n.last_at`)} v, ${SEEN}`;
}

/** The columns that every query ends with. */
function recordSql(dataset: Watched, currency = offerFields(dataset).currency): Sql {
  const { shape } = dataset;
  const text = (name = ''): Sql => fieldSql(columnsNamed(dataset, [name])[0], 'text');
  return sql`r.source, ${sql.raw(KEY_SQL)}, ${text(nameField(shape.fields, shape.key))}, ${text(urlField(shape.fields))},
    n.last_at, ${currency}`;
}

function percentSql(from: Sql, to: Sql): Sql {
  return sql`100 * (${to} - ${from}) / nullif(abs(${from}), 0)`;
}

/** A filtered field cannot be removed or retyped. If that happened while the alert was being made, nothing matches. */
function filtersSql(dataset: Watched, { rule }: Alert): Sql {
  const outputs = recordOutputs(dataset, dataset.shape);
  return allOf(
    rule.filters.map(({ field, type, op, value }) => {
      const output = outputs.find((one) => one.name === field && one.type === type);
      return output ? filterCondition({ output, op: op as Filter['op'], value }) : sql`false`;
    }),
  );
}

function scopeSql(dataset: Watched, alert: Alert): Sql {
  const { source } = alert.rule;
  return allOf([source !== undefined && sql`n.source = ${source}`, filtersSql(dataset, alert)]);
}

function changesSql(dataset: Watched, alert: Alert, notes: Sql): Sql | null {
  const columns = offerColumns(dataset);
  const { price, currency, inStock } = offerFields(dataset);
  // A late batch of a complete run also brings a record back, but then it has never been away.
  const wasAway = sql`n.was = 'gone' and exists (
    select from ${versionAt(dataset, sql`n.first_at - interval '1 millisecond'`)} b where b.gone_at is not null)`;
  // A record that only a backfill shows is gone at once, by a complete run that had arrived before it.
  const arrival = (run: Sql): Sql =>
    sql`(select first_batch from scrapesink.find_run(${dataset.id}, n.source, ${run}))`;
  const isBackfilled = sql`(${arrival(sql`v.run`)} > ${arrival(sql`n.run`)})`;
  const isLive = sql`(v.gone_at is null or v.gone_at > n.last_at)`;
  const oldPrice = sql`case when n.currency is not distinct from ${currency} then n.price end`;
  const oldLow = sql`least(${oldPrice}, (
    select min(${fieldSql(columns.price, 'numeric', 'a')}) from ${versionsDuring(dataset, {})} a
    where a.changed_at < n.first_at and ${fieldSql(columns.currency, 'text', 'a')} is not distinct from ${currency}))`;
  const [none, move] = [sql`null::numeric`, percentSql(oldPrice, price)];
  const cases: Partial<Record<EventType, [holds: Sql, before: Sql, after: Sql, percent: Sql]>> = {
    'price.fell': [sql`${isLive} and ${price} < ${oldPrice}`, oldPrice, price, move],
    'price.rose': [sql`${isLive} and ${price} > ${oldPrice}`, oldPrice, price, move],
    'price.low': [sql`${isLive} and n.was <> 'absent' and ${price} < ${oldLow}`, oldPrice, price, move],
    'stock.back': [
      sql`${isLive} and (${wasAway} and ${inStock} is not false or not n.in_stock and ${inStock})`,
      oldPrice,
      price,
      none,
    ],
    'record.new': [sql`${isLive} and n.was = 'absent'`, none, price, none],
    'record.gone': [sql`not ${isLive} and n.was = 'live' and ${isBackfilled} is not true`, price, none, none],
  };
  const wanted = alert.rule.on.flatMap((type) =>
    cases[type] ? sql`(${sql.lit(type)}, ${sql.join(cases[type])})` : [],
  );
  if (wanted.length === 0) return null;
  return sql`
    select c.type, c.before, c.after, c.percent, null::jsonb, ${recordSql(dataset)}
    from ${notes}, lateral (values ${sql.join(wanted)}) c (type, holds, before, after, percent)
    where c.holds and ${scopeSql(dataset, alert)}`;
}

/** A rival's offer that counts, is under the cheapest of the alert's source, and was not before. Filters apply to the latter. */
function undercutsSql(dataset: Watched, alert: Alert, notes: Sql): Sql | null {
  const { on, source } = alert.rule;
  if (!on.includes('price.undercut') || !dataset.shape.match) return null;
  const matched = { ...dataset, names: dataset.shape.match };
  const product = sql`member.product`;
  const wasBelow = sql`n.was = 'live' and n.in_stock is not false and n.currency is not distinct from o.currency
    and case when o.price = 0 then n.price else n.price * o.converted / o.price end < o.own`;
  return sql`
    select 'price.undercut', case when n.currency is not distinct from o.currency then n.price end, o.price,
      ${percentSql(sql`o.own`, sql`o.converted`)},
      jsonb_build_object('source', ${source}::text, 'key', o.own_key, 'price', o.own::text, 'currency', o.compared_in),
      ${recordSql(dataset)}
    from ${notes},
      lateral (select product from scrapesink.match_members
        where (source, dataset_id, ref) = (n.source, ${dataset.id}, n.ref) and product is not null offset 0) member,
      lateral (
        select *, min(converted) filter (where _source = ${source}) over () as own,
          first_value(_key) over (order by _source <> ${source}, converted, _key) as own_key
        from ${offersSql(matched, product, { source, maxAge: DEFAULT_MAX_AGE })} offers where rank is not null) o
    where n.source <> ${source} and (o._source, o._key) = (n.source, ${sql.raw(KEY_SQL)}) and o.converted < o.own
      and o.price = ${offerFields(dataset).price} and (${wasBelow}) is not true
      and exists (select ${membersSql(matched, product, undefined)} and m.source = ${source}
        and exists (select from ${SEEN} where ${filtersSql(dataset, alert)}))`;
}

/** An outlier that still waits in the quarantine, is the record's latest price, and was not sent by an earlier run. */
function outliersSql(dataset: Watched, alert: Alert, notes: Sql, outliers: string[]): Sql | null {
  if (!alert.rule.on.includes('price.outlier')) return null;
  const { price, currency } = offerFields(dataset);
  const before = sql`case when coalesce(n.currency = ${currency}, true) then ${price} end`;
  return sql`
    select 'price.outlier', ${before}, n.price, ${percentSql(before, sql`n.price`)}, null::jsonb,
      ${recordSql(dataset, sql`coalesce(n.currency, ${currency})`)}
    from ${notes}
    where n.last_at >= r.last_seen_at and n.last_at > now() - ${DEFAULT_MAX_AGE} * interval '24 hours'
      and ${scopeSql(dataset, alert)} and n.ref in (select unnest(${outliers}::text[]))`;
}

/** The records whose outlier waits in the quarantine, and came with no earlier run. */
async function firstOutliers(db: Db, datasetId: number, { source, run }: NotedRun): Promise<string[]> {
  const { rows } = await sql<{ ref: string }>`
    select q.ref from scrapesink.quarantine_sends s, lateral (
      select ref, errors from scrapesink.quarantine where (dataset_id, source, id) = (s.dataset_id, ${source}, s.item_id) offset 0) q
    where (s.run, s.dataset_id, s.source) = (${run}, ${datasetId}, ${source}) and s.replayed_by is null
      and q.errors @> '[{"code": "outlier"}]' and not exists (
        select from scrapesink.quarantine_sends e
        where (e.dataset_id, e.source, e.item_id) = (s.dataset_id, ${source}, s.item_id) and e.id < s.id and e.run <> s.run)`.execute(
    db,
  );
  return rows.map(({ ref }) => ref);
}
