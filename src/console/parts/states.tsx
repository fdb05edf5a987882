/** What a part of a view shows while it loads, when it fails and when it has nothing. */

import type { ComponentChildren, JSX } from 'preact';
import { type Load, refresh } from '../lib/load.ts';

export function Loaded<T>({
  load,
  children,
}: {
  load: Load<T>;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  return (
    <>
      {load.error && (
        <Failure error={load.error}>
          <button type="button" onClick={refresh}>
            Try again
          </button>
        </Failure>
      )}
      {load.value !== undefined && children(load.value)}
      {load.value === undefined && !load.error && (
        <p class="loading" role="status">
          Loading…
        </p>
      )}
    </>
  );
}

export function Failure({
  error,
  children,
}: {
  error: Error | undefined;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (!error) return null;
  return (
    <div class="callout bad" role="alert">
      <span>{error.message}</span>
      {children}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}
