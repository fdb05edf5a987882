/** A template holds the text of a page. Once that page has expired, this moves the other bodies off it, and so it goes. */

import { asPagePruner } from '../db/pages/locks.ts';
import { bodiesOfExpiredTemplates, takeOutBodies } from '../db/pages/prune.ts';
import { slices } from '../model/basics/collections.ts';
import { DAY_MS } from '../model/basics/durations.ts';
import { loadPage } from './load.ts';
import { createReferenceChooser } from './reference-pages.ts';
import { prepare, write } from './save.ts';
import type { PageStore } from './store.ts';

const STEP_BYTES = 32 * 1024 * 1024;

/** Call it when no fetch from `before` is left to prune, and again until it returns 0. */
export async function recompressPages(store: PageStore, datasetId: number, before: number): Promise<number> {
  const { reads, writes } = store.database;
  // The rest of the template's crawl expires within the day, and is not worth the work.
  const found = await bodiesOfExpiredTemplates(reads, datasetId, before, before + DAY_MS);
  const [step] = slices(found, STEP_BYTES, ({ size }) => size);
  if (!step) return 0;
  const pages: Parameters<typeof prepare>[2] = [];
  for (const { hash, template } of step) {
    pages.push({ hash, body: await loadPage(store, datasetId, hash), source: '', type: template });
  }
  // The store's own chooser may still offer the expired page.
  const bodies = await prepare({ ...store, referenceFor: createReferenceChooser() }, datasetId, pages);
  await asPagePruner(writes, datasetId, async (db) => {
    const hashes = bodies.map(({ hash }) => hash);
    const taken = await takeOutBodies(db, datasetId, hashes);
    const kept = bodies.filter(({ hash }) => taken.has(hash));
    await write(db, datasetId, kept, []);
  });
  return bodies.length;
}
