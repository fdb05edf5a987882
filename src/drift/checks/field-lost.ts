/** `field_lost` and `completeness`: a field that records should have, and lack. */

import type { Field } from '../../model/fields.ts';
import { USUALLY_FILLED } from '../baseline.ts';
import { type Context, findingFor } from '../context.ts';
import { coversSource, type Probe, reachesBar } from '../count.ts';
import { logImprobability, MIN_EVIDENCE, SIGNIFICANCE, type SymptomCount } from '../evidence.ts';
import { has, type Observation, soldOut } from '../observation.ts';
import { percent, REMEDY, rounded } from '../wording.ts';
import { sellingOut } from './sold-out.ts';

/** A field is steady if healthy runs have shown that known records lose it less often than this. */
const STEADY_LOSS = 0.01;

/** The bar for a field that is both usually filled and steady. For the others it is a half. */
const STEADY_BAR = 0.2;

/** When a sale ends, the regular price is no longer shown apart, because it has become the price. */
function saleEnded(fields: Field[], { values, stored }: Observation, lost: number): boolean {
  const regular = stored?.[lost];
  return fields.some(
    ({ type }, i) => type === 'money' && values[i] === regular && Number(stored?.[i] ?? regular) < Number(regular),
  );
}

/** `ownFill` is the share of the run's known records that had the field. It stands in where no run teaches. */
export function fieldLost(context: Context, { name, type }: Field, index: number, ownFill: number): Probe[] {
  const { shape, baseline, settings, size, live } = context;
  const fill = findingFor(context.standing, 'field_lost', name)?.expected ?? baseline.fill.get(name) ?? ownFill;
  const loss = baseline.loss.get(name);
  const isSecondPrice = type === 'money' && index !== context.columns.price;
  const isSteady = loss !== undefined && loss < STEADY_LOSS && !isSecondPrice;
  const isFull = fill >= USUALLY_FILLED;
  const isWatched = isFull || isSteady || findingFor(context.standing, 'field_lost', name);
  if (!isWatched || shape.key.includes(name) || findingFor(context.accepted, 'field_lost', name)) return [];

  const bar = settings.lost_share ?? (isFull && isSteady ? STEADY_BAR : 0.5);
  const lost: Probe = {
    check: 'field_lost',
    field: name,
    index,
    label: `field_lost ${name}`,
    bar,
    ordinary: Math.min(bar, 3 * (loss ?? 0)),
    mark(observation) {
      const { values, stored } = observation;
      if (!has(stored, index)) return null;
      if (values[index] !== null || (type === 'money' && saleEnded(shape.fields, observation, index))) return 'sound';
      return 'shown';
    },
    fires: (counted) =>
      reachesBar(counted, bar, isFull && isSteady ? MIN_EVIDENCE / 2 : MIN_EVIDENCE) ??
      coversSource(counted, size * fill, live),
    describe: ({ shown, records }) => ({
      expected: rounded(fill),
      observed: rounded(1 - shown / records),
      message:
        `${name} has vanished from ${shown} of ${records} known records that had it. If its selector broke, ` +
        `${REMEDY}. If the site dropped it, release the run.`,
    }),
  };
  const isPartOfPrice = type === 'money' || type === 'currency';
  return isPartOfPrice ? sellingOut(context, lost, (observation) => soldOut(shape.fields, observation)) : [lost];
}

export function completeness({ accepted }: Context, { name, completeness: declared }: Field, index: number): Probe[] {
  if (!declared || findingFor(accepted, 'completeness', name)) return [];
  const allowed = 1 - declared;
  const isUnlikely = (sample: SymptomCount, significance = SIGNIFICANCE): boolean =>
    logImprobability(sample, allowed) >= significance;
  const bar = allowed + declared / 4;
  const probe: Probe = {
    check: 'completeness',
    field: name,
    index,
    label: `completeness ${name}`,
    bar,
    ordinary: Math.min(3 * allowed, bar),
    mark({ values, stored }) {
      if (stored !== null && !has(stored, index)) return null;
      return values[index] === null ? 'shown' : 'sound';
    },
    // A stretch is the worst of many samples, so it has to be less likely still.
    fires: ({ run, batch, stretch }) =>
      [batch, run].find((sample) => sample.records >= MIN_EVIDENCE && isUnlikely(sample)) ??
      (stretch.shown * 2 >= MIN_EVIDENCE && isUnlikely(stretch, 2 * SIGNIFICANCE) ? stretch : undefined),
    describe: ({ shown, records }) => ({
      expected: declared,
      observed: rounded(1 - shown / records),
      message:
        `${name} is filled in ${records - shown} of ${records} records, and the definition expects ` +
        `${percent(declared)}. If its selector broke, ${REMEDY}. If the site lacks it, release the run, and lower ` +
        "the field's completeness.",
    }),
  };
  return [probe];
}
