/** The routes that show an alert's messages with their tries, send one again, and send a sample. */

import { type Static, Type } from '@sinclair/typebox';
import type { Dataset } from '../../../catalog/catalog.ts';
import { type Delivery, selectDeliveries } from '../../../db/alerts/deliveries.ts';
import type { DeliveryItem } from '../../../model/alerts.ts';
import { readCursor, writeCursor } from '../../../read/cursor.ts';
import { DatasetParams, PageQuery, pageOf, query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { AlertParams, DeliveryParams, DeliverySchema, Status } from './schemas.ts';

const config = { scope: 'admin' } as const;
const tags = ['alerts'];
const path = '/v1/datasets/:name/alerts/:alert';

/** Each may hold a hundred events. */
const LONGEST_PAGE = 100;

const querystring = query({ ...PageQuery, status: Type.Optional(Status) });

function itemOf(delivery: Delivery): DeliveryItem {
  const { id, alert, status, is_test, created_at, due_at, events, more } = delivery;
  const tries = delivery.tries.map(({ reached, ...tried }) => tried);
  const times = { created_at: created_at.toISOString(), next_try_at: due_at?.toISOString() ?? null };
  return { id, alert, status, test: is_test, ...times, tries, events, more };
}

export function deliveryRoutes(app: App, { database, catalog, alerts }: Services): void {
  async function page(
    dataset: Dataset,
    alert: string | undefined,
    { after, status, ...given }: Static<typeof querystring>,
  ) {
    const limit = Math.min(given.limit, LONGEST_PAGE);
    const before = after ? readCursor(after, ['integer'])[0] : undefined;
    const rows = await selectDeliveries(database.reads, dataset.id, { alert, status, before, limit: limit + 1 });
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return { items: rows.slice(0, limit).map(itemOf), next: last ? writeCursor([last.number]) : null };
  }

  const listing = { tags, querystring, response: { 200: pageOf(DeliverySchema) } };
  app.get(
    '/v1/datasets/:name/deliveries',
    {
      config,
      schema: { summary: "The messages of all of a dataset's alerts, newest first", params: DatasetParams, ...listing },
    },
    async ({ params, query }) => page(await catalog.get(params.name), undefined, query),
  );

  app.get(
    `${path}/deliveries`,
    { config, schema: { summary: "An alert's messages, newest first", params: AlertParams, ...listing } },
    async ({ params, query }) => {
      const dataset = await catalog.get(params.name);
      return page(dataset, (await alerts.get(dataset, params.alert)).name, query);
    },
  );

  const tried = {
    tags,
    description: 'It answers after the try. `status` says how that went.',
    response: { 200: DeliverySchema },
  };
  app.post(
    `${path}/test`,
    { config, schema: { summary: 'Send a sample', params: AlertParams, ...tried } },
    async ({ params }) => itemOf(await alerts.test(await catalog.get(params.name), params.alert)),
  );

  app.post(
    `${path}/deliveries/:id/resend`,
    { config, schema: { summary: 'Send a message now, under the same id', params: DeliveryParams, ...tried } },
    async ({ params }) => itemOf(await alerts.resend(await catalog.get(params.name), params.alert, params.id)),
  );
}
