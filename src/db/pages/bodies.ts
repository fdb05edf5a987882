/** Stores and finds the compressed bodies of pages, and the templates that they share. */

import { type AliasedRawBuilder, type RawBuilder, sql } from 'kysely';
import type { Db } from '../pool/connection.ts';
import { anyOf } from '../sql/rows.ts';

/** Hashes are hex in the service and bytes in the database. */
export function hashSql(hash: string | null): RawBuilder<Buffer> {
  return sql`decode(${hash}, 'hex')`;
}

/** To follow `=`. */
export function anyHash(hashes: string[]): RawBuilder<Buffer> {
  return anyOf(hashes, 'hex').$castTo<Buffer>();
}

/** Selects a hash as text. */
export function hexOf<Name extends string>(column: Name): AliasedRawBuilder<string, Name> {
  return sql<string>`encode(${sql.ref(column)}, 'hex')`.as(column);
}

export interface Place {
  bucket: string;
  object: string;
}

export interface Template {
  /** It begins with the hash of the page whose text it holds. One of 0.1.0 is shorter, and does not. */
  id: string;
  bytes: Buffer;
}

export interface NewBody {
  hash: string;
  size: number;
  codec: 'br' | 'br-template';
  template: Template | null;
  /** The compressed bytes, or where they are. */
  content: Buffer | Place;
}

export interface StoredBody extends Omit<NewBody, 'template'> {
  template: Buffer | null;
}

function bodiesAmong(db: Db, datasetId: number, hashes: string[]) {
  return db
    .selectFrom('scrapesink.page_bodies as b')
    .select(hexOf('hash'))
    .where('dataset_id', '=', datasetId)
    .where('hash', '=', anyHash(hashes));
}

export async function storedHashes(db: Db, datasetId: number, hashes: string[]): Promise<Set<string>> {
  return new Set((await bodiesAmong(db, datasetId, hashes).execute()).map(({ hash }) => hash));
}

/** Returns the hashes that were new. Rows are inserted in one order, so that two posts cannot deadlock. */
export async function insertBodies(db: Db, datasetId: number, bodies: NewBody[]): Promise<Set<string>> {
  if (bodies.length === 0) return new Set();
  const templates = new Map(bodies.flatMap(({ template }) => (template ? [[template.id, template.bytes]] : [])));
  for (const [id, bytes] of [...templates].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const insert = db.insertInto('scrapesink.page_templates').values({ dataset_id: datasetId, id: hashSql(id), bytes });
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
  }
  const values = bodies
    .toSorted((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ hash, size, codec, template, content }) => ({
      ...{ dataset_id: datasetId, hash: hashSql(hash), size, codec, template: hashSql(template?.id ?? null) },
      ...(Buffer.isBuffer(content) ? { bytes: content } : content),
    }));
  const insert = db
    .insertInto('scrapesink.page_bodies')
    .values(values)
    .onConflict((conflict) => conflict.doNothing());
  return new Set((await insert.returning(hexOf('hash')).execute()).map(({ hash }) => hash));
}

export async function selectBodies(db: Db, datasetId: number, hashes: string[]): Promise<StoredBody[]> {
  const template = db
    .selectFrom('scrapesink.page_templates as t')
    .select('t.bytes')
    .where(sql<boolean>`(t.dataset_id, t.id) = (b.dataset_id, b.template)`);
  const rows = await bodiesAmong(db, datasetId, hashes)
    .select(['size', 'codec', 'bytes', 'bucket', 'object', template.as('template')])
    .execute();
  return rows.map(({ bytes, bucket, object, ...body }) => ({
    ...body,
    content: bytes ?? ({ bucket, object } as Place),
  }));
}
