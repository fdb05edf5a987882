/** `mode=merge`: cleans a part of a record, and lays it over the stored content. */

import type { Value } from '../model/fields.ts';
import type { Cleaned, Content, Member, Rejected } from '../model/records.ts';
import { isWarning, reject, requireKey, validate } from './checks/validate.ts';
import { settleCurrency } from './currency.ts';
import type { Draft } from './draft.ts';
import { Noted } from './fields/scalar.ts';
import { canonicalValue, jsonOfMembers, membersOfJson } from './identity/canonical.ts';
import { contentHash } from './identity/hash.ts';
import { isEmpty } from './paths.ts';
import type { Program, Slot } from './program.ts';
import { inputAt } from './time-and-page.ts';

export interface Part {
  ok: true;
  key: string;
  at: number;
  ownTime: boolean;
  page: string | null;
  source: string;
  draft: Draft;
  /** By position, whether the part speaks of the field, if only to clear it. */
  given: boolean[];
  /** The names that it clears in `_extra`. */
  cleared: string[];
}

export type Parts = [Part, ...Part[]];

/** What a part is laid over. */
interface Layer extends Pick<Draft, 'values' | 'relatives'> {
  extra: Member[];
  raw: Map<string, unknown>;
}

/** Stored content, in the form that cleaning gave it. */
interface Stored extends Layer {
  base: Content;
}

export function partOf(program: Program, draft: Draft, source: string, clear: readonly string[]): Part | Rejected {
  if (!draft.whole) return reject(program, draft, source, draft.problems);
  const { at, ownTime, page, plan, inputs } = draft;

  // The part is tried by itself on a copy, since its currency may yet come from the stored record.
  const trial = copyOf(draft);
  settleCurrency(program, trial, program.readersOf(source, at).settings.currency);
  const key = requireKey(program, trial);
  program.checkConstraints(draft.values, trial.problems);
  const errors = trial.problems.filter(
    (problem) =>
      !isWarning(program, trial, problem, ({ field }) => field.required === true) &&
      (problem.code !== 'currency_mismatch' || statesCurrency(program, draft)),
  );
  if (key === null || errors.length > 0) return reject(program, trial, source, errors);

  const given = program.slots.map(
    ({ name, index }) =>
      clear.includes(name) || (plan.fields[index] ?? []).some((lookup) => inputAt(inputs, lookup) !== undefined),
  );
  const cleared = [...clear, ...plan.spares.filter(({ input }) => isEmpty(inputs[input])).map(({ name }) => name)];
  return { ok: true, key, at, ownTime, page, source, draft, given, cleared };
}

/** The parts are of one instant, in their order of arrival. Only what all of them add up to is judged. */
export function overlay(program: Program, parts: Parts, base: Content | null): Cleaned {
  const [first, ...later] = parts;
  const stored = base && storedOf(program, first, base);
  let draft = layOver(program, first, stored);
  for (const part of later) {
    const standing = draft.problems.filter(({ field }) => !part.given[program.byName.get(field ?? '')?.index ?? -1]);
    draft = layOver(program, part, { ...draft, extra: membersOfJson(draft.extra), raw: new Map(draft.raw) });
    draft.problems.push(...standing);
  }
  return validateAgainst(program, draft, first.source, stored);
}

function layOver(program: Program, part: Part, under: Layer | null): Draft {
  const draft = copyOf(part.draft);
  const setting = program.readersOf(part.source, part.at).settings.currency;
  if (under === null) {
    settleCurrency(program, draft, setting);
    return draft;
  }
  const kept = new Set(program.slots.filter(({ index }) => !part.given[index]));
  const { currency, money } = program;
  if (currency && (hasAmount(program, draft.values) || draft.signs)) {
    const before = under.values[currency.index] as string | null;
    const cleared = part.given[currency.index] && !draft.signs?.[currency.index];
    settleCurrency(program, draft, cleared ? setting : keptCurrency(draft, before, setting));
    if (draft.values[currency.index] !== before) {
      kept.delete(currency);
      const stranded = money.filter((slot) => before !== null && kept.has(slot) && under.values[slot.index] !== null);
      for (const { name } of stranded) {
        const message = `the stored ${name} is in ${before}, and this record is not; send ${name} too, or clear it`;
        draft.problems.push({ field: name, code: 'currency_mismatch', message });
      }
    }
  }
  const standing = under.extra.filter(([name]) => !part.cleared.includes(name));
  draft.extra = jsonOfMembers([...standing, ...membersOfJson(draft.extra)]);
  keep(draft, under, kept);
  return draft;
}

/** The stored currency stands in for the setting, unless a sign rules it out. */
function keptCurrency(draft: Draft, stored: string | null, setting: string | undefined): string | undefined {
  return stored !== null && (draft.signs ?? []).every((sign) => sign?.fits.includes(stored) ?? true) ? stored : setting;
}

/** Puts the layer's values of the `kept` fields into the draft, with their raw text. */
function keep(draft: Draft, layer: Layer, kept: Set<Slot>): void {
  const raw = new Map(draft.raw);
  for (const { name, index } of kept) {
    draft.values[index] = layer.values[index] ?? null;
    if (draft.relatives) draft.relatives[index] = layer.relatives?.[index];
    if (layer.raw.has(name)) raw.set(name, layer.raw.get(name));
    else raw.delete(name);
  }
  draft.raw = [...raw];
}

/** A value takes up to 24 bytes of its row however long it is, and a row of PostgreSQL has 8,160. */
const MAX_VALUES = 300;

function validateAgainst(program: Program, draft: Draft, source: string, stored: Stored | null): Cleaned {
  const cleaned = validate(program, draft, source);
  if (!cleaned.ok || stored === null) return cleaned;
  const { content } = cleaned;
  const { base } = stored;
  // The stored hash may cover fields that have been removed since, so it cannot be worked out again.
  if (content.hash === contentHash(program, { ...stored, extra: jsonOfMembers(stored.extra) }))
    content.hash = base.hash;
  content.values = [...content.values, ...base.values.slice(program.slots.length)];
  if (content.values.length <= MAX_VALUES || content.values.filter((value) => value !== null).length <= MAX_VALUES) {
    return cleaned;
  }
  const message = `with those of removed fields, the record would have over ${MAX_VALUES} values; send it whole once, without mode=merge`;
  return reject(program, draft, source, [{ field: null, code: 'length', message }]);
}

function storedOf(program: Program, part: Part, base: Content): Stored {
  const raw = new Map(base.raw);
  const values = program.slots.map(({ index, field }) => canonicalValue(field.type, base.values[index] ?? null));
  const relatives: (string | undefined)[] = [];
  for (const { slot, read } of program.readersOf(part.source, part.at).fields) {
    const { name, index, field } = slot;
    if ((field.type !== 'date' && field.type !== 'timestamp') || values[index] === null || !raw.has(name)) continue;
    const reading = read(raw.get(name), part.at, null);
    if (reading instanceof Noted) relatives[index] = reading.relative ?? undefined;
  }
  return { base, values, relatives, extra: membersOfJson(base.extra), raw };
}

function copyOf(draft: Draft): Draft {
  const { values, problems, relatives } = draft;
  return { ...draft, values: [...values], problems: [...problems], relatives: [...(relatives ?? [])] };
}

function hasAmount({ money }: Program, values: Value[]): boolean {
  return money.some(({ index }) => values[index] !== null);
}

function statesCurrency({ currency }: Program, { values }: Draft): boolean {
  return currency !== undefined && values[currency.index] !== null;
}
