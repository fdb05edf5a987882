/** Reads what the drift checks need besides the stored records. The usual batch needs nothing, and makes no query. */

import type { Column } from '../../db/datasets/columns.ts';
import { type Send, sentBatchOf, waitingOutliers } from '../../db/quarantine/replay.ts';
import { loadContents } from '../../db/records/contents.ts';
import { findByUniqueValue } from '../../db/records/find-by-value.ts';
import type { ObservedBatch } from '../../drift/check-batch.ts';
import { isWatched } from '../../drift/check-keys.ts';
import { addNewKeys, identifyingFields, type Twin } from '../../drift/checks/key-shift.ts';
import type { Context } from '../../drift/context.ts';
import type { Observation } from '../../drift/observation.ts';
import { confirmsOutlier, mayConcernOutliers, samePrice } from '../../drift/outliers.ts';
import { evidenceOf } from '../../drift/run-evidence.ts';
import { groupBy } from '../../model/basics/collections.ts';
import { type Run, received } from '../../model/runs.ts';
import { type StoredRecord, type StoredVersion, storedVersionFor } from '../../timeline/difference.ts';
import { loaded, type Version } from '../../timeline/versions.ts';
import { type Batch, cleanAgain } from '../batch/clean-batch.ts';
import type { Found } from '../batch/look-up.ts';
import type { Transaction } from '../transaction.ts';
import { observe } from './observe.ts';

export interface Observed extends ObservedBatch {
  batch: Batch;
  /** The quarantined outliers that the batch confirms. */
  confirmedOutliers: Send[];
}

export async function lookUpEvidence(tx: Transaction, context: Context, run: Run, found: Found): Promise<Observed[]> {
  const { fired, newKeys: before } = evidenceOf(run.recent);
  const hasEarlierRecords = found.counters.liveRecords > run.outcomes.inserted;
  const searches = hasEarlierRecords && isWatched(context, 'key_shift') && !fired.includes('key_shift');
  const all: Observed[] = [];
  let newKeys = before;
  for (const batch of found.batches) {
    const observations = observe(batch, found, received(run) > 0 ? run.startedAt : null);
    const { keys, toSearch } = addNewKeys(newKeys, observations);
    newKeys = keys;
    const twins = searches ? await findTwins(tx, run, batch, toSearch) : [];
    const confirmedOutliers = await findConfirmedOutliers(tx, context, run, found, batch, observations);
    all.push({ batch, observations, confirmedOutliers, newKeys, twins, wasHeld: batch.wereStored?.size === 0 });
  }
  return all;
}

/** A record that the run has seen under its own key is another product, such as another size on the same page. */
async function findTwins(tx: Transaction, run: Run, { keys }: Batch, fresh: Observation[]): Promise<Twin[]> {
  const twins: Twin[] = [];
  for (const index of fresh.length === 0 ? [] : identifyingFields(tx.dataset.cleaner.shape)) {
    const byValue = new Map(fresh.map((observation) => [observation.values[index], observation]));
    const values = [...byValue.keys()].filter((value) => typeof value === 'string');
    for (const { value, key, lastSeen } of await findByUniqueValue(tx, tx.dataset.columns[index] as Column, values)) {
      const isOfRun = keys.has(key) || (received(run) > 0 && lastSeen >= run.startedAt && lastSeen <= run.latestAt);
      if (!isOfRun) twins.push({ observation: byValue.get(value) as Observation, storedKey: key, index });
    }
  }
  return twins;
}

/** Notes on each far-off price what confirms it, and returns the waiting outliers among that. */
export async function findConfirmedOutliers(
  tx: Transaction,
  { columns, settings }: Context,
  run: Run,
  found: Found,
  batch: Batch,
  observations: Observation[],
): Promise<Send[]> {
  const moved = observations.filter((each) => mayConcernOutliers(each, columns, settings.price_factor));
  if (moved.length === 0 || run.findings.length > 0) return [];
  const recordOf = ({ key }: Observation): StoredRecord => found.stored.get(key) as StoredRecord;
  const byKey = groupBy(moved, ({ key }) => key);
  const waiting = groupBy(await waitingOutliers(tx, [...byKey.keys()]), ({ key }) => key);
  await loadContents(
    tx,
    moved.flatMap((seen): StoredVersion[] => nextVersion(recordOf(seen), seen).map((next) => [recordOf(seen), next])),
  );

  const confirmedOutliers = new Set<Send>();
  for (const seen of moved) {
    const version = storedVersionFor(recordOf(seen), seen.at);
    const alike = (waiting.get(seen.key) ?? []).flatMap((send) => {
      // If the old price was seen in between, the two are separate glitches.
      const isUnbroken = version.lastSeen < Math.min(send.at, seen.at) || version.from > Math.max(send.at, seen.at);
      const values = isUnbroken ? valuesOf(tx, send, version) : undefined;
      const reading = values && { at: send.at, values, extra: null };
      return reading && confirmsOutlier(seen, reading, true, columns) ? { send, reading } : [];
    });
    // One that is far enough away in time brings those in between with it.
    const isProven = alike.some(({ send, reading }) => confirmsOutlier(seen, reading, send.run !== run.name, columns));
    const sends = isProven ? alike.map(({ send }) => send) : [];
    for (const send of sends) confirmedOutliers.add(send);
    const isAsNext = nextVersion(recordOf(seen), seen).some(
      ({ content }) => seen.at > version.lastSeen && samePrice(seen.values, loaded(content).values, columns),
    );
    // A part has the price of the part before it, and so is no second opinion.
    const siblings = batch.mode === 'merge' ? [] : (byKey.get(seen.key) ?? []);
    if (sends.length > 0 || isAsNext) seen.confirmedFrom = 'outside';
    else if (siblings.some((other) => confirmsOutlier(seen, other, false, columns))) seen.confirmedFrom = 'inside';
  }
  return [...confirmedOutliers];
}

/** The version that follows a late sighting, if there is one. */
function nextVersion({ versions }: StoredRecord, { at }: Observation): Version[] {
  return versions.filter(({ from }) => from > at).slice(0, 1);
}

function valuesOf(tx: Transaction, send: Send, under: Version): Observation['values'] | undefined {
  const { cleaner } = tx.dataset;
  const sent = sentBatchOf(tx, [send]);
  const { accepted, parts } = cleanAgain(cleaner, sent, tx.source, Date.now());
  const record = parts[0] ? cleaner.overlay([parts[0].record], under.content.loaded) : accepted[0]?.record;
  return record?.ok ? record.content.values : undefined;
}
