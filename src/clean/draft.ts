/** Reads a record's inputs into a draft, on which nothing has been judged yet. */

import { isJsonObject } from '../model/basics/json.ts';
import type { Value } from '../model/fields.ts';
import type { Problem } from '../model/problems.ts';
import { BrokenEntry, type Member } from '../model/records.ts';
import type { Sign } from '../normalise/money/currency.ts';
import { MAX_NAMES, readablePart, sizeProblem } from './checks/size.ts';
import { hasLonePoint, isMarkup } from './fields/decimal-point.ts';
import { type FieldReader, NOT_SCALAR, type Reading, wasAltered } from './fields/field.ts';
import { Fault, Noted } from './fields/scalar.ts';
import { canonicalJson } from './identity/canonical.ts';
import { isEmpty, without } from './paths.ts';
import type { Lookup, Plan } from './plan.ts';
import type { Program, Slot } from './program.ts';
import { aheadWarning, firstInput, futureProblem, inputAt, readPage, type TimeReader } from './time-and-page.ts';

export interface Context {
  source: string;
  /** The time of a record that carries none. */
  fetchedAt: number;
  /** The clock against which a time is `future`. */
  now: number;
  /** When the record arrived, if that was before `now`. A time a little ahead of it is taken as it. */
  receivedAt?: number;
  /** Takes the place of the record's own time, in a replay. */
  at?: number;
}

export interface Draft {
  at: number;
  ownTime: boolean;
  page: string | null;
  values: Value[];
  /** By position, the signs of the amounts, and that of a currency field which names no one currency. */
  signs: (Sign | undefined)[] | null;
  /** By position, the words of each relative time. */
  relatives: (string | undefined)[] | null;
  /** In the order in which they were met. */
  problems: Problem[];
  /** The one among them that concerns the record's time, which a declared field may share a name with. */
  timeProblem: Problem | null;
  extra: string | null;
  raw: Member[] | null;
  /** False if the record is malformed or beyond a limit, which is then its only problem. */
  whole: boolean;
  plan: Plan;
  inputs: readonly unknown[];
}

export function readDraft(program: Program, input: unknown, context: Context): Draft {
  if (!isJsonObject(input)) {
    const message = input instanceof BrokenEntry ? input.reason : 'a record must be a JSON object';
    return readBroken(program, {}, context, { field: null, code: 'malformed', message });
  }
  const names = Object.keys(input);
  const inputs = names.length > MAX_NAMES ? [] : Object.values(input);
  const message = sizeProblem(input, names, inputs);
  if (message)
    return readBroken(program, readablePart(input, names), context, { field: null, code: 'length', message });
  const plan = program.anySourcePlanOf(names);
  return plan.reshape ? readRecord(program, plan.reshape(input), context) : readInputs(program, plan, inputs, context);
}

/** What of any object can be searched for a field: its inputs within the limits, with its markup laid out. */
export function searchable(program: Program, record: Record<string, unknown>): Record<string, unknown> {
  const readable = readablePart(record, Object.keys(record));
  return program.anySourcePlanOf(Object.keys(readable)).reshape?.(readable) ?? readable;
}

function readBroken(program: Program, record: Record<string, unknown>, context: Context, problem: Problem): Draft {
  return { ...readRecord(program, record, context, false), problems: [problem] };
}

function readRecord(program: Program, record: Record<string, unknown>, context: Context, whole = true): Draft {
  return readInputs(program, program.anySourcePlanOf(Object.keys(record)), Object.values(record), context, whole);
}

function readInputs(program: Program, plan: Plan, inputs: unknown[], context: Context, whole = true): Draft {
  const draft: Draft = {
    at: context.at ?? context.fetchedAt,
    ownTime: false,
    page: null,
    values: program.blank.slice(),
    signs: null,
    relatives: null,
    problems: [],
    timeProblem: null,
    extra: null,
    raw: null,
    whole,
    plan,
    inputs,
  };
  readSeen(draft, program.timeOf(context.source), context);
  // The time picks the period, which says where the fields are.
  const readers = program.readersOf(context.source, draft.at);
  if (readers.planOf !== program.anySourcePlanOf) draft.plan = readers.planOf(plan.names);
  const unused = inputs.slice();
  let currency: string | null = null;
  for (const { slot, read } of readers.fields) {
    readField(draft, slot, read, currency, unused);
    if (slot === program.currency) currency = draft.values[slot.index] as string | null;
  }
  if (whole) draft.extra = extraOf(draft.plan, inputs, unused);
  return draft;
}

function readSeen(draft: Draft, readTime: TimeReader, context: Context): void {
  const timeInput = firstInput(draft.inputs, draft.plan.time);
  if (timeInput !== undefined) {
    const time = readTime(timeInput, context.fetchedAt);
    if (typeof time === 'number') {
      draft.at = context.at ?? time;
      draft.ownTime = true;
    } else draft.timeProblem = time;
  }
  const receivedAt = context.receivedAt ?? context.now;
  const warning = draft.timeProblem ? null : aheadWarning(draft.at, receivedAt);
  if (warning) {
    draft.at = receivedAt;
    draft.problems.push(warning);
  }
  draft.timeProblem ??= futureProblem(draft.at, context.now, receivedAt);
  if (draft.timeProblem) draft.problems.push(draft.timeProblem);

  const pageInput = firstInput(draft.inputs, draft.plan.page);
  if (pageInput === undefined) return;
  const page = readPage(pageInput);
  if (typeof page === 'string') draft.page = page;
  else {
    draft.problems.push(page);
    keepRaw(draft, '_page', pageInput);
  }
}

/** Takes the first input that is neither empty nor an object. Failing that, the first object is the field's fault. */
function readField(draft: Draft, slot: Slot, read: FieldReader, currency: string | null, unused: unknown[]): void {
  let object: Lookup | undefined;
  for (const lookup of draft.plan.fields[slot.index] ?? []) {
    const input = inputAt(draft.inputs, lookup);
    const reading =
      input === undefined ? null : read(input, draft.at, currency, hasLonePoint(input) && isMarkup(draft, lookup));
    if (reading === NOT_SCALAR) object ??= lookup;
    else if (reading !== null) {
      take(draft, slot, input, reading);
      unused[lookup.input] = lookup.steps.length === 0 ? undefined : without(unused[lookup.input], lookup.steps);
      return;
    }
  }
  if (object) take(draft, slot, inputAt(draft.inputs, object), NOT_SCALAR);
}

function take(draft: Draft, slot: Slot, input: unknown, reading: Exclude<Reading, null>): void {
  if (reading instanceof Fault || reading instanceof Noted) {
    if (reading.sign) {
      draft.signs ??= [];
      draft.signs[slot.index] = reading.sign;
    }
    if (reading instanceof Fault) {
      const { code, message, word } = reading;
      draft.problems.push({ field: slot.name, code, message, ...(word !== undefined && { word }) });
    } else {
      draft.values[slot.index] = reading.value;
      if (reading.relative !== null) {
        draft.relatives ??= [];
        draft.relatives[slot.index] = reading.relative;
      }
    }
    keepRaw(draft, slot.name, input);
    return;
  }
  draft.values[slot.index] = reading;
  if (slot.field.type !== 'json' && wasAltered(input, reading)) keepRaw(draft, slot.name, input);
}

function keepRaw(draft: Draft, name: string, input: unknown): void {
  draft.raw ??= [];
  draft.raw.push([name, input]);
}

/** An input of which anything is unused is kept whole, less the time and what is ignored. */
function extraOf(plan: Plan, inputs: unknown[], unused: unknown[]): string | null {
  let text = '';
  for (const { input, label, hidden } of plan.spares) {
    if (unused[input] === undefined || isEmpty(hidden.reduce(without, unused[input]))) continue;
    text += (text === '' ? '{' : ',') + label + canonicalJson(hidden.reduce(without, inputs[input]));
  }
  return text === '' ? null : `${text}}`;
}
