/** Saves a download that needs the token, which a plain link cannot send. */

import type { Query } from '../lib/route.ts';
import { request } from './client.ts';

const BLOB_LIFETIME_MS = 60_000;

/** Where the browser lets a page write a file, it goes straight to the disk. A transfer that breaks saves nothing. */
export async function saveDownload(path: string, query: Query, name: string): Promise<void> {
  if (window.showSaveFilePicker) {
    const file = await window.showSaveFilePicker({ suggestedName: name });
    const { body } = await request(path, query);
    await body?.pipeTo(await file.createWritable());
    return;
  }
  const href = URL.createObjectURL(await (await request(path, query)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFETIME_MS);
}
