/** Reads a body's bytes and inflates them, within the size limit and the request's share of the budget. */

import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { Refusal } from '../../model/errors.ts';
import { MAX_BODY_BYTES, USUAL_BODY_BYTES } from '../../model/limits.ts';
import { quote } from '../../model/problems.ts';
import { SILENCE_TIMEOUT_MS } from '../limits.ts';
import type { Share } from './budget.ts';
import { createPacer } from './pace.ts';

type Inflater = (bytes: Buffer, options: zlib.ZlibOptions) => Promise<Buffer>;

const INFLATERS = new Map<string, Inflater>([
  ['gzip', promisify(zlib.gunzip)],
  ['x-gzip', promisify(zlib.gunzip)],
  ['deflate', promisify(zlib.inflate)],
  ['br', promisify(zlib.brotliDecompress)],
]);

const pace = createPacer();

/** Bodies are inflated one at a time, because a body's size is known, and can be counted, only afterwards. */
let inflating: Promise<unknown> = Promise.resolve();

/**
 * `compressed` is a share of another budget, for a body that waits to be inflated. In one budget, a crowd of those would
 * leave no room for any of them to be inflated in.
 */
export function receive(message: IncomingMessage, share: Share, compressed: Share): Promise<Buffer> {
  const encoding = message.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'identity') return collect(message, share);
  const inflater = INFLATERS.get(encoding);
  if (!inflater) {
    const detail = `The Content-Encoding ${quote(encoding)} is not supported. Use gzip, deflate, br or none.`;
    return Promise.reject(new Refusal('unsupported_type', detail));
  }
  return collect(message, compressed).then((bytes) => {
    const inflated = inflating.then(() => inflate(bytes, encoding, inflater, share));
    inflating = inflated.then(ignore, ignore);
    return inflated.finally(compressed.release);
  });
}

function ignore(): void {}

/** Only bytes that have arrived are counted, so a client cannot take the budget by announcing a length. */
function collect(message: IncomingMessage, share: Share): Promise<Buffer> {
  const announced = Number(message.headers['content-length'] ?? 0);
  return new Promise((resolve, reject) => {
    if (message.destroyed) throw cutShort();
    const early = refusalOf(announced, share.room());
    if (early) throw early;

    let bytes: Buffer = Buffer.alloc(0);
    let size = 0;
    const silence = setTimeout(() => settle(tooSlow()), SILENCE_TIMEOUT_MS);

    function onData(chunk: Buffer): void {
      const refusal = refusalOf(Math.max(announced, size + chunk.length), share.room());
      if (refusal) {
        settle(refusal);
        return;
      }
      bytes = size === 0 ? chunk : append(bytes, size, chunk, announced);
      size += chunk.length;
      share.hold(size);
      silence.refresh();
      if (Math.max(announced, size) > USUAL_BODY_BYTES) pace(message);
    }
    function onClose(): void {
      settle(cutShort());
    }
    function settle(error?: Error): void {
      clearTimeout(silence);
      message.off('data', onData).off('end', settle).off('close', onClose);
      if (error) {
        // At once, or the other bodies that arrive in this turn would be refused for the sake of this one.
        share.release();
        reject(error);
      } else resolve(bytes.subarray(0, size));
    }
    message.on('data', onData).on('end', settle).on('close', onClose);
  });
}

/**
 * Copies into one buffer, since a list of tiny chunks would take many times the memory that is counted for it. The buffer
 * grows in steps: at their announced sizes, a crowd of bodies that are soon refused would each set off a full collection.
 */
function append(bytes: Buffer, size: number, chunk: Buffer, announced: number): Buffer {
  const needed = size + chunk.length;
  const target = needed <= bytes.length ? bytes : Buffer.allocUnsafe(Math.min(needed * 4, announced || MAX_BODY_BYTES));
  if (target !== bytes) bytes.copy(target, 0, 0, size);
  chunk.copy(target, size);
  return target;
}

async function inflate(bytes: Buffer, encoding: string, inflater: Inflater, share: Share): Promise<Buffer> {
  if (bytes.length === 0) return bytes;
  // gzip ends with its size, which saves inflating a body only to refuse it. It may be false, so the limit below stays.
  const announced = encoding.endsWith('gzip') && bytes.length > 4 ? bytes.readUInt32LE(bytes.length - 4) : 0;
  if (announced <= MAX_BODY_BYTES && announced > share.room()) throw busy();
  const maxOutputLength = Math.max(1, Math.min(share.room(), MAX_BODY_BYTES));
  // Each chunk of output waits for a turn of the event loop, so a large body gets large chunks.
  const chunkSize = Math.min(Math.max(bytes.length * 8, 16 * 1024), 1024 * 1024);
  const inflated = await inflater(bytes, { maxOutputLength, chunkSize }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw maxOutputLength === MAX_BODY_BYTES ? tooLarge() : busy();
    throw new Refusal('invalid', `The body is not valid ${encoding} (${error.message}). Check its Content-Encoding.`);
  });
  if (inflated.length > share.room()) throw busy();
  share.hold(inflated.length);
  return inflated;
}

function refusalOf(size: number, room: number): Refusal | null {
  if (size > MAX_BODY_BYTES) return tooLarge();
  return size > room ? busy() : null;
}

function tooLarge(): Refusal {
  return new Refusal(
    'too_large',
    `A body may have ${MAX_BODY_BYTES / 2 ** 20} MiB once inflated. Send it in smaller parts.`,
  );
}

function busy(): Refusal {
  return new Refusal('busy', 'Too much data is in flight, and nothing was stored. Send it again after Retry-After.');
}

function cutShort(): Refusal {
  return new Refusal('invalid', 'The connection closed before the body was complete. Send it again.');
}

function tooSlow(): Error {
  const detail = `No part of the body arrived for ${SILENCE_TIMEOUT_MS / 1000} seconds. Send it again without pausing.`;
  return Object.assign(new Error(detail), { statusCode: 408 });
}
