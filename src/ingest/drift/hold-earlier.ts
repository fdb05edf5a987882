/** When a check fires, takes the run's earlier records with its symptom out of the store and the quarantine, and holds them. */

import { deleteSends } from '../../db/quarantine/rejects.ts';
import { sentBatchOf, waitingSends } from '../../db/quarantine/replay.ts';
import { recordsAmong } from '../../db/records/find-records.ts';
import { loadInputs } from '../../db/records/inputs.ts';
import { noteRewrite, readCounters } from '../../db/runs/source-state.ts';
import { storedRecordOf } from '../../db/sent/read-sent.ts';
import { forEachId, type StoredPack, sightingsOf, suspectsOf } from '../../db/sightings/pack.ts';
import { packsOfRun, takeOutSightings } from '../../db/sightings/sightings.ts';
import { countTakenOut } from '../../db/sightings/suspects.ts';
import type { Fired } from '../../drift/run-evidence.ts';
import { noteHeld } from '../../drift/statistics.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { idSet } from '../../model/basics/id-set.ts';
import { noOutcomes, OUTCOMES, type Outcome, type Outcomes } from '../../model/records.ts';
import type { Run } from '../../model/runs.ts';
import type { SentBatch } from '../../model/sent.ts';
import type { StoredSighting } from '../../timeline/versions.ts';
import { type Batch, cleanAgain } from '../batch/clean-batch.ts';
import { hold } from '../batch/quarantine.ts';
import { recordsAtOnce, revise } from '../history/revise.ts';
import { withOutliersCounted } from '../runs/run-totals.ts';
import type { Transaction } from '../transaction.ts';

const CHANGES: Outcome[] = ['inserted', 'updated', 'late'];

/** A wrong key casts doubt on every record that the run has made with it, and a coarse one on every change. */
const LABELS_OF: Record<string, string[]> = { key_shift: ['inserted'], key_collision: CHANGES };

interface Taken {
  id: number;
  sighting: StoredSighting;
  outcome: Outcome;
}

/** Returns the run with those records counted as held. */
export async function holdEarlierRecords(tx: Transaction, before: Run, fired: Fired[]): Promise<Run> {
  const labels = fired.flatMap(({ label }) => LABELS_OF[label] ?? label);
  let run = await holdOutliers(tx, before, fired);
  const inputs = new Set<string>();
  for await (const packs of packsOfRun(tx, run.name, null)) {
    const rows = packs
      .filter((pack) => pack.run === run.name)
      .map((pack) => [pack, pick(pack, labels, inputs)] as const);
    for (const [pack, taken] of rows) if (taken.length > 0) run = await holdSightings(tx, run, pack, taken);
    await reviseWithout(
      tx,
      packs,
      rows.flatMap(([, taken]) => taken),
    );
  }
  return run;
}

/** A later sighting of the same input only confirmed the suspect, and would take its place. `inputs` collects those. */
function pick(pack: StoredPack, labels: string[], inputs: Set<string>): Taken[] {
  const isLabelled = suspectsOf(pack);
  const sightingAt = sightingsOf(pack);
  const all: (Taken & { isSuspect: boolean })[] = [];
  forEachId(pack, (id, index) => {
    const sighting = sightingAt(index);
    const input = `${id} ${sighting.sent.inputs[0]?.number}`;
    if (labels.some((label) => isLabelled(label, index))) inputs.add(input);
    const outcome = [...CHANGES, 'duplicate' as const].find((label) => isLabelled(label, index)) ?? 'unchanged';
    all.push({ id, sighting, outcome, isSuspect: inputs.has(input) });
  });
  // What a batch said of a record at one instant is one sighting.
  const instants = new Set(all.filter(({ isSuspect }) => isSuspect).map(({ id, sighting }) => `${id} ${sighting.at}`));
  return all.filter(({ id, sighting }) => instants.has(`${id} ${sighting.at}`));
}

async function holdSightings(tx: Transaction, run: Run, pack: StoredPack, taken: Taken[]): Promise<Run> {
  const sent = taken.flatMap(({ id, sighting }) =>
    sighting.sent.inputs.map((input) => ({ id, ...input, ...sighting })),
  );
  const textOf = await loadInputs(tx, sent);
  const records = sent.flatMap((each) => storedRecordOf(textOf(each), each, pack.fetchedAt));
  const batch = holdAgain(tx, { ...pack, number: pack.batch, removed: null, records });

  const outcomes = noOutcomes();
  for (const { id, outcome, sighting } of taken) {
    // The sightings of an erased record have no input any more.
    if (textOf({ id, number: sighting.sent.inputs[0]?.number ?? 0 }) !== undefined) outcomes[outcome]++;
  }
  await takeOutSightings(tx, taken);
  await countTakenOut(tx, pack, outcomes);
  const values = [
    ...batch.accepted.map(({ record }) => record.content.values),
    ...batch.parts.map(({ record }) => record.draft.values),
  ];
  const statistics = noteHeld(run.statistics, tx.dataset.cleaner.shape.fields, values);
  return { ...run, outcomes: movedToHeld(run.outcomes, outcomes), statistics };
}

function movedToHeld(total: Outcomes, moved: Outcomes): Outcomes {
  const outcomes = { ...total };
  for (const outcome of OUTCOMES) {
    outcomes[outcome] -= moved[outcome];
    outcomes.held += moved[outcome];
  }
  return outcomes;
}

async function reviseWithout(tx: Transaction, packs: StoredPack[], taken: Taken[]): Promise<void> {
  if (taken.length === 0) return;
  const byId = groupBy(taken, ({ id }) => id);
  const ids = idSet((await readCounters(tx)).lastRecordId);
  for (const id of byId.keys()) ids.add(id);
  const bytesOfOne = packs.reduce((most, { bytes, count }) => Math.max(most, bytes / count), 0);
  for await (const records of recordsAmong(tx, ids.bits, recordsAtOnce(bytesOfOne))) {
    await revise({ ...tx, isNews: false }, 'removal', records, ({ id }) =>
      (byId.get(id) ?? []).map(({ sighting }) => sighting.at),
    );
  }
}

async function holdOutliers(tx: Transaction, before: Run, fired: Fired[]): Promise<Run> {
  let run = before;
  for (const field of new Set(fired.map(({ finding }) => (finding.check === 'key_collision' ? null : finding.field)))) {
    const filter = { run: run.name, code: 'outlier', ...(field !== null && { field }) };
    for await (const sends of waitingSends(tx, filter)) {
      const results = [...groupBy(sends, ({ batch }) => batch).values()].map((own) => ({
        batch: holdAgain(tx, sentBatchOf(tx, own)),
        isHeld: true,
        outcomes: { ...noOutcomes(), held: own.length },
      }));
      await deleteSends(tx, sends);
      noteRewrite(tx);
      run = withOutliersCounted(run, tx.dataset.cleaner.shape, sends, results);
    }
  }
  return run;
}

/** They keep their batch's place in the order of arrival. All are held, also one that today's definition rejects. */
function holdAgain(tx: Transaction, sent: SentBatch): Batch {
  const batch = { ...cleanAgain(tx.dataset.cleaner, sent, tx.source, Date.now()), rejected: [] };
  if (sent.records.length > 0) hold(tx, { run: sent.run, batch: sent.number, receivedAt: sent.receivedAt }, batch);
  return batch;
}
