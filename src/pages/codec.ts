/**
 * Compresses pages, off the event loop.
 *
 * Most of a page is the site's layout, so it is compressed after another page of the same site, in one Brotli stream
 * that is cut in two. The first part, the template, comes out the same each time and is stored once. Node's Brotli
 * takes no dictionary, and this has the same effect. The two parts together are an ordinary stream, so reading
 * depends on no version or setting of the encoder: another one only yields another template.
 */

import { hash, subtle } from 'node:crypto';
import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants, createBrotliCompress } from 'node:zlib';
import pLimit from 'p-limit';
import type { NewBody, StoredBody } from '../db/pages/bodies.ts';

export interface Compressed extends Pick<NewBody, 'codec' | 'template'> {
  content: Buffer;
}

const OPTIONS = { chunkSize: 64 * 1024, params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Node has four threads for such work, and the bodies of batches are inflated on them too. */
const limited = pLimit(2);

/** `reference` is a page that is likely to resemble this one. */
export function compress(page: Buffer, reference: Buffer | null): Promise<Compressed> {
  return limited(async () => {
    if (reference) return compressAfter(reference, page);
    return { codec: 'br', template: null, content: await promisify(brotliCompress)(page, OPTIONS) };
  });
}

async function compressAfter(reference: Buffer, page: Buffer): Promise<Compressed> {
  const chunks: Buffer[] = [];
  const stream = createBrotliCompress({ ...OPTIONS, flush: constants.BROTLI_OPERATION_FLUSH });
  let cut = 0;
  stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  stream.write(reference, () => {
    cut = chunks.length;
    stream.end(page);
  });
  await finished(stream);
  const bytes = Buffer.concat(chunks.slice(0, cut));
  const referenceHash = Buffer.from(await subtle.digest('SHA-256', reference)).toString('hex');
  const template = { id: referenceHash + hash('sha256', bytes).slice(0, 32), bytes };
  return { codec: 'br-template', template, content: Buffer.concat(chunks.slice(cut)) };
}

export function decompress({ template, size }: Pick<StoredBody, 'template' | 'size'>, bytes: Buffer): Promise<Buffer> {
  return limited(async () => {
    const whole = await promisify(brotliDecompress)(template ? Buffer.concat([template, bytes]) : bytes, {
      chunkSize: Math.max(size, OPTIONS.chunkSize),
    });
    // A copy, or a small page would keep its whole reference in memory.
    return template ? Buffer.from(whole.subarray(whole.length - size)) : whole;
  });
}
