/** Stores exchange rates, lists them, and gives the SQL that converts by them. */

import { type RawBuilder, sql } from 'kysely';
import type { Db, WritePool } from '../pool/connection.ts';
import { transaction } from '../pool/transaction.ts';
import { type Columns, insertFixedRows, rowsOf } from '../sql/rows.ts';

/** On `date`, one unit of `base` bought `rate` units of `currency`. A null rate removes the stored one. */
export interface Rate {
  date: string;
  base: string;
  currency: string;
  rate: string | null;
}

const KEY: Columns<Rate, 'base' | 'currency' | 'date'> = {
  base: ['text', ({ base }) => base],
  currency: ['text', ({ currency }) => currency],
  date: ['date', ({ date }) => date],
};

/** Stores all or none, and returns how many were given. Of two for one day and pair, the later counts. */
export function saveRates(pool: WritePool, batches: Iterable<Rate[]>): Promise<number> {
  return transaction(pool, async (db) => {
    // Two uploads in different orders would deadlock.
    await sql`lock table scrapesink.rates in share row exclusive mode`.execute(db);
    let count = 0;
    for (const batch of batches) {
      count += batch.length;
      const rates = [...new Map(batch.map((rate) => [`${rate.date}${rate.base}${rate.currency}`, rate])).values()];
      const [removed, given] = [rates.filter(({ rate }) => rate === null), rates.filter(({ rate }) => rate !== null)];
      if (removed.length > 0)
        await db
          .deleteFrom('scrapesink.rates')
          .where(sql`(base, currency, date)`, 'in', sql`(${rowsOf(removed, KEY)})`)
          .execute();
      if (given.length > 0)
        await insertFixedRows(db, 'scrapesink.rates', given, { ...KEY, rate: ['numeric', ({ rate }) => rate] })
          .onConflict((conflict) =>
            conflict
              .columns(['base', 'currency', 'date'])
              .doUpdateSet((eb) => ({ rate: eb.ref('excluded.rate') }))
              .whereRef('scrapesink.rates.rate', '<>', 'excluded.rate'),
          )
          .execute();
    }
    return count;
  });
}

/** For each pair of currencies, the latest rate on or before the UTC day of an instant. */
function latestSql(instant: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`
    select distinct on (base, currency) base, currency, date, rate from scrapesink.rates
    where date <= (${instant} at time zone 'UTC')::date order by base desc, currency desc, date desc`;
}

export async function latestRates(db: Db, instant: RawBuilder<unknown>): Promise<Rate[]> {
  const { rows } = await sql<Rate>`
    select to_char(date, 'YYYY-MM-DD') as date, base, currency, trim_scale(rate) as rate
    from (${latestSql(instant)}) latest order by base, currency`.execute(db);
  return rows;
}

/**
 * A JSON object that gives for `USDGBP` the numbers by which to multiply and to divide an amount in dollars. A rate serves
 * in both directions, and two with one base make a cross rate. The newest way counts, and then the most direct. It is
 * one value so that PostgreSQL works it out once for a whole query.
 */
export function conversionsSql(instant: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`(
    with latest as (${latestSql(instant)}),
      legs as (select * from latest union select base, base, 'infinity'::date, 1 from latest)
    select jsonb_object_agg(pair, factors) from (
      select distinct on (1) f.currency || t.currency as pair, jsonb_build_array(t.rate, f.rate) as factors
      from legs f join legs t on t.base = f.base and t.currency <> f.currency
      order by 1, least(f.date, t.date) desc, f.currency <> f.base, t.currency <> t.base, f.base) ways)`;
}
