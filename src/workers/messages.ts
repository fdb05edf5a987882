/** What travels between the main thread and a worker, and how it keeps what a structured clone would lose. */

import type { PoolSizes } from '../db/pool/connection.ts';
import { databaseRefusal } from '../db/pool/errors.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { JsonText } from '../model/basics/json.ts';
import { Refusal, type RefusalKind } from '../model/errors.ts';
import type { Timeouts } from '../model/timeouts.ts';

export interface Settings {
  url: string;
  sizes: PoolSizes;
  timeouts: Timeouts;
}

/** The cells of a call's progress. They are shared memory, since a busy worker reads no messages. */
export const [DONE, TOTAL, CANCELLED] = [0, 1, 2];

export interface Call {
  id: number;
  method: string;
  args: Packed<unknown[]>;
  progress?: Float64Array;
}

export function hasBody(arg: unknown): arg is { body: Buffer } {
  return Buffer.isBuffer((arg as { body?: unknown } | undefined)?.body);
}

export type Report =
  | { id: number; result: Packed<unknown> }
  | { id: number; failure: Failure }
  | { counts: Parameters<Metrics['countBatch']> };

/** Sends what one turn of the event loop has brought as one message, since each message wakes the other thread. */
export function inBundles<T>(send: (items: T[]) => void): (item: T) => void {
  const items: T[] = [];
  return (item) => {
    if (items.push(item) === 1) setImmediate(() => send(items.splice(0)));
  };
}

/** A clone loses classes but keeps identity, so these lists lead to every JsonText and Buffer in `value`. */
interface Packed<T> {
  value: T;
  texts: JsonText[];
  buffers: Buffer[];
}

/** Cloning recurses, and would overflow the stack on a deeper value. */
const MAX_DEPTH = 500;

export function pack<T>(value: T): Packed<T> {
  const [texts, buffers]: [JsonText[], Buffer[]] = [[], []];
  function visit(item: unknown, depth: number): void {
    if (depth > MAX_DEPTH) throw new Refusal('invalid', `The body is nested over ${MAX_DEPTH} deep. Flatten it.`);
    if (item instanceof JsonText) texts.push(item);
    else if (Buffer.isBuffer(item)) buffers.push(item);
    else if (typeof item === 'object' && item !== null) for (const part of Object.values(item)) visit(part, depth + 1);
  }
  visit(value, 0);
  return { value, texts, buffers };
}

export function unpack<T>({ value, texts, buffers }: Packed<T>): T {
  for (const text of texts) Object.setPrototypeOf(text, JsonText.prototype);
  for (const buffer of buffers) Object.setPrototypeOf(buffer, Buffer.prototype);
  return value;
}

interface Failure {
  refusal?: [RefusalKind, string];
  /** The fault, or the refusal's cause: as much of it as the log shows. */
  error?: Pick<NodeJS.ErrnoException, 'name' | 'code' | 'message' | 'stack'>;
}

export function packError(thrown: unknown): Failure {
  const refusal = thrown instanceof Refusal ? thrown : databaseRefusal(thrown);
  const cause = (refusal ? refusal.cause : thrown) as NodeJS.ErrnoException | undefined;
  return {
    refusal: refusal ? [refusal.kind, refusal.message] : undefined,
    error: cause && { name: cause.name, code: cause.code, message: cause.message, stack: cause.stack },
  };
}

export function unpackError({ refusal, error }: Failure): Error {
  const cause = Object.assign(new Error(), error);
  return refusal ? new Refusal(...refusal, error && { cause }) : cause;
}
