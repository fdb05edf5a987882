/** Whether the service's memory stays flat as downloads grow tenfold, in each format: `npm run bench downloads`. */

import { crawl, define, post, seconds } from './support/load.ts';
import { type Stack, withStack } from './support/stack.ts';

const RECORDS = Number(process.env.RECORDS ?? 2_000_000);

/** Each download gets a new process, since a process has only one peak. */
async function measure(stack: Stack, path: string) {
  const server = await stack.serve();
  const before = server.peakMemory();
  let bytes = 0;
  const time = await seconds(async () => {
    const response = await fetch(`${server.base}/v1/datasets/${path}`, { headers: { 'accept-encoding': 'identity' } });
    if (!response.ok || !response.body)
      throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    for await (const chunk of response.body) bytes += chunk.length;
  });
  const peak = server.peakMemory();
  await server.stop();
  return {
    'idle MB': Math.round(before),
    'peak MB': Math.round(peak),
    'file MB': Math.round(bytes / 1e6),
    seconds: Number(time.toFixed(1)),
  };
}

await withStack(async (stack) => {
  const sizes = Object.entries({ small: RECORDS / 10, large: RECORDS });
  const loader = await stack.serve();
  for (const [dataset, count] of sizes) {
    await define(loader, dataset);
    await post(loader, crawl(0, count), { dataset, run: 'first', sources: 2 });
  }
  await loader.stop();

  const results = [];
  for (const format of ['csv', 'jsonl', 'parquet', 'xlsx']) {
    for (const [dataset, count] of sizes) {
      // A sheet holds about a million rows, so it gets one of the two sources.
      const [rows, query] = format === 'xlsx' ? [count / 2, '?source=s0'] : [count, ''];
      results.push({ format, rows, ...(await measure(stack, `${dataset}/records.${format}${query}`)) });
    }
  }
  console.table(results);
});
