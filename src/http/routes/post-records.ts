/** The route that scrapers post their records to. */

import { Type } from '@sinclair/typebox';
import { BODY_TYPES } from '../../decode/body.ts';
import { DEFAULT_SOURCE } from '../../ingest/ingest.ts';
import { hasScope } from '../../model/access.ts';
import { Refusal } from '../../model/errors.ts';
import { Instant, instantOf, Label } from '../../model/formats.ts';
import { DatasetParams, query } from '../schemas.ts';
import type { App, Services } from '../services.ts';
import { batchAsShownTo } from '../withhold.ts';
import { choice } from './listings/schemas.ts';
import { BatchReply } from './runs/schemas.ts';

const schema = {
  summary: 'Send a batch of records',
  description: 'The reply comes after the commit. It is a 202 if a drift check held the batch.',
  tags: ['sending'],
  params: DatasetParams,
  querystring: query({
    source: { ...Label, default: DEFAULT_SOURCE, description: 'The site or spider.' },
    run: Type.Optional({ ...Label, description: 'The crawl. By default the UTC date of receipt.' }),
    fetched_at: Type.Optional({ ...Instant, description: 'For records with no time of their own. By default now.' }),
    parser_version: Type.Optional({ ...Label, description: 'Kept with the run.' }),
    dry_run: Type.Boolean({ default: false, description: 'Write nothing, and add a preview to the reply.' }),
    complete: Type.Boolean({ default: false, description: 'This batch is a whole crawl: finish its run as complete.' }),
    mode: choice(['replace', 'merge'], {
      default: 'replace',
      description: 'In a merge, absent fields keep their values.',
    }),
    clear: Type.Optional(
      Type.String({ description: 'In a merge, the fields to clear if absent, separated by commas.' }),
    ),
  }),
  headers: Type.Object({
    'idempotency-key': Type.Optional({ ...Label, description: 'The same key and request again gets the first reply.' }),
  }),
  consumes: BODY_TYPES,
  body: Type.Array(Type.Object({}, { additionalProperties: true }), {
    examples: [[{ sku: 'T-1', name: 'Green tea', price: '4,50 €', in_stock: 'In stock' }]],
  }),
  response: { 200: BatchReply, 202: BatchReply },
};

export function ingestRoutes(app: App, { ingest }: Services): void {
  app.post(
    '/v1/datasets/:name/records',
    { config: { scope: 'ingest', rawBody: true }, schema },
    async (request, response) => {
      const { source, run, fetched_at, parser_version, dry_run, complete, mode, clear = '' } = request.query;
      if (dry_run && mode === 'merge' && !hasScope(request.access, 'read')) {
        throw new Refusal(
          'forbidden',
          'The preview of a merge shows stored values. Use a token with the scope read too.',
        );
      }
      // This call crosses to a worker thread: see src/workers/workers.ts.
      const { reply, isRepeat } = await ingest.post(request.params.name, {
        body: request.body as unknown as Buffer,
        receivedAt: Date.now(),
        contentType: request.headers['content-type'],
        source,
        run,
        fetchedAt: fetched_at === undefined ? undefined : instantOf(fetched_at),
        parserVersion: parser_version,
        mode,
        clear: clear
          .split(',')
          .map((name) => name.trim())
          .filter((name) => name !== ''),
        dryRun: dry_run,
        complete,
        idempotencyKey: request.headers['idempotency-key'],
      });
      if (isRepeat) response.header('idempotent-replayed', 'true');
      return response.code(reply.held > 0 ? 202 : 200).send(batchAsShownTo(request.access, reply, mode));
    },
  );
}
