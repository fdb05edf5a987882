/** Reads a file through before anything is sent, so that a bad one stores nothing, and names and dates its run. */

import { hash } from 'node:crypto';
import type { Cleaner } from '../../clean/compile.ts';
import { printable } from '../../client/printable.ts';
import { isJsonObject } from '../../model/basics/json.ts';
import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';
import { BrokenEntry } from '../../model/records.ts';
import { originOf } from '../files/download-rows.ts';
import { entriesIn, type Reading } from '../files/entries.ts';
import { type Flaws, tallyInto, warningsOf } from '../files/flaws.ts';
import { digestOf, type Input } from '../files/input.ts';
import { counted } from '../print.ts';
import { dateOf, ownTimeTest } from './dates.ts';
import type { PushOptions } from './options.ts';
import type { Progress } from './progress.ts';
import { watchRepeats } from './repeats.ts';
import { sourceReader } from './sources.ts';

export interface Plan {
  input: Input;
  reading: Reading;
  run: string;
  /** Equal whenever the same file is pushed in the same way. The idempotency keys derive from it. */
  identity: string;
  /** Undefined leaves it to the service, which takes the time of receipt. */
  fetchedAt: number | undefined;
  /** How many records nothing dates: not they themselves, nor `--fetched-at`, nor the file's name. */
  undated: number;
  /** Whether it is a download that lacks some of its records' content. */
  isPartial: boolean;
  /** How many entries each source gets. */
  sources: Map<string, number>;
  /** Null for a broken line that names none. It goes with the file's first source. */
  sourceOf(entry: unknown): string | null;
  warnings: string[];
}

const MAX_SOURCES = 1000;

export async function planOf(
  input: Input,
  cleaner: Cleaner | null,
  options: PushOptions,
  bar: Progress,
): Promise<Plan> {
  const { fetchedAt: given, charset, sheet, mode } = options;
  const fetchedAt = dateOf(input, given);
  const reading = { charset, sheet, cleaner: cleaner ?? undefined };
  const sourceOf = sourceReader(input, options);

  const hasOwnTime = ownTimeTest(cleaner);
  // In a merge, records of one key and time are meant to be overlaid.
  const repeats = cleaner === null || mode === 'merge' ? null : watchRepeats(cleaner);
  const sources = new Map<string, number>();
  let [undated, homeless, read] = [0, 0, 0];
  let last: unknown;
  let isPartial = false;
  const flaws: Flaws = new Map();
  const onFlaw = tallyInto(flaws);
  for await (const entries of entriesIn(input, reading, onFlaw)) {
    for (const entry of entries) {
      const origin = originOf(entry);
      isPartial ||= origin?.isPartial ?? false;
      if (origin?.isGone && origin !== originOf(last)) onFlaw('gone', read);
      last = entry;
      const source = sourceOf(entry);
      if (source === null) homeless++;
      else sources.set(source, (sources.get(source) ?? 0) + 1);
      if (source === null || !isJsonObject(entry)) continue;
      if ((given ?? fetchedAt) === undefined && !hasOwnTime(entry, source)) undated++;
      repeats?.add(entry, source);
    }
    if (sources.size > MAX_SOURCES) {
      throw new Refusal(
        'invalid',
        `${input.label} names over ${counted(MAX_SOURCES, 'source')}. Check --source-field.`,
      );
    }
    read += entries.length;
    bar.show(`Checking ${input.label}`, read);
  }
  if (options.complete) checkWhole(input, last, flaws);
  const [first = options.source ?? 'default'] = sources.keys();
  if (homeless > 0) sources.set(first, (sources.get(first) ?? 0) + homeless);

  const warnings = warningsOf(input.label, flaws);
  if (read === 0) warnings.push(`${input.label} holds no records.`);
  if (repeats?.example) {
    warnings.push(
      `In ${input.label}, at least ${counted(repeats.count, 'record')} had the key and time of an earlier one but other ` +
        `content, such as ${quote(repeats.example)}. Only the last counts. If they are different things, the key ` +
        `(${cleaner?.shape.key.join(', ')}) is too coarse.`,
    );
  }
  const identity = await identityOf(input, fetchedAt, options);
  const run = options.run ?? `${[...printable(input.name)].slice(0, 90).join('')}-${identity.slice(0, 8)}`;
  return { input, reading, run, identity, fetchedAt, undated, isPartial, sources, sourceOf, warnings };
}

function checkWhole({ label }: Input, last: unknown, flaws: Flaws): void {
  const cut = flaws.get('cut_short');
  const sign = cut
    ? `an array has no "]" by line ${cut.first}`
    : last instanceof BrokenEntry && `at its end, ${last.reason}`;
  if (!sign) return;
  throw new Refusal(
    'invalid',
    `${label} may be cut short, and --complete would mark all that is missing gone: ${sign}. ` +
      'Push it without --complete, or mend it.',
  );
}

/**
 * With `now`, equal bytes that a new crawl wrote are a new sighting: prices may have moved and moved back. The time
 * of the file tells that from a second attempt. For a pipe there is only the day to go by.
 */
async function identityOf(input: Input, fetchedAt: number | undefined, options: PushOptions): Promise<string> {
  const { mode = 'replace', charset, sheet, sourceField } = options;
  const written = input.modifiedAt ?? new Date().toISOString().slice(0, 10);
  const time = options.fetchedAt === 'now' ? ['now', written] : fetchedAt;
  return hash('sha256', JSON.stringify([await digestOf(input), time, mode, charset, sheet, sourceField]));
}

/** Files of one source and time are parts of one crawl. Were each complete, it would mark the others' records gone. */
export function checkParts(plans: Plan[], options: PushOptions): void {
  if (!options.complete || options.run !== undefined) return;
  const labels = new Map<string, string>();
  for (const { input, fetchedAt = options.fetchedAt, sources } of plans) {
    for (const source of fetchedAt === undefined ? [] : sources.keys()) {
      const other = labels.get(`${fetchedAt} ${source}`);
      if (other !== undefined) {
        throw new Refusal(
          'invalid',
          `${other} and ${input.label} have one source and time, so neither is complete alone. Add --run to make them one run.`,
        );
      }
      labels.set(`${fetchedAt} ${source}`, input.label);
    }
  }
}
