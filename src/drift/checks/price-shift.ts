/** `price_shift` and `currency_shift`: outliers that are too many to be chance. */

import type { Field } from '../../model/fields.ts';
import { type Context, findingFor } from '../context.ts';
import { type Counted, coversSource, FEW, type Probe, reachesBar, type SymptomState } from '../count.ts';
import { lowMedian, MIN_EVIDENCE, type SymptomCount } from '../evidence.ts';
import { has, type Observation, soldOut } from '../observation.ts';
import { areAlike, changesCurrency, isBeyond, priceRatio } from '../outliers.ts';
import { REMEDY, rounded } from '../wording.ts';
import { sellingOut } from './sold-out.ts';

/**
 * So few are enough, since healthy crawls have next to none. A run may hold a whole day's crawls. There one product's
 * repeats are one outlier, and the sound crawls of the morning must not water down a break at night.
 */
function manyOutliers({ run, stretch }: Counted, share: number, live: number): SymptomCount | undefined {
  if (run.keys.length < FEW) return undefined;
  if (run.shown >= share * run.records) return run;
  if (live > 0 && run.keys.length >= share * live)
    return { shown: run.keys.length, records: Math.max(live, run.keys.length) };
  return stretch.shown * 2 >= MIN_EVIDENCE ? stretch : undefined;
}

/** A move that another run has confirmed is no evidence of a break, but it falls with the run if that is broken. */
function markOfMove({ confirmedFrom }: Observation): SymptomState {
  return confirmedFrom === 'outside' ? 'unproven' : 'shown';
}

export function priceShift(context: Context, { name }: Field, index: number): Probe[] {
  const { settings, size, live } = context;
  const columns = { ...context.columns, price: index };
  const ratioOf = ({ values, stored }: Observation): number | null => priceRatio(values, stored, columns);
  const released = findingFor(context.accepted, 'price_shift', name)?.observed;
  // A fee or a saving often moves fivefold, so only the price itself has outliers.
  const isPrice = index === context.columns.price;
  const bar = isPrice ? settings.outlier_share : 0.5;
  const probe: Probe = {
    check: 'price_shift',
    field: name,
    index,
    label: `price_shift ${name}`,
    bar,
    ordinary: isPrice ? bar : 0,
    mark(observation) {
      if (observation.isCorrection || observation.values[index] === null) return null;
      const ratio = ratioOf(observation);
      if (ratio === null) return observation.stored === observation.values ? null : 'unproven';
      if (!isBeyond(ratio, settings.price_factor)) return 'sound';
      return released !== undefined && areAlike(ratio, released) ? null : markOfMove(observation);
    },
    fires: (counted) =>
      isPrice
        ? manyOutliers(counted, bar, live)
        : (reachesBar(counted, bar, MIN_EVIDENCE) ?? coversSource(counted, size, live)),
    describe({ shown, records }, showing) {
      const ratio = rounded(Math.min(lowMedian(showing.map((each) => ratioOf(each) ?? 1)), Number.MAX_SAFE_INTEGER));
      const shift = ratio > 1 ? `about ${ratio} times` : `about 1/${rounded(1 / ratio)} of`;
      return {
        expected: 1,
        observed: ratio,
        message:
          `${name} is ${ratio === 0 ? 'zero in place of' : shift} the stored one in ${shown} of ${records} known ` +
          `records. If it is misread (cents, a separator, another element), ${REMEDY}. If it is right, release the run.`,
      };
    },
  };
  return sellingOut(context, probe, (seen) => seen.values[index] === '0' && soldOut(context.shape.fields, seen));
}

/** Whether a release of this run has accepted prices that move as this one does. */
export function isReleasedMove({ shape, columns, accepted }: Context, { values, stored }: Observation): boolean {
  if (changesCurrency(values, stored, columns)) {
    const examples = findingFor(accepted, 'currency_shift')?.examples ?? [];
    return examples.some(({ after }) => after === values[columns.currency]);
  }
  const released = findingFor(accepted, 'price_shift', shape.fields[columns.price]?.name ?? null);
  return released !== undefined && areAlike(priceRatio(values, stored, columns) ?? 1, released.observed);
}

export function currencyShift(context: Context, { name }: Field, index: number): Probe {
  const bar = context.settings.outlier_share;
  return {
    check: 'currency_shift',
    field: name,
    index,
    label: `currency_shift ${name}`,
    bar,
    ordinary: bar,
    mark(observation) {
      const { values, stored, isCorrection } = observation;
      if (isCorrection || values[index] === null) return null;
      if (!has(stored, index)) return 'unproven';
      if (values[index] === stored?.[index]) return 'sound';
      return isReleasedMove(context, observation) ? null : markOfMove(observation);
    },
    fires: (counted) => manyOutliers(counted, bar, context.live),
    describe: ({ shown, records }, [first]) => ({
      expected: 0,
      observed: rounded(shown / records),
      message:
        `${shown} of ${records} known records came in another currency, such as ${first?.values[index]} for ` +
        `${first?.stored?.[index]}. If a proxy or cookie is for the wrong country, ${REMEDY}. If the site changed ` +
        'its currency, release the run.',
    }),
  };
}
