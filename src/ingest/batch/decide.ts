/** The second stage: from the posts and what was looked up, decides all that is to be written. No I/O happens here. */

import type { PageVerdict } from '../../db/pages/verdicts.ts';
import type { SourceState } from '../../db/runs/source-state.ts';
import type { Baseline } from '../../drift/baseline.ts';
import type { Fired } from '../../drift/run-evidence.ts';
import type { Run, StoredRun } from '../../model/runs.ts';
import { pageVerdicts } from '../../pages/verdicts.ts';
import { type Checked, checkRejections } from '../drift/check-drift.ts';
import { finished } from '../runs/finish.ts';
import { countBatches, newRun } from '../runs/run-totals.ts';
import { decideSightings, type SightingWrites } from './decide-sightings.ts';
import type { Found } from './look-up.ts';
import type { Arrival } from './quarantine.ts';
import type { Post } from './receive.ts';
import { type BatchResult, type Reply, replyTo } from './reply.ts';

export interface WritePlan {
  /** The run as it was stored, and as it is to be. */
  before: StoredRun | null;
  run: Run;
  /** For each post, in their order. */
  results: (BatchResult & { post: Post; reply: Reply })[];
  sightings: SightingWrites;
  /** How the records of each raw page fared. */
  pages: PageVerdict[];
  newlyFired: Fired[];
  /** Whether outliers of earlier batches have been stored for these. */
  storedOthers?: boolean;
}

export function arrivalOf(posts: Post[], { counters }: SourceState): Arrival {
  const receivedAt = posts.reduce((latest, post) => Math.max(latest, post.receivedAt), 0);
  return { run: (posts[0] as Post).run, receivedAt, batch: counters.lastBatch + 1 };
}

export function decide(
  posts: Post[],
  state: SourceState,
  found: Found,
  checked: Checked,
  baseline: Baseline,
): WritePlan {
  const first = posts[0] as Post;
  const { shape } = first.dataset.cleaner;
  const opened = openRun(posts, state);
  const statistics = { ...opened.statistics, ...(checked.known && { known: checked.known }) };
  const withEvidence = { ...opened, statistics, findings: checked.findings, recent: checked.evidence };
  const findings = checked.verdicts.map((verdict) => verdict.findings);
  const { results, sightings } = decideSightings(arrivalOf(posts, state), found, checked.verdicts);
  const run = checkRejections(first, countBatches(withEvidence, shape, results), baseline, found.batches);
  return {
    before: state.run,
    run,
    results: results.map((result, i) => {
      const post = posts[i] as Post;
      return { post, reply: replyTo(post, run, result, findings[i] ?? []), ...result };
    }),
    sightings,
    pages: pageVerdicts(shape.fields, baseline, run, found.batches, findings),
    newlyFired: checked.newlyFired,
  };
}

/** A run that was undone starts afresh. Until it has a record it begins at its batch's time, but never in the future. */
export function openRun(posts: Post[], state: SourceState): Run {
  const stored = state.run;
  const { batch, receivedAt } = arrivalOf(posts, state);
  const { dataset, run: name, kind, isWholeRun, batch: first } = posts[0] as Post;
  const run = stored?.undoneAt === null ? stored : newRun(name, kind, batch, Math.min(first.fetchedAt(0), receivedAt));
  const opened = {
    ...run,
    kind: kind === 'daily' ? kind : run.kind,
    lastBatchAt: Math.max(run.lastBatchAt, receivedAt),
    parserVersion: posts.findLast(({ parserVersion }) => parserVersion !== null)?.parserVersion ?? run.parserVersion,
    definitionVersion: dataset.version,
  };
  return isWholeRun ? finished(opened, { complete: true }, receivedAt) : opened;
}
