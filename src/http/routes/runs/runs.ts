/** The routes that list runs, and finish, release, discard, undo and redo them. */

import { type TSchema, Type } from '@sinclair/typebox';
import { DEFAULT_SOURCE, type RunAddress } from '../../../ingest/ingest.ts';
import { hasScope } from '../../../model/access.ts';
import { Refusal } from '../../../model/errors.ts';
import { Instant, instantOf, Label } from '../../../model/formats.ts';
import { listRuns, RUN_STATUSES } from '../../../read/runs.ts';
import { DatasetParams, PageQuery, pageOf, query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { choice, SourceQuery } from '../listings/schemas.ts';
import { answerOrStart, resultOrJob } from './jobs.ts';
import { Counts, RunItem } from './schemas.ts';

const tags = ['runs'];
const admin = { scope: 'admin' } as const;

const RunParams = Type.Object({ ...DatasetParams.properties, run: { ...Label, description: 'The run.' } });
const RunQuery = query({
  source: Type.Optional({ ...Label, description: `The run's source, by default \`${DEFAULT_SOURCE}\`.` }),
  run: Type.Optional({ ...Label, description: 'The run, if the path has `-` in its place. A path cannot hold `..`.' }),
});
const Address = { source: Type.String(), run: Type.String() };

const UndoQuery = query({
  ...RunQuery.properties,
  after: Type.Optional({ ...Instant, description: 'Only the batches that arrived after this time.' }),
  dry_run: Type.Boolean({ default: false, description: 'Only say what would be removed.' }),
});

const RecordTime = Type.Union([Type.String({ format: 'date-time' }), Type.Null()]);

const Undone = Type.Object({
  run: Type.String(),
  removed: Type.Integer({ description: 'Sightings.' }),
  held: Type.Integer(),
  quarantined: Type.Integer(),
  batches: Type.Integer({ description: 'Posts that shared a commit count as one.' }),
  from: { ...RecordTime, description: 'The time of the earliest record.' },
  to: { ...RecordTime, description: 'The time of the latest record.' },
});

const FinishBody = Type.Object(
  {
    complete: Type.Optional(Type.Boolean({ description: 'It saw the whole source, so what it did not name is gone.' })),
    force: Type.Optional(
      Type.Boolean({ description: 'It counts as complete even with a standing finding. It needs the scope admin.' }),
    ),
  },
  { additionalProperties: false },
);

function verb<T extends TSchema>(summary: string, reply: T) {
  return { summary, tags, params: RunParams, querystring: RunQuery, response: { 200: reply } };
}

function longVerb(summary: string, reply: TSchema) {
  return { ...verb(summary, reply), ...resultOrJob(reply) };
}

function addressOf({ params, query }: { params: { run: string }; query: Partial<RunAddress> }): RunAddress {
  if (query.run !== undefined && params.run !== '-') {
    throw new Refusal('invalid', 'The run is named twice. With the parameter run, write - for it in the path.');
  }
  return { source: query.source ?? DEFAULT_SOURCE, run: query.run ?? params.run };
}

export function runRoutes(app: App, { database, catalog, ingest, jobs }: Services): void {
  app.get(
    '/v1/datasets/:name/runs',
    {
      config: { scope: 'read' },
      schema: {
        summary: 'The runs, newest first',
        tags,
        params: DatasetParams,
        querystring: query({
          ...SourceQuery,
          run: Type.Optional({ ...Label, description: 'Only this run.' }),
          status: Type.Optional(choice(RUN_STATUSES, { description: 'Only runs with this status.' })),
          ...PageQuery,
        }),
        response: { 200: pageOf(RunItem) },
      },
    },
    async (request) => listRuns(database, await catalog.get(request.params.name), request.query),
  );

  app.post(
    '/v1/datasets/:name/runs/:run/finish',
    { config: { scope: 'ingest' }, schema: { ...longVerb('End a run', RunItem), body: FinishBody } },
    (request, reply) => {
      if (request.body.force && !hasScope(request.access, 'admin')) {
        throw new Refusal(
          'forbidden',
          '`force` can mark a whole source as gone, so it needs a token with the scope admin.',
        );
      }
      return answerOrStart(jobs, reply, 'finish', { ...addressOf(request), ...request.body });
    },
  );

  app.post(
    '/v1/datasets/:name/runs/:run/release',
    {
      config: admin,
      schema: longVerb('Write its held batches and clear its findings', Type.Object({ ...Address, ...Counts })),
    },
    (request, reply) => answerOrStart(jobs, reply, 'release', addressOf(request)),
  );

  app.post(
    '/v1/datasets/:name/runs/:run/discard',
    { config: admin, schema: verb('Drop its held batches', Type.Object({ ...Address, discarded: Type.Integer() })) },
    async (request) => ({
      ...addressOf(request),
      discarded: await ingest.discard(request.params.name, addressOf(request)),
    }),
  );

  app.post(
    '/v1/datasets/:name/runs/:run/undo',
    { config: admin, schema: { ...longVerb('Remove what it sent', Undone), querystring: UndoQuery } },
    (request, reply) => {
      const { source, after, dry_run: dryRun } = request.query;
      return answerOrStart(jobs, reply, 'undo', {
        ...addressOf(request),
        source,
        dryRun,
        after: after === undefined ? null : instantOf(after),
      });
    },
  );

  app.post(
    '/v1/datasets/:name/runs/:run/redo',
    {
      config: admin,
      schema: longVerb('Take back its undo, or else its discard', Type.Object({ run: Type.String(), ...Counts })),
    },
    (request, reply) => answerOrStart(jobs, reply, 'redo', { ...addressOf(request), source: request.query.source }),
  );
}
