/** Bounds the bodies that are being worked on. Such a body takes twenty times its size, and one that waits only its own. */

import { MAX_BODY_BYTES, USUAL_BODY_BYTES } from '../model/limits.ts';

/** Runs `work` once its body fits beside the others, in the order of the calls. */
export type BodyGate = <T>(bytes: number, work: () => Promise<T>) => Promise<T>;

export function createBodyGate(): BodyGate {
  const waiting: { bytes: number; start(): void }[] = [];
  let free = MAX_BODY_BYTES;

  function admit(): void {
    for (let next = waiting[0]; next && next.bytes <= free; next = waiting[0]) {
      free -= next.bytes;
      waiting.shift()?.start();
    }
  }

  return async (bytes, work) => {
    if (bytes <= USUAL_BODY_BYTES) return work();
    await new Promise<void>((start) => {
      waiting.push({ bytes, start });
      admit();
    });
    try {
      return await work();
    } finally {
      free += bytes;
      admit();
    }
  };
}
