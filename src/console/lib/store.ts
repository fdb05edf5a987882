/** A value that lives outside the components, and that they can watch. */

import { useLayoutEffect, useState } from 'preact/hooks';

interface Store<T> {
  get(): T;
  set(value: T): void;
  watchers: Set<(value: T) => void>;
}

export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const watchers = new Set<(value: T) => void>();
  function set(value: T): void {
    current = value;
    for (const watcher of watchers) watcher(value);
  }
  return { get: () => current, set, watchers };
}

export function useStore<T>(store: Store<T>): T {
  const [value, setValue] = useState(store.get);
  useLayoutEffect(() => {
    store.watchers.add(setValue);
    return () => void store.watchers.delete(setValue);
  }, [store]);
  return value;
}
