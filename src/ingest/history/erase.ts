/** Erases one record, with every copy of its values. */

import { eraseFromAlerts } from '../../db/alerts/erase.ts';
import { deleteMatching } from '../../db/quarantine/rejects.ts';
import { deleteDisplacedOf, deleteUnstoredKey, rewritePacked, runsShowing } from '../../db/records/erase-copies.ts';
import { findWhole } from '../../db/records/look-up-keys.ts';
import { completeRunsAfter } from '../../db/runs/complete-runs.ts';
import { saveRun } from '../../db/runs/run-rows.ts';
import { eraseMatches } from '../../match/erase.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { stringifyJson } from '../../model/basics/json.ts';
import type { Change, ChangePack } from '../../model/changes.ts';
import { Refusal } from '../../model/errors.ts';
import { quote } from '../../model/problems.ts';
import type { Example, Run } from '../../model/runs.ts';
import { effectsOnRuns } from '../../timeline/absences.ts';
import { planWrites } from '../../timeline/writes.ts';
import { keptWithItems } from '../batch/items.ts';
import type { Reply } from '../batch/reply.ts';
import { settleRuns } from '../runs/settle-runs.ts';
import type { Transaction } from '../transaction.ts';
import { writeHistory } from './write-history.ts';

export interface Erased {
  versions: number;
  quarantined: number;
  held: number;
}

export async function erase(tx: Transaction, key: string): Promise<Erased> {
  const quarantined = await deleteMatching(tx, { key }, 'delete');
  const held = await eraseHeld(tx, key);
  const copies = (await deleteUnstoredKey(tx, key)) + (await blankFeed(tx, key)) + (await eraseExamples(tx, key, held));
  await eraseMatches(tx.db, tx.dataset, tx.source, key);
  const versions = await eraseVersions(tx, key);
  const messages = await eraseFromAlerts(tx, key);
  const erased = { versions, quarantined, held: [...held.values()].reduce((sum, count) => sum + count, 0) };
  if (versions + quarantined + held.size + copies + messages > 0) return erased;
  const message = `The source ${quote(tx.source)} has nothing with the key ${quote(key)}. Pass the record's _source as ?source= and its _key as ?key=.`;
  throw new Refusal('not_found', message);
}

/** The packed sightings keep the record's id, which says nothing once the record is gone and is never used again. */
async function eraseVersions(tx: Transaction, key: string): Promise<number> {
  const stored = await findWhole(tx, key);
  if (stored === null) return 0;
  const { id, firstSeen } = stored;
  await deleteDisplacedOf(tx, id);
  const effects = effectsOnRuns(await completeRunsAfter(tx, firstSeen), stored.versions, []);
  const displaced = { before: [], after: [] };
  await writeHistory(
    tx,
    planWrites([{ id, key, stored, derived: [], inputs: stored.inputs, displaced, effects, outcomes: new Map() }]),
  );
  await settleRuns(tx);
  return stored.versions.length;
}

/** Returns by run how many held records it took out. Undone and discarded ones go too. They are kept as sent, so only cleaning tells their keys. */
async function eraseHeld(tx: Transaction, key: string): Promise<Map<string, number>> {
  const taken = new Map<string, number>();
  await rewritePacked(tx, 'held_batches', '', (text, { run = '', isHeld, fetchedAt = Date.now() }) => {
    const lines = text.split('\n');
    const left = linesWithout(tx, key, lines, fetchedAt);
    if (left === null) return text;
    taken.set(run, (taken.get(run) ?? 0) + (isHeld ? lines.length - left.length : 0));
    return left.join('\n') || null;
  });
  return taken;
}

/** Null if no line has the key. A line that is several records by today's definition is replaced by the others. */
function linesWithout(
  { dataset, source }: Transaction,
  key: string,
  lines: string[],
  fetchedAt: number,
): string[] | null {
  const kept = keptWithItems(
    dataset.cleaner,
    lines.map((text) => ({ text, fetchedAt, was: 'held' })),
  );
  const context = { source, fetchedAt, now: Date.now(), receivedAt: Date.now() };
  const erased = new Set(kept.filter(({ input }) => dataset.cleaner.clean(input, context).key === key));
  if (erased.size === 0) return null;
  const touched = new Set([...erased].flatMap(({ from }) => from));
  const siblings = groupBy(
    kept.filter((record) => !erased.has(record)),
    ({ from }) => from[0],
  );
  return lines.flatMap((line, i) =>
    touched.has(i) ? (siblings.get(i) ?? []).map(({ input }) => stringifyJson(input)) : line,
  );
}

/** Each change keeps its place, so that cursors hold. It reads as `removed`, since a reader expects fields of the others. */
function blankFeed(tx: Transaction, key: string): Promise<number> {
  return rewritePacked(tx, 'changes', `",${JSON.stringify(key)},`, (text) => {
    const { fields, changes } = JSON.parse(text) as ChangePack;
    const blanked = changes.map((change): Change => {
      const [, changed, at, run] = change;
      return changed === key ? ['removed', key, at, run, null, null] : change;
    });
    return JSON.stringify({ fields, changes: blanked } satisfies ChangePack);
  });
}

/** The findings stand without the example. A run counts the held records that it lost as discarded. */
async function eraseExamples(tx: Transaction, key: string, held: Map<string, number>): Promise<number> {
  let removed = 0;
  function withoutExample<T extends { examples?: Example[] }>(shown: T): T {
    const examples = shown.examples?.filter((example) => example.key !== key);
    removed += (shown.examples?.length ?? 0) - (examples?.length ?? 0);
    return { ...shown, examples };
  }
  const evidenceOf = ({ findings, accepted }: Run) => ({
    findings: findings.map(withoutExample),
    accepted: accepted.map(withoutExample),
  });
  for (const run of await runsShowing(tx, key, [...held.keys()])) {
    const lost = held.get(run.name) ?? 0;
    saveRun(tx, {
      ...run,
      outcomes: { ...run.outcomes, held: run.outcomes.held - lost },
      discarded: run.discarded + lost,
      ...evidenceOf(run),
    });
  }
  await rewritePacked(tx, 'idempotency', JSON.stringify(key), (text) => {
    const reply = JSON.parse(text) as Reply;
    return JSON.stringify({ ...reply, drift: reply.drift.map(withoutExample) });
  });
  await rewritePacked(tx, 'runs', JSON.stringify(key), (text) => {
    const run = JSON.parse(text) as Run;
    return JSON.stringify({ ...run, ...evidenceOf(run) });
  });
  return removed;
}
