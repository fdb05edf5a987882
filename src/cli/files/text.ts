/** Reads a file, gzipped or not, as pieces of text. */

import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';

/** The file's first bytes, in hex. */
export async function signatureOf(path: string): Promise<string> {
  return (await buffer(createReadStream(path, { end: 3 }))).toString('hex');
}

/** As for a posted body, a byte-order mark overrules the charset. */
export async function* textOf(path: string, charset = 'utf-8'): AsyncGenerator<string> {
  const named = normalizeEncoding(charset);
  if (named === null || named === 'replacement') {
    throw new Refusal('invalid', `The charset ${quote(charset)} is not known. Use a name such as windows-1252.`);
  }
  const isGzipped = (await signatureOf(path)).startsWith('1f8b');
  // An error of either stream ends the loop below, so the callback has nothing to do.
  const bytes: Readable = isGzipped
    ? pipeline(createReadStream(path), createGunzip(), () => {})
    : createReadStream(path);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of bytes) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? named, { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (cause) {
    const isZlib = (cause as NodeJS.ErrnoException).code?.startsWith('Z_');
    if (!isZlib && !(cause instanceof TypeError)) throw cause;
    const message = isZlib
      ? 'Its gzip data is damaged or cut short. Copy the file again.'
      : `It is not valid ${decoder?.encoding} text. Name its charset, as in --charset windows-1252.`;
    throw new Refusal('invalid', message, { cause });
  }
}
