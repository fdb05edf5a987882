/** How much evidence a check needs, and what lies beyond sampling noise. */

import { crc32 } from 'node:zlib';
import type { Value } from '../model/fields.ts';

export const MIN_EVIDENCE = 20;

/** Of `records` records of evidence, `shown` have the symptom. */
export interface SymptomCount {
  shown: number;
  records: number;
}

/** Chance gets this far about once in a million samples. The bar is high because a run is sampled at every batch. */
export const SIGNIFICANCE = 12;

/**
 * How unlikely it is that chance shows the symptom so often, where `usual` is the share that has it. The probability is
 * at most e to the minus this (the Chernoff bound), which unlike a z-score also holds for small samples and rare events.
 */
export function logImprobability({ shown, records }: SymptomCount, usual: number): number {
  const share = shown / records;
  if (!(share > usual)) return 0;
  const rest = shown < records ? (records - shown) * Math.log((1 - share) / (1 - usual)) : 0;
  return shown * Math.log(share / usual) + rest;
}

/** The middle value. Of two, it is the lower. */
export function lowMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}

/** Sixteen bits: enough to tell a few values apart, and too few to give one back once its record is erased. */
export function checksum(value: Value | undefined): number {
  return crc32(String(value)) & 0xffff;
}
