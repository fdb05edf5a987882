/** A run's fill by field and its rejections by field and code, added up batch by batch. */

import type { Field, Value } from '../model/fields.ts';
import { countProblems, type Problem, type ProblemCount } from '../model/problems.ts';
import type { Fill, Statistics, Tally } from '../model/runs.ts';
import type { Observation } from './observation.ts';

export function noStatistics(): Statistics {
  return { records: 0, filled: {}, rejections: [] };
}

/** Null if the field was not declared while the run was sent, which says nothing about the site. */
export function filledCount({ filled }: Fill, name: string): number | null {
  return Object.hasOwn(filled, name) ? (filled[name] ?? null) : null;
}

function addFill(total: Fill, fields: Field[], values: Value[][]): Fill {
  const counts = new Int32Array(fields.length);
  for (const record of values) {
    for (let i = 0; i < counts.length; i++) if (record[i] !== null) counts[i] = (counts[i] ?? 0) + 1;
  }
  const filled = { ...total.filled };
  fields.forEach(({ name }, i) => {
    filled[name] = (filledCount(total, name) ?? 0) + (counts[i] ?? 0);
  });
  return { records: total.records + values.length, filled };
}

/** `values` are those of the records that passed cleaning, held or not, and `problems` those of the others. */
export function addStatistics(total: Statistics, fields: Field[], values: Value[][], problems: Problem[]): Statistics {
  const rejections = problems.length === 0 ? total.rejections : countProblems([...total.rejections, ...problems]);
  return { ...total, ...addFill(total, fields, values), rejections };
}

/** Notes which of the records that have been added are held. */
export function noteHeld(total: Statistics, fields: Field[], values: Value[][]): Statistics {
  return values.length === 0 ? total : { ...total, held: addFill(total.held ?? noStatistics(), fields, values) };
}

/** The definition may have changed since the part was counted, so the result is kept within its bounds. */
function subtractFill(total: Fill, part: Fill): Fill {
  const records = Math.max(0, total.records - part.records);
  const filled = Object.entries(total.filled).map(([name, count]) => [
    name,
    Math.min(records, Math.max(0, count - (filledCount(part, name) ?? 0))),
  ]);
  return { records, filled: Object.fromEntries(filled) };
}

export function withoutHeld({ held = noStatistics(), ...total }: Statistics): Statistics {
  return { ...total, ...subtractFill(total, held) };
}

export function withoutValues(total: Statistics, fields: Field[], values: Value[][], areHeld: boolean): Statistics {
  const part = addFill(noStatistics(), fields, values);
  return {
    ...total,
    ...subtractFill(total, part),
    ...(areHeld && total.held && { held: subtractFill(total.held, part) }),
  };
}

export function withoutProblems(total: ProblemCount[], problems: Problem[]): ProblemCount[] {
  const negated = countProblems(problems).map(({ field, code, count }) => ({ field, code, count: -count }));
  return countProblems([...total, ...negated]).filter(({ count }) => count > 0);
}

/** The share of the run's records that fill each field. A run in which no record passed cleaning has no fill. */
export function fillOf(statistics: Statistics, fields: Field[]): Record<string, number> {
  if (statistics.records === 0) return {};
  return Object.fromEntries(
    fields.map(({ name }) => [name, (filledCount(statistics, name) ?? 0) / statistics.records]),
  );
}

/** How many of the run's known records had the field stored, and how many of those lost it. */
export function knownCounts({ known }: Statistics, name: string): { had: number; lost: number } {
  const [had, lost] = (known && Object.hasOwn(known.fields, name) && known.fields[name]) || [0, 0];
  return { had, lost };
}

export function addKnown(total: Statistics, fields: Field[], observations: Observation[]): Statistics {
  const [had, lost] = [new Int32Array(fields.length), new Int32Array(fields.length)];
  let records = 0;
  for (const { values, stored } of observations) {
    if (stored === null) continue;
    records++;
    for (let i = 0; i < had.length; i++) {
      if ((stored[i] ?? null) === null) continue;
      had[i] = (had[i] ?? 0) + 1;
      if (values[i] === null) lost[i] = (lost[i] ?? 0) + 1;
    }
  }
  if (records === 0) return total;
  const counts = fields.map(({ name }, i) => {
    const before = knownCounts(total, name);
    return [name, [before.had + (had[i] ?? 0), before.lost + (lost[i] ?? 0)]];
  });
  return { ...total, known: { records: (total.known?.records ?? 0) + records, fields: Object.fromEntries(counts) } };
}

/** For losses that turned out to be the scraper's fault, and so say nothing of the site. */
export function withoutLosses(total: Statistics, names: (string | null)[]): Statistics {
  if (!total.known) return total;
  const kept = Object.entries(total.known.fields).filter(([name]) => !names.includes(name));
  return { ...total, known: { ...total.known, fields: Object.fromEntries(kept) } };
}

/** For outliers that have left the quarantine, which the caller counts anew. */
export function withoutOutliers(total: Statistics, fields: (string | null)[]): Statistics {
  const rejections = total.rejections.map((problem) =>
    problem.code === 'outlier'
      ? { ...problem, count: problem.count - fields.filter((field) => field === problem.field).length }
      : problem,
  );
  return { ...total, rejections: rejections.filter(({ count }) => count > 0) };
}

export function outliersAmong(rejections: ProblemCount[]): number {
  return rejections.reduce((sum, { code, count }) => sum + (code === 'outlier' ? count : 0), 0);
}

/** The run's quarantined records that speak against its scraper: neither outliers, nor mended since. */
export function unmendedRejects({ outcomes, statistics }: Tally): number {
  return Math.max(0, outcomes.quarantined - outliersAmong(statistics.rejections) - (statistics.mended ?? 0));
}
