/** What the tests of reading share. */

import type { DatasetApi } from '../support/api.ts';
import { day, product } from '../support/shop.ts';

/** One field of every type. */
export const EVERY_TYPE = {
  key: ['id'],
  fields: {
    id: { type: 'text' },
    note: { type: 'text' },
    price: { type: 'money' },
    size: { type: 'decimal' },
    count: { type: 'integer' },
    sold: { type: 'boolean' },
    released: { type: 'date' },
    checked: { type: 'timestamp' },
    tags: { type: 'list', of: 'text' },
    specs: { type: 'json' },
  },
};

/** As JSON text, because a float would round two of the numbers. */
export const EVERY_VALUE = `[
  {"id": "007", "note": "=1+1", "price": -2.5, "size": 12345678901.123456789012, "count": 9007199254740993, "sold": true,
   "released": "1975-05-11", "checked": "2025-03-04T10:00:00.123Z", "tags": ["a,b", "\\"c\\""], "specs": {"watts": 5}},
  {"id": "b", "note": "Tea <&> \\"Ä\\" _x0041_", "price": 1200, "count": 4006381333931, "sold": false, "released": "1850-01-02"},
  {"id": "c"}]`;

/** A complete crawl on day `n`, named `r<n>`, of the products given by number, at these prices. */
export async function crawl(shop: DatasetApi, n: number, prices: Record<number, number>) {
  const records = Object.entries(prices).map(([id, price]) => product(Number(id), { price, fetched_at: day(n) }));
  await shop.post(records, { run: `r${n}` });
  await shop.act(`r${n}`, 'finish', {}, { complete: true });
}

/** Product 1, seen on each of these days with these values. */
export async function sightings(shop: DatasetApi, days: Record<number, Record<string, unknown>>) {
  for (const [n, more] of Object.entries(days)) {
    await shop.post([product(1, { ...more, fetched_at: day(Number(n)) })], { run: `r${n}` });
  }
}

export function pluck(items: Record<string, unknown>[], ...names: string[]) {
  return items.map((item) => names.map((name) => item[name]));
}
