/** The yardstick: a Fastify route that checks clean JSON and upserts it with Kysely. No cleaning, history or statistics. */

import { Type } from '@sinclair/typebox';
import Fastify from 'fastify';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';

const Text = Type.String();
const FIELDS = {
  name: ['text', Text],
  price: ['numeric', Type.Number({ minimum: 0 })],
  currency: ['text', Text],
  in_stock: ['boolean', Type.Boolean()],
  url: ['text', Text],
  brand: ['text', Text],
  category: ['text', Text],
  fetched_at: ['timestamptz', Text],
};
const mapFields = (map) => Object.fromEntries(Object.entries(FIELDS).map(([name, field]) => [name, map(name, field)]));

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
const columns = Object.values(mapFields((name, [type]) => `${name} ${type}`));
await sql
  .raw(`create table if not exists plain (source text, sku text, ${columns}, primary key (source, sku))`)
  .execute(db);

const schema = { body: Type.Array(Type.Object({ sku: Text, ...mapFields((_, [, check]) => check) })) };
const overwrite = mapFields((name) => sql.ref(`excluded.${name}`));

const app = Fastify({ bodyLimit: 32 * 1024 * 1024 });
app.post('/v1/datasets/:name/records', { schema }, async (request) => {
  const rows = request.body.map((product) => ({ source: request.query.source, ...product }));
  await db
    .insertInto('plain')
    .values(rows)
    .onConflict((conflict) => conflict.columns(['source', 'sku']).doUpdateSet(overwrite))
    .execute();
  return { received: rows.length };
});
console.log(`listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
