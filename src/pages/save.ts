/** Stores posted pages: each body once, and a row for each fetch. */

import { hash as digest, subtle } from 'node:crypto';
import pLimit from 'p-limit';
import { insertBodies, type NewBody, type Place, storedHashes } from '../db/pages/bodies.ts';
import { insertFetches, type NewFetch } from '../db/pages/fetches.ts';
import { asPagePoster } from '../db/pages/locks.ts';
import { abandonUploads, announceUploads, keepUploads } from '../db/pages/orphaned-objects.ts';
import type { Db } from '../db/pool/connection.ts';
import { slices } from '../model/basics/collections.ts';
import { Refusal } from '../model/errors.ts';
import { compress } from './codec.ts';
import type { PageStore } from './store.ts';

export const MAX_PAGE_BYTES = 10 * 1024 * 1024;

export interface PostedPage extends Omit<NewFetch, 'fingerprint' | 'fetchedAt' | 'hash'> {
  /** Null for the time of receipt. */
  fetchedAt: number | null;
  body: Buffer;
}

export interface Saved {
  hash: string;
  /** Whether the bytes were new to the dataset. */
  stored: boolean;
}

type Fetch = NewFetch & Pick<PostedPage, 'body'>;

const SAVED_AT_ONCE = 500;
/** So that a long batch takes turns with the other posts. */
const PREPARED_AT_ONCE = 8;
/** Hashing more than this would hold up the event loop for longer than a thread takes to hand it back. */
const HASHED_IN_PLACE = 64 * 1024;

export async function hashOf(bytes: Buffer): Promise<string> {
  if (bytes.length <= HASHED_IN_PLACE) return digest('sha256', bytes);
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

/** One result for each page. If it fails midway, the same pages can be posted again. */
export async function savePages(store: PageStore, datasetId: number, pages: PostedPage[]): Promise<Saved[]> {
  const now = Date.now();
  const saved: Saved[] = [];
  for (const chunk of slices(pages, SAVED_AT_ONCE)) {
    const fetches: Fetch[] = [];
    for (const page of chunk) fetches.push(fetchOf(page, await hashOf(page.body), now));
    const fresh = await saveChunk(store, datasetId, fetches);
    saved.push(...fetches.map(({ hash }) => ({ hash, stored: fresh.delete(hash) })));
  }
  return saved;
}

/** The time of receipt is no part of the fingerprint, or a retry of a page without a time would add a fetch. */
function fetchOf(page: PostedPage, hash: string, now: number): Fetch {
  const { source, run, url, fetchedAt, type, status } = page;
  const fingerprint = digest('sha256', JSON.stringify([source, run, url, fetchedAt, type, status, hash])).slice(0, 32);
  return { ...page, hash, fingerprint, fetchedAt: fetchedAt ?? now };
}

/** Compresses and uploads with no connection in hand. A body that a clean-up takes meanwhile costs another round. */
async function saveChunk(store: PageStore, datasetId: number, fetches: Fetch[]): Promise<Set<string>> {
  const { reads, writes } = store.database;
  const unprepared = new Map(fetches.map((fetch) => [fetch.hash, fetch]));
  const bodies: NewBody[] = [];
  async function missing(db: Db): Promise<Fetch[]> {
    if (unprepared.size === 0) return [];
    const stored = await storedHashes(db, datasetId, [...unprepared.keys()]);
    return [...unprepared.values()].filter(({ hash }) => !stored.has(hash));
  }
  for (;;) {
    const needed = await missing(reads);
    bodies.push(...(await prepare(store, datasetId, needed)));
    for (const { hash } of needed) unprepared.delete(hash);
    const fresh = await asPagePoster(writes, datasetId, async (db) =>
      (await missing(db)).length > 0 ? null : write(db, datasetId, bodies, fetches),
    );
    if (fresh) return fresh;
  }
}

export async function prepare(
  store: PageStore,
  datasetId: number,
  fetches: Pick<Fetch, 'hash' | 'body' | 'source' | 'type'>[],
): Promise<NewBody[]> {
  const { database, bucket, referenceFor } = store;
  const places = bucket?.takesNew ? fetches.map(({ hash }) => bucket.newPlace(datasetId, hash)) : [];
  if (places.length > 0) await announceUploads(database.writes, places);
  const inTurn = pLimit(PREPARED_AT_ONCE);
  try {
    return await inTurn.map(fetches, async ({ hash, body, source, type }, i): Promise<NewBody> => {
      const compressed = await compress(body, referenceFor(JSON.stringify([datasetId, source, type]), body));
      const place = places[i];
      if (place) await bucket?.put(place, compressed.content);
      return { ...compressed, hash, size: body.length, content: place ?? compressed.content };
    });
  } finally {
    inTurn.clearQueue();
  }
}

export async function write(db: Db, datasetId: number, bodies: NewBody[], fetches: Fetch[]): Promise<Set<string>> {
  const fresh = await insertBodies(db, datasetId, bodies);
  const uploads = (isFresh: boolean): Place[] =>
    bodies.flatMap(({ hash, content }) => (fresh.has(hash) === isFresh && !Buffer.isBuffer(content) ? content : []));
  if (!(await keepUploads(db, uploads(true)))) {
    throw new Refusal('unavailable', 'The upload to the bucket took too long, and was given up. Post the pages again.');
  }
  await abandonUploads(db, uploads(false));
  await insertFetches(db, datasetId, fetches);
  return fresh;
}
