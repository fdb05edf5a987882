/** The routes that compare the offers of each product, page by page or as a file. */

import { type Static, type TObject, Type } from '@sinclair/typebox';
import { type CompareQuery, compareListing, compareTable } from '../../../db/compare/compare-listing.ts';
import { instantSql, type Listing } from '../../../db/listings/listing.ts';
import { sortedBy } from '../../../db/listings/sort.ts';
import { sourceNames } from '../../../db/runs/list-runs.ts';
import { matched } from '../../../match/dataset.ts';
import { Refusal } from '../../../model/errors.ts';
import { instantOf } from '../../../model/formats.ts';
import { quote } from '../../../model/problems.ts';
import { isCurrencyCode } from '../../../normalise/money/currency.ts';
import { download } from '../../../read/download.ts';
import { readPage } from '../../../read/page.ts';
import { DatasetParams, PageQuery, query } from '../../schemas.ts';
import { sendFile } from '../../send-file.ts';
import type { App, Services } from '../../services.ts';
import { OFFERS } from '../listings/downloads.ts';
import { TotalQuery } from '../listings/schemas.ts';
import { requireSource } from './matches.ts';
import * as schemas from './schemas.ts';

type Given = Static<TObject<typeof schemas.CompareQuery>>;

/** PostgreSQL gives a row 1,664 columns at most. */
const MAX_SOURCES = 1500;

const summary = 'The products that two or more sources offer, and who is cheapest';
const config = { scope: 'read' } as const;

function queryOf({ currency, max_age, as_of, source, key, id, search }: Given): CompareQuery {
  requireSource({ source, key });
  if (currency !== undefined && !isCurrencyCode(currency.toUpperCase())) {
    throw new Refusal('invalid', `\`currency\` is ${quote(currency)}. Give an ISO 4217 code, such as EUR.`);
  }
  const asOf = as_of === undefined ? undefined : instantSql(instantOf(as_of));
  return { currency: currency?.toUpperCase(), maxAge: max_age, asOf, source, key, id, search };
}

function sorted(listing: Listing, { sort, source }: Given): Listing {
  if (sort === undefined) return listing;
  const name = sort.replace('-', '');
  const output = listing.outputs.find((one) => one.name === name);
  if (output && (name === 'name' || source !== undefined)) return sortedBy(listing, output, sort !== name);
  throw new Refusal('invalid', `\`sort=${sort}\` needs \`source\`, to say whose ${name} is meant.`);
}

export function compareRoutes(app: App, { database, catalog }: Services): void {
  const querystring = query({ ...schemas.CompareQuery, ...PageQuery, ...TotalQuery });
  const response = { 200: schemas.countedPage(schemas.CompareItem) };
  app.get(
    '/v1/datasets/:name/compare',
    { config, schema: { summary, tags: ['compare'], params: DatasetParams, querystring, response } },
    async (request, reply) => {
      const listing = compareListing(matched(await catalog.get(request.params.name)), queryOf(request.query));
      const page = await readPage(database, sorted(listing, request.query), request.query);
      return reply.type('application/json; charset=utf-8').send(Buffer.from(page));
    },
  );

  for (const { format, options, variant } of OFFERS) {
    const { extension, contentType } = format;
    const schema = {
      summary: `${summary}, as .${extension}`,
      tags: ['downloads'],
      params: DatasetParams,
      querystring: query({ ...schemas.CompareQuery, ...options }),
      produces: [contentType],
      response: { 200: Type.Unknown({ type: 'string', format: 'binary' }) },
    };
    app.get(`/v1/datasets/:name/compare.${extension}`, { config, schema }, async (request, reply) => {
      const dataset = matched(await catalog.get(request.params.name));
      const sources = (await sourceNames(database.reads, dataset.id)).toSorted();
      if (sources.length > MAX_SOURCES) {
        throw new Refusal(
          'invalid',
          `A download has columns for ${MAX_SOURCES} sources at most. Page through /compare instead.`,
        );
      }
      const listing = sorted(compareTable(dataset, queryOf(request.query), sources), request.query);
      const day = (request.query.as_of ?? new Date().toISOString()).slice(0, 10);
      const file = { name: `${dataset.name}-compare-${day}.${extension}`, contentType, compress: format.text };
      await sendFile(reply, file, (receiver) => download(database, listing, variant(request.query), receiver));
    });
  }
}
