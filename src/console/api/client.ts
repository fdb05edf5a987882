/** Calls the API. Addresses are relative, so that the console also works under a proxy's path. */

import { type Query, searchOf } from '../lib/route.ts';
import { isObject, parseJson } from './json.ts';
import { refuse, token } from './session.ts';
import type { Page } from './types.ts';

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

export function apiUrl(path: string, query: Query): string {
  return `v1/${path}${searchOf(query)}`;
}

/** Throws an ApiError with the service's own words unless the answer is a success. */
export async function request(path: string, query: Query, init: RequestInit = {}): Promise<Response> {
  const secret = token.get();
  const headers = new Headers(init.headers);
  if (secret !== null) headers.set('authorization', `Bearer ${secret}`);
  const response = await fetch(apiUrl(path, query), { ...init, headers }).catch((error) => {
    throw init.signal?.aborted ? error : new Error('The service does not answer. Check that it is running.');
  });
  if (response.ok) return response;
  const problem: unknown = await response.json().catch(() => null);
  const detail = isObject(problem)
    ? String(problem.detail)
    : `The service answered with the status ${response.status}.`;
  const locksOut = response.status === 401 || (response.status === 403 && path === 'datasets');
  // The answer to an earlier token must not sign a newer one out.
  if (locksOut && secret === token.get()) refuse(secret === null ? '' : detail);
  throw new ApiError(response.status, detail);
}

export async function call<T>(path: string, query: Query, init: RequestInit): Promise<T> {
  return parseJson(await (await request(path, query, init)).text()) as T;
}

export function getPage<T>(path: string, query: Query, signal?: AbortSignal): Promise<Page<T>> {
  return call(path, query, { signal });
}

/** The items of every page. */
export async function getAll<T>(path: string, query: Query, signal?: AbortSignal): Promise<T[]> {
  let page = await getPage<T>(path, query, signal);
  const items = [...page.items];
  while (page.next !== null) {
    page = await getPage<T>(path, { ...query, after: page.next }, signal);
    items.push(...page.items);
  }
  return items;
}

export function send<T>(method: 'POST' | 'PUT', path: string, query: Query, body: unknown = {}): Promise<T> {
  return call(path, query, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
}
