/** An invented catalogue, and clients that post it. */

import type { Server } from './stack.ts';

const FIRST_DAY = Date.parse('2024-01-01T00:00:00Z');
const DAY_MS = 86_400_000;
/** Each product's price moves once in this many days, so 3% of them move each day. */
const PRICE_LIFE = 33;

export interface Product {
  sku: string;
  name: string;
  price: number;
  currency: string;
  in_stock: boolean;
  url: string;
  brand: string;
  category: string;
  fetched_at: string;
}

export function dayAt(day: number, ms = 0): string {
  return new Date(FIRST_DAY + day * DAY_MS + ms).toISOString();
}

/** The product that a day's crawl of `count` finds in place `place`. It does not go in the order of the keys. */
export function crawled(day: number, place: number, count: number): Product {
  const n = (place * 104_729) % count;
  const moves = Math.floor((day + n) / PRICE_LIFE);
  return {
    sku: `HW-${String(n).padStart(7, '0')}`,
    name: `Brass cabinet hinge, model ${n}`,
    price: (2000 + ((n * 31) % 60_000) + (moves % 7) * 50) / 100,
    currency: 'EUR',
    in_stock: n % 6 !== 0,
    url: `https://hardware.example/hinges/model-${n}.html`,
    brand: `Maker ${n % 250}`,
    category: 'Fittings > Hinges',
    fetched_at: dayAt(day, place * 10),
  };
}

/** The request bodies of one crawl, made as they are asked for. */
export function* crawl(
  day: number,
  count: number,
  size = 500,
  spell = (product: Product): object => product,
): Generator<Buffer> {
  for (let first = 0; first < count; first += size) {
    const length = Math.min(size, count - first);
    yield Buffer.from(JSON.stringify(Array.from({ length }, (_, i) => spell(crawled(day, first + i, count)))));
  }
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export interface Load {
  dataset: string;
  run: string;
  sources?: number;
  clients?: number;
}

/** Posts the bodies, and returns the seconds that it took. Fails if a record is not stored. */
export function post(
  server: Server,
  bodies: Iterable<Buffer>,
  { dataset, run, sources = 1, clients = 4 }: Load,
): Promise<number> {
  const queue = bodies[Symbol.iterator]();
  let sent = 0;
  async function client(): Promise<void> {
    for (let next = queue.next(); !next.done; next = queue.next()) {
      const path = `/v1/datasets/${dataset}/records?source=s${sent++ % sources}&run=${run}`;
      const reply = JSON.parse(String(await server.request('POST', path, next.value)));
      if (reply.quarantined > 0 || reply.held > 0) throw new Error(`Not all was stored: ${JSON.stringify(reply)}`);
    }
  }
  return seconds(() => Promise.all(Array.from({ length: clients }, client)));
}

export async function define(server: Server, dataset: string): Promise<void> {
  await server.request('PUT', `/v1/datasets/${dataset}`, { extends: 'product' });
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Posts a day's crawl as a run of its own and finishes it as complete. Returns the seconds that both took. */
export async function crawlDay(server: Server, dataset: string, day: number, count: number): Promise<number> {
  const posting = await post(server, [...crawl(day, count)], { dataset, run: `day${day}` });
  const finish = `/v1/datasets/${dataset}/runs/day${day}/finish?source=s0`;
  return posting + (await seconds(() => server.request('POST', finish, { complete: true })));
}
