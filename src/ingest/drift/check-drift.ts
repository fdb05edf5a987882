/** Puts the drift checks to a run's batches, and says what is to become of each. No I/O happens here. */

import type { Send } from '../../db/quarantine/replay.ts';
import type { SourceState } from '../../db/runs/source-state.ts';
import { driftSettingsOf } from '../../definition/drift.ts';
import { type Baseline, learnBaseline } from '../../drift/baseline.ts';
import { checkBatch } from '../../drift/check-batch.ts';
import type { Symptoms } from '../../drift/check-fields.ts';
import type { Context } from '../../drift/context.ts';
import { priceColumns } from '../../drift/outliers.ts';
import { rejectionSpike } from '../../drift/run-checks.ts';
import { type Evidence, evidenceOf, type Fired } from '../../drift/run-evidence.ts';
import { type Example, type Finding, type Run, type Statistics, withFindings, withVerdict } from '../../model/runs.ts';
import type { Batch } from '../batch/clean-batch.ts';
import type { Transaction } from '../transaction.ts';
import type { Observed } from './look-up-evidence.ts';
import { type Outliers, outliersOf } from './outliers.ts';

type Source = Pick<Transaction, 'dataset' | 'source'>;

/** What is to become of one batch. */
export interface BatchVerdict {
  /** Those for which it is held, or would be. */
  findings: Finding[];
  isHeld: boolean;
  outliers: Outliers;
  confirmedOutliers: Send[];
  /** By input, the labels of its symptoms. Null if no later finding is to take any of the batch back. */
  suspects: Map<number, string[]> | null;
}

export interface Checked {
  verdicts: BatchVerdict[];
  /** What the run has with these batches. */
  evidence: Evidence;
  findings: Finding[];
  known: Statistics['known'];
  /** The symptoms that have fired just now, and for which the run's earlier records are to be held too. */
  newlyFired: Fired[];
}

export function contextOf(
  { dataset: { cleaner }, source }: Source,
  { healthy, counters }: Pick<SourceState, 'healthy' | 'counters'>,
  run: Run,
): Context {
  const baseline = learnBaseline(healthy, run.findings.length === 0 ? run : null);
  const live = counters.liveRecords;
  return {
    shape: cleaner.shape,
    columns: priceColumns(cleaner.shape.fields),
    settings: driftSettingsOf(cleaner.resolved, source),
    baseline,
    // A usual run has more records than are live if it holds several crawls, and fewer if none marks any gone.
    size: Math.min(live, baseline.size || live),
    live,
    standing: run.findings,
    accepted: run.accepted,
  };
}

/** Each batch adds to the evidence for the next. */
export function checkDrift(initial: Context, run: Run, batches: Observed[]): Checked {
  let context = initial;
  let evidence = evidenceOf(run.recent);
  let { statistics } = run;
  const mayHold = context.settings.drift === 'hold';
  const newlyFired: Fired[] = [];
  const verdicts = batches.map((observed): BatchVerdict => {
    const { batch, observations, confirmedOutliers } = observed;
    const symptoms = checkBatch(context, evidence, statistics, observed);
    const findings = withFindings(
      [],
      symptoms.fired.map(({ finding }) => finding),
    );
    if (mayHold) newlyFired.push(...symptoms.fired.filter(({ label }) => !evidence.fired.includes(label)));
    ({ evidence, statistics } = symptoms);
    context = { ...context, standing: withFindings(context.standing, findings) };

    const canBeHeld = mayHold && !batch.wereStored?.size;
    const isHeld = canBeHeld && findings.length > 0;
    if (isHeld) return { findings, isHeld, outliers: [], confirmedOutliers: [], suspects: null };
    const suspects = canBeHeld ? suspectsOf(batch, observations, symptoms) : null;
    return { findings, isHeld, outliers: outliersOf(context, batch, observations), confirmedOutliers, suspects };
  });
  return { verdicts, evidence, findings: context.standing, known: statistics.known, newlyFired };
}

function suspectsOf({ accepted }: Batch, observations: Observed['observations'], { suspects }: Symptoms) {
  const labels = new Map<number, string[]>();
  if (suspects.length === 0) return labels;
  const indexes = new Map(observations.map((observation, i) => [observation, accepted[i]?.index ?? -1]));
  for (const [label, records] of suspects) {
    for (const record of records) {
      const index = indexes.get(record) ?? -1;
      labels.set(index, [...(labels.get(index) ?? []), label]);
    }
  }
  return labels;
}

/** Checks the run's rejection rate, once the batches have been counted into it. */
export function checkRejections({ dataset, source }: Source, run: Run, baseline: Baseline, batches: Batch[]): Run {
  if (driftSettingsOf(dataset.cleaner.resolved, source).off.includes('rejection_spike')) return run;
  const standing = run.findings.find(({ check }) => check === 'rejection_spike');
  const examples = batches
    .flatMap(({ rejected }) => rejected)
    .flatMap(({ record: { key, url, page, errors } }): Example[] => {
      const name = key ?? url;
      const [error] = errors;
      if (name === null || error?.code === 'outlier') return [];
      return [{ key: name, before: null, after: error?.message ?? null, page }];
    });
  return withVerdict(
    run,
    'rejection_spike',
    rejectionSpike(run, baseline, [...(standing?.examples ?? []), ...examples]),
  );
}
