/** Changes of the current records, in the compact form in which the feed stores them. */

import type { Field, Value } from './fields.ts';

export type ChangeType = 'new' | 'changed' | 'gone' | 'back' | 'removed';

/** A record's values in the order of the pack's fields, followed by its `_extra` as JSON text. */
export type Snapshot = Value[];

/**
 * `after` is null for `gone` and `removed`. `before` is null for those too, and for `new`. A reader may have dropped a
 * gone record, so `back` reports every field that has a value or had one.
 */
export type Change = [
  type: ChangeType,
  key: string,
  at: number,
  run: string,
  before: Snapshot | null,
  after: Snapshot | null,
];

/** It names its own fields, so that it stays readable when the definition changes. */
export interface ChangePack {
  fields: Pick<Field, 'name' | 'type'>[];
  changes: Change[];
}
