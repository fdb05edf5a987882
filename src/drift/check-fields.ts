/** Puts a batch to the checks of its fields, with the evidence that its run has gathered so far. */

import type { Field } from '../model/fields.ts';
import type { Statistics } from '../model/runs.ts';
import { completeness, fieldLost } from './checks/field-lost.ts';
import { currencyShift, priceShift } from './checks/price-shift.ts';
import { type Candidate, canCollapse, collapseLabel, nextCandidate, valueCollapse } from './checks/value-collapse.ts';
import { type Context, findingFor } from './context.ts';
import { countBatch, isInDoubt, isSuspect, type Probe, soundCount } from './count.ts';
import { exampleOf, type Observation } from './observation.ts';
import type { Evidence, Fired } from './run-evidence.ts';
import { knownCounts } from './statistics.ts';
import { MAX_EXAMPLES } from './wording.ts';

export interface CountedBatch {
  observations: Observation[];
  /** The run's, without this batch and with it. */
  before: Statistics;
  after: Statistics;
  /** In a rebuild, the batch was held before. Nothing that the run has shown since speaks for it. */
  wasHeld: boolean;
}

export interface Symptoms {
  evidence: Evidence;
  fired: Fired[];
  /** By label, the records that a later finding would take back if they are stored now. */
  suspects: [label: string, records: Observation[]][];
}

function probesOf(context: Context, field: Field, index: number, { after }: CountedBatch, known: number): Probe[] {
  return [
    ...fieldLost(context, field, index, knownCounts(after, field.name).had / Math.max(1, known)),
    ...(field.type === 'money' ? priceShift(context, field, index) : []),
    ...(index === context.columns.currency ? [currencyShift(context, field, index)] : []),
    ...completeness(context, field, index),
  ];
}

export function checkFields(context: Context, before: Evidence, batch: CountedBatch): Symptoms {
  const { observations } = batch;
  const differing = observations.filter(({ values, stored }) => values !== stored);
  // The usual batch is all unchanged, in a run that has shown nothing.
  if (differing.length === 0 && Object.keys(before.counts).length === 0) {
    return { evidence: before, fired: [], suspects: [] };
  }
  const evidence: Evidence = { ...before, counts: {}, candidates: [] };
  const probes = context.shape.fields.flatMap((field, index) => {
    const own = probesOf(context, field, index, batch, batch.after.known?.records ?? 0);
    if (!canCollapse(context, field)) return own;
    const earlier = before.candidates.find(([name]) => name === field.name)?.[1];
    const candidate = nextCandidate(earlier, leadOf(before, field.name, earlier), differing, index);
    if (candidate) evidence.candidates.push([field.name, candidate]);
    return candidate ? [...own, valueCollapse(context, field, index, candidate)] : own;
  });

  const symptoms: Symptoms = { evidence, fired: [], suspects: [] };
  for (const probe of probes.filter(({ check }) => !context.settings.off.includes(check))) {
    const { check, field, label, index } = probe;
    // Until a record shows the symptom, the run's statistics have its count.
    if (!(label in before.counts || differing.some((observation) => isSuspect(probe.mark(observation))))) continue;
    const earlier = check === 'completeness' ? batch.before.records : knownCounts(batch.before, field).had;
    const counted = countBatch(probe, before.counts[label] ?? soundCount(earlier), observations);
    const { run, batch: own, showing } = counted;
    if (run.shown > 0) evidence.counts[label] = run;
    const unproven = batch.wasHeld || isInDoubt(counted) ? counted.unproven : [];
    if (showing.length + unproven.length > 0) symptoms.suspects.push([label, [...showing, ...unproven]]);

    const standing = findingFor(context.standing, check, field);
    // A finding of one value says nothing of the next.
    const isStopped = standing && (check !== 'value_collapse' || before.fired.includes(label));
    const stillShows = own.shown > probe.ordinary * own.records ? run : undefined;
    const sample = own.shown === 0 ? undefined : isStopped ? stillShows : probe.fires(counted);
    if (sample) {
      const examples = [
        ...(standing?.examples ?? []),
        ...showing.slice(0, MAX_EXAMPLES).map((o) => exampleOf(o, index)),
      ];
      const distinct = [...new Map(examples.map((example) => [example.key, example])).values()];
      const finding = { check, field, ...probe.describe(sample, showing), examples: distinct.slice(-MAX_EXAMPLES) };
      symptoms.fired.push({ label, finding });
    } else if (standing && own.shown === 0 && unproven.length > 0 && before.fired.includes(label)) {
      symptoms.fired.push({ label, finding: standing });
    }
  }
  return symptoms;
}

/** A value for which the run is held stays the one that is watched. */
function leadOf({ counts, fired }: Evidence, field: string, candidate: Candidate | undefined): number {
  const label = candidate ? collapseLabel(field, candidate) : '';
  return fired.includes(label) ? Number.POSITIVE_INFINITY : (counts[label]?.stretch.shown ?? 0);
}
