/** The routes that give raw pages back. */

import { type Static, type TObject, Type } from '@sinclair/typebox';
import { type FetchFilter, fetchListing } from '../../../db/pages/fetches.ts';
import { instantOf } from '../../../model/formats.ts';
import { downloadPages, loadPage } from '../../../pages/load.ts';
import { readPage } from '../../../read/page.ts';
import { DatasetParams, PageQuery, pageOf, query, unchecked } from '../../schemas.ts';
import { sendFile } from '../../send-file.ts';
import type { App, Services } from '../../services.ts';
import { Download, FetchItem, FetchQuery, PageHash } from './schemas.ts';

const config = { scope: 'read' } as const;
const tags = ['pages'];
const params = DatasetParams;

const JSON_LINES = 'application/x-ndjson';
const BYTES = 'application/octet-stream';

function filterOf({ from, to, ...rest }: Static<TObject<typeof FetchQuery>>): FetchFilter {
  return { ...rest, from: from ? instantOf(from) : undefined, to: to ? instantOf(to) : undefined };
}

export function pageRoutes(app: App, { database, catalog, pages }: Services): void {
  app.get(
    '/v1/datasets/:name/pages',
    {
      config,
      schema: {
        summary: 'The fetches of raw pages, oldest first',
        tags,
        params,
        querystring: query({ ...FetchQuery, ...PageQuery }),
        response: { 200: unchecked(pageOf(FetchItem)) },
      },
    },
    async (request, reply) => {
      const { id } = await catalog.get(request.params.name);
      const page = await readPage(database, fetchListing(id, filterOf(request.query)), request.query);
      return reply.type('application/json; charset=utf-8').send(Buffer.from(page));
    },
  );

  app.get(
    '/v1/datasets/:name/pages.jsonl',
    {
      config,
      schema: {
        summary: 'The fetches with `body_base64`, for parsing them again',
        tags,
        params,
        querystring: query(FetchQuery),
        produces: [JSON_LINES],
        response: { 200: Download },
      },
    },
    async (request, reply) => {
      const { id, name } = await catalog.get(request.params.name);
      const file = { name: `${name}-pages.jsonl`, contentType: JSON_LINES, compress: true };
      await sendFile(reply, file, ({ send }) => downloadPages(pages, id, filterOf(request.query), send));
    },
  );

  app.get(
    '/v1/datasets/:name/pages/:hash',
    {
      config,
      schema: {
        summary: "A page's bytes, as a download that no browser renders",
        tags,
        params: Type.Object({ ...params.properties, hash: PageHash }),
        produces: [BYTES],
        response: { 200: Download },
      },
    },
    async ({ params: { name, hash } }, reply) => {
      const page = await loadPage(pages, (await catalog.get(name)).id, hash);
      // It is someone else's HTML. Saved as .html, a double click would run its scripts.
      return reply
        .type(BYTES)
        .header('content-disposition', `attachment; filename="${hash}.txt"`)
        .header('content-security-policy', "sandbox; default-src 'none'; frame-ancestors 'none'")
        .send(page);
    },
  );
}
