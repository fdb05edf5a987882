/** A listing of recent days reads as many pages of the database after a long past as after a short one. */

import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { compileDefinition } from '../../src/clean/compile.ts';
import { selectDatasets } from '../../src/db/datasets/definitions.ts';
import { historyListing } from '../../src/db/listings/history.ts';
import { wholeQuery } from '../../src/db/listings/listing.ts';
import { movesListing } from '../../src/db/listings/moves.ts';
import { priceColumn, pricesListing } from '../../src/db/listings/prices.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { inSnapshot } from '../../src/db/pool/snapshot.ts';
import { IS_CLUSTER } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { day, product } from '../support/shop.ts';

const api = await useService();
const { reads: db, close } = connect(api.databaseUrl);
afterAll(close);

const LAST_DAY = 300;
const week = { from: Date.parse(day(LAST_DAY - 7)), to: Date.parse(day(LAST_DAY)) };
const { shape } = compileDefinition({ extends: 'product' });

/** Ten products whose prices changed on each of the last `days`. */
async function shopWith(days: number) {
  const shop = await api.define({ extends: 'product', drift: 'report' });
  const records = Array.from({ length: days * 10 }, (_, i) => {
    const n = LAST_DAY - Math.floor(i / 10);
    return product(i % 10, { price: 1000 + n, fetched_at: day(n) });
  });
  await shop.post(records.reverse());
  const [layout] = await selectDatasets(db, shop.name);
  if (!layout) throw new Error('The dataset was not stored');
  return layout;
}

const shops = [await shopWith(30), await shopWith(300)];

// It counts the pages that one server reads.
test.skipIf(IS_CLUSTER).each([
  ['prices', pricesListing],
  ['history', historyListing],
  ['moves', movesListing],
])('a week of %s costs the same with ten times the past', async (_, listingOf) => {
  const buffers: number[] = [];
  for (const layout of shops) {
    const listing = listingOf(layout, shape, { ...week, price: priceColumn(layout, shape, undefined), filters: [] });
    const explain = sql<{ 'QUERY PLAN': [{ Plan: Record<string, number> }] }>`
      explain (analyze, buffers, format json) ${wholeQuery(listing)}`;
    const { rows } = await inSnapshot(db, (snapshot) => explain.execute(snapshot));
    const plan = rows[0]?.['QUERY PLAN'][0].Plan ?? {};
    expect(plan['Actual Rows']).toBeGreaterThanOrEqual(10);
    buffers.push(Number(plan['Shared Hit Blocks']) + Number(plan['Shared Read Blocks']));
  }
  expect(Number(buffers[1]) / Number(buffers[0])).toBeLessThan(1.3);
});
