/** The route that proposes a definition for a sample. */

import { Type } from '@sinclair/typebox';
import { decodeBody } from '../../decode/body.ts';
import { inferDefinition } from '../../infer/infer.ts';
import { Refusal } from '../../model/errors.ts';
import { query } from '../schemas.ts';
import type { App } from '../services.ts';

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

export function inferRoutes(app: App): void {
  app.post(
    '/v1/infer',
    {
      config: { scope: 'ingest', rawBody: true },
      schema: {
        summary: 'Propose a definition for a sample of records',
        description: 'The body is JSON, JSON Lines or CSV, as for sending records. Nothing is stored.',
        tags: ['datasets'],
        querystring: query({
          key: Type.Optional(Type.String({ minLength: 1, description: 'The key, as names separated by commas.' })),
          locale: Type.Optional(Type.String({ minLength: 1, description: "The site's locale, such as `de-DE`." })),
          split: Type.Optional(
            Type.Integer({
              minimum: 1,
              description: 'For two crawls in one body: the number of records in the first.',
            }),
          ),
        }),
        consumes: ['application/json', 'application/x-ndjson', 'text/csv'],
        body: Type.Array(Type.Object({}, { additionalProperties: true })),
        response: { 200: Inference },
      },
    },
    async (request) => {
      const { key, locale, split } = request.query;
      const entries = decodeBody(request.body as unknown as Buffer, request.headers['content-type']);
      return inferDefinition(crawlsOf(entries, split), { key: key?.split(',').map((name) => name.trim()), locale });
    },
  );
}

function crawlsOf(entries: unknown[], split: number | undefined): unknown[][] {
  if (split === undefined) return [entries];
  if (split < entries.length) return [entries.slice(0, split), entries.slice(split)];
  throw new Refusal(
    'invalid',
    `split=${split} leaves nothing of the ${entries.length} records for the second crawl. Give the size of the first.`,
  );
}
