/** Looks up a batch's keys, and tells the records that it only confirms from those that need more work. */

import { sql } from 'kysely';
import { refOf } from '../../model/keys.ts';
import type { StoredRecord } from '../../timeline/difference.ts';
import { recordsTable } from '../datasets/columns.ts';
import { prepared } from '../pool/prepared.ts';
import { rowsOf } from '../sql/rows.ts';
import { type SourceScope, time } from '../sql/scope.ts';
import { contentSql } from './contents.ts';
import { RECORD, recordOf, withVersionsAround } from './find-records.ts';
import { ROW_ADDRESS, type UnchangedRecord } from './touch-records.ts';

export interface WantedKey {
  key: string;
  /** The hash of the key's one sighting, or null if it takes more than a hash to know what happens to the record. */
  hash: string | null;
  inputHash: string | null;
}

/** `n` is its place among the wanted keys, and `input` is 0 for a new one. */
type Confirmed = [n: number, id: number, address: string, lastInput: number, input: number];

/** Both by key. A key that is in neither is new. */
export interface KeyLookUp {
  /** The live records that have the given hash, and were last seen before the batch. Most of a re-crawl is here. */
  unchanged: Map<string, UnchangedRecord>;
  /** The others. The current content comes along if no hash was given, or if it differs and began before the batch. */
  stored: Map<string, StoredRecord>;
}

/**
 * `earliest` is the earliest time of the sightings that have a hash. No key may be wanted twice. With `anyHash`, a
 * later sighting confirms its record whatever it says.
 */
export async function lookUpKeys(
  scope: SourceScope,
  wanted: WantedKey[],
  earliest: number | null,
  anyHash = false,
): Promise<KeyLookUp> {
  const matches: KeyLookUp = { unchanged: new Map(), stored: new Map() };
  if (wanted.length === 0) return matches;
  const rows = rowsOf(wanted, {
    n: ['integer', (_, n) => n],
    wanted_ref: ['text', ({ key }) => refOf(key)],
    wanted_hash: ['text', ({ hash }) => hash],
    wanted_input: ['text', ({ inputHash }) => inputHash],
  });
  const needsContent = sql`wanted_hash is null or (hash <> wanted_hash and changed_at <= ${time(earliest)})`;
  const confirms = anyHash ? sql`wanted_hash is not null` : sql`hash = wanted_hash`;
  const isConfirmed = sql`${confirms} and gone_at is null and last_seen_at < ${time(earliest)}`;
  const content = contentSql(scope.dataset);
  const input = sql`coalesce(last_input - (nullif(strpos(input_hashes, wanted_input), 0) - 1) / length(wanted_input), 0)`;
  // `limit` keeps the subquery at one index probe for each key, whatever the statistics say. The confirmed records come
  // in one row, since pg takes several times as long to read a row for each.
  const found = await prepared(sql<{ record: string | null; confirmed: string | null }>`
    select max(record collate "C") as record, string_agg(confirmed, ',') as confirmed from (${rows}) w, lateral (
      select
        case when ${isConfirmed} then
          concat('[', n, ',', record_id, ',"', ${ROW_ADDRESS}, '",', last_input, ',', ${input}, ']') end as confirmed,
        case when (${isConfirmed}) is not true then
          (select to_json(r)::text from (select ${RECORD}, case when ${needsContent} then ${content} end as content) r) end as record
      from ${recordsTable(scope.dataset)} where source = ${scope.source} and ref = wanted_ref limit 1) found
    group by case when confirmed is null then n end`).execute(scope.db);
  for (const { record, confirmed } of found.rows) {
    const stored = record === null ? null : recordOf(JSON.parse(record));
    if (stored) matches.stored.set(stored.key, stored);
    for (const [n, id, address, lastInput, input] of JSON.parse(`[${confirmed ?? ''}]`) as Confirmed[]) {
      matches.unchanged.set((wanted[n] as WantedKey).key, { id, address, lastInput, input: input || null });
    }
  }
  return matches;
}

/** One record with all its versions. */
export async function findWhole(scope: SourceScope, key: string): Promise<StoredRecord | null> {
  const found = (await lookUpKeys(scope, [{ key, hash: null, inputHash: null }], null)).stored.get(key);
  if (found === undefined) return null;
  return (await withVersionsAround(scope, [[found, { from: found.firstSeen, to: found.current.from }]]))[0] ?? null;
}
