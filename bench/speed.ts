/**
 * Ingestion against a plain upsert endpoint, and the CSV download against COPY, in turns on one database:
 * `npm run bench speed`.
 */

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { crawl, define, type Load, median, type Product, post, seconds } from './support/load.ts';
import { type Server, type Stack, withStack } from './support/stack.ts';

const RECORDS = Number(process.env.RECORDS ?? 200_000);
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const SINGLES = RECORDS / 25;
const PLAIN = fileURLToPath(new URL('speed/plain-endpoint.js', import.meta.url));

interface Step {
  label: string;
  records: number;
  clean: Buffer[];
  /** What scrapesink gets in place of the clean bodies. */
  raw?: Buffer[];
}

function asOnPage(product: Product): object {
  return {
    ...product,
    name: `\n    ${product.name}\n`,
    price: `${product.price.toFixed(2).replace('.', ',')}\u00a0€`,
    in_stock: product.in_stock ? 'In stock' : 'Out of stock',
    url: `${product.url}?utm_medium=listing`,
  };
}

const results = new Map<string, { ratio: number; rate: number }[]>();

function note(label: string, records: number, theirs: number, ours: number): void {
  results.set(label, [...(results.get(label) ?? []), { ratio: theirs / ours, rate: records / ours }]);
}

async function race(
  stack: Stack,
  [plain, ours]: [Server, Server],
  how: Omit<Load, 'run'>,
  steps: Step[],
): Promise<void> {
  await ours.request('DELETE', `/v1/datasets/${how.dataset}?confirm=${how.dataset}`);
  await define(ours, how.dataset);
  await stack.sql('truncate plain');
  await stack.sql('checkpoint');
  for (const [i, { label, records, clean, raw = clean }] of steps.entries()) {
    const load = { ...how, run: `r${i}` };
    note(label, records, await post(plain, clean, load), await post(ours, raw, load));
  }
}

async function download(stack: Stack, ours: Server): Promise<void> {
  const copy = `copy (select *, sku, fetched_at, fetched_at, 'r0', null, null, null from plain) to stdout csv`;
  const theirs = await seconds(async () =>
    execFileSync('psql', ['-Xq', stack.databaseUrl, '-c', copy], { stdio: 'ignore' }),
  );
  const mine = await seconds(() => ours.request('GET', '/v1/datasets/products/records.csv'));
  note('CSV download, against COPY TO', RECORDS, theirs, mine);
}

await withStack(async (stack) => {
  const servers: [Server, Server] = [await stack.serve([PLAIN]), await stack.serve()];
  const [first = [], second = [], third = []] = [0, 1, 2].map((day) => [...crawl(day, RECORDS)]);
  const raw = [...crawl(2, RECORDS, 500, asOnPage)];
  const singles = [...crawl(0, SINGLES, 1)];
  const dataset = 'products';
  for (let round = 0; round <= ROUNDS; round++) {
    await race(stack, servers, { dataset, sources: 4 }, [
      { label: 'first load, 4 sources', records: RECORDS, clean: first },
      { label: 're-crawl, 4 sources', records: RECORDS, clean: second },
      { label: 're-crawl as raw page text, 4 sources', records: RECORDS, clean: third, raw },
    ]);
    await download(stack, servers[1]);
    await race(stack, servers, { dataset }, [
      { label: 'first load, 1 source', records: RECORDS, clean: first },
      { label: 're-crawl, 1 source', records: RECORDS, clean: second },
    ]);
    await race(stack, servers, { dataset, clients: 32 }, [
      { label: 'one record a request, 32 clients', records: SINGLES, clean: singles },
    ]);
    // The first round only warms both up.
    if (round === 0) results.clear();
  }
});

console.table(
  [...results].map(([workload, rounds]) => ({
    workload,
    ratio: median(rounds.map(({ ratio }) => ratio)).toFixed(2),
    'records a second': Math.round(median(rounds.map(({ rate }) => rate))),
  })),
);
