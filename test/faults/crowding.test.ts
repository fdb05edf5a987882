import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { connect, POOL_SIZES } from '../../src/db/pool/connection.ts';
import { asSourceWriter } from '../../src/db/pool/locks.ts';
import { plainSteps } from '../../src/db/pool/transaction.ts';
import { createQueue } from '../../src/ingest/queue.ts';
import { runSql } from '../support/database.ts';
import { useService } from '../support/service.ts';
import { product } from '../support/shop.ts';

const api = await useService();
const dataset = api.dataset('products');
const [database, another] = [connect(api.databaseUrl), connect(api.databaseUrl)];
afterAll(() => Promise.all([database.close(), another.close()]));

const sources = Array.from({ length: POOL_SIZES.writes + 4 }, (_, n) => `shop-${n}`);

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  onTestFinished(open);
  return { open, opened };
}

test('many more busy sources than connections all get their turn', async () => {
  const posts = Array.from({ length: 100 }, (_, n) => dataset.post(product(n), { source: `busy-${n % 50}` }));
  expect((await Promise.all(posts)).map(({ inserted }) => inserted)).toEqual(posts.map(() => 1));
});

test('sources that wait for other replicas leave the connections to a source that is free', async () => {
  const { open, opened } = gate();
  let holding = 0;
  const held = sources.map((source, n) =>
    asSourceWriter(
      (n % 2 ? database : another).writes,
      { dataset: dataset.name, source, dryRun: true },
      plainSteps(() => {
        holding++;
        return opened;
      }),
    ),
  );
  await expect.poll(() => holding).toBe(sources.length);
  const waiting = sources.map((source) => dataset.post(product(1), { source }));
  const blocked = "select from pg_stat_activity where usename = user and wait_event = 'advisory'";
  await expect
    .poll(async () => (await runSql(api.databaseUrl, blocked)).length)
    .toBeGreaterThanOrEqual(POOL_SIZES.writes);
  expect(await dataset.post(product(1), { source: 'free' })).toMatchObject({ inserted: 1 });
  open();
  await Promise.all(held);
  expect(await Promise.all(waiting)).toMatchObject(sources.map(() => ({ inserted: 1 })));
});

test('long undos never take every connection, and each gets its turn', async () => {
  const queue = createQueue(database);
  const { open, opened } = gate();
  const work = vi.fn(() => opened);
  const undos = sources.map((source) => queue.exclusive(dataset.name, source, work));
  expect(work.mock.calls.length).toBeLessThan(POOL_SIZES.writes);
  open();
  await Promise.all(undos);
  expect(work).toHaveBeenCalledTimes(sources.length);
});

test("a source's writes go one at a time, and one that has begun may outlast the limit of waiting", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const queue = createQueue(database);
  const { open, opened } = gate();
  const long = queue.exclusive(dataset.name, 'shop', () => opened.then(() => 'done'));
  vi.advanceTimersByTime(45_000);
  const work = vi.fn(async () => {});
  const next = queue.exclusive(dataset.name, 'shop', work);
  expect(work).not.toHaveBeenCalled();
  open();
  expect(await Promise.all([long, next])).toEqual(['done', undefined]);
});

test('a write that waits too long behind another is refused, and is then never done', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const queue = createQueue(database);
  const { open, opened } = gate();
  const work = vi.fn(async () => {});
  const first = queue.exclusive(dataset.name, 'shop', () => opened);
  const second = queue.exclusive(dataset.name, 'shop', work);
  vi.advanceTimersByTime(45_000);
  await expect(second).rejects.toMatchObject({ kind: 'busy' });
  open();
  await first;
  expect(await queue.exclusive(dataset.name, 'shop', async () => 'next')).toBe('next');
  expect(work).not.toHaveBeenCalled();
});
