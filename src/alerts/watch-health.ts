/** Tells each alert once when a source gets into trouble, and once when it is healthy again. */

import type { Dataset } from '../catalog/catalog.ts';
import { replaceUnhealthySources, selectUnhealthySources } from '../db/alerts/alerts.ts';
import { asAlertWriter } from '../db/alerts/lock.ts';
import type { Database, Db } from '../db/pool/connection.ts';
import { selectRuns } from '../db/runs/list-runs.ts';
import { type SourceHealth, surveyHealth } from '../health/survey.ts';
import type { Alert, AlertEvent } from '../model/alerts.ts';
import { isTrouble, type Verdict } from '../model/health.ts';
import { quote } from '../model/problems.ts';
import { enqueue } from './enqueue.ts';

type SourceVerdict = Verdict & { source: string };

/** A source with no run that stands has not recovered, so it stays unhealthy. */
export function healthEvents(
  sources: SourceVerdict[],
  known: Set<string>,
  at: string,
): { events: AlertEvent[]; troubled: string[] } {
  const isTroubled = ({ source, health }: SourceVerdict): boolean =>
    isTrouble(health) || (known.has(source) && health !== 'healthy');
  const events = sources
    .filter((verdict) => isTroubled(verdict) !== known.has(verdict.source))
    .map(({ source, health, reason, nextStep }): AlertEvent => {
      const isWell = health === 'healthy';
      const headline = `The source ${source} ${isWell ? 'has recovered' : `is in trouble (${health})`}.`;
      return {
        ...{ type: isWell ? 'source.recovered' : 'source.unhealthy', source, key: null, name: null, url: null, at },
        ...{ before: null, after: null, currency: null, percent: null },
        message: [headline, reason, nextStep].filter(Boolean).join(' '),
      };
    });
  return { events, troubled: sources.filter(isTroubled).map(({ source }) => source) };
}

/** After an undo the source is judged by the run before, which says nothing of the scraper as it is now. */
async function withUndoAsReason(db: Db, verdict: SourceHealth): Promise<SourceVerdict> {
  const { dataset, source, facts } = verdict;
  const [undone] = await selectRuns(db, dataset.id, { source, status: 'undone', limit: 1 });
  if (!undone || undone.lastBatchAt <= (facts.crawls[0]?.lastBatchAt ?? 0)) return verdict;
  const reason = `Run ${quote(undone.name)} was undone. The next crawl will show whether the scraper is mended.`;
  return { ...verdict, reason };
}

/** `alertsOf` is asked again under the lock, since an alert may have been deleted meanwhile. */
export async function watchHealth(
  database: Database,
  datasets: Dataset[],
  alertsOf: (db: Db, datasetId: number) => Promise<Alert[]>,
): Promise<void> {
  if (datasets.length === 0) return;
  const surveyed = await surveyHealth(database, { list: async () => datasets });
  const at = new Date().toISOString();
  for (const { id } of datasets) {
    async function newEvents(db: Db) {
      const unhealthy = await selectUnhealthySources(db, id);
      const sources: SourceVerdict[] = [];
      for (const verdict of surveyed.filter(({ dataset }) => dataset.id === id)) {
        const recovers = verdict.health === 'healthy' && unhealthy.some(({ source }) => source === verdict.source);
        sources.push(recovers ? await withUndoAsReason(db, verdict) : verdict);
      }
      return (await alertsOf(db, id))
        .map((alert) => {
          const known = new Set(unhealthy.filter((one) => one.alert === alert.name).map(({ source }) => source));
          return { alert, ...healthEvents(sources, known, at) };
        })
        .filter(({ events }) => events.length > 0);
    }
    if ((await newEvents(database.reads)).length === 0) continue;
    await asAlertWriter(database.writes, id, async (db) => {
      for (const { alert, events, troubled } of await newEvents(db)) {
        const { on, source: only } = alert.rule;
        const wanted = events.filter(({ type, source }) => on.includes(type) && (only ?? source) === source);
        await replaceUnhealthySources(db, alert, troubled);
        await enqueue(db, alert, { events: wanted, more: 0 });
      }
    });
  }
}
