/** Turns revised records into the rows to write, and the changes to announce. */

import type { Change, ChangeType, Snapshot } from '../model/changes.ts';
import type { Content } from '../model/records.ts';
import type { RunEffect } from './absences.ts';
import { changesBetween, differenceOf, isSame, type StoredVersion, sameEnd, sameStart } from './difference.ts';
import type { InputState } from './inputs.ts';
import type { Revision } from './revise.ts';
import { type Displaced, type LazyContent, loaded, type Version } from './versions.ts';

export interface VersionWrite {
  id: number;
  version: Version;
}

export interface RecordWrite extends VersionWrite {
  key: string;
  firstSeen: number;
  inputs: InputState;
}

export interface DisplacedWrite extends Displaced {
  id: number;
}

interface RecordEvent {
  type: ChangeType;
  key: string;
  before: Version | null;
  /** For `removed`, the version that was current. */
  version: Version;
}

export interface RecordWrites {
  /** The records whose current version becomes an earlier one, just as it is. */
  superseded: { key: string }[];
  /** New records, and those with another current version. */
  upserted: RecordWrite[];
  /** The records whose current version keeps its start and its content. */
  retimed: RecordWrite[];
  removed: { id: number; key: string; lastInput: number }[];
  savedVersions: VersionWrite[];
  droppedVersions: VersionWrite[];
  displaced: DisplacedWrite[];
  restored: DisplacedWrite[];
  events: RecordEvent[];
  effects: RunEffect[];
  /** By how much the number of live records changes. */
  liveRecords: number;
  /** The stored versions whose content these writes need. */
  copied: StoredVersion[];
  /** The contents that have to be read from their sighting's input, since it now begins a version or is displaced. */
  unread: { id: number; content: LazyContent }[];
}

/** `created` are new records with one sighting that no complete run can have missed, which need no revising. */
export function planWrites(revisions: Revision[], created: RecordWrite[] = []): RecordWrites {
  const writes: RecordWrites = {
    superseded: [],
    upserted: [...created],
    retimed: [],
    removed: [],
    savedVersions: [],
    droppedVersions: [],
    displaced: [],
    restored: [],
    events: created.map(({ key, version }) => ({ type: 'new', key, before: null, version })),
    effects: revisions.flatMap(({ effects }) => effects),
    liveRecords: created.length,
    copied: [],
    unread: [],
  };
  for (const revision of revisions) addRevision(writes, revision);
  return revisions.length === 0 ? writes : { ...writes, ...contentsNeeded(revisions, writes) };
}

function addRevision(writes: RecordWrites, { id, key, stored, derived, displaced, inputs }: Revision): void {
  const { record, added, altered, dropped } = differenceOf(stored, derived);
  const [before, after] = [stored?.current ?? null, record?.current ?? null];
  if (record === null) writes.removed.push({ id, key, lastInput: inputs.last });
  else {
    const write = { id, key, firstSeen: record.firstSeen, version: record.current, inputs };
    if (stored === null || !sameStart(stored.current, record.current)) writes.upserted.push(write);
    else if (
      stored.firstSeen !== record.firstSeen ||
      stored.inputs !== inputs ||
      !sameEnd(stored.current, record.current)
    )
      writes.retimed.push(write);
  }
  for (const version of [...added, ...altered]) {
    if (before && isSame(before, version)) writes.superseded.push({ key });
    else writes.savedVersions.push({ id, version });
  }
  for (const version of dropped) writes.droppedVersions.push({ id, version });
  for (const copy of without(displaced.after, displaced.before)) writes.displaced.push({ ...copy, id });
  for (const copy of without(displaced.before, displaced.after)) writes.restored.push({ ...copy, id });
  const version = after ?? before;
  if (version) for (const type of changesBetween(before, after)) writes.events.push({ type, key, before, version });
  writes.liveRecords += Number(after?.gone === null) - Number(before?.gone === null);
}

function without(copies: Displaced[], others: Displaced[]): Displaced[] {
  return copies.filter(
    ({ at, batch, content }) =>
      !others.some((other) => other.at === at && other.batch === batch && other.content.hash === content.hash),
  );
}

function contentsNeeded(revisions: Revision[], writes: RecordWrites): Pick<RecordWrites, 'copied' | 'unread'> {
  const written = [
    ...[...writes.upserted, ...writes.savedVersions].map(({ id, version }) => ({ id, content: version.content })),
    ...writes.displaced,
  ];
  const shown = writes.events.filter(showsFields).flatMap(({ before, version }) => [before?.content, version.content]);
  const needed = new Set([...written.map(({ content }) => content.origin?.version ?? content), ...shown]);
  const copied = revisions.flatMap(({ stored }) =>
    stored
      ? stored.versions.filter(({ content }) => needed.has(content)).map((version): StoredVersion => [stored, version])
      : [],
  );
  return { copied, unread: written.filter(({ content }) => content.origin && content.loaded === null) };
}

function showsFields({ type }: RecordEvent): boolean {
  return type !== 'gone' && type !== 'removed';
}

/** The event as the feed keeps it. Its contents must have been loaded. */
export function changeOf(
  event: RecordEvent,
  snapshotOf: (content: Content, side: 'before' | 'after') => Snapshot,
  now: number,
): Change {
  const { type, key, before, version } = event;
  if (showsFields(event)) {
    const was = before && snapshotOf(loaded(before.content), 'before');
    return [type, key, version.from, version.run, was, snapshotOf(loaded(version.content), 'after')];
  }
  const { at, run } = (type === 'gone' && version.gone) || { at: now, run: version.run };
  return [type, key, at, run, null, null];
}
