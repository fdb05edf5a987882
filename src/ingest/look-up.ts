/** Finds what is stored of the records that batches name. */

import { loadContents, type StoredVersion } from '../db/write/contents.ts';
import { findByKeys, loadStretches, type StoredRecord } from '../db/write/timelines.ts';
import { storedVersionFor } from '../model/difference.ts';
import type { Span } from '../model/timeline.ts';
import { type Batch, keysOf } from './batch.ts';
import { mergeParts } from './merge.ts';
import type { Writer } from './writer.ts';

/** By key. */
export type Known = Map<string, StoredRecord>;

/** Loads the versions around each sighting, with the content of those that differ from it, and completes merges. */
export async function lookUp(writer: Writer, batches: Batch[]): Promise<Known> {
  const keys = [...new Set(batches.flatMap(keysOf))];
  const known: Known = new Map();
  if (keys.length > 0 && writer.state.lastRecordId > 0) {
    for (const record of await findByKeys(writer, keys)) known.set(record.key, record);
  }
  await loadStretches(writer, spansOf(batches, known));

  const wanted: StoredVersion[] = [];
  for (const { accepted, parts } of batches) {
    for (const { record } of accepted) {
      const stored = known.get(record.key);
      const version = stored && storedVersionFor(stored, record.at);
      if (version && version.content.hash !== record.content.hash) wanted.push([stored, version]);
    }
    for (const { record } of parts) {
      const stored = known.get(record.key);
      if (stored) wanted.push([stored, storedVersionFor(stored, record.at)], [stored, stored.current]);
    }
  }
  await loadContents(writer, wanted);
  for (const batch of batches) mergeParts(writer.dataset.cleaner, batch, known);
  return known;
}

/** The spans of the records whose earlier versions are touched. An older part reaches to the present, which it fills. */
function spansOf(batches: Batch[], known: Known): Map<StoredRecord, Span> {
  const spans = new Map<StoredRecord, Span>();
  for (const { accepted, parts, mode } of batches) {
    for (const { record } of mode === 'merge' ? parts : accepted) {
      const stored = known.get(record.key);
      if (stored === undefined || stored.firstSeen === stored.current.from) continue;
      const to = mode === 'merge' ? Math.max(record.at, stored.current.lastSeen) : record.at;
      const span = spans.get(stored) ?? { from: record.at, to };
      spans.set(stored, { from: Math.min(span.from, record.at), to: Math.max(span.to, to) });
    }
  }
  return spans;
}
