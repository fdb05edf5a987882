/** `value_collapse`: known records whose stored values differed now have one value, such as a cookie banner's text. */

import { type Field, sameValue, type Value } from '../../model/fields.ts';
import { quote } from '../../model/problems.ts';
import { type Context, findingFor } from '../context.ts';
import { type Count, coversSource, type Probe, reachesBar } from '../count.ts';
import { checksum, MIN_EVIDENCE } from '../evidence.ts';
import { has, type Observation } from '../observation.ts';
import { REMEDY, rounded, shownValue } from '../wording.ts';

/** How many of the replaced values are counted. That is enough to tell whether they differed. */
const COUNTED_VALUES = 8;

/** A crawl's own date is shared by all its records, and was so in each of the last few crawls. */
const DISTINCT_DATES = 5;

/** The one value of a field that a run is watched for, and how often it has replaced which others. All are checksums. */
export interface Candidate {
  value: number;
  replaced: Record<number, number>;
}

function changes({ values, stored }: Observation, index: number): boolean {
  return has(values, index) && has(stored, index) && !sameValue(values[index] ?? null, stored?.[index] ?? null);
}

export function canCollapse({ shape }: Context, { name, type }: Field): boolean {
  return !['boolean', 'currency', 'json'].includes(type) && !shape.key.includes(name);
}

export function collapseLabel(name: string, { value }: Candidate): string {
  return `value_collapse ${name} ${value}`;
}

/** The value that most records of the batch change to. The earlier candidate has a start of `lead` records. */
export function nextCandidate(
  before: Candidate | undefined,
  lead: number,
  differing: Observation[],
  index: number,
): Candidate | undefined {
  const changed = differing.filter((observation) => changes(observation, index));
  const sums = changed.map(({ values }) => checksum(values[index]));
  const votes = new Map(before ? [[before.value, lead]] : []);
  let value = before?.value;
  for (const sum of sums) {
    votes.set(sum, (votes.get(sum) ?? 0) + 1);
    if (value === undefined || (votes.get(sum) ?? 0) >= (votes.get(value) ?? 0)) value = sum;
  }
  if (value === undefined) return undefined;
  const replaced = value === before?.value ? { ...before.replaced } : {};
  for (const { stored } of changed.filter((_, i) => sums[i] === value)) {
    const old = checksum(stored?.[index]);
    if (old in replaced || Object.keys(replaced).length < COUNTED_VALUES) replaced[old] = (replaced[old] ?? 0) + 1;
  }
  return { value, replaced };
}

export function valueCollapse(context: Context, { name, type }: Field, index: number, candidate: Candidate): Probe {
  const { settings, size, live, baseline } = context;
  const released = findingFor(context.accepted, 'value_collapse', name)?.examples.map(({ after }) => after) ?? [];
  const isCandidate = (value: Value | undefined): boolean =>
    checksum(value) === candidate.value && !released.includes(shownValue(value));
  const counts = Object.values(candidate.replaced);
  const differed = ({ shown }: Count): boolean =>
    Math.max(...counts) * 3 <= shown * 2 &&
    (counts.length >= DISTINCT_DATES || (type !== 'date' && type !== 'timestamp'));
  // A sale may give many products one price or one badge, but nothing gives them one name or one link.
  const wereUnique =
    (type === 'text' || type === 'url') && counts.length === COUNTED_VALUES && counts.every((count) => count === 1);
  const bar = settings.collapse_share / (wereUnique ? 2 : 1);
  return {
    check: 'value_collapse',
    field: name,
    index,
    label: collapseLabel(name, candidate),
    bar,
    ordinary: 0,
    mark(observation) {
      const { values, stored } = observation;
      if (values[index] === null) return null;
      if (!isCandidate(values[index])) return has(stored, index) ? 'sound' : null;
      if (!has(stored, index)) return 'unproven';
      return changes(observation, index) ? 'shown' : null;
    },
    fires: (counted) =>
      differed(counted.run)
        ? (reachesBar(counted, bar, MIN_EVIDENCE) ?? coversSource(counted, size * (baseline.fill.get(name) ?? 1), live))
        : undefined,
    describe: ({ shown, records }, [first]) => ({
      expected: 0,
      observed: rounded(shown / records),
      message:
        `${name} is now ${quote(shownValue(first?.values[index]) ?? '')} in ${shown} of ${records} known records, ` +
        `where it used to differ. If its selector finds the wrong element, ${REMEDY}. If it is right, release the run.`,
    }),
  };
}
