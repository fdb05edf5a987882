/** Finds the records in a JSON document: an array, one record, or an envelope around an array. */

import { searchable } from '../clean/draft.ts';
import type { Program } from '../clean/program.ts';
import { firstInput } from '../clean/time-and-page.ts';
import { isJsonObject, stringifyJson } from '../model/basics/json.ts';
import type { KeyHint } from './key-hint.ts';

const ENVELOPE_NAMES = /^(?:items|records|results|data|products)$/i;
/** As JSON. It is repeated in every record, and no currency or time is a structure or longer. */
const SHARED_VALUE = /^[^[{].{0,99}$/;

export function entriesOf(document: unknown, hint?: KeyHint): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isJsonObject(document) || hint?.hasKey(document)) return [document];
  const members = Object.entries(document);
  const [only, other] = members.filter(([, value]) => Array.isArray(value) && value.some(isJsonObject));
  if (other !== undefined) return [document];
  if (only !== undefined) return (only[1] as unknown[]).map(completerOf({ ...document, [only[0]]: [] }, hint));
  // An empty array shows no objects. Only its name tells a crawl that found nothing from a record that lacks its key.
  const foundNothing = members.some(
    ([name, value]) => Array.isArray(value) && value.length === 0 && ENVELOPE_NAMES.test(name),
  );
  return foundNothing ? [] : [document];
}

/**
 * Gives a record the currency and the time of its envelope, if it has none of its own: without them, a price would be
 * stored wrongly. Other members, such as `name` or `url`, may well describe the list and not its records.
 */
export function completerOf(envelope: unknown, { program }: Partial<KeyHint> = {}): (entry: unknown) => unknown {
  if (!program || !isJsonObject(envelope)) return (entry) => entry;
  const shared = [...currencyAndTime(program, envelope)].filter(
    ([, value]) => value !== undefined && SHARED_VALUE.test(stringifyJson(value)),
  );
  return (entry) => {
    if (shared.length === 0 || !isJsonObject(entry)) return entry;
    const own = currencyAndTime(program, entry);
    return { ...entry, ...Object.fromEntries(shared.filter(([name]) => own.get(name) === undefined)) };
  };
}

/** By a name under which the definition reads each. That of the time is tried last, so a variant's own comes first. */
function currencyAndTime(program: Program, object: Record<string, unknown>): Map<string, unknown> {
  const shaped = searchable(program, object);
  const [inputs, { time, fields }] = [Object.values(shaped), program.anySourcePlanOf(Object.keys(shaped))];
  const found = new Map([['crawled_at', firstInput(inputs, time)]]);
  const { currency } = program;
  return currency ? found.set(currency.name, firstInput(inputs, fields[currency.index] ?? [])) : found;
}
