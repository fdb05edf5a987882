/** Counts one symptom through a run, record by record, so that the size of its batches makes no difference. */

import type { Check, Finding } from '../model/runs.ts';
import { checksum, MIN_EVIDENCE, type SymptomCount } from './evidence.ts';
import type { Observation } from './observation.ts';

/** An `unproven` record has nothing stored to be compared with, and may have the fault all the same. */
export type SymptomState = 'sound' | 'shown' | 'unproven' | null;

/** An unchanged record never is. */
export function isSuspect(mark: SymptomState): boolean {
  return mark === 'shown' || mark === 'unproven';
}

/** The run's total for one symptom. */
export interface Count extends SymptomCount {
  /** The records since the share with the symptom was last under the bar. It finds a break in the middle of a run. */
  stretch: SymptomCount;
  /** How many of the last records in a row had the symptom, and how many had not. One of the two is zero. */
  shownInRow: number;
  soundInRow: number;
  /** Checksums of the first few keys with the symptom, since a run may see one record many times. */
  keys: number[];
}

export interface Counted {
  run: Count;
  batch: SymptomCount;
  /** The stretch with the most symptoms that the batch reached. */
  stretch: SymptomCount;
  showing: Observation[];
  unproven: Observation[];
}

/** One symptom of one field. */
export interface Probe {
  check: Check;
  field: string;
  index: number;
  /** Names the symptom in the run's evidence, and on the sightings that show it. */
  label: string;
  /** The share of records with the symptom that healthy runs stay under. */
  bar: number;
  /** Once the check has fired, a batch with a larger share than this is held. A mended one has its ordinary gaps. */
  ordinary: number;
  mark(observation: Observation): SymptomState;
  /** The sample on which the check fires, if it does. */
  fires(counted: Counted): SymptomCount | undefined;
  /** `showing` are the batch's own records with the symptom. There is at least one. */
  describe(sample: SymptomCount, showing: Observation[]): Pick<Finding, 'expected' | 'observed' | 'message'>;
}

const NONE: SymptomCount = { shown: 0, records: 0 };

/** A source with fewer live records may never give a check its usual amount of evidence. */
const SMALL_SOURCE = 40;

/** So many records are the least that tell a broken scraper from a sound one. */
export const FEW = 3;

const COUNTED_KEYS = 10;

export function soundCount(records: number): Count {
  return { shown: 0, records, stretch: NONE, shownInRow: 0, soundInRow: records, keys: [] };
}

export function countBatch(probe: Probe, before: Count, observations: Observation[]): Counted {
  const [showing, unproven]: [Observation[], Observation[]] = [[], []];
  let { stretch, shownInRow, soundInRow } = before;
  const keys = new Set(before.keys);
  let longest = NONE;
  let records = 0;
  for (const observation of observations) {
    const mark = probe.mark(observation);
    if (mark === 'unproven') unproven.push(observation);
    if (mark === null || mark === 'unproven') continue;
    records++;
    if (mark === 'shown') {
      showing.push(observation);
      if (keys.size < COUNTED_KEYS) keys.add(checksum(observation.key));
      [shownInRow, soundInRow] = [shownInRow + 1, 0];
      stretch = { shown: stretch.shown + 1, records: stretch.records + 1 };
      if (stretch.shown > longest.shown) longest = stretch;
    } else {
      shownInRow = 0;
      soundInRow++;
      if (stretch.shown === 0) continue;
      stretch = stretch.shown < probe.bar * (stretch.records + 1) ? NONE : { ...stretch, records: stretch.records + 1 };
    }
  }
  const total = { shown: before.shown + showing.length, records: before.records + records };
  return {
    run: { stretch, shownInRow, soundInRow, keys: [...keys], ...total },
    batch: { shown: showing.length, records },
    stretch: longest,
    showing,
    unproven,
  };
}

/** Whether the run's last records fail to show that the scraper is sound. */
export function isInDoubt({ run, batch }: Counted): boolean {
  return batch.shown > 0 || run.soundInRow < (run.shown > 0 ? MIN_EVIDENCE : FEW);
}

/** The run or the batch, if it has enough evidence and reaches the bar, or else a stretch with `length` symptoms. */
export function reachesBar({ run, batch, stretch }: Counted, bar: number, length: number): SymptomCount | undefined {
  const reaches = ({ shown, records }: SymptomCount): boolean =>
    records >= MIN_EVIDENCE && shown * 2 >= MIN_EVIDENCE && shown >= bar * records;
  return [run, batch].find(reaches) ?? (stretch.shown >= length ? stretch : undefined);
}

/** A stretch with the symptom in most of the `expected` that a whole crawl has. Of only a few, all in a row must show it. */
export function coversSource({ run, stretch }: Counted, expected: number, live: number): SymptomCount | undefined {
  const row = { shown: run.shownInRow, records: run.shownInRow };
  const covers = ({ shown }: SymptomCount, least: number): boolean => shown >= least && shown * 3 >= expected * 2;
  if (live < SMALL_SOURCE && covers(row, FEW)) return row;
  return covers(stretch, MIN_EVIDENCE / 2) ? stretch : undefined;
}
