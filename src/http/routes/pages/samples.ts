/** The routes that show what a site changed: the samples, and the comparison of two pages. */

import { Type } from '@sinclair/typebox';
import pLimit from 'p-limit';
import { inSnapshot } from '../../../db/pool/snapshot.ts';
import { orNull } from '../../../model/formats.ts';
import { CHANGES } from '../../../pages/compare.ts';
import { loadPage } from '../../../pages/load.ts';
import { MARK_KINDS } from '../../../pages/markup.ts';
import { listSamples } from '../../../pages/samples.ts';
import { readCursor, writeCursor } from '../../../read/cursor.ts';
import { DatasetParams, PageQuery, pageOf, query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { choice } from '../listings/schemas.ts';
import { FetchItem, FetchQuery, PageHash } from './schemas.ts';

const config = { scope: 'read' } as const;
const tags = ['pages'];
const params = DatasetParams;

const Comparison = Type.Object({
  before: PageHash,
  after: PageHash,
  changes: Type.Array(
    Type.Object({
      change: choice(CHANGES, { description: 'Renames come first, the likeliest to break a selector at the top.' }),
      kind: choice(MARK_KINDS, { description: 'A class, an id or a data attribute.' }),
      before: orNull(Type.String()),
      after: orNull(Type.String()),
      count: Type.Integer({ description: 'The elements that have it.' }),
      path: Type.String({ description: 'The last tags on the way to one of them.' }),
      text: Type.String({ description: "The start of that element's text." }),
      message: Type.String(),
    }),
  ),
  more: Type.Integer({ description: 'The changes that are not listed.' }),
});

export function pageSampleRoutes(app: App, { database, catalog, pages, tasks }: Services): void {
  // A comparison has two pages in memory, and keeps a worker thread from its batches.
  const inTurn = pLimit(1);

  app.get(
    '/v1/datasets/:name/pages/samples',
    {
      config,
      schema: {
        summary: 'For each source and page type, the last five pages whose records were complete',
        tags,
        params,
        querystring: query({ source: FetchQuery.source, type: FetchQuery.type, ...PageQuery }),
        response: { 200: pageOf(FetchItem) },
      },
    },
    async (request) => {
      const { id } = await catalog.get(request.params.name);
      const { after, limit } = request.query;
      const start = after ? Number(readCursor(after, ['integer'])[0]) : 0;
      const end = start + limit;
      const samples = await inSnapshot(database.reads, (db) => listSamples(db, id, request.query, end + 1));
      return { items: samples.slice(start, end), next: samples.length > end ? writeCursor([end]) : null };
    },
  );

  app.get(
    '/v1/datasets/:name/pages/compare',
    {
      config,
      schema: {
        summary: 'The classes, ids and data attributes that differ between two pages',
        tags,
        params,
        querystring: query({
          before: { ...PageHash, description: "The earlier page, such as a finding's `good_page`." },
          after: { ...PageHash, description: "The later page, such as a finding's `failing_page`." },
        }),
        response: { 200: Comparison },
      },
    },
    async ({ params: { name }, query: { before, after } }) => {
      const { id } = await catalog.get(name);
      const comparison = await inTurn(async () =>
        tasks.compareMarkup(await loadPage(pages, id, before), await loadPage(pages, id, after)),
      );
      return { before, after, ...comparison };
    },
  );
}
