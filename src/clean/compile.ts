/** Compiles a definition into the cleaner of its records. */

import { fieldReading } from '../definition/field-reading.ts';
import { matchNames } from '../definition/match.ts';
import { parseDefinition } from '../definition/parse.ts';
import { periodsOf } from '../definition/periods.ts';
import { resolveDefinition } from '../definition/resolve.ts';
import type { Definition, Resolved } from '../definition/schema.ts';
import { verifyDefinition } from '../definition/verify.ts';
import type { Field, Shape } from '../model/fields.ts';
import type { Cleaned, Content, Rejected } from '../model/records.ts';
import { validate } from './checks/validate.ts';
import { settleCurrency } from './currency.ts';
import { type Context, readDraft, searchable } from './draft.ts';
import { fingerprint } from './identity/fingerprint.ts';
import { sameContent } from './identity/same-content.ts';
import { hasItems } from './items/divide.ts';
import { overlay, type Part, type Parts, partOf } from './merge.ts';
import type { Lookup } from './plan.ts';
import { compileProgram, type Program } from './program.ts';
import { firstInput } from './time-and-page.ts';

export type { Context, Part, Parts };

export interface Cleaner {
  /** As given. */
  definition: Definition;
  /** With the preset worked in. */
  resolved: Resolved;
  shape: Shape;
  /** For the functions of this folder that work on stored inputs. */
  program: Program;
  hasKey(record: Record<string, unknown>): boolean;
  namesKey(header: string[]): boolean;
  /** Takes any entry of a body, and never throws. */
  clean(input: unknown, context: Context): Cleaned;
  /** For `mode=merge`. What depends on other fields, as `required` and rules do, is not judged yet. */
  cleanPart(input: unknown, context: Context, clear: readonly string[]): Part | Rejected;
  /** The fields that the parts of one instant speak of over `base`, judged whole. */
  overlay(parts: Parts, base: Content | null): Cleaned;
  /** Whether two contents of one record say the same, as "2 days ago" does and, a day later, "3 days ago". */
  sameContent(earlier: Content, later: Content, source: string, laterAt?: number): boolean;
  /** Equal in two definitions that read the field alike for this source and time. Null if there is no such field. */
  readingOf(field: string, source: string, at: number): string | null;
  /** The times at which the source's periods begin, oldest first. Between them, `readingOf` stays the same. */
  periodStarts(source: string): number[];
  /** Equal for records sent alike, apart from the order of names, `_page`, and a readable time that no field reads. */
  fingerprint(input: unknown, source?: string): string;
}

/** Throws a Refusal that names the place if the definition is wrong. */
export function compileDefinition(input: unknown): Cleaner {
  const definition = parseDefinition(input);
  const resolved = resolveDefinition(definition);
  verifyDefinition(resolved);
  const program = compileProgram(resolved);
  return {
    definition,
    resolved,
    program,
    shape: shapeOf(resolved),
    hasKey(record) {
      const shaped = searchable(program, record);
      const inputs = Object.values(shaped);
      const found = (lookups: Lookup[]): boolean => firstInput(inputs, lookups) !== undefined;
      return findsKey(program, Object.keys(shaped), found) || hasItems(program, shaped);
    },
    namesKey: (header) => findsKey(program, header, (lookups) => lookups.some(({ steps }) => steps.length === 0)),
    clean(record, context) {
      const draft = readDraft(program, record, context);
      if (draft.whole) settleCurrency(program, draft, program.readersOf(context.source, draft.at).settings.currency);
      return validate(program, draft, context.source);
    },
    cleanPart: (record, context, clear) => partOf(program, readDraft(program, record, context), context.source, clear),
    overlay: (parts, base) => overlay(program, parts, base),
    sameContent: (earlier, later, source, at = Number.POSITIVE_INFINITY) =>
      sameContent(program, earlier, later, source, at),
    readingOf: (field, source, at) => fieldReading(resolved, field, source, at),
    periodStarts: (source) =>
      periodsOf(resolved, source)
        .slice(1)
        .map(({ from }) => from),
    fingerprint: (record, source = '') => fingerprint(program, record, source),
  };
}

/** Whether every sighting of a record has the content of its earliest. */
export function keepsFirst({ resolved }: Cleaner): boolean {
  return resolved.keep === 'first';
}

function shapeOf(resolved: Resolved): Shape {
  const { fields, key, track } = resolved;
  const match = matchNames(resolved);
  const described = Object.entries(fields).map(
    ([name, { type, label, unit, completeness }]): Field => ({
      name,
      type,
      ...(label !== undefined && { label }),
      ...(unit !== undefined && { unit }),
      ...(completeness !== undefined && { completeness }),
    }),
  );
  return { fields: described, key, track, ...(match && { match }) };
}

/** A part of the key may lack an input if it is optional, or a currency, which has other origins. */
function findsKey(program: Program, names: string[], found: (lookups: Lookup[]) => boolean): boolean {
  const { fields } = program.anySourcePlanOf(names);
  const lacking = program.key.filter(({ index }) => !found(fields[index] ?? []));
  return (
    lacking.length < program.key.length && lacking.every(({ field }) => !field.required || field.type === 'currency')
  );
}
