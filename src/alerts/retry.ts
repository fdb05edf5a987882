/** What becomes of a message after a try. */

import type { DeliveryUpdate, Leased } from '../db/alerts/leases.ts';
import type { TryResult } from './receivers/outcome.ts';

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 600_000;
const LONGEST_ASKED_MS = 86_400_000;

export function fateOf(outcome: TryResult, { failures, leftMs }: Pick<Leased, 'failures' | 'leftMs'>): DeliveryUpdate {
  if (outcome.error === null) return { status: 'delivered' };
  if (leftMs <= 0 || outcome.isFinal) return { status: 'failed' };
  const pause = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  const dueInMs = Math.max(pause, Math.min(outcome.retryAfterMs ?? 0, LONGEST_ASKED_MS));
  // Messages keep their order while a receiver is away. One that it refuses must not keep the others from it.
  return { status: 'pending', dueInMs, holdsBack: !outcome.isRefused };
}

/** The header is a number of seconds or a date. */
export function retryAfterMs(header: string | undefined, now: number): number {
  const text = header?.trim() ?? '';
  return Math.max(0, (/^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : Date.parse(text) - now) || 0);
}
