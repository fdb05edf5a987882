/** Puts a batch to the two checks of its keys. Once either has fired, no key of the run that it bears on is trusted. */

import type { Finding } from '../model/runs.ts';
import { addCollisions, keyCollision } from './checks/key-collision.ts';
import { addTwins, keyShift, type Twin } from './checks/key-shift.ts';
import { type Context, findingFor } from './context.ts';
import type { Observation } from './observation.ts';
import type { Evidence, Fired } from './run-evidence.ts';

export type KeyCheck = 'key_shift' | 'key_collision';

export function isWatched({ settings, accepted }: Context, check: KeyCheck): boolean {
  return !settings.off.includes(check) && !findingFor(accepted, check);
}

/** `before` has the batch's new keys already, and `twins` are what the search for them found. */
export function checkKeys(
  context: Context,
  before: Evidence,
  observations: Observation[],
  twins: Twin[],
): { evidence: Evidence; fired: Fired[] } {
  const newKeys = addTwins(before.newKeys, context.shape, twins);
  const { collisions, found } = addCollisions(context.shape, before.collisions, observations);
  const differs = observations.some(({ values, stored, repeats }) => values !== stored || repeats);

  function verdict(check: KeyCheck, bearsOnBatch: boolean, fresh: Finding | null): Fired[] {
    const finding = fresh ?? (before.fired.includes(check) ? findingFor(context.standing, check) : null);
    return finding && bearsOnBatch && isWatched(context, check) ? [{ label: check, finding }] : [];
  }
  const hasNew = observations.some(({ stored }) => stored === null);
  const fired = [
    ...verdict('key_shift', hasNew, twins.length > 0 ? keyShift(context, newKeys, twins) : null),
    ...verdict('key_collision', differs, keyCollision(context, collisions, newKeys.records, found)),
  ];
  return { evidence: { ...before, newKeys, collisions }, fired };
}
