/** The routes that crawlers post raw pages to, singly or in batches. */

import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { DEFAULT_SOURCE } from '../../../ingest/ingest.ts';
import { Refusal } from '../../../model/errors.ts';
import { Instant, instantOf, Label, orNull } from '../../../model/formats.ts';
import { PROBLEM_CODES } from '../../../model/problems.ts';
import { storable } from '../../../normalise/text/text.ts';
import { type Line, PageLine, PageStatus, PageType, PageUrl, TOO_LARGE } from '../../../pages/lines.ts';
import { MAX_PAGE_BYTES, type PostedPage, savePages } from '../../../pages/save.ts';
import { DatasetParams, query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { choice } from '../listings/schemas.ts';
import { Download, PageHash } from './schemas.ts';

const config = { scope: 'ingest', rawBody: true } as const;
const tags = ['pages'];

const LISTED_ERRORS = 100;
const MAX_CONTENT_TYPE_LENGTH = 255;

const Origin = {
  source: Type.Optional({ ...Label, description: `The site or spider, by default \`${DEFAULT_SOURCE}\`.` }),
  run: Type.Optional({ ...Label, description: 'The crawl. By default the UTC date of receipt.' }),
};

const single = {
  summary: 'Keep a raw page',
  description: 'The body is the page, with its own Content-Type. A record names it with `"_page": "<hash>"`.',
  tags,
  params: DatasetParams,
  querystring: query({
    url: PageUrl,
    ...Origin,
    fetched_at: Type.Optional({ ...Instant, description: 'By default now.' }),
    type: Type.Optional(PageType),
    status: Type.Optional(PageStatus),
  }),
  consumes: ['text/html', 'application/octet-stream'],
  body: Download,
  response: {
    200: Type.Object({ hash: PageHash, stored: Type.Boolean({ description: 'The bytes were new to the dataset.' }) }),
  },
};

const batch = {
  summary: 'Keep a batch of raw pages',
  description: 'One JSON object a line. A bad line is reported, and the others are kept.',
  tags,
  params: DatasetParams,
  querystring: query(Origin),
  consumes: ['application/x-ndjson'],
  body: PageLine,
  response: {
    200: Type.Object({
      received: Type.Integer({ description: 'The lines that are not blank.' }),
      stored: Type.Integer({ description: 'The pages whose bytes were new to the dataset.' }),
      rejected: Type.Integer(),
      hashes: Type.Array(orNull(PageHash), { description: 'One for each line, and null for a rejected one.' }),
      errors: Type.Array(
        Type.Object({
          index: Type.Integer(),
          field: orNull(Type.String()),
          code: choice(PROBLEM_CODES, { description: 'What is wrong.' }),
          message: Type.String(),
        }),
        { description: `The first ${LISTED_ERRORS}.` },
      ),
    }),
  },
};

export function pagePostRoutes(app: App, { catalog, pages, tasks }: Services): void {
  app.post('/v1/datasets/:name/pages', { config, schema: single, onRequest: hideContentType }, async (request) => {
    const { id } = await catalog.get(request.params.name);
    const body = request.body as Buffer;
    if (body.length > MAX_PAGE_BYTES) throw new Refusal('too_large', TOO_LARGE);
    const page = postedPage({ ...request.query, content_type: request.raw.headersDistinct['content-type']?.[0], body });
    const [saved] = await savePages(pages, id, [page]);
    return saved;
  });

  app.post('/v1/datasets/:name/pages.jsonl', { config, schema: batch }, async (request) => {
    const { id } = await catalog.get(request.params.name);
    const entries = await tasks.readPageLines({ body: request.body as unknown as Buffer });
    const posted = entries.flatMap((entry) => ('body' in entry ? postedPage({ ...entry, ...request.query }) : []));
    const saved = await savePages(pages, id, posted);
    const errors = entries.flatMap((entry, index) => ('body' in entry ? [] : { index, ...entry }));
    let next = 0;
    return {
      received: entries.length,
      stored: saved.filter(({ stored }) => stored).length,
      rejected: errors.length,
      hashes: entries.map((entry) => ('body' in entry ? (saved[next++]?.hash ?? null) : null)),
      errors: errors.slice(0, LISTED_ERRORS),
    };
  });
}

/** Fastify would refuse the page if its site sent a malformed type. The header stays in `headersDistinct`. */
async function hideContentType({ raw }: FastifyRequest): Promise<void> {
  delete raw.headers['content-type'];
}

/** The URL and the content type are the site's words, so a flaw in them does not cost the page. */
function postedPage(line: Line): PostedPage {
  return {
    source: line.source ?? DEFAULT_SOURCE,
    run: line.run ?? new Date().toISOString().slice(0, 10),
    url: storable(line.url),
    fetchedAt: line.fetched_at ? instantOf(line.fetched_at) : null,
    type: line.type ?? null,
    status: line.status ?? null,
    contentType: storable(line.content_type?.slice(0, MAX_CONTENT_TYPE_LENGTH) || 'application/octet-stream'),
    body: line.body,
  };
}
