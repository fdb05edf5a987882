/** Sets each accepted record beside what is stored of it, as the drift checks want it. No I/O happens here. */

import type { Observation, Reading } from '../../drift/observation.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { HOUR_MS } from '../../model/basics/durations.ts';
import type { Accepted } from '../../model/records.ts';
import { storedVersionFor } from '../../timeline/difference.ts';
import type { Batch } from '../batch/clean-batch.ts';
import type { Found } from '../batch/look-up.ts';

/** In the order of `batch.accepted`. `runStart` is null for a run that has sent nothing yet. */
export function observe(batch: Batch, found: Found, runStart: number | null): Observation[] {
  const observations = batch.accepted.map(({ record }) => observeOne(record, found, runStart));
  if (batch.repeated.size > 0) addRepeats(batch, observations);
  return observations;
}

function observeOne(record: Accepted, { unchanged, stored, edits }: Found, runStart: number | null): Observation {
  const { key, at, page } = record;
  const { hash, values, extra } = record.content;
  if (unchanged.has(key)) return { key, at, page, values, extra, stored: values, storedExtra: extra };
  const seen: Observation = { key, at, page, values, extra, stored: null, storedExtra: null };
  const known = stored.get(key);
  if (known === undefined) return seen;

  const { content, from, lastSeen } = storedVersionFor(known, at);
  const before = content.hash === hash ? record.content : content.loaded;
  if (before === null) return seen;
  const isRepeat = runStart !== null && lastSeen >= runStart && Math.abs(at - lastSeen) <= HOUR_MS;
  const hasRival = edits.get(key)?.points.some((point) => point.at === at && point.sightings.length > 1);
  return {
    key,
    at,
    page,
    values,
    extra,
    stored: before.values,
    storedExtra: before.extra,
    isCorrection: at === from || at === lastSeen || hasRival === true,
    repeats: isRepeat ? [{ at: lastSeen, values: before.values, extra: before.extra, isSameBatch: false }] : [],
  };
}

/** A record repeats the one before it in time, and those that lost a `key_conflict` to it. */
function addRepeats({ repeated, conflicts }: Batch, observations: Observation[]): void {
  const losers = groupBy(conflicts, ({ key, at }) => `${at} ${key}`);
  const repeating = observations.filter(({ key }) => repeated.has(key)).sort((a, b) => a.at - b.at);
  for (const own of groupBy(repeating, ({ key }) => key).values()) {
    own.forEach((observation, i) => {
      const { key, at, repeats = [] } = observation;
      const previous = own[i - 1];
      const others: Reading[] = [
        ...(previous && at - previous.at <= HOUR_MS ? [previous] : []),
        ...(losers.get(`${at} ${key}`) ?? []).map(({ content }) => ({ ...content, at })),
      ];
      observation.repeats = [...repeats, ...others.map((other) => ({ ...other, isSameBatch: true }))];
    });
  }
}
