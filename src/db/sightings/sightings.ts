/** Remembers every sighting, and finds them again by time or by run. */

import { type RawBuilder, sql } from 'kysely';
import { groupBy, slices } from '../../model/basics/collections.ts';
import { type IdSet, idSet } from '../../model/basics/id-set.ts';
import type { Span, StoredSighting } from '../../timeline/versions.ts';
import { noteRewrite } from '../runs/source-state.ts';
import { deleteByKey } from '../sql/by-key.ts';
import { arrayText, type Columns, insertFixedRows } from '../sql/rows.ts';
import {
  BATCH,
  inSource,
  millis,
  ofSource,
  type SourceRows,
  type SourceScope,
  sendPrepared,
  time,
  type WriteScope,
} from '../sql/scope.ts';
import {
  forEachId,
  idsWithout,
  type NewPack,
  type NewSighting,
  PACK_SPAN_MS,
  type Pack,
  pack,
  type StoredPack,
} from './pack.ts';

const LISTED_AT_ONCE = 2000;
const SIGHTINGS_AT_ONCE = 200_000;

/** What a batch's rows have in common. */
export type PackOrigin = Omit<StoredPack, keyof Pack>;

export type PackWriter = SourceRows & Pick<WriteScope, 'send'>;

export function insertSightings(tx: WriteScope, origin: PackOrigin, sightings: NewSighting[]): void {
  if (sightings.length === 0) return;
  insertPacks(
    tx,
    pack(sightings).map((own) => ({ ...origin, ...own })),
  );
}

export function insertPacks(tx: PackWriter, packs: (StoredPack & NewPack)[]): void {
  const hex = (bytes: Buffer | null): string | null => bytes?.toString('hex') ?? null;
  const insert = insertFixedRows(tx.db, 'scrapesink.sightings', packs, {
    first_at: ['time', ({ firstAt }) => firstAt],
    last_at: ['time', ({ lastAt }) => lastAt],
    min_record_id: ['integer', ({ minId }) => minId],
    max_record_id: ['integer', ({ maxId }) => maxId],
    count: ['integer', ({ count }) => count],
    bytes: ['integer', ({ bytes }) => bytes],
    outcomes: ['integer[]', ({ outcomes }) => `{${outcomes}}`],
    record_ids: ['hex', ({ recordIds }) => hex(recordIds)],
    inputs: ['hex', ({ inputs }) => hex(inputs)],
    offsets: ['hex', ({ offsets }) => hex(offsets)],
    pages: ['hex', ({ pages }) => hex(pages)],
    times: ['text', ({ times }) => times],
    suspects: ['json', ({ suspects }) => suspects && JSON.stringify(suspects)],
    run: ['text', ({ run }) => run],
    sent_by: ['text', ({ sentBy }) => sentBy],
    batch: ['bigint', ({ batch }) => batch],
    mode: ['text', ({ mode }) => mode],
    clear: ['text[]', ({ clear }) => arrayText(clear)],
    definition_version: ['integer', ({ definitionVersion }) => definitionVersion],
    fetched_at: ['time', ({ fetchedAt }) => fetchedAt],
    received_at: ['time', ({ receivedAt }) => receivedAt],
    ...inSource(tx),
  });
  sendPrepared(tx, insert);
}

export function selectPacks({ db }: SourceRows) {
  return db
    .selectFrom('scrapesink.sightings')
    .select(['run', 'sent_by as sentBy', 'mode', 'clear', 'definition_version as definitionVersion', BATCH])
    .select([
      'count',
      'bytes',
      'outcomes',
      'record_ids as recordIds',
      'inputs',
      'offsets',
      'pages',
      'times',
      'suspects',
    ])
    .select([millis('first_at').as('firstAt'), millis('last_at').as('lastAt')])
    .select([millis('fetched_at').as('fetchedAt'), millis('received_at').as('receivedAt')]);
}

/** The matching rows, oldest first, in groups of a bounded number of sightings. */
async function* packGroups(scope: SourceScope, match: RawBuilder<boolean>): AsyncGenerator<StoredPack[]> {
  const place = sql`(first_at, batch)`;
  for (let rest = sql<boolean>`${ofSource(scope)} and ${match}`; ; ) {
    const sizes = await scope.db
      .selectFrom('scrapesink.sightings as s')
      .select([millis('first_at').as('firstAt'), BATCH, 'count'])
      .where(rest)
      .orderBy('first_at')
      .orderBy('s.batch')
      .limit(LISTED_AT_ONCE)
      .execute();
    for (const group of slices(sizes, SIGHTINGS_AT_ONCE, ({ count }) => count)) {
      const { firstAt, batch } = group.at(-1) as (typeof group)[number];
      const last = sql`(${time(firstAt)}, ${batch}::bigint)`;
      yield await selectPacks(scope).where(rest).where(place, '<=', last).execute();
      rest = sql`${ofSource(scope)} and ${match} and ${place} > ${last}`;
    }
    if (sizes.length < LISTED_AT_ONCE) return;
  }
}

/** The rows that may hold a sighting in `times` of a record in `ids`. */
export function packsAround(scope: SourceScope, times: Span, ids: Span): AsyncGenerator<StoredPack[]> {
  return packGroups(
    scope,
    sql`first_at between ${time(times.from)} - ${PACK_SPAN_MS} * interval '1 millisecond' and ${time(times.to)}
      and last_at >= ${time(times.from)} and min_record_id <= ${ids.to} and max_record_id >= ${ids.from}`,
  );
}

export function deletePacks(tx: PackWriter, rows: StoredPack[]): void {
  const key: Columns<StoredPack> = {
    first_at: ['time', ({ firstAt }) => firstAt],
    batch: ['bigint', ({ batch }) => batch],
    ...inSource(tx),
  };
  tx.send(deleteByKey({ table: 'scrapesink.sightings', source: tx.source, rows, key }));
}

/** Takes single sightings out of their rows. What that does to their records is for the caller to write. */
export async function takeOutSightings<T extends { id: number; sighting: StoredSighting }>(
  tx: WriteScope,
  all: T[],
): Promise<{ pack: StoredPack; taken: T[] }[]> {
  const rows: { pack: StoredPack; taken: T[] }[] = [];
  for (const taken of groupBy(all, ({ sighting }) => `${sighting.batch} ${sighting.sent.as.firstAt}`).values()) {
    const { batch, sent } = (taken[0] as T).sighting;
    const isRow = sql<boolean>`${ofSource(tx)} and first_at = ${time(sent.as.firstAt)} and batch = ${batch}`;
    const names = new Set(taken.map(({ id, sighting }) => `${id} ${sighting.at}`));
    const stored = await selectPacks(tx).where(isRow).executeTakeFirstOrThrow();
    const record_ids = idsWithout(stored, (id, at) => names.has(`${id} ${at}`));
    await tx.db.updateTable('scrapesink.sightings').set({ record_ids }).where(isRow).execute();
    rows.push({ pack: stored, taken });
  }
  if (rows.length > 0) noteRewrite(tx);
  return rows;
}

/** The run's own rows, and then those that a replay stored of it. */
export async function* packsOfRun(
  scope: SourceScope,
  run: string,
  receivedAfter: number | null,
): AsyncGenerator<StoredPack[]> {
  const since = receivedAfter === null ? sql`true` : sql`received_at > ${time(receivedAfter)}`;
  yield* packGroups(scope, sql`run = ${run} and ${since}`);
  yield* packGroups(scope, sql`sent_by = ${run} and ${since}`);
}

/** The records that the run saw, of those with an id up to `lastId`. */
export async function seenBy(scope: SourceScope, run: string, lastId: number): Promise<IdSet> {
  const seen = idSet(lastId);
  for await (const packs of packGroups(scope, sql`run = ${run}`))
    for (const stored of packs) forEachId(stored, seen.add);
  return seen;
}
