/** Posts JSON to a receiver. It follows no redirect, and never reads the reply's body. */

import { lookup } from 'node:dns';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { retryAfterMs } from '../retry.ts';
import { isLinkLocal, LINK_LOCAL } from './link-local.ts';
import { type Limits, type TryResult, timedOut, unreachable } from './outcome.ts';

export interface JsonRequest {
  body: string;
  headers?: Record<string, string>;
}

/** The connection is made to the very addresses that were checked, so a name cannot change its answer in between. */
const guardedLookup: LookupFunction = (host, options, done) => {
  lookup(host, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(addresses.some(isLinkLocal) ? new Error(LINK_LOCAL) : error, found, family);
  });
};

export async function postJson(address: string, { body, headers }: JsonRequest, limits: Limits): Promise<TryResult> {
  const url = new URL(address);
  // Node looks up only names.
  if (isLinkLocal(url.hostname)) return { status: null, error: LINK_LOCAL };
  const deadline = AbortSignal.timeout(limits.timeoutMs);
  try {
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'scrapesink', ...headers },
      agent: false,
      lookup: guardedLookup,
      signal: limits.signal,
    });
    request.on('error', () => {}).end(body);
    const [reply] = await once(request, 'response', { signal: deadline }).finally(() => request.destroy());
    return outcomeOf(reply);
  } catch (error) {
    if ((error as Error).message === LINK_LOCAL) return { status: null, error: LINK_LOCAL };
    return deadline.aborted ? timedOut(limits) : unreachable(error);
  }
}

function outcomeOf({ statusCode: status = 0, headers }: IncomingMessage): TryResult {
  if (status >= 200 && status < 300) return { status, error: null };
  const advice = status >= 300 && status < 400 ? ' Redirects are not followed: give the final address.' : '';
  const wait = retryAfterMs(headers['retry-after'], Date.now());
  const isRefused = status >= 400 && status < 500 && status !== 408 && status !== 429 && wait === 0;
  return { status, error: `The receiver answered ${status}.${advice}`, retryAfterMs: wait, isRefused };
}
