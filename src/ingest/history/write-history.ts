/** Writes what has been decided about records' pasts. */

import { appendChanges } from '../../db/feed/append-changes.ts';
import { loadContents } from '../../db/records/contents.ts';
import { deleteInputs } from '../../db/records/inputs.ts';
import { writeRecords } from '../../db/records/write-records.ts';
import { applyRunEffects } from '../../db/runs/complete-runs.ts';
import { addLiveRecords } from '../../db/runs/source-state.ts';
import { takeOutSightings } from '../../db/sightings/sightings.ts';
import type { Snapshot } from '../../model/changes.ts';
import type { Content } from '../../model/records.ts';
import { loaded } from '../../timeline/versions.ts';
import { changeOf, type RecordWrites } from '../../timeline/writes.ts';
import { quarantine } from '../batch/quarantine.ts';
import type { Transaction } from '../transaction.ts';
import type { InvalidPart } from './overlay.ts';
import { ifSame, inputReader, withRemovedFields } from './read-again.ts';

/** Writes the records and their versions, tells the feed, and keeps the counts of the source and its complete runs. */
export async function writeHistory(tx: Transaction, writes: RecordWrites, isRefill = false): Promise<void> {
  await loadContents(tx, writes.copied);
  if (writes.unread.length > 0) await readContents(tx, writes.unread);
  writeRecords(tx, writes);
  await deleteInputs(tx, writes.removed);
  announce(tx, writes.events, isRefill);
  addLiveRecords(tx, writes.liveRecords);
  applyRunEffects(tx, writes.effects);
}

/** If a later definition or reader makes something else of the input, the sighting keeps its version's content. */
async function readContents(tx: Transaction, unread: RecordWrites['unread']): Promise<void> {
  const wanted = unread.flatMap(({ id, content }) => (content.origin ? { id, content, ...content.origin } : []));
  const inputs = await inputReader(tx, wanted);
  for (const own of wanted) {
    const stored = loaded(own.version);
    const record = inputs.read(own, stored);
    own.content.loaded = withRemovedFields(
      tx,
      (record.ok && ifSame(tx, stored, record.content, own.sighting.at)) || stored,
      stored,
    );
  }
}

/** To a reader of the feed, a removed field becomes null, and a new one was null until it is filled. */
function announce(tx: Transaction, events: RecordWrites['events'], isRefill: boolean): void {
  const declared = tx.dataset.cleaner.shape.fields.length;
  const shown = tx.dataset.columns
    .map((column, index) => ({ index, isUnfilled: tx.unfilled.includes(column.name), ...column }))
    .filter(({ index, isUnfilled }) => index < declared || isUnfilled);
  function snapshotOf({ values, extra }: Content, side: 'before' | 'after'): Snapshot {
    const snapshot = shown.map(({ index, isUnfilled }) => {
      const isHidden = side === 'after' ? index >= declared : isRefill && isUnfilled && index < declared;
      return isHidden ? null : (values[index] ?? null);
    });
    snapshot.push(extra);
    return snapshot;
  }
  const now = Date.now();
  appendChanges(
    tx,
    shown,
    events.map((event) => changeOf(event, snapshotOf, now)),
  );
}

/** Moves parts from their batches' sightings to the quarantine, where they would be had they arrived in order. */
export async function quarantineInvalid(tx: Transaction, invalid: InvalidPart[]): Promise<void> {
  for (const { pack, taken } of await takeOutSightings(tx, invalid)) {
    const { batch: number, mode, clear, receivedAt, fetchedAt } = pack;
    const inputs = taken.flatMap(({ records }) => records);
    const rejected = taken
      .flatMap(({ records, rejected }) => records.map(() => rejected))
      .map((record, index) => ({ index, record }));
    const arrival = { run: pack.sentBy ?? pack.run, batch: number, receivedAt };
    await quarantine(tx, arrival, [{ inputs, mode, clear, rejected, fetchedAt: () => fetchedAt }]);
  }
}
