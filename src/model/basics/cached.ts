/** Puts off work until its result is wanted, and keeps that. */

/** Calls `make` on first use only. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** Calls `make` once for each key. It forgets none, so the keys must be few or the function short-lived. */
export function cached<T, K = string>(make: (key: K) => T): (key: K) => T {
  const made = new Map<K, T>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as T;
  };
}
