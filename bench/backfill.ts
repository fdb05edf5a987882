/** What it costs to load daily crawls out of order: `npm run bench backfill`. */

import { createHash } from 'node:crypto';
import { crawlDay, define } from './support/load.ts';
import { withStack } from './support/stack.ts';

const PRODUCTS = Number(process.env.PRODUCTS ?? 50_000);
const DAYS = Number(process.env.DAYS ?? 60);

const days = Array.from({ length: DAYS }, (_, day) => day);
const ORDERS = {
  in_order: days,
  newest_first: days.toReversed(),
};

await withStack(async (stack) => {
  const server = await stack.serve();
  const results: { order: string; seconds: number; history: string }[] = [];
  for (const [order, sequence] of Object.entries(ORDERS)) {
    await define(server, order);
    let seconds = 0;
    for (const day of sequence) seconds += await crawlDay(server, order, day, PRODUCTS);
    const csv = await server.request('GET', `/v1/datasets/${order}/history.csv`);
    results.push({ order, seconds, history: createHash('sha256').update(csv).digest('hex') });
  }
  if (new Set(results.map(({ history }) => history)).size > 1) throw new Error('The orders gave different histories');
  const inOrder = results[0]?.seconds ?? Number.NaN;
  console.table(
    results.map(({ order, seconds }) => ({
      order,
      seconds: seconds.toFixed(1),
      ratio: (seconds / inOrder).toFixed(2),
    })),
  );
});
