/** `Prefer: respond-async`, and the routes that follow and cancel the job that it starts. */

import { type TSchema, Type } from '@sinclair/typebox';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { StoredJob } from '../../../db/jobs/jobs.ts';
import { JOB_STATUSES } from '../../../db/jobs/tables.ts';
import type { InputOf, Jobs } from '../../../jobs/jobs.ts';
import type { Kinds } from '../../../jobs/kinds.ts';
import type { JobError } from '../../../jobs/outcome.ts';
import type { Access } from '../../../model/access.ts';
import { isJsonObject, parseJson } from '../../../model/basics/json.ts';
import { Label, orNull } from '../../../model/formats.ts';
import { STATUSES } from '../../problems.ts';
import { query } from '../../schemas.ts';
import type { App, Services } from '../../services.ts';
import { type RunReply, runAsShownTo } from '../../withhold.ts';
import { choice } from '../listings/schemas.ts';

const Job = Type.Object({
  id: Type.String(),
  kind: Type.String(),
  dataset: Type.String(),
  status: choice(JOB_STATUSES, { description: 'A cancelled job is `running` until it has rolled back.' }),
  progress: Type.Object({ done: Type.Number(), total: Type.Number({ description: '0 while it is unknown.' }) }),
  result: Type.Unknown({ description: 'Once it is done, what the call would have answered. Until then null.' }),
  error: orNull(Type.Object({ status: Type.Integer(), detail: Type.String() })),
  created_at: Type.String(),
  finished_at: orNull(Type.String()),
});

const RESPOND_ASYNC = /(^|,)\s*respond-async\s*($|[,;])/i;

/** The part of a route's schema that says what it answers, at once or as a job. */
export function resultOrJob(result: TSchema): { headers: TSchema; response: object } {
  const prefer = Type.Optional(Type.String({ description: '`respond-async` gets 202, and a job in `Location`.' }));
  return { headers: Type.Object({ prefer }), response: { 200: result, 202: Job } };
}

/** Answers with the work's result, or with its job if the client prefers that. */
export async function answerOrStart<K extends keyof Kinds>(
  jobs: Jobs,
  reply: FastifyReply,
  kind: K,
  input: InputOf<K>,
): Promise<unknown> {
  const { headers, params, access } = reply.request as FastifyRequest<{ Params: { name: string } }>;
  if (!RESPOND_ASYNC.test(`${headers.prefer}`)) return shown(access, await jobs.run(kind, params.name, input));
  const id = await jobs.add(kind, params.name, input);
  reply.code(202).headers({ location: `/v1/jobs/${id}`, 'preference-applied': 'respond-async' });
  return itemOf(access, await jobs.get(id, access));
}

export function jobRoutes(app: App, { jobs }: Services): void {
  // The least that starts any job. Each job then asks for the scope of its own kind.
  const config = { scope: 'ingest' } as const;
  const schema = { tags: ['jobs'], params: Type.Object({ id: Label }), querystring: query({}), response: { 200: Job } };
  app.get('/v1/jobs/:id', { config, schema: { ...schema, summary: 'Follow a job' } }, async ({ params, access }) =>
    itemOf(access, await jobs.get(params.id, access)),
  );
  app.delete('/v1/jobs/:id', { config, schema: { ...schema, summary: 'Cancel a job' } }, async ({ params, access }) =>
    itemOf(access, await jobs.cancel(params.id, access)),
  );
}

function shown(access: Access, result: unknown): unknown {
  return isJsonObject(result) && 'drift' in result ? runAsShownTo(access, result as unknown as RunReply) : result;
}

function itemOf(access: Access, { id, kind, dataset, status, done, total, ...job }: StoredJob): typeof Job.static {
  const error: JobError | null = JSON.parse(job.error ?? 'null');
  return {
    id,
    kind,
    dataset,
    status,
    progress: { done, total },
    result: shown(access, parseJson(job.result ?? 'null')),
    error: error && { status: error.kind ? STATUSES[error.kind] : 500, detail: error.message },
    created_at: job.created_at.toISOString(),
    finished_at: job.finished_at?.toISOString() ?? null,
  };
}
