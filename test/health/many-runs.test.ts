import { expect, test } from 'vitest';
import { startApp } from '../http/harness.ts';
import type { Api } from '../support/api.ts';
import { createMigratedDatabase, IS_CLUSTER } from '../support/database.ts';
import { addEarlierRuns, buffersOfRuns } from '../support/many-runs.ts';
import { day, products } from '../support/shop.ts';

// It counts the pages that one server reads.
test.skipIf(IS_CLUSTER)(
  'metrics, the sources and a crawl read as many pages after 4,000 runs as after 400',
  async () => {
    const { url, sql } = await createMigratedDatabase();
    const buffers = (work: (api: Api) => Promise<unknown>) =>
      buffersOfRuns(sql, async () => {
        const api = await startApp(undefined, { DATABASE_URL: url });
        await work(api).finally(api.stop);
      });
    async function crawl(api: Api, run: string, n: number) {
      await api.dataset('shop').post(products(5, { price: 10 + n }), { run, fetched_at: day(n) });
      await api.dataset('shop').act(run, 'finish', {}, { complete: true });
    }
    const measure = async (n: number) => [
      await buffers((api) => api.call('GET', '/metrics')),
      await buffers((api) => api.dataset('shop').list('sources')),
      await buffers((api) => crawl(api, `r${n}`, n)),
    ];

    await buffers(async (api) => {
      await api.call('PUT', '/v1/datasets/shop', { extends: 'product' });
      await crawl(api, 'first', 1);
    });
    await addEarlierRuns(sql, 1, 400);
    const few = await measure(2);
    await addEarlierRuns(sql, 401, 4000);
    const many = await measure(3);
    for (const [i, pages] of many.entries()) expect(pages / Number(few[i]), `${few} and ${many}`).toBeLessThan(1.5);
  },
);
