/** Joins the packed rows of small batches that followed each other, as if those had shared a commit. No I/O happens here. */

import { HOUR_MS } from '../../model/basics/durations.ts';
import {
  type NewPack,
  type NewSighting,
  PACK_SPAN_MS,
  pack,
  recordIdAt,
  type StoredPack,
  sightingsOf,
} from './pack.ts';

const MOST_SIGHTINGS = 1000;
const MOST_BYTES = 1024 * 1024;

/** A joined row is of one clock hour of arrival, so an undo can still begin at any whole hour. */
export function endOfHour(at: number): number {
  return Math.ceil(at / HOUR_MS) * HOUR_MS;
}

/** The lists of two or more rows that can each become one. `packs` come in the order of their batches, one for each. */
export function joinable(packs: StoredPack[]): StoredPack[][] {
  const groups: StoredPack[][] = [];
  let open = { sightings: new Set<string>(), bytes: 0 };
  for (const next of packs.filter((own) => own.sentBy === null && !hasTimeOfReceipt(own))) {
    const group = groups.at(-1);
    const last = group?.at(-1);
    // Of two sightings at one instant the later batch wins, so those keep their numbers.
    const names = sightingsIn(next).map(({ id, at }) => `${id} ${at}`);
    const hasRoom = open.sightings.size + next.count <= MOST_SIGHTINGS && open.bytes + next.bytes <= MOST_BYTES;
    if (group && last && follows(last, next) && hasRoom && !names.some((name) => open.sightings.has(name))) {
      group.push(next);
    } else {
      groups.push([next]);
      open = { sightings: new Set(), bytes: 0 };
    }
    for (const name of names) open.sightings.add(name);
    open.bytes += next.bytes;
  }
  return groups.filter((group) => group.length > 1);
}

/** A time that lay ahead was taken as that of the batch's arrival, which a rebuild must find again. */
function hasTimeOfReceipt({ times, lastAt, receivedAt }: StoredPack): boolean {
  return times !== null && lastAt === receivedAt;
}

function follows(last: StoredPack, next: StoredPack): boolean {
  const kindOf = ({ run, mode, clear, definitionVersion, firstAt, receivedAt }: StoredPack): string =>
    JSON.stringify([run, mode, clear, definitionVersion, Math.floor(firstAt / PACK_SPAN_MS), endOfHour(receivedAt)]);
  return next.batch === last.batch + 1 && kindOf(last) === kindOf(next);
}

/** The row takes the number of the first batch and the arrival of the latest. */
export function joinPacks(group: StoredPack[]): StoredPack & NewPack {
  const sum = (numberOf: (own: StoredPack) => number): number => group.reduce((all, own) => all + numberOf(own), 0);
  const counted = Math.max(...group.map(({ outcomes }) => outcomes.length));
  return {
    ...(group[0] as StoredPack),
    ...(pack(group.flatMap(sightingsIn))[0] as NewPack),
    receivedAt: Math.max(...group.map(({ receivedAt }) => receivedAt)),
    bytes: sum(({ bytes }) => bytes),
    outcomes: Array.from({ length: counted }, (_, i) => sum(({ outcomes }) => outcomes[i] ?? 0)),
  };
}

/** Lengths and outcomes are known only for the whole row. */
function sightingsIn(stored: StoredPack): NewSighting[] {
  const sightingAt = sightingsOf(stored);
  return Array.from({ length: stored.count }, (_, index) => {
    const { at, page, sent } = sightingAt(index);
    const { number, time } = sent.inputs[0] as (typeof sent.inputs)[number];
    return { id: recordIdAt(stored, index), at, page, input: number, time, bytes: 0, outcome: 'unchanged' };
  });
}
