/** Bodies in the shapes that cost the service most. All but the last two have 30 MB. */

import { gzipSync } from 'node:zlib';
import { MAX_BATCH_RECORDS } from '../../src/model/limits.ts';
import { product } from '../../test/support/shop.ts';

const BODY_BYTES = 30_000_000;

export interface Body {
  bytes: Buffer;
  headers: Record<string, string>;
}

type Row = Record<string, unknown>;

/** Pads the name of each of `count` records, so that together they come to the size of a body. */
function padded(count: number, write: (record: Row) => string, recordOf: (n: number) => Row = product): string[] {
  const padding = Math.floor(BODY_BYTES / count) - write(recordOf(count - 1)).length - 1;
  const words = 'Solid brass with a satin finish. '.repeat(padding / 30 + 1).slice(0, Math.max(padding, 0));
  return Array.from({ length: count }, (_, n) => write({ ...recordOf(n), name: `${words}${recordOf(n).name}` }));
}

function json(lines: string[]): Body {
  return { bytes: Buffer.from(`[${lines.join()}]`), headers: { 'content-type': 'application/json' } };
}

function text(type: string, lines: string[]): Body {
  return { bytes: Buffer.from(lines.join('\n')), headers: { 'content-type': type } };
}

function csv(lines: string[]): Body {
  return text('text/csv', [Object.keys(product(0)).join(), ...lines]);
}

const cells = (record: Row): string => `"${Object.values(record).join('","')}"`;
const reject = (n: number): Row => product(n, { price: 'Call us' });

export const BODIES: Record<string, () => Body> = {
  large: () => json(padded(3000, JSON.stringify)),
  small: () => json(padded(MAX_BATCH_RECORDS, JSON.stringify)),
  rejects: () => json(padded(MAX_BATCH_RECORDS, JSON.stringify, reject)),
  lines: () => text('application/x-ndjson', padded(MAX_BATCH_RECORDS, JSON.stringify)),
  broken: () =>
    text(
      'application/x-ndjson',
      padded(MAX_BATCH_RECORDS, (record) => JSON.stringify(record).slice(0, -1)),
    ),
  csv: () => csv(padded(MAX_BATCH_RECORDS, cells)),
  gzip() {
    const { bytes, headers } = json(padded(MAX_BATCH_RECORDS, JSON.stringify));
    return { bytes: gzipSync(bytes), headers: { ...headers, 'content-encoding': 'gzip' } };
  },
  medium: () => csv(padded(MAX_BATCH_RECORDS, cells).slice(0, 13_000)),
  many: () => csv(padded(MAX_BATCH_RECORDS, cells).slice(0, 3000)),
};
