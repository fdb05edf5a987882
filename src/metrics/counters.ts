/** What this process has counted. Plain numbers cost a batch far less than prom-client's labelled counters would. */

import { Counter, type Registry } from 'prom-client';
import type { ProblemCount } from '../model/problems.ts';
import { noOutcomes, OUTCOMES, type Outcomes } from '../model/records.ts';
import { sourceLabel } from './sources.ts';

interface SourceCounts {
  outcomes: Outcomes;
  rejections: ProblemCount[];
}

/** By dataset, then by the source's label. */
export type Counts = Map<string, Map<string, SourceCounts>>;

/** Finds the counts of a source, or starts them at zero. */
export function countsOf(counts: Counts, dataset: string, source: string): SourceCounts {
  const sources = counts.get(dataset) ?? new Map<string, SourceCounts>();
  const label = sources.has(source) ? source : sourceLabel(source, sources.size);
  const known = sources.get(label);
  if (known) return known;
  const started = { outcomes: noOutcomes(), rejections: [] };
  counts.set(dataset, sources.set(label, started));
  return started;
}

export function registerCounters(registry: Registry, counts: Counts): void {
  const records = new Counter({
    name: 'scrapesink_records_total',
    help: 'Records in committed batches, by outcome.',
    labelNames: ['dataset', 'source', 'outcome'],
    registers: [registry],
  });
  const rejected = new Counter({
    name: 'scrapesink_rejections_total',
    help: 'Problems that sent a record to quarantine. One record can have several.',
    labelNames: ['dataset', 'source', 'field', 'code'],
    registers: [registry],
  });
  for (const [dataset, sources] of counts) {
    for (const [source, { outcomes, rejections }] of sources) {
      for (const outcome of OUTCOMES) records.inc({ dataset, source, outcome }, outcomes[outcome]);
      for (const { field, code, count } of rejections)
        rejected.inc({ dataset, source, field: field ?? '', code }, count);
    }
  }
}
