/** The route that gives back what was sent of one record. */

import { Type } from '@sinclair/typebox';
import { DEFAULT_SOURCE } from '../../ingest/ingest.ts';
import { Instant, instantOf, Label } from '../../model/formats.ts';
import { readInputs } from '../../read/inputs.ts';
import { DatasetParams, PageQuery, pageOf, query, unchecked } from '../schemas.ts';
import type { App, Services } from '../services.ts';

const InputItem = Type.Object({
  at: Type.String({ format: 'date-time', description: "The sighting's time." }),
  run: Type.String(),
  received_at: Type.String({ format: 'date-time' }),
  mode: Type.String({ description: '`replace` or `merge`.' }),
  clear: Type.Array(Type.String()),
  definition_version: Type.Integer({ description: 'The definition that it was stored under.' }),
  input: Type.Unknown({ description: 'As it was sent, less what `ignore` names and no field reads.' }),
});

const schema = {
  summary: "A record's inputs, as they were sent",
  description: 'One for each sighting, by time and then by arrival.',
  tags: ['reading'],
  params: DatasetParams,
  querystring: query({
    source: { ...Label, default: DEFAULT_SOURCE, description: "The record's `_source`." },
    key: Type.String({ minLength: 1, description: "The record's `_key`." }),
    at: Type.Optional({ ...Instant, description: "Only those of this instant, such as a version's `_at`." }),
    ...PageQuery,
  }),
  response: { 200: unchecked(pageOf(InputItem)) },
};

export function inputRoutes(app: App, { database, catalog }: Services): void {
  app.get('/v1/datasets/:name/inputs', { config: { scope: 'read' }, schema }, async ({ params, query }, reply) => {
    const at = query.at === undefined ? null : instantOf(query.at);
    const page = await readInputs(database, await catalog.get(params.name), { ...query, at });
    return reply.type('application/json; charset=utf-8').send(Buffer.from(page));
  });
}
