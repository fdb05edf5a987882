/** Proposes a definition for a sample of records, and checks it against that sample. */

import { sizeProblem } from '../clean/checks/size.ts';
import { compileDefinition } from '../clean/compile.ts';
import { fold } from '../clean/paths.ts';
import type { Definition, FieldDefinition } from '../definition/schema.ts';
import { isJsonObject, stringifyJson } from '../model/basics/json.ts';
import { Refusal } from '../model/errors.ts';
import { countProblems, type Problem, quote } from '../model/problems.ts';
import { columnsOf } from './columns.ts';
import { type Draft, draftFields } from './fields.ts';
import type { Proposed } from './key-kinds.ts';
import { type KeyCandidate, percent, type Ranked, rankKeys } from './keys.ts';
import { commonest } from './types/trial.ts';
import { presetOf, skuCandidate, withVariants } from './variants.ts';

export interface Inference {
  definition: Definition;
  /** The best comes first, and is the definition's key. */
  keys: KeyCandidate[];
  warnings: string[];
  sample: { records: number; accepted: number };
}

/** Inference cleans every value several times and blocks the process meanwhile, so it reads only so much of a crawl. */
const MAX_RECORDS = 5000;
const MAX_LENGTH = 4 * 1024 * 1024;

const LISTED = 5;
const POOR_SHARE = 0.5;

const NOTHING_TRACKED =
  'No price or stock was found, so nothing is tracked and there will be no price history. If a column holds prices, ' +
  'make it money and name it in track.';

export interface InferOptions {
  key?: string[];
  locale?: string;
  /** When each crawl was made, where that is known. */
  times?: (number | undefined)[];
}

/** `crawls` are the entries of one crawl, or of several of one source with the oldest first. */
export function inferDefinition(crawls: unknown[][], options: InferOptions = {}): Inference {
  // The compiler refuses a locale that is not known, before anything else relies on it.
  compileDefinition({ extends: 'product', ...(options.locale !== undefined && { locale: options.locale }) });
  const heads = crawls.map(headOf);
  const usable = heads.map((entries) => entries.filter(isUsable));
  const records = usable.flat();
  if (records.length === 0) throw new Refusal('invalid', 'The sample holds no record. Send some objects or CSV rows.');
  const crawlOf = usable.flatMap((crawl, i) => crawl.map(() => i));
  const draft = draftFields(columnsOf(records), { crawlOf, times: options.times ?? [] }, options.locale);

  const ofVariants = inferVariants(draft, heads, options);
  if (ofVariants) return ofVariants;

  const given = options.key?.length ? options.key.map((name) => fieldCalled(name, draft.fields)) : undefined;
  const ranked = rankKeys(draft.fields, draft, given);
  const [best] = ranked;
  if (best === undefined || (given === undefined && best.fill * best.uniqueness < POOR_SHARE)) {
    throw new Refusal('invalid', `Nothing in the sample looks like a key. Name one as key: ${namesOf(draft.fields)}.`);
  }

  const entries = heads.flat();
  const plain = check(definitionOf(draft, best.parts), entries);
  const priced = withCurrency(plain, draft, entries);
  const { definition, accepted, errors } = priced ?? plain;
  const warnings = [
    ...keyWarnings(best),
    ...draft.warnings,
    ...(definition.track?.length ? [] : [NOTHING_TRACKED]),
    ...unreadWarnings(draft.fields),
    ...rejectionWarnings(errors),
  ];
  const total = crawls.reduce((sum, crawl) => sum + crawl.length, 0);
  if (entries.length < total)
    warnings.push(`Only the start of each crawl was read: ${entries.length} of ${total} records.`);
  return {
    definition,
    keys: ranked.slice(0, LISTED).map(({ parts, kind, score, ...candidate }) => candidate),
    warnings,
    sample: { records: entries.length, accepted },
  };
}

/** Null unless the sample has variants, and the preset accepts most of it. */
function inferVariants(draft: Draft, heads: unknown[][], { key, locale }: InferOptions): Inference | null {
  const preset = presetOf(draft, locale);
  const crawls = key?.length && key.join() !== 'sku' ? null : withVariants(preset, heads)?.map(headOf);
  if (!crawls) return null;
  const { accepted, errors } = check(preset, crawls.flat());
  const sample = { records: crawls.flat().length, accepted };
  if (accepted < POOR_SHARE * sample.records) return null;
  return { definition: preset, keys: [skuCandidate(preset, crawls)], warnings: rejectionWarnings(errors), sample };
}

function headOf(entries: unknown[]): unknown[] {
  let length = 0;
  return entries.slice(0, MAX_RECORDS).filter((entry) => {
    if (length > MAX_LENGTH) return false;
    length += stringifyJson(entry).length;
    return true;
  });
}

function isUsable(entry: unknown): entry is Record<string, unknown> {
  return isJsonObject(entry) && sizeProblem(entry, Object.keys(entry), Object.values(entry)) === null;
}

function fieldCalled(wanted: string, fields: Proposed[]): Proposed {
  const field = fields.find(({ path }) => fold(path) === fold(wanted)) ?? fields.find(({ name }) => name === wanted);
  if (field !== undefined) return field;
  throw new Refusal(
    'invalid',
    `The sample has no values for the key ${quote(wanted)}. Name one of: ${namesOf(fields)}.`,
  );
}

function namesOf(fields: Proposed[]): string {
  return fields.map(({ name }) => name).join(', ') || 'it has no fields';
}

function definitionOf({ fields, locale, ignore, time }: Draft, key: Proposed[]): Definition {
  const declared = fields.map((proposed): [string, FieldDefinition] => {
    const { name, path, label, values } = proposed;
    // Line breaks would make a key depend on a page's layout.
    const { multiline, ...flat } = proposed.field;
    const field = { ...(key.includes(proposed) ? flat : proposed.field), ...(label && { label }) };
    const optional = key.indexOf(proposed) > 0 && values.size < (key[0]?.values.size ?? 0);
    return [name, { ...field, ...(optional && { required: false }), ...(name !== path && { from: [path] }) }];
  });
  const track = fields.filter(isTracked).map(({ name }) => name);
  return {
    key: key.map(({ name }) => name),
    track,
    ...(locale && { locale }),
    fields: Object.fromEntries(declared),
    ...(ignore.length > 0 && { ignore }),
    ...(time.path && { fetched_at: [time.path] }),
    ...(time.formats && { fetched_at_formats: time.formats }),
  };
}

function isTracked({ field: { type }, stock }: Proposed): boolean {
  return type === 'money' || type === 'currency' || stock === true;
}

interface Checked {
  definition: Definition;
  accepted: number;
  errors: Problem[];
  /** Whether the last field has a value in any record. */
  fillsLast: boolean;
}

function check(definition: Definition, entries: unknown[]): Checked {
  const cleaner = compileDefinition(definition);
  const now = Date.now();
  const checked: Checked = { definition, accepted: 0, errors: [], fillsLast: false };
  for (const entry of entries) {
    const cleaned = cleaner.clean(entry, { source: 'default', fetchedAt: now, now });
    if (cleaned.ok) {
      checked.accepted++;
      checked.fillsLast ||= cleaned.content.values.at(-1) !== null;
    } else checked.errors.push(...cleaned.errors);
  }
  return checked;
}

/** A price's sign is kept only by a currency field. One is added if the signs fill it, and it costs no record. */
function withCurrency({ definition, accepted }: Checked, { fields }: Draft, entries: unknown[]): Checked | undefined {
  const hasMoney = fields.some(({ field }) => field.type === 'money');
  if (!hasMoney || fields.some(({ name, field }) => field.type === 'currency' || name === 'currency')) return undefined;
  const track = [...(definition.track ?? []), 'currency'];
  const checked = check(
    { ...definition, track, fields: { ...definition.fields, currency: { type: 'currency' } } },
    entries,
  );
  return checked.fillsLast && checked.accepted === accepted ? checked : undefined;
}

function keyWarnings({ key, parts, kind, uniqueness, survival }: Ranked): string[] {
  const subject = `The key (${key.join(', ')})`;
  const warnings = kind.risk ? [`${subject} is ${kind.says}: ${kind.risk}. Scrape an id or a URL if you can.`] : [];
  const dated = parts.find(({ field }) => field.type === 'date' || field.type === 'timestamp');
  if (dated) {
    warnings.push(
      `${subject} holds a date, so each date makes a new record with no price history. If ${quote(dated.path)} says ` +
        'when a record was seen, rename that column to fetched_at.',
    );
  }
  if (uniqueness < 1) {
    warnings.push(
      `${subject} is ${percent(uniqueness)} unique. Of records that share it at one time, only the last is stored.`,
    );
  }
  if (survival !== null && survival < POOR_SHARE) {
    warnings.push(`${subject} is found again in the next crawl for only ${percent(survival)} of the records.`);
  }
  return warnings;
}

function unreadWarnings(fields: Proposed[]): string[] {
  return fields
    .filter(({ unread }) => unread > 0)
    .map(({ name, field, unread, words }) => {
      const word = commonest(words);
      const remedy = word === undefined ? '' : ` The field's words can teach it ${quote(word)}.`;
      return `${name} would be null in ${count(unread)} that ${field.type} cannot read.${remedy}`;
    });
}

function rejectionWarnings(errors: Problem[]): string[] {
  return countProblems(errors)
    .slice(0, LISTED)
    .map((kind) => {
      const example = errors.find(({ field, code }) => field === kind.field && code === kind.code);
      const where = kind.field === null ? '' : ` in ${kind.field}`;
      return `${count(kind.count)} would be quarantined as ${kind.code}${where}: ${example?.message}.`;
    });
}

function count(records: number): string {
  return records === 1 ? '1 record' : `${records} records`;
}
