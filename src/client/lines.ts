/** Turns a record or a raw page into its line of a batch. */

import { createHash } from 'node:crypto';

export interface Page {
  url: string;
  /** Text is stored as UTF-8. */
  body: string | Uint8Array;
  /** By default `text/html`. */
  contentType?: string;
  /** The HTTP status. */
  status?: number;
  /** Your own word for the kind of page, such as `listing`. */
  type?: string;
  /** By default now. */
  fetchedAt?: Date;
}

export const MAX_PAGE_BYTES = 10 * 1024 * 1024;

const TIME_NAME = /^(?:(?:fetched|scraped|captured|crawled)[ _-]?at|scraped[ _-]?on)$/i;

/** The time is stamped here, so that a record keeps it however long it waits in a retry or a spool file. */
export function recordLine(record: object): string {
  const plain = 'toJSON' in record && typeof record.toJSON === 'function' ? record.toJSON() : record;
  if (typeof plain !== 'object' || plain === null || Symbol.iterator in plain || plain instanceof Promise) {
    throw new TypeError('A record is one plain object. Await a promise first, and add the items of a list one by one.');
  }
  const isDated = Object.entries(plain).some(([name, value]) => TIME_NAME.test(name) && (value ?? '') !== '');
  const dated = isDated ? plain : { ...plain, fetched_at: plain.metadata?.dateDownloaded || new Date() };
  return JSON.stringify(dated, jsonValue);
}

/** JSON.stringify alone throws on a BigInt, and writes a Set or a Map as `{}`. */
function jsonValue(_name: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Set) return [...value];
  return value instanceof Map ? Object.fromEntries(value) : value;
}

/** Null if the page is larger than the service takes. */
export function pageLine(page: Page): { line: string; hash: string } | null {
  const { url, body, contentType = 'text/html', status, type, fetchedAt = new Date() } = page;
  const bytes = Buffer.from(body);
  if (bytes.length > MAX_PAGE_BYTES) return null;
  // Text has been decoded already, so the charset that the site named no longer describes it.
  const content_type = typeof body === 'string' ? `${contentType.split(';')[0]}; charset=utf-8` : contentType;
  const fetched = { url, fetched_at: fetchedAt, type, status, content_type, body_base64: bytes.toString('base64') };
  return { line: JSON.stringify(fetched), hash: createHash('sha256').update(bytes).digest('hex') };
}
