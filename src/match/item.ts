/** A record as the matcher holds it: only what it compares, since all of a dataset's records are in memory. */

import { hash } from 'node:crypto';
import type { Amount, Described, RecordRef } from '../model/matches.ts';
import { isInStore, readGtin } from '../normalise/barcode/gtin.ts';
import { codesOf } from './text/codes.ts';
import type { SizeReader } from './text/size.ts';
import { plainText } from './text/words.ts';

export interface Item extends RecordRef {
  gone: boolean;
  /** These four are plain text, and empty if the record has none. */
  name: string;
  brand: string;
  model: string;
  size: string;
  amount: Amount | null;
  /** The model codes in the description, with spaces between. */
  describedCodes: string;
  /** Only those that mean the same in every shop. */
  barcodes: readonly string[];
  price: number | null;
  currency: string | null;
  /** Changes with anything that matching reads. */
  fingerprint: number;
}

const NONE: readonly string[] = [];

const MOST_BARCODES = 20;

/** A barcode comes as text, as a number, in a list, or as Zyte's `{type, value}`. */
function textsIn(values: unknown[]): string[] {
  return values
    .flat()
    .map((value) => (value as { value?: unknown } | null)?.value ?? value)
    .filter((value) => typeof value === 'string' || typeof value === 'number')
    .slice(0, MOST_BARCODES)
    .map(String);
}

export function itemOf(record: Described, readSize: SizeReader): Item {
  const { source, ref, gone, price, currency } = record;
  const read = [
    ...textsIn(record.gtin).map((text) => readGtin(text)),
    ...textsIn(record.isbn).map((text) => readGtin(text, true)),
  ];
  const barcodes = read.filter((gtin): gtin is string => typeof gtin === 'string' && !isInStore(gtin));
  return {
    source,
    ref,
    gone,
    name: plainText(record.name ?? ''),
    brand: plainText(record.brand ?? ''),
    model: plainText(record.model ?? ''),
    size: plainText(record.size ?? ''),
    amount: record.size === null ? null : readSize(record.size),
    describedCodes: codesOf(plainText(record.description ?? '')).own.join(' '),
    barcodes: barcodes.length > 0 ? [...new Set(barcodes)] : NONE,
    price,
    currency,
    fingerprint: hash('md5', JSON.stringify(record), 'buffer').readIntBE(0, 6),
  };
}

/** Whether both have barcodes, and share none. */
export function barcodesDiffer(a: Pick<Item, 'barcodes'>, b: Pick<Item, 'barcodes'>): boolean {
  return a.barcodes.length > 0 && b.barcodes.length > 0 && !a.barcodes.some((gtin) => b.barcodes.includes(gtin));
}
