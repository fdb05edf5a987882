/** The route that tries a definition on a sample before there is a dataset. */

import { Type } from '@sinclair/typebox';
import { BODY_TYPES } from '../../decode/body.ts';
import { DEFAULT_SOURCE } from '../../ingest/ingest.ts';
import { Instant, instantOf, Label } from '../../model/formats.ts';
import { query } from '../schemas.ts';
import type { App, Services } from '../services.ts';
import { BatchReply } from './runs/schemas.ts';

const schema = {
  summary: 'Clean records under a definition that is not saved',
  description: 'The body is as for sending records. Nothing is stored.',
  tags: ['datasets'],
  querystring: query({
    definition: Type.String({ description: 'The definition, as JSON.' }),
    source: { ...Label, default: DEFAULT_SOURCE, description: 'The source whose settings apply.' },
    fetched_at: Type.Optional({ ...Instant, description: 'For records with no time of their own. By default now.' }),
  }),
  consumes: BODY_TYPES,
  body: Type.Array(Type.Object({}, { additionalProperties: true })),
  response: {
    200: Type.Object({
      resolved: Type.Unknown({ description: 'The definition with its preset and defaults worked in.' }),
      received: Type.Integer(),
      records: Type.Integer({ description: 'The different keys that passed cleaning.' }),
      duplicate: Type.Integer(),
      quarantined: Type.Integer(),
      warnings: BatchReply.properties.warnings,
      preview: Type.Unknown({ description: 'As in a dry run: `{record, errors}` for each input.' }),
    }),
  },
};

export function previewRoutes(app: App, { ingest }: Services): void {
  app.post('/v1/preview', { config: { scope: 'admin', rawBody: true }, schema }, (request) => {
    const { definition, source, fetched_at } = request.query;
    return ingest.previewBody({
      body: request.body as unknown as Buffer,
      contentType: request.headers['content-type'],
      definition,
      source,
      fetchedAt: fetched_at === undefined ? undefined : instantOf(fetched_at),
    });
  });
}
