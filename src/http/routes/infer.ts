/** The route that proposes a definition for a sample. */

import { Type } from '@sinclair/typebox';
import { BODY_TYPES } from '../../decode/body.ts';
import { Refusal } from '../../model/errors.ts';
import { instantOf } from '../../model/formats.ts';
import { query } from '../schemas.ts';
import type { App, Services } from '../services.ts';

const Share = (description: string) => Type.Number({ minimum: 0, maximum: 1, description });

const Inference = Type.Object({
  definition: Type.Unknown({ description: 'Ready for `PUT /v1/datasets/{name}`.' }),
  keys: Type.Array(
    Type.Object({
      key: Type.Array(Type.String()),
      fill: Share('The share of records that have it.'),
      uniqueness: Share('The share of those that it tells apart.'),
      survival: Type.Union([Share('The share of its values found again in the next crawl.'), Type.Null()]),
      reason: Type.String(),
    }),
    { description: "Candidate keys. The first is the definition's." },
  ),
  warnings: Type.Array(Type.String()),
  sample: Type.Object({ records: Type.Integer(), accepted: Type.Integer() }),
});

export function inferRoutes(app: App, { tasks }: Services): void {
  app.post(
    '/v1/infer',
    {
      config: { scope: 'ingest', rawBody: true },
      schema: {
        summary: 'Propose a definition for a sample of records',
        description: 'The body is as for sending records. Nothing is stored.',
        tags: ['datasets'],
        querystring: query({
          key: Type.Optional(Type.String({ minLength: 1, description: 'The key, as names separated by commas.' })),
          locale: Type.Optional(Type.String({ minLength: 1, description: "The site's locale, such as `de-DE`." })),
          fetched_at: Type.Optional(
            Type.String({
              minLength: 1,
              description: 'When each crawl was made, as ISO 8601 dates or times separated by commas.',
            }),
          ),
          split: Type.Optional(
            Type.Integer({
              minimum: 1,
              description: 'For two crawls in one body: the number of records in the first.',
            }),
          ),
        }),
        consumes: BODY_TYPES,
        body: Type.Array(Type.Object({}, { additionalProperties: true })),
        response: { 200: Inference },
      },
    },
    async (request) => {
      const { key, locale, split, fetched_at } = request.query;
      const options = {
        key: key?.split(',').map((name) => name.trim()),
        locale,
        times: fetched_at?.split(',').map(timeOf),
      };
      const body = request.body as unknown as Buffer;
      return tasks.infer({ body, contentType: request.headers['content-type'], split, options });
    },
  );
}

function timeOf(text: string): number {
  const at = instantOf(text);
  if (!Number.isNaN(at)) return at;
  throw new Refusal(
    'invalid',
    'fetched_at must be one ISO 8601 date or time for each crawl, such as 2026-03-04,2026-03-05.',
  );
}
