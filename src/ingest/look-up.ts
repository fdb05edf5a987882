/** Finds what is stored of the records that batches name. */

import { loadContents, type StoredVersion } from '../db/write/contents.ts';
import { findByHeads, findHeads, type Head, loadStretches, type StoredRecord } from '../db/write/timelines.ts';
import { storedVersionFor } from '../model/difference.ts';
import type { Span } from '../model/timeline.ts';
import type { Batch } from './batch.ts';
import { mergeParts } from './merge.ts';
import type { Writer } from './writer.ts';

/** Both are by key, and a key that is stored is in one of them. */
export interface Known {
  /** The records that are named once, by a sighting that is newer than all and says the same. Most of a re-crawl is. */
  confirmed: Map<string, Head>;
  records: Map<string, StoredRecord>;
}

/** Loads the versions around each sighting, with the content of those that differ from it, and completes merges. */
export async function lookUp(writer: Writer, batches: Batch[]): Promise<Known> {
  const known = await findKnown(writer, batches);
  if (known.records.size > 0) {
    await loadStretches(writer, spansOf(batches, known));
    await loadContents(writer, versionsToCompare(batches, known));
  }
  for (const batch of batches) mergeParts(writer.dataset.cleaner, batch, known.records);
  return known;
}

async function findKnown(writer: Writer, batches: Batch[]): Promise<Known> {
  const known: Known = { confirmed: new Map(), records: new Map() };
  // The hash of a key's one sighting, or null if it has several or is merged.
  const sent = new Map<string, string | null>();
  let earliest = Number.POSITIVE_INFINITY;
  for (const { accepted, parts } of batches) {
    for (const { record } of parts) sent.set(record.key, null);
    for (const { record } of accepted) {
      sent.set(record.key, sent.has(record.key) ? null : record.content.hash);
      earliest = Math.min(earliest, record.at);
    }
  }
  if (sent.size === 0 || writer.state.lastRecordId === 0) return known;

  const differs = ({ key, hash }: Head): boolean => sent.get(key) !== hash;
  const others: Head[] = [];
  for (const head of await findHeads(writer, [...sent.keys()], Number.isFinite(earliest) ? earliest : null)) {
    if (head.isOpen && !differs(head)) known.confirmed.set(head.key, head);
    else others.push(head);
  }
  for (const record of await findByHeads(writer, others, differs)) known.records.set(record.key, record);
  return known;
}

function versionsToCompare(batches: Batch[], { records }: Known): StoredVersion[] {
  const wanted: StoredVersion[] = [];
  for (const { accepted, parts } of batches) {
    for (const { record } of accepted) {
      const stored = records.get(record.key);
      const version = stored && storedVersionFor(stored, record.at);
      if (version && version.content.hash !== record.content.hash) wanted.push([stored, version]);
    }
    for (const { record } of parts) {
      const stored = records.get(record.key);
      if (stored) wanted.push([stored, storedVersionFor(stored, record.at)]);
    }
  }
  return wanted;
}

/** The spans of the records whose earlier versions are touched. An older part reaches to the present, which it fills. */
function spansOf(batches: Batch[], { records }: Known): Map<StoredRecord, Span> {
  const spans = new Map<StoredRecord, Span>();
  for (const { accepted, parts, mode } of batches) {
    for (const { record } of mode === 'merge' ? parts : accepted) {
      const stored = records.get(record.key);
      if (stored === undefined || stored.firstSeen === stored.current.from) continue;
      const to = mode === 'merge' ? Math.max(record.at, stored.current.lastSeen) : record.at;
      const span = spans.get(stored) ?? { from: record.at, to };
      spans.set(stored, { from: Math.min(span.from, record.at), to: Math.max(span.to, to) });
    }
  }
  return spans;
}
