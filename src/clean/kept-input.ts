/**
 * The form in which an input is kept: as it was sent, less what `ignore` names and no field reads. Its time and its page
 * differ in every crawl, so a mark stands in for each, and what repeats can be stored once.
 */

import { isJsonObject, parseJson, stringifyJson } from '../model/basics/json.ts';
import type { KeptInput, Seen } from '../model/records.ts';
import { readablePart } from './checks/size.ts';
import { readDraft } from './draft.ts';
import { shortHash } from './identity/hash.ts';
import { fold, isCondition, type Step, without } from './paths.ts';
import { overlap, type Plan } from './plan.ts';
import type { Program } from './program.ts';
import { firstInput } from './time-and-page.ts';

/** JSON text never holds these characters as they are. */
const TIME_MARK = '\x01';
const PAGE_MARK = '\x02';

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes them.
const NEEDS_ESCAPE = /["\\\x00-\x1f\ud800-\udfff]/;
const ISO = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z$/;

/** 66 bits, which need only tell one record's inputs apart. */
const INPUT_HASH_LENGTH = 11;

/** What sets one sighting's input apart from the next. */
interface Stamp {
  at: number;
  time: string | null;
  page: string | null;
}

/** For a record that is an object within the limits of size. */
export function keepInput(program: Program, input: unknown, seen: Seen): KeptInput {
  const record = input as Record<string, unknown>;
  const plan = program.anySourcePlanOf(Object.keys(record));
  const inputs = Object.values(record);
  const time = seen.ownTime ? firstInput(inputs, plan.time) : undefined;
  // Member by member, this takes half the time of writing the whole record and then searching it.
  let text = '';
  (plan.ignored.length === 0 ? inputs : withoutIgnored(plan, inputs)).forEach((value, i) => {
    if (value === undefined) return;
    const inner = typeof value === 'object' && time !== undefined ? jsonOf(time) : null;
    const json = value === time ? TIME_MARK : withMarks(jsonOf(value), inner, seen.page);
    text += (text === '' ? '{' : ',') + plan.labels[i] + json;
  });
  text += text === '' ? '{}' : '}';
  return { text, time: unlessIso(time, seen.at), hash: shortHash(text).slice(0, INPUT_HASH_LENGTH) };
}

function jsonOf(value: unknown): string {
  if (typeof value === 'string' && !NEEDS_ESCAPE.test(value)) return `"${value}"`;
  return typeof value === 'boolean' || Number.isFinite(value) ? String(value) : stringifyJson(value);
}

/** A rejected record's `KeptInput.time`. */
export function writtenTime(program: Program, input: unknown, { at, ownTime }: Seen): string | null {
  if (!ownTime || !isJsonObject(input)) return null;
  const record = readablePart(input, Object.keys(input));
  return unlessIso(firstInput(Object.values(record), program.anySourcePlanOf(Object.keys(record)).time) ?? null, at);
}

/** The quarantine keeps a record as it was first sent. This gives it the time and the page of another send. */
export function withTimeAndPage(
  program: Program,
  text: string,
  send: Stamp & { wasUndated: boolean },
  source: string,
): { text: string; hasTime: boolean } {
  const first = readDraft(program, parseJson(text), { source, fetchedAt: send.at, now: send.at });
  const hasStamp = first.whole && first.ownTime && !send.wasUndated;
  const written = hasStamp ? stringifyJson(firstInput(first.inputs, first.plan.time)) : null;
  const lacksPage = first.whole && send.page !== null && first.plan.page.length === 0;
  const marked = lacksPage ? text.replace(/}$/, `,"_page":"${PAGE_MARK}"}`) : withMarks(text, null, first.page);
  return { text: restoreInput(withMarks(marked, written, null), send), hasTime: written !== null };
}

/** The kept text of a record that is to be given each sighting's time or page, and has neither. */
export function markedInput(record: object, { hasTime, hasPage }: { hasTime: boolean; hasPage: boolean }): string {
  const marks = [hasTime && `"fetched_at":${TIME_MARK}`, hasPage && `"_page":"${PAGE_MARK}"`];
  return `{${[stringifyJson(record).slice(1, -1), ...marks].filter(Boolean).join()}}`;
}

function withMarks(text: string, time: string | null, page: string | null): string {
  const timeless = time === null ? text : text.replaceAll(time, TIME_MARK);
  return page === null ? timeless : timeless.replaceAll(page, PAGE_MARK);
}

function unlessIso(time: unknown, at: number): string | null {
  const isIso = typeof time === 'string' && ISO.test(time) && Date.parse(time) === at;
  return isIso || time === undefined ? null : jsonOf(time);
}

/** The JSON text that was sent at this sighting. */
export function restoreInput(text: string, { at, time, page }: Stamp): string {
  return text.replaceAll(TIME_MARK, () => time ?? isoJson(at)).replaceAll(PAGE_MARK, page ?? '');
}

export function hasOwnTime(text: string): boolean {
  return text.includes(TIME_MARK);
}

function isoJson(at: number): string {
  return `"${new Date(at).toISOString()}"`;
}

function withoutIgnored(plan: Plan, given: unknown[]): unknown[] {
  const read = [...plan.fields.flat(), ...plan.time, ...plan.page];
  const inputs = [...given];
  for (const ignored of plan.ignored) {
    const wanted = read.filter((lookup) => overlap(lookup, ignored)).map(({ steps }) => steps);
    const input = inputs[ignored.input];
    inputs[ignored.input] =
      wanted.length === 0 ? without(input, ignored.steps) : keepOnly(input, ignored.steps, wanted);
  }
  return inputs;
}

/** Of what lies at the end of the `ignored` steps, keeps only what the `wanted` paths lead to. */
function keepOnly(value: unknown, ignored: readonly Step[], wanted: (readonly Step[])[]): unknown {
  const [step] = ignored;
  // A condition needs the names beside the one that is read.
  if ([step, ...wanted.map(([first]) => first)].some((first) => first && isCondition(first))) return value;
  if (wanted.some(({ length }) => length === 0)) return value;
  if (Array.isArray(value)) return value.map((item) => keepOnly(item, ignored, wanted));
  if (!isJsonObject(value)) return value;
  const takes = (first: Step | undefined, name: string): boolean => Array.isArray(first) && first.includes(fold(name));
  const members = Object.entries(value).map(([name, item]) => {
    if (step && !takes(step, name)) return [name, item];
    const below = wanted.filter(([first]) => takes(first, name)).map((steps) => steps.slice(1));
    return [name, below.length === 0 ? without(item, ignored.slice(1)) : keepOnly(item, ignored.slice(1), below)];
  });
  return Object.fromEntries(members);
}
