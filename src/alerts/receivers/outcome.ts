/** How a try went, in words that quote neither the reply nor the address, since both may hold secrets. */

import type { Try } from '../../model/alerts.ts';

export interface TryResult extends Pick<Try, 'status' | 'error' | 'reached'> {
  retryAfterMs?: number;
  /** The receiver is there, and does not take this message. */
  isRefused?: boolean;
  /** Those who lack the message have refused it for good. */
  isFinal?: boolean;
}

export interface Limits {
  timeoutMs: number;
  signal: AbortSignal;
}

export function timedOut({ timeoutMs }: Limits): TryResult {
  return { status: null, error: `The receiver did not answer within ${timeoutMs / 1000} seconds.` };
}

export function unreachable(error: unknown): TryResult {
  const { code = 'no error code' } = error as NodeJS.ErrnoException;
  return {
    status: null,
    error: `The receiver could not be reached (${code}). Check its address, and that it is running.`,
  };
}
