/** Decides what each accepted record does: confirm its record, create it, or revise it. No I/O happens here. */

import type { NewInput } from '../../db/records/inputs.ts';
import type { Touch } from '../../db/records/touch-records.ts';
import type { Counters } from '../../db/runs/source-state.ts';
import type { NewSighting } from '../../db/sightings/pack.ts';
import { type Accepted, noOutcomes, type Outcome } from '../../model/records.ts';
import { NO_INPUTS, numberInput } from '../../timeline/inputs.ts';
import { type Revision, reviser } from '../../timeline/revise.ts';
import { lazy, spanOf } from '../../timeline/versions.ts';
import { planWrites, type RecordWrite, type RecordWrites } from '../../timeline/writes.ts';
import type { BatchVerdict } from '../drift/check-drift.ts';
import type { InvalidPart } from '../history/overlay.ts';
import type { Batch, Passed } from './clean-batch.ts';
import type { Found } from './look-up.ts';
import type { Arrival } from './quarantine.ts';
import type { BatchResult } from './reply.ts';

const NO_SYMPTOMS: readonly string[] = [];

export interface SightingWrites {
  arrival: Arrival;
  /** The batches that are stored. They have one mode. */
  batches: Batch[];
  counters: Counters;
  touches: Touch[];
  records: RecordWrites;
  inputs: NewInput[];
  seen: NewSighting[];
  invalid: InvalidPart[];
}

/** Where a sighting goes: its record's id, and the number of its input. */
interface Placed {
  id: number;
  number: number;
  isNewInput: boolean;
  outcome: Outcome;
}

export function decideSightings(
  arrival: Arrival,
  found: Found,
  verdicts: Pick<BatchVerdict, 'isHeld' | 'suspects'>[] = [],
): { results: BatchResult[]; sightings: SightingWrites } {
  const revise = reviser(found.coverage);
  const [touches, created, inputs, seen]: [Touch[], RecordWrite[], NewInput[], NewSighting[]] = [[], [], [], []];
  const revisions = new Map<string, Revision>();
  let { lastRecordId } = found.counters;

  function place({ record: { key, at, page, content }, input }: Passed<Accepted>): Placed {
    const unchanged = found.unchanged.get(key);
    if (unchanged) {
      const isNewInput = unchanged.input === null;
      touches.push({ record: unchanged, at, newInput: isNewInput ? input.hash : null });
      return { id: unchanged.id, number: unchanged.input ?? unchanged.lastInput + 1, isNewInput, outcome: 'unchanged' };
    }
    const edit = found.edits.get(key);
    if (edit) {
      const revision = revisions.get(key) ?? revise(edit, edit.stored?.id ?? ++lastRecordId);
      const { number, state } = numberInput(revision.inputs, input.hash);
      revisions.set(key, { ...revision, inputs: state });
      return {
        id: revision.id,
        number,
        isNewInput: state !== revision.inputs,
        outcome: revision.outcomes.get(at) ?? 'unchanged',
      };
    }
    const { number, state } = numberInput(NO_INPUTS, input.hash);
    const version = { from: at, lastSeen: at, gone: null, run: arrival.run, page, content: lazy(content) };
    created.push({ id: ++lastRecordId, key, firstSeen: at, inputs: state, version });
    return { id: lastRecordId, number, isNewInput: true, outcome: 'inserted' };
  }

  const results = found.batches.map((batch, i): BatchResult => {
    const { isHeld = false, suspects = null } = verdicts[i] ?? {};
    const outcomes = { ...noOutcomes(), quarantined: batch.rejected.length };
    if (isHeld)
      return { batch, isHeld: true, outcomes: { ...outcomes, held: batch.inputs.length - outcomes.quarantined } };
    // A duplicate is kept too, since its input may differ in what no field reads today.
    const duplicates = new Set(batch.duplicates);
    for (const entry of duplicates.size === 0
      ? batch.accepted
      : [...batch.accepted, ...duplicates].sort((a, b) => a.index - b.index)) {
      const { id, number, isNewInput, outcome: own } = place(entry);
      const { record, input } = entry;
      const outcome = duplicates.has(entry) ? 'duplicate' : own;
      if (isNewInput) inputs.push({ id, number, text: input.text });
      seen.push({
        id,
        at: record.at,
        page: record.page,
        input: number,
        time: input.time,
        bytes: input.text.length,
        outcome,
        symptoms: suspects ? (suspects.get(entry.index) ?? NO_SYMPTOMS) : undefined,
      });
      outcomes[outcome]++;
    }
    return { batch, isHeld: false, outcomes };
  });

  const batches = found.batches.filter((_, i) => !verdicts[i]?.isHeld);
  const { lastBatch, lastPartAt } = found.counters;
  const partTimes = batches[0]?.mode === 'merge' ? seen.map(({ at }) => at) : [];
  const counters = {
    ...found.counters,
    lastRecordId,
    lastBatch: Math.max(lastBatch, arrival.batch),
    lastPartAt: partTimes.length === 0 ? lastPartAt : spanOf([...partTimes, lastPartAt ?? partTimes[0] ?? 0]).to,
  };
  const records = planWrites([...revisions.values()], created);
  const invalid = [...revisions.keys()].flatMap((key) => found.edits.get(key)?.invalid ?? []);
  return { results, sightings: { arrival, batches, counters, touches, records, inputs, seen, invalid } };
}
