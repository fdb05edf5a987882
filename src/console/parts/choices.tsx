/** Controls that set a parameter of the view's URL. */

import type { JSX } from 'preact';
import { changedHref, type Query, route } from '../lib/route.ts';

/** `options` maps each value of the parameter to its label. The empty value is the default. */
export function Segments({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: [string, string][];
}): JSX.Element {
  const chosen = route.get().params.get(name) ?? '';
  return (
    <nav class="segments" aria-label={label}>
      {options.map(([value, text]) => (
        <a href={changedHref({ [name]: value })} aria-current={value === chosen ? 'true' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** A filter in force. `without` are the changes to the URL that remove it. */
export function Chip({ text, without }: { text: string; without: Query }): JSX.Element {
  return (
    <a class="chip" href={changedHref(without)} aria-label={`Remove the filter ${text}`}>
      <bdi>{text}</bdi> ×
    </a>
  );
}
