/** Follows the change feed: takes notes of what a run changes, and makes one message of them when the run has ended. */

import type { Dataset } from '../catalog/catalog.ts';
import { selectAlerts } from '../db/alerts/alerts.ts';
import { findEvents, type Watched } from '../db/alerts/events.ts';
import { asAlertWriter } from '../db/alerts/lock.ts';
import {
  deleteToldNotes,
  endedRuns,
  endOfNews,
  insertNotes,
  type News,
  type NotedRun,
  nextNews,
  type RunPast,
  readCursor,
  readRunPast,
  saveCursor,
} from '../db/alerts/notes.ts';
import { takeUpOutliers } from '../db/alerts/outliers.ts';
import { selectDatasets } from '../db/datasets/definitions.ts';
import { numberChanges } from '../db/feed/number-changes.ts';
import { offerColumns } from '../db/matches/parts.ts';
import type { Database, Db } from '../db/pool/connection.ts';
import { type Alert, type EventType, watchesRecords } from '../model/alerts.ts';
import { enqueue } from './enqueue.ts';
import { takeNotes } from './take-notes.ts';
import { withMessage } from './wording.ts';

/** Rows of the feed in one transaction. Each is small, and is read by itself, so no request waits long. */
const ROWS_AT_ONCE = 20;

/** `goOn` throws if the work is to stop. */
export async function watchRecords(database: Database, stored: Dataset, goOn: () => void): Promise<void> {
  const { reads, writes } = database;
  const dataset = { ...stored, shape: stored.cleaner.shape };
  async function catchUp(): Promise<void> {
    const end = await endOfNews(reads, dataset.id, await numberChanges(reads, dataset.id));
    for (let position = await readCursor(reads, dataset.id); position < end; goOn()) {
      position = await asAlertWriter(writes, dataset.id, (db, from) => readOn(db, dataset, from, end));
    }
  }
  await catchUp();
  const ended = await endedRuns(reads, dataset.id, writes.timeouts.quietRun);
  // A run may have sent its last batches since the feed was read.
  if (ended.length > 0) await catchUp();
  for (const run of ended) {
    goOn();
    await asAlertWriter(writes, dataset.id, async (db) => {
      // Tables that a rebuild has replaced meanwhile lack the latest changes. The next round has the new ones.
      const [current] = await selectDatasets(db, dataset.name);
      if (current?.tables === dataset.tables && current.version === dataset.version) await tell(db, dataset, run);
    });
  }
}

async function recordAlerts(db: Db, { id }: Watched): Promise<Alert[]> {
  return (await selectAlerts(db, id)).filter(({ rule }) => watchesRecords(rule));
}

/** Returns the new position. */
async function readOn(db: Db, dataset: Watched, from: number, end: number): Promise<number> {
  const alerts = await recordAlerts(db, dataset);
  let position = Math.max(from, Math.min(end, ...alerts.map(({ since }) => since)));
  for (let rows = 0; rows < ROWS_AT_ONCE && position < end; rows++) {
    const row = await nextNews(db, dataset.id, position);
    if (row) await note(db, dataset, alerts, row);
    position = row?.position ?? end;
  }
  await saveCursor(db, dataset.id, position);
  return position;
}

async function note(db: Db, dataset: Watched, alerts: Alert[], news: News): Promise<void> {
  const { source, position, pack, writtenAt } = news;
  const types = new Set(alerts.flatMap((alert) => wantedOf(alert, source)));
  const scope = { db, dataset, source };
  const pasts = new Map<string, RunPast>();
  for (const [, , , run] of pack.changes) if (!pasts.has(run)) pasts.set(run, await readRunPast(scope, run, writtenAt));
  const { price, currency, inStock } = offerColumns(dataset);
  const names = { price: price?.name, currency: currency?.name, inStock: inStock?.name };
  await insertNotes(scope, position, takeNotes(pack, { types, names, pasts, now: Date.now() }));
}

/** An undercut comes from the other sources. */
function wantedOf({ rule }: Alert, source: string): EventType[] {
  const isOwn = (rule.source ?? source) === source;
  return rule.on.filter((type) => (type === 'price.undercut' ? !isOwn : isOwn));
}

async function tell(db: Db, dataset: Watched, run: NotedRun): Promise<void> {
  await takeUpOutliers(db, dataset.id, run.source, run.run);
  for (const alert of await recordAlerts(db, dataset)) {
    if (wantedOf(alert, run.source).length === 0) continue;
    const { events, total } = await findEvents(db, dataset, alert, run);
    await enqueue(db, alert, { events: events.map(withMessage), more: total - events.length });
  }
  await deleteToldNotes(db, dataset.id, run);
}
