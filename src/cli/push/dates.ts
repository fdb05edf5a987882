/** Dates a file, and tells whether a record says when it was seen. */

import type { Cleaner } from '../../clean/compile.ts';
import { planner } from '../../clean/plan.ts';
import { sourceTimeReader } from '../../clean/source-time.ts';
import { firstInput, type TimeReader } from '../../clean/time-and-page.ts';
import { DAY_MS } from '../../model/basics/durations.ts';
import { instantOf } from '../../model/formats.ts';
import { dateInName } from '../files/date-in-name.ts';
import type { Input } from '../files/input.ts';

/** `given` is `--fetched-at`. Its `now` gives no date, since that is the time of receipt. */
export function dateOf({ name, folder = '' }: Input, given: string | undefined): number | undefined {
  if (given === undefined) return dateInName(name, Date.now()) ?? dateInName(folder, Date.now());
  return given === 'now' ? undefined : instantOf(given);
}

/**
 * Without the definition it knows the usual names alone, and so errs towards asking for a date. A time that moves with
 * the clock, such as `2 hours ago`, dates nothing. An unreadable one passes, since its record is quarantined.
 */
export function ownTimeTest(cleaner: Cleaner | null): (record: Record<string, unknown>, source: string) => boolean {
  const definition = cleaner?.resolved ?? { key: [], track: [], fields: {} };
  const planOf = planner(definition);
  const readers = new Map<string, TimeReader>();
  const now = Date.now();
  return (record, source) => {
    const input = firstInput(Object.values(record), planOf(Object.keys(record)).time);
    if (input === undefined) return false;
    const read = readers.get(source) ?? sourceTimeReader(definition, source);
    readers.set(source, read);
    const at = read(input, now);
    return typeof at !== 'number' || at === read(input, now - 400 * DAY_MS);
  };
}
