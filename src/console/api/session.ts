/** The token that the console signs in with. */

import { createStore } from '../lib/store.ts';

const KEY = 'scrapesink.token';

export const token = createStore(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

/** Null while the service lets the console in. Otherwise why not, which is empty if no token has been tried. */
export const refusal = createStore<string | null>(null);

/** Unless it is remembered, the token goes with the tab. */
export function signIn(secret: string, remember: boolean): void {
  (remember ? localStorage : sessionStorage).setItem(KEY, secret);
  token.set(secret);
  refusal.set(null);
}

export function refuse(reason: string): void {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
  token.set(null);
  refusal.set(reason);
}

export function signOut(): void {
  refuse('');
}
