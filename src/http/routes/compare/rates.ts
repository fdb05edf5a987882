/** The routes that store and list exchange rates. */

import { Type } from '@sinclair/typebox';
import { readRates } from '../../../compare/read-rates.ts';
import { instantSql } from '../../../db/listings/listing.ts';
import { latestRates, saveRates } from '../../../db/rates/rates.ts';
import { Refusal } from '../../../model/errors.ts';
import { Instant, instantOf } from '../../../model/formats.ts';
import { query, unchecked } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { RateItem } from './schemas.ts';

const tags = ['compare'];

export function rateRoutes(app: App, { database }: Services): void {
  app.put(
    '/v1/rates',
    {
      config: { scope: 'admin', rawBody: true },
      schema: {
        summary: 'Add or replace exchange rates',
        description: "As JSON, or as the European Central Bank's CSV or ZIP file. A null `rate` removes one.",
        tags,
        querystring: query({}),
        body: unchecked(Type.Array(RateItem)),
        response: { 200: Type.Object({ rates: Type.Integer({ description: 'How many the body held.' }) }) },
      },
    },
    async ({ access, body }) => {
      if (access.datasets !== null)
        throw new Refusal('forbidden', 'Rates apply to every dataset. Use a token that is not limited to some.');
      return { rates: await saveRates(database.writes, await readRates(body as Buffer)) };
    },
  );

  app.get(
    '/v1/rates',
    {
      config: { scope: 'read' },
      schema: {
        summary: 'The latest rate of each pair of currencies',
        tags,
        querystring: query({ as_of: Type.Optional(Instant) }),
        response: { 200: Type.Object({ items: Type.Array(RateItem) }) },
      },
    },
    async ({ query: { as_of } }) => ({
      items: await latestRates(database.reads, instantSql(as_of ? instantOf(as_of) : Date.now())),
    }),
  );
}
