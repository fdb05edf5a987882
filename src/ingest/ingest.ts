/** Everything that changes records. Each call waits for its source's turn, and is counted after its commit. */

import type { Catalog, Dataset } from '../catalog/catalog.ts';
import { tryOut } from '../catalog/define.ts';
import type { Database } from '../db/pool/connection.ts';
import type { QuarantineFilter } from '../db/quarantine/filter.ts';
import { deleteMatching } from '../db/quarantine/rejects.ts';
import { type ListedRun, selectRuns, sourceNames, sourcesOfReplay } from '../db/runs/list-runs.ts';
import { noteRewrite, type SourceState, unfilledSources } from '../db/runs/source-state.ts';
import { type SentSummary, sumSummaries } from '../db/sent/summary.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { Refusal } from '../model/errors.ts';
import { quote } from '../model/problems.ts';
import { noOutcomes, type Outcomes, sumOutcomes } from '../model/records.ts';
import { received, type StoredRun } from '../model/runs.ts';
import { previewBody } from './batch/preview.ts';
import { type PostRequest, receive } from './batch/receive.ts';
import type { Answer } from './batch/store-posts.ts';
import { type Erased, erase } from './history/erase.ts';
import { refillAfter, refillSize } from './history/refill.ts';
import { createQueue, type Verb } from './queue.ts';
import { type Rebuild, type Rebuilt, rebuild } from './rebuild/rebuild.ts';
import { type Finish, finish } from './runs/finish.ts';
import { discard, release } from './runs/held.ts';
import { redo } from './runs/redo.ts';
import { replay } from './runs/replay.ts';
import { collectExamples, type ReplayExample } from './runs/replay-examples.ts';
import { uniqueRunName } from './runs/run-totals.ts';
import { type Undo, undo } from './runs/undo.ts';
import {
  inTransaction,
  type Progress,
  StaleDefinition,
  type Transaction,
  type TransactionOptions,
} from './transaction.ts';

export type { Progress };

export const DEFAULT_SOURCE = 'default';

export interface RunAddress {
  source: string;
  run: string;
}

export type ReplayAddress = Pick<RunAddress, 'run'> & { source?: string | undefined };

export interface Replay {
  filter: QuarantineFilter;
  dryRun: boolean;
  /** To try in a dry run, in place of the stored one. */
  definition?: unknown;
}

export interface Replayed {
  /** Null if nothing was stored. */
  run: string | null;
  outcomes: Outcomes;
  /** In a dry run. */
  examples?: ReplayExample[];
}

interface Options extends Pick<TransactionOptions<undefined>, 'progress' | 'isNews'> {
  verb?: Verb;
  /** False if the work leaves the source's batches as they are, so that a rebuild under way need not start over. */
  rewrites?: boolean;
}

export interface Ingest {
  post(dataset: string, request: PostRequest): Promise<Omit<Answer, 'rejections'>>;
  previewBody: typeof previewBody;
  finish(dataset: string, address: RunAddress, request: Finish, progress?: Progress): Promise<ListedRun>;
  release(dataset: string, address: RunAddress, progress?: Progress): Promise<Outcomes>;
  /** Returns how many held records it dropped. */
  discard(dataset: string, address: RunAddress): Promise<number>;
  /** With no source, these two take a replay in every source that it wrote to. */
  undo(dataset: string, address: ReplayAddress, request: Undo, progress?: Progress): Promise<SentSummary>;
  redo(dataset: string, address: ReplayAddress, progress?: Progress): Promise<Outcomes>;
  replay(dataset: string, request: Replay, progress?: Progress): Promise<Replayed>;
  /** Returns how many items it deleted. */
  deleteQuarantined(dataset: string, filter: QuarantineFilter): Promise<number>;
  erase(dataset: string, source: string, key: string): Promise<Erased>;
  rebuild(dataset: string, request: Rebuild, progress?: Progress): Promise<Rebuilt>;
  /** Reads the past again for the fields that were added or removed. */
  fill(dataset: string, progress?: Progress): Promise<void>;
}

export function createIngest({
  database,
  catalog,
  metrics,
}: {
  database: Database;
  catalog: Catalog;
  metrics: Metrics;
}): Ingest {
  const queue = createQueue(database);

  /** Tries the cached definition first. The transaction finds out if another replica has changed it. */
  async function withDataset<T>(name: string, work: (dataset: Dataset) => Promise<T>): Promise<T> {
    for (let dataset = catalog.cached(name) ?? (await catalog.get(name)); ; ) {
      try {
        return await work(dataset);
      } catch (error) {
        const mayBeStale = error instanceof StaleDefinition || (error instanceof Refusal && error.kind === 'invalid');
        const current = mayBeStale ? await catalog.get(name) : dataset;
        if (current === dataset) throw error;
        dataset = current;
      }
    }
  }

  function exclusively<T>(
    name: string,
    { verb, rewrites = true, ...target }: Omit<TransactionOptions<undefined>, 'dataset'> & Options,
    work: (tx: Transaction, state: SourceState) => Promise<T>,
  ): Promise<T> {
    return withDataset(name, (dataset) => {
      const noted: typeof work = (tx, state) => {
        if (rewrites) noteRewrite(tx);
        return work(tx, state);
      };
      return queue.exclusive(name, target.source, () => inTransaction(database, { ...target, dataset }, noted), verb);
    });
  }

  function onRun<T>(
    name: string,
    address: RunAddress & Options,
    verb: (tx: Transaction, run: StoredRun) => Promise<T>,
  ): Promise<T> {
    return exclusively(name, address, (tx, { run }) => {
      if (run) return verb(tx, run);
      const missing = `The source ${quote(address.source)} has no run ${quote(address.run)}.`;
      throw new Refusal('not_found', `${missing} Check both names, and pass the source as ?source=.`);
    });
  }

  async function onEverySource<T>(
    name: string,
    { run, source, ...options }: ReplayAddress & Options,
    verb: (tx: Transaction, run: StoredRun) => Promise<T>,
  ): Promise<T[]> {
    const replayed =
      source === undefined ? await sourcesOfReplay(database.reads, (await catalog.get(name)).id, run) : [];
    const results: T[] = [];
    for (const each of replayed.length > 0 ? replayed : [source ?? DEFAULT_SOURCE]) {
      results.push(await onRun(name, { ...options, source: each, run }, verb));
    }
    return results;
  }

  /** Each step is a transaction of its own, so that posts get their turns. Another change of fields starts it over. */
  async function fillSource(dataset: Dataset, source: string, progress: Progress): Promise<void> {
    const step = <T>(work: (tx: Transaction, state: SourceState) => Promise<T>): Promise<T> =>
      queue.exclusive(dataset.name, source, () => inTransaction(database, { dataset, source, run: null }, work));
    const [size, total] = await step(
      async (tx, { counters }) => [await refillSize(tx, counters), counters.lastRecordId] as const,
    );
    for (let key: string | null = null, done = 0; done === 0 || key !== null; done += size) {
      progress(done, total);
      const after: string | null = key;
      key = await step((tx) => refillAfter(tx, after, size));
    }
  }

  async function sourcesIn(name: string, { source }: QuarantineFilter): Promise<string[]> {
    return source === undefined ? sourceNames(database.reads, (await catalog.get(name)).id) : [source];
  }

  return {
    post(name, request) {
      return withDataset(name, async (dataset) => {
        const post = await receive(dataset, request);
        const { reply, isRepeat, rejections } = await queue.post(post);
        if (!post.dryRun && !isRepeat) metrics.countBatch(name, post.source, reply, rejections);
        return { reply, isRepeat };
      });
    },

    previewBody,

    finish: (name, address, request, progress) =>
      onRun(name, { ...address, verb: 'finish', rewrites: false, progress }, async (tx, run) => {
        await finish(tx, run, request);
        return (await selectRuns(tx.db, tx.dataset.id, { ...address, limit: 1 }))[0] as ListedRun;
      }),

    async release(name, address, progress) {
      const { outcomes, rejections } = await onRun(name, { ...address, progress }, release);
      metrics.countBatch(name, address.source, outcomes, rejections);
      return outcomes;
    },

    discard: (name, address) => onRun(name, address, discard),

    async undo(name, address, request, progress) {
      const options = { ...address, rewrites: !request.dryRun, progress };
      return sumSummaries(await onEverySource(name, options, (tx, run) => undo(tx, run, request)));
    },

    redo: async (name, address, progress) => sumOutcomes(await onEverySource(name, { ...address, progress }, redo)),

    async replay(name, { filter, dryRun, definition }, progress) {
      if (definition !== undefined && !dryRun) {
        throw new Refusal('invalid', 'A definition is only tried, with dry_run=true. To replay by it, PUT it first.');
      }
      const run = uniqueRunName('replay');
      const examples = dryRun ? collectExamples() : undefined;
      let total = noOutcomes();
      for (const source of await sourcesIn(name, filter)) {
        const outcomes = await exclusively(name, { source, run, dryRun, isNews: true, progress }, async (tx) => {
          const dataset = definition === undefined ? tx.dataset : await tryOut(tx.db, tx.dataset, definition);
          return replay({ ...tx, dataset }, run, filter, null, examples?.add);
        });
        // Those that failed again were counted when they arrived.
        if (!dryRun) metrics.countBatch(name, source, { ...outcomes, quarantined: 0 }, []);
        total = sumOutcomes([total, outcomes]);
      }
      const stored = received({ outcomes: total }) > total.quarantined;
      return { run: stored && !dryRun ? run : null, outcomes: total, examples: examples?.chosen() };
    },

    async deleteQuarantined(name, filter) {
      let deleted = 0;
      for (const source of await sourcesIn(name, filter)) {
        deleted += await exclusively(name, { source, run: null }, (tx) => deleteMatching(tx, filter, 'keep'));
      }
      return deleted;
    },

    erase: (name, source, key) => exclusively(name, { source, run: null }, (tx) => erase(tx, key)),

    rebuild: (name, request, progress = () => {}) => rebuild({ database, catalog, queue }, name, request, progress),

    fill: (name, progress = () => {}) =>
      withDataset(name, async (dataset) => {
        for (const { source } of await unfilledSources(database.reads, dataset.id))
          await fillSource(dataset, source, progress);
      }),
  };
}
