/** Time and memory as a first load grows tenfold, and of the verbs on a very large run: `npm run bench size`. */

import { crawl, define, post, seconds } from './support/load.ts';
import { type Server, withStack } from './support/stack.ts';

const RECORDS = Number(process.env.RECORDS ?? 200_000);
const RUN = RECORDS * 5;
const MISSED = RECORDS;
const BATCH = 1000;

await withStack(async (stack) => {
  const rows: { work: string; seconds: string; 'peak MB': number }[] = [];

  /** Each piece of work gets a new process, since peak memory only ever rises. */
  async function measure(work: string, run: (server: Server) => Promise<number>): Promise<void> {
    const server = await stack.serve();
    rows.push({ work, seconds: (await run(server)).toFixed(1), 'peak MB': Math.round(server.peakMemory()) });
    await server.stop();
  }

  for (const count of [RECORDS, RECORDS * 10]) {
    const bodies = [...crawl(0, count)];
    await measure(`first load of ${count}`, async (server) => {
      await define(server, `load${count}`);
      return post(server, bodies, { dataset: `load${count}`, run: 'r', sources: 4 });
    });
  }

  const server = await stack.serve();
  await post(server, crawl(0, RUN + MISSED), { dataset: 'products', run: 'good' });
  const inCents = [
    ...crawl(1, RUN + MISSED, BATCH, (product) => ({ ...product, price: Math.round(product.price * 100) })),
  ];
  for (const body of inCents.slice(0, RUN / BATCH)) {
    await server.request('POST', '/v1/datasets/products/records?source=s0&run=cents', body);
  }
  const verb =
    (path: string, body = {}) =>
    (server: Server): Promise<number> =>
      seconds(() => server.request('POST', `/v1/datasets/products/runs/${path}?source=s0`, body));
  await measure(`release of ${RUN} held records`, verb('cents/release'));
  await measure(`finish that marks ${MISSED} gone`, verb('cents/finish', { complete: true }));
  await measure('undo of that run', verb('cents/undo'));
  await measure(`undo of a first load of ${RUN + MISSED}`, verb('good/undo'));
  console.table(rows);
});
