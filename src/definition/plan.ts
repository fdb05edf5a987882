/** Works out which input goes where, once for each list of input names. */

import { storedNames } from './canonical.ts';
import { fold, isCondition, type Step, stepsOf } from './paths.ts';
import type { Resolved } from './schema.ts';

const MAX_PLANS = 256;
const MAX_CACHED_NAMES_LENGTH = 8192;

/** A place in a record: the position of one of its inputs, and the steps below that. */
export interface Lookup {
  input: number;
  steps: readonly Step[];
}

/** An input that goes to `_extra` unless the fields use it up. */
interface Spare {
  input: number;
  name: string;
  /** The name in JSON, with its colon. */
  label: string;
  /** The paths in it that are never content. */
  hidden: (readonly Step[])[];
}

export interface Plan {
  names: readonly string[];
  /** For each field, the places to try in turn. */
  fields: Lookup[][];
  time: Lookup[];
  page: Lookup[];
  url: Lookup[];
  /** Sorted by name. */
  spares: Spare[];
}

export type Planner = (names: readonly string[]) => Plan;

export function timePaths(definition: Resolved): string[] {
  return ['fetched_at', ...(definition.fetched_at ?? []), 'scraped_at', 'scraped_on', 'captured_at', 'crawled_at'];
}

export function planner(definition: Resolved): Planner {
  const fields = Object.entries(definition.fields).map(([name, { from = [] }]) => ({
    name,
    own: pathOf(name),
    from: from.map(pathOf),
  }));
  const time = timePaths(definition).map(pathOf);
  const ignored = (definition.ignore ?? []).map(pathOf);
  const [page, url] = [pathOf('_page'), pathOf('url')];

  function planOf(names: readonly string[]): Plan {
    const inputs = storedNames(names);
    const byFold = new Map<string, number[]>();
    for (const { name, index } of inputs) {
      const folded = fold(name);
      if (byFold.get(folded)?.push(index) === undefined) byFold.set(folded, [index]);
    }
    const lookups = (path: Path): Lookup[] => lookupsOf(path, names, byFold);
    // Two fields can fold alike, as `a_b` and `ab` do. Neither takes the input that spells the other's name.
    const isOthers = (input: string, name: string): boolean =>
      input !== name && Object.hasOwn(definition.fields, input);

    const spares = inputs.map(({ name, index }): Spare => {
      return { input: index, name, label: `${JSON.stringify(name)}:`, hidden: [] };
    });
    const spareOf = new Map(spares.map((spare) => [spare.input, spare]));
    for (const { input, steps } of [...time, page, ...ignored].flatMap(lookups)) spareOf.get(input)?.hidden.push(steps);
    return {
      names,
      fields: fields.map(({ name, own, from }) => [
        ...lookups(own).filter(({ input }) => !isOthers(names[input] ?? '', name)),
        ...from.flatMap(lookups),
      ]),
      time: time.flatMap(lookups),
      page: lookups(page),
      url: lookups(url),
      spares: spares.filter(({ hidden }) => hidden.every((steps) => steps.length > 0)),
    };
  }
  return cached(planOf);
}

interface Path {
  text: string;
  folded: string;
  steps: Step[];
}

function pathOf(text: string): Path {
  return { text, folded: fold(text), steps: stepsOf(text) };
}

/** A path is first tried as a whole name, since a CSV column may be called `offers.price`. The exact spelling leads. */
function lookupsOf(path: Path, names: readonly string[], byFold: Map<string, number[]>): Lookup[] {
  const whole = (byFold.get(path.folded) ?? [])
    .toSorted((a, b) => Number(names[b] === path.text) - Number(names[a] === path.text))
    .map((input) => ({ input, steps: [] }));
  const [first = [], ...steps] = path.steps;
  if (steps.length === 0 || isCondition(first)) return whole;
  return [...whole, ...first.flatMap((name) => byFold.get(name) ?? []).map((input) => ({ input, steps }))];
}

/** Neighbouring records nearly always have the same names, which makes the last plan the one to try first. */
function cached(planOf: Planner): Planner {
  const plans = new Map<string, Plan>();
  let last = planOf([]);
  return (names) => {
    if (sameNames(names, last.names)) return last;
    const id = JSON.stringify(names);
    if (id.length > MAX_CACHED_NAMES_LENGTH) return planOf(names);
    if (plans.size >= MAX_PLANS) plans.clear();
    last = plans.get(id) ?? planOf(names);
    plans.set(id, last);
    return last;
  };
}

function sameNames(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
