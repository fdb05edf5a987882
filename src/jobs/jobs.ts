/** Long work, done at once for a client that waits, or as a job that outlives the request and the replica. */

import { cancelJob, insertJob, type StoredJob, selectJob } from '../db/jobs/jobs.ts';
import { transaction } from '../db/pool/transaction.ts';
import { type Access, canSee, hasScope } from '../model/access.ts';
import { Refusal } from '../model/errors.ts';
import { type JobServices, jobKinds, type Kinds } from './kinds.ts';
import { createRunner, type JobKind, type Runner } from './runner.ts';

export type InputOf<K extends keyof Kinds> = Parameters<Kinds[K]['run']>[1];

export interface Jobs extends Pick<Runner, 'start' | 'stop'> {
  /** Does the work now, and stores no job. */
  run<K extends keyof Kinds>(kind: K, dataset: string, input: InputOf<K>): Promise<unknown>;
  /** Returns the job's id. With a `key`, a job that has the same and has not begun stands for this one. */
  add<K extends keyof Kinds>(kind: K, dataset: string, input: InputOf<K>, key?: string): Promise<string>;
  get(id: string, access: Access): Promise<StoredJob>;
  cancel(id: string, access: Access): Promise<StoredJob>;
}

export function createJobs(services: JobServices): Jobs {
  const { database, catalog } = services;
  const kinds: Record<string, JobKind> = jobKinds(services);
  const { start, stop, wake } = createRunner(database.writes, kinds);

  async function get(id: string, access: Access): Promise<StoredJob> {
    const job = await selectJob(database.reads, id);
    if (!job || !canSee(access, job.dataset)) {
      throw new Refusal(
        'not_found',
        "There is no such job in the token's datasets. A job is kept for a day after its end.",
      );
    }
    const { scope = 'admin' } = kinds[job.kind] ?? {};
    if (hasScope(access, scope)) return job;
    throw new Refusal('forbidden', `This job needs a token with the scope ${scope}.`);
  }

  return {
    start,
    stop,
    get,
    run: (kind, dataset, input) => (kinds[kind] as JobKind).run(dataset, input as never),

    async add(kind, dataset, input, key) {
      const datasetId = (await catalog.get(dataset)).id;
      return transaction(database.writes, (db) => insertJob(db, { kind, datasetId, input, key })).finally(wake);
    },

    async cancel(id, access) {
      await get(id, access);
      await transaction(database.writes, (db) => cancelJob(db, id)).finally(wake);
      return get(id, access);
    },
  };
}
