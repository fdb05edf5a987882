/** An endless, fixed series of batches: first loads, re-crawls, backfills, rejects and single records. */

import { day, product } from '../../support/shop.ts';

export interface Batch {
  /** Its idempotency key. */
  id: string;
  source: string;
  run: string;
  at: string;
  valid: Record<string, unknown>[];
  rejects: Record<string, unknown>[];
  /** Its sender gives up after one try, so it may or may not be stored. It has a run to itself. */
  once: boolean;
}

const SOURCES = 3;
const PRODUCTS = 200;
/** The order in which each range of products is crawled: a first load, two re-crawls and two backfills. */
const DAYS = [10, 20, 30, 5, 15];

export function* workload(): Generator<Batch, never> {
  for (let round = 0; ; round++) {
    const source = `shop-${round % SOURCES}`;
    const first = round * (PRODUCTS + 100);
    for (const [step, n] of DAYS.entries()) {
      const crawl = { source, run: `day-${n}`, at: day(n), rejects: [], once: false };
      const id = `${round}-${n}`;
      const rejects = [{ name: `No key, round ${round}` }, { sku: `BAD-${id}`, name: 'No price', price: 'Call us' }];
      yield { ...crawl, id, valid: seen(first, PRODUCTS, n), rejects };
      for (const single of [0, 1])
        yield { ...crawl, id: `${id}-${single}`, valid: seen(first + PRODUCTS + single, 1, n) };
      const valid = seen(first + PRODUCTS + 10 + step * 10, 20, n);
      yield { ...crawl, id: `${id}-once`, run: `once-${id}`, valid, rejects: rejects.slice(0, 1), once: true };
    }
  }
}

/** Most prices never move. Some change on every crawl, and some go back and forth. */
function seen(first: number, count: number, onDay: number) {
  return Array.from({ length: count }, (_, i) => {
    const rise = [onDay, onDay % 10, onDay % 20 === 0 ? 1 : 0][i % 10] ?? 0;
    return product(first + i, { price: 50.25 + ((first + i) % 40) + rise });
  });
}
