/** The route that erases one record. */

import { Type } from '@sinclair/typebox';
import { DEFAULT_SOURCE } from '../../ingest/ingest.ts';
import { Label } from '../../model/formats.ts';
import { DatasetParams, query } from '../schemas.ts';
import type { App, Services } from '../services.ts';

const schema = {
  summary: 'Erase one record',
  description:
    'Its history, its quarantined and held copies, and its values in the feed go too. This cannot be undone.',
  tags: ['datasets'],
  params: DatasetParams,
  querystring: query({
    source: { ...Label, default: DEFAULT_SOURCE, description: "The record's `_source`." },
    key: Type.String({ minLength: 1, description: "The record's `_key`." }),
  }),
  response: {
    200: Type.Object({
      versions: Type.Integer({ description: 'The current one included.' }),
      quarantined: Type.Integer({ description: 'Items, replayed ones included.' }),
      held: Type.Integer({ description: 'Records taken out of held batches.' }),
    }),
  },
};

export function eraseRoutes(app: App, { ingest }: Services): void {
  app.delete('/v1/datasets/:name/records', { config: { scope: 'admin' }, schema }, ({ params, query }) =>
    ingest.erase(params.name, query.source, query.key),
  );
}
