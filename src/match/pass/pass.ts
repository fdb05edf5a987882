/** One pass: reads a dataset, searches for what has changed, decides, and stores the difference. */

import { currentDecisions } from '../../db/matches/decisions.ts';
import {
  countRecords,
  matchedRecordChunks,
  matchInputChunks,
  pairChunks,
  type WithDb,
} from '../../db/matches/read-chunks.ts';
import { asMatchWriter, ensureState, isUpToDate, readState, updateState } from '../../db/matches/state.ts';
import { writeMatches } from '../../db/matches/write-matches.ts';
import type { Database } from '../../db/pool/connection.ts';
import { inSnapshot } from '../../db/pool/snapshot.ts';
import { Refusal } from '../../model/errors.ts';
import type { MatchedDataset } from '../dataset.ts';
import { relocateDecisions } from './relocate.ts';
import type { Step, WithWorkspace } from './thread.ts';

const MAX_RECORDS = 2_000_000;

/** A record has candidates in every other source. A tight limit also makes V8 collect garbage before it grows. */
function heapMbFor(records: number, sources: number): number {
  return Math.round(128 + (records / 1000) * (0.5 + 0.6 * Math.min(Math.max(sources - 1, 1), 30)));
}

async function readStored(step: Step, run: WithDb, datasetId: number): Promise<void> {
  await step('resetStored');
  for await (const page of matchedRecordChunks(run, datasetId)) await step('addStoredRecords', page);
  for await (const page of pairChunks(run, datasetId)) await step('addStoredPairs', page);
}

/**
 * Returns false if another pass, an erasure or a new definition came between, and nothing was stored. It needs no
 * snapshot: a record that changes while it is being read moves the feed, and the next pass tells it by its fingerprint.
 */
export async function runPass(
  database: Database,
  dataset: MatchedDataset,
  withWorkspace: WithWorkspace,
): Promise<boolean> {
  const { id, version, cleaner } = dataset;
  const read: WithDb = (work) => inSnapshot(database.reads, work);
  await ensureState(database.writes, id);
  const start = await readState(database.writes, id);
  if (start?.current_version !== version) return false;
  if (isUpToDate(start)) return true;

  const counts = await countRecords(database.reads, dataset);
  const records = counts.reduce((sum, count) => sum + count, 0);
  if (records > MAX_RECORDS) {
    throw new Refusal(
      'too_large',
      `Matching takes ${MAX_RECORDS.toLocaleString('en')} records at most. Split the dataset.`,
    );
  }
  const afresh = start.definition_version !== version;
  const bySource = new Map(
    Object.entries(cleaner.resolved.sources ?? {}).map(([name, { locale }]) => [name, locale ?? undefined]),
  );

  return withWorkspace(heapMbFor(records, counts.length), async (step) => {
    for await (const page of matchInputChunks(read, dataset))
      await step('addRecords', page, { usual: cleaner.resolved.locale, bySource });
    await readStored(step, read, id);
    const changed = await step('search', start.changed, afresh);

    return asMatchWriter(database.writes, id, async (db, state) => {
      if (state?.generation !== start.generation || state.current_version !== version) return false;
      // People go on deciding during a pass, and each decision has changed some stored rows.
      if (state.revision !== start.revision) await readStored(step, (work) => work(db), id);
      await relocateDecisions(db, dataset);
      const last = await step('decide', await currentDecisions(db, id, version), state.last_number, afresh);
      for (let write = await step('nextWrite'); write; write = await step('nextWrite'))
        await writeMatches(db, id, write);
      await updateState(db, id, {
        definition_version: version,
        position: start.current_position,
        seen_revision: state.revision,
        generation: state.generation + 1,
        last_number: last,
        changed,
        matched_at: new Date(),
      });
      return true;
    });
  });
}
