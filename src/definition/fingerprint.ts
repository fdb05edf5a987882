/** Tells whether two records were sent alike, so that the quarantine keeps one item for both. */

import { isJsonObject, stringifyJson } from '../model/json.ts';
import { BrokenEntry } from '../model/records.ts';
import { shortHash } from './hash.ts';
import { without } from './paths.ts';
import type { Lookup } from './plan.ts';
import type { Program } from './program.ts';
import { firstInput } from './seen.ts';
import { readablePart } from './size.ts';

export function fingerprint(program: Program, input: unknown, source: string): string {
  if (input instanceof BrokenEntry) return shortHash(`broken ${JSON.stringify(input.text)}`);
  return shortHash(spell(isJsonObject(input) ? timeless(program, input, source) : input));
}

function timeless(program: Program, record: Record<string, unknown>, source: string): Record<string, unknown> {
  const readable = readablePart(record);
  const plan = program.planOf(Object.keys(readable));
  const inputs = Object.values(readable);
  const time = firstInput(inputs, plan.time);
  const timed = time === undefined || typeof program.readersOf(source).time(time, Date.UTC(2000, 0)) === 'number';
  const declared = (lookup: Lookup): boolean => plan.fields.some((lookups) => lookups.some((l) => overlap(l, lookup)));

  const left = new Map(Object.entries(record));
  for (const { input, steps } of [...plan.page, ...(timed ? plan.time.filter((lookup) => !declared(lookup)) : [])]) {
    const name = plan.names[input] ?? '';
    const rest = without(left.get(name), steps);
    if (rest === undefined) left.delete(name);
    else left.set(name, rest);
  }
  return Object.fromEntries(left);
}

/** Whether one place is the other, or lies inside it. */
function overlap(a: Lookup, b: Lookup): boolean {
  return a.input === b.input && a.steps.every((step, i) => b.steps[i]?.some((name) => step.includes(name)) ?? true);
}

/** Spells out a value with sorted names. It keeps its own stack, since a rejected record can be of any depth. */
function spell(root: unknown): string {
  const pending = [root];
  let text = '';
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) {
      text += `[${value.length},`;
      for (const item of value) pending.push(item);
    } else if (isJsonObject(value)) {
      const names = Object.keys(value).sort();
      text += `{${JSON.stringify(names)}`;
      for (const name of names) pending.push(value[name]);
    } else text += `${stringifyJson(value)},`;
  }
  return text;
}
