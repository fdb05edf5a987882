/** Whether ingestion and time travel stay fast as daily crawls pile up: `npm run bench history`. */

import { crawlDay, crawled, dayAt, define, median, seconds } from './support/load.ts';
import { withStack } from './support/stack.ts';

const PRODUCTS = Number(process.env.PRODUCTS ?? 50_000);
const DAYS = Number(process.env.DAYS ?? 730);
const WEEK = 7;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

await withStack(async (stack) => {
  const server = await stack.serve();
  // A cold service would slow the first week, and so flatter the last.
  await define(server, 'warm');
  for (const day of [0, 1, 2]) await crawlDay(server, 'warm', day, PRODUCTS);
  await server.request('DELETE', '/v1/datasets/warm?confirm=warm');

  const times: number[] = [];
  for (let day = 0; day < DAYS; day++) times.push(await crawlDay(server, 'products', day, PRODUCTS));
  // Day 0 is a first load, which is slower than any re-crawl.
  const [early = 0, late = 0] = [times.slice(1, WEEK + 1), times.slice(-WEEK)].map(
    (week) => (WEEK * PRODUCTS) / sum(week),
  );

  const records = '/v1/datasets/products/records';
  const lookUps: number[] = [];
  for (let i = 0; i < 200; i++) {
    const day = (i * 37) % DAYS;
    const { sku, price } = crawled(day, (i * 251) % PRODUCTS, PRODUCTS);
    const path = `${records}?source=s0&key=${sku}&as_of=${dayAt(day + 0.5)}`;
    const start = performance.now();
    const { items } = JSON.parse(String(await server.request('GET', path)));
    lookUps.push(performance.now() - start);
    if (Number(items[0]?.price) !== price) throw new Error(`${path} gave ${items[0]?.price}, not ${price}`);
  }
  const catalogues: number[] = [];
  for (const share of [0.1, 0.5, 0.9]) {
    catalogues.push(
      await seconds(() => server.request('GET', `${records}.csv?as_of=${dayAt(Math.floor(DAYS * share) + 0.5)}`)),
    );
  }

  console.table({
    sightings: DAYS * PRODUCTS,
    'first week of re-crawls, records a second': Math.round(early),
    'last week, records a second': Math.round(late),
    'last week against the first': (late / early).toFixed(2),
    'one price on a given day, median ms': median(lookUps).toFixed(1),
    'the same, slowest of 200': Math.max(...lookUps).toFixed(1),
    'the catalogue on a given day as CSV, slowest of 3, s': Math.max(...catalogues).toFixed(2),
    'peak memory, MB': Math.round(server.peakMemory()),
  });
  console.table(
    await stack.sql(`
      select coalesce(relname, 'all') as "table", round(sum(pg_total_relation_size(relid)) / 1e6) as "MB"
      from pg_stat_user_tables group by rollup (relname) having sum(pg_total_relation_size(relid)) > 1e6 order by 2`),
  );
});
