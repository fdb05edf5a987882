/** The routes that run the matching, list its pairs and take people's decisions. */

import { countMatches } from '../../../db/matches/groups.ts';
import { matchesListing } from '../../../db/matches/matches-listing.ts';
import { hasAllRecords, readState } from '../../../db/matches/state.ts';
import { matched } from '../../../match/dataset.ts';
import { takeDecision } from '../../../match/decision.ts';
import { Refusal } from '../../../model/errors.ts';
import { readPage } from '../../../read/page.ts';
import { DatasetParams, PageQuery, query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { TotalQuery } from '../listings/schemas.ts';
import { countedPage, Decision, MatchesQuery, MatchItem, MatchSummary } from './schemas.ts';

const common = { tags: ['compare'], params: DatasetParams };

export function requireSource({ source, key }: { source?: string; key?: string }): void {
  if (key !== undefined && source === undefined)
    throw new Refusal('invalid', '`key` needs `source`, since a key names a record only within one.');
}

export function matchRoutes(app: App, { database, catalog, matcher }: Services): void {
  const datasetOf = async (name: string) => matched(await catalog.get(name));

  async function summaryOf(name: string) {
    const { id } = await datasetOf(name);
    const state = await readState(database.reads, id);
    const { linked = 0, suggested = 0, rejected = 0 } = await countMatches(database.reads, id);
    const matched_at = state?.matched_at?.toISOString() ?? null;
    return { up_to_date: state !== undefined && hasAllRecords(state), matched_at, linked, suggested, rejected };
  }

  app.get(
    '/v1/datasets/:name/match',
    {
      config: { scope: 'read' },
      schema: {
        ...common,
        summary: 'The state of matching, and its counts of pairs',
        querystring: query({}),
        response: { 200: MatchSummary },
      },
    },
    ({ params }) => summaryOf(params.name),
  );

  app.post(
    '/v1/datasets/:name/match',
    {
      config: { scope: 'admin' },
      schema: {
        ...common,
        summary: 'Bring the matches up to date, and then answer',
        querystring: query({}),
        response: { 200: MatchSummary },
      },
    },
    async ({ params }) => {
      await datasetOf(params.name);
      await matcher.catchUp(params.name);
      return summaryOf(params.name);
    },
  );

  app.get(
    '/v1/datasets/:name/matches',
    {
      config: { scope: 'read' },
      schema: {
        ...common,
        summary: 'Pairs of records that are, may be or are not one product',
        querystring: query({ ...MatchesQuery, ...PageQuery, ...TotalQuery }),
        response: { 200: countedPage(MatchItem) },
      },
    },
    async (request, reply) => {
      requireSource(request.query);
      const listing = matchesListing(await datasetOf(request.params.name), request.query);
      return reply
        .type('application/json; charset=utf-8')
        .send(Buffer.from(await readPage(database, listing, request.query)));
    },
  );

  app.put(
    '/v1/datasets/:name/matches',
    {
      config: { scope: 'admin' },
      schema: {
        ...common,
        summary: 'Decide whether two records are one product',
        description: 'A link is answered as `suggested` while a rejection keeps the two groups apart.',
        querystring: query({}),
        body: Decision,
        response: { 200: Decision },
      },
    },
    async ({ params, body }) => ({ ...body, status: await takeDecision(database, await datasetOf(params.name), body) }),
  );
}
