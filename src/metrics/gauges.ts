/** The gauges of sources and alerts. They come from the database, so every replica reports the same. */

import { Gauge, type Registry } from 'prom-client';
import type { Undelivered } from '../db/alerts/deliveries.ts';
import { filledCount, fillOf } from '../drift/statistics.ts';
import type { SourceHealth } from '../health/survey.ts';
import { sourceLabel } from './sources.ts';

type Sample = [value: number, labels?: Record<string, string>];

interface SourceGauge {
  name: string;
  help: string;
  labels?: string[];
  samples(health: SourceHealth): Sample[];
  /** Joins the sources that share the label `other`. A ratio takes the worst, so that an alert still fires. */
  join(a: number, b: number): number;
}

const GAUGES: SourceGauge[] = [
  {
    name: 'scrapesink_source_health',
    help: "1 for the source's present health. For sources that share a label, how many have it.",
    labels: ['health'],
    samples: ({ health }) => [[1, { health }]],
    join: (a, b) => a + b,
  },
  {
    name: 'scrapesink_rejection_ratio',
    help: "The share of the latest run's records that were quarantined.",
    samples: ({ facts: { crawls } }) => ratio(crawls[0]?.quarantined, crawls[0]?.received),
    join: Math.max,
  },
  {
    name: 'scrapesink_last_ingest_timestamp_seconds',
    help: 'When the last batch of the source arrived.',
    samples: ({ facts }) => [[facts.lastIngestAt / 1000]],
    join: Math.max,
  },
  {
    name: 'scrapesink_field_fill_ratio',
    help: "The share of the latest run's valid records that fill the field.",
    labels: ['field'],
    samples: fill,
    join: Math.min,
  },
  {
    name: 'scrapesink_drift',
    help: '1 while a finding of the latest run stands.',
    labels: ['check', 'field'],
    samples: ({ facts }) =>
      facts.crawls[0]?.findings.map(({ check, field }) => [1, { check, field: field ?? '' }]) ?? [],
    join: Math.max,
  },
  {
    name: 'scrapesink_held_records',
    help: 'Records in held batches, over all runs of the source.',
    samples: ({ facts }) => [[facts.held?.records ?? 0]],
    join: (a, b) => a + b,
  },
  {
    name: 'scrapesink_run_size_ratio',
    help: 'The records received in the latest run, divided by those of the last healthy run before it.',
    samples: ({
      facts: {
        history: [latest, ...earlier],
      },
    }) => ratio(latest?.received, earlier.find(({ hasFinding }) => !hasFinding)?.received),
    join: Math.min,
  },
];

/** `sources` are in the order in which they were created. */
export function registerGauges(registry: Registry, sources: SourceHealth[]): void {
  const seen = new Map<string, number>();
  const labelled = sources.map((health) => {
    const before = seen.get(health.dataset.name) ?? 0;
    seen.set(health.dataset.name, before + 1);
    return { ...health, source: sourceLabel(health.source, before) };
  });

  for (const { name, help, labels = [], samples, join } of GAUGES) {
    const gauge = new Gauge({ name, help, labelNames: ['dataset', 'source', ...labels], registers: [registry] });
    const values = new Map<string, number>();
    for (const health of labelled) {
      for (const [sample, more] of samples(health)) {
        const series = { dataset: health.dataset.name, source: health.source, ...more };
        const id = JSON.stringify(series);
        const earlier = values.get(id);
        const value = earlier === undefined ? sample : join(earlier, sample);
        values.set(id, value);
        gauge.set(series, value);
      }
    }
  }
}

function ratio(part: number | undefined, whole: number | undefined): Sample[] {
  return part === undefined || !whole ? [] : [[part / whole]];
}

/** A field that was declared only after the run has no fill, rather than a fill of 0. */
function fill({ facts, dataset }: SourceHealth): Sample[] {
  const statistics = facts.crawls[0]?.statistics;
  if (!statistics) return [];
  const fields = dataset.columns.filter(({ name }) => filledCount(statistics, name) !== null);
  return Object.entries(fillOf(statistics, fields)).map(([field, share]) => [share, { field }]);
}

/** The messages that alerts could not deliver. */
export function registerDeliveries(registry: Registry, undelivered: Undelivered[]): void {
  const gauge = new Gauge({
    name: 'scrapesink_undelivered_messages',
    help: "An alert's messages that are being retried, or have failed for good.",
    labelNames: ['dataset', 'alert', 'status'],
    registers: [registry],
  });
  for (const { dataset, alert, retrying, failed } of undelivered) {
    gauge.set({ dataset, alert, status: 'retrying' }, retrying);
    gauge.set({ dataset, alert, status: 'failed' }, failed);
  }
}
