/** Turns bytes into text: by their byte-order mark, else by the declared charset, else as UTF-8. */

import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Refusal } from '../model/errors.ts';
import { quote } from '../model/problems.ts';

export function decodeText(bytes: Uint8Array, charset = 'utf-8'): string {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(charset);
  if (encoding === null || encoding === 'replacement') {
    throw new Refusal(
      'unsupported_type',
      `The charset ${quote(charset)} is not known. Use a name such as utf-8, utf-16le or windows-1252.`,
    );
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Refusal(
      'invalid',
      `The body is not valid ${encoding} text. Name its charset, as in "Content-Type: text/csv; charset=windows-1252", ` +
        'or save it as UTF-8. A compressed body needs a Content-Encoding.',
      { cause },
    );
  }
}
