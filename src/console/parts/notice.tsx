/** The line that says what an action has done. */

import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { createStore, useStore } from '../lib/store.ts';

const SHOWN_MS = 10_000;

export const notice = createStore<string | null>(null);

export function Notice(): JSX.Element {
  const text = useStore(notice);
  useEffect(() => {
    const timer = setTimeout(() => notice.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [text]);
  // A screen reader announces only what appears in a region that was already there.
  return <div role="status">{text && <p class="notice">{text}</p>}</div>;
}
