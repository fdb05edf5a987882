/** Makes, changes and tests alerts, and holds the work that turns what happens into their messages. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog, Dataset } from '../catalog/catalog.ts';
import { deleteAlert, replaceUnhealthySources, saveAlert, selectAlerts } from '../db/alerts/alerts.ts';
import { type Delivery, insertDelivery, reschedule, selectDeliveries, sendAgain } from '../db/alerts/deliveries.ts';
import { asAlertWriter } from '../db/alerts/lock.ts';
import { deleteNotes } from '../db/alerts/notes.ts';
import { numberChanges } from '../db/feed/number-changes.ts';
import { offerColumns } from '../db/matches/parts.ts';
import type { Database, Db } from '../db/pool/connection.ts';
import { surveyHealth } from '../health/survey.ts';
import { matched } from '../match/dataset.ts';
import { type Alert, isAboutHealth, NOTIFY, type Receiver, type Rule, watchesRecords } from '../model/alerts.ts';
import { Refusal } from '../model/errors.ts';
import { isTrouble } from '../model/health.ts';
import { quote } from '../model/problems.ts';
import { nextDigest } from './enqueue.ts';
import { type AlertSettings, NO_SMTP } from './receivers/send.ts';
import { sampleEvent } from './sample.ts';
import { createSender, type Sender } from './sender.ts';
import { watchHealth } from './watch-health.ts';
import { watchRecords } from './watch-records.ts';

export interface Alerts extends Pick<Sender, 'start' | 'stop'> {
  /** With that of SCRAPESINK_NOTIFY, if it is set. */
  list(dataset: Dataset): Promise<Alert[]>;
  get(dataset: Dataset, name: string): Promise<Alert>;
  /** Without a receiver, the alert keeps the one that it has. */
  put(dataset: Dataset, name: string, rule: Rule, receiver?: Receiver): Promise<{ alert: Alert; created: boolean }>;
  remove(dataset: Dataset, name: string): Promise<void>;
  /** These two wait for the try, unless it is held up for longer than a receiver may take. */
  test(dataset: Dataset, name: string): Promise<Delivery>;
  resend(dataset: Dataset, name: string, id: string): Promise<Delivery>;
  /** Recurring work. `goOn` throws if it is to stop. */
  watchRecords(goOn: () => void): Promise<void>;
  watchHealth(): Promise<void>;
}

const MAX_ALERTS = 100;
const POLL_MS = 100;

const watchesHealth = ({ on }: Rule): boolean => on.some(isAboutHealth);

export function createAlerts(database: Database, catalog: Catalog, settings: AlertSettings): Alerts {
  const { reads, writes } = database;
  const { start, stop, wake } = createSender(database, settings);

  async function alertsOf(db: Db, datasetId: number): Promise<Alert[]> {
    const rule: Rule = { on: ['source.unhealthy', 'source.recovered'], filters: [] };
    const given = settings.notify ? [{ datasetId, name: NOTIFY, rule, receiver: settings.notify, since: 0 }] : [];
    return [...given, ...(await selectAlerts(db, datasetId))];
  }

  async function get(dataset: Dataset, name: string): Promise<Alert> {
    const alert = (await alertsOf(reads, dataset.id)).find((one) => one.name === name);
    if (alert) return alert;
    throw new Refusal('not_found', `The dataset ${dataset.name} has no alert ${quote(name)}. Make it with PUT.`);
  }

  async function datasetsThat(watch: (rule: Rule) => boolean): Promise<Dataset[]> {
    const ids = new Set(
      (await selectAlerts(reads)).filter(({ rule }) => watch(rule)).map(({ datasetId }) => datasetId),
    );
    return ids.size === 0 ? [] : (await catalog.list()).filter(({ id }) => ids.has(id));
  }

  async function delivery(dataset: Dataset, alert: string, id: string): Promise<Delivery> {
    const [found] = await selectDeliveries(reads, dataset.id, { alert, id, limit: 1 });
    if (found) return found;
    throw new Refusal('not_found', `The alert ${alert} has no delivery ${quote(id)}. Take the id from its deliveries.`);
  }

  async function afterTry(dataset: Dataset, alert: string, id: string): Promise<Delivery> {
    wake();
    for (const deadline = Date.now() + writes.timeouts.receiver + 2000; ; await sleep(POLL_MS)) {
      const found = await delivery(dataset, alert, id);
      if (found.status !== 'pending' || found.failures > 0 || Date.now() > deadline) return found;
    }
  }

  return {
    start,
    stop,
    get,
    list: (dataset) => alertsOf(reads, dataset.id),

    async put(dataset, name, rule, given) {
      refuseFixed(name);
      checkRule(dataset, rule);
      if (given?.kind === 'email' && !settings.smtp) throw new Refusal('invalid', NO_SMTP);
      const sources = watchesHealth(rule) ? await surveyHealth(database, { list: async () => [dataset] }) : [];
      const troubled = sources.filter(({ health }) => isTrouble(health)).map(({ source }) => source);
      const { end } = await numberChanges(reads, dataset.id);
      return asAlertWriter(writes, dataset.id, async (db) => {
        const all = await selectAlerts(db, dataset.id);
        const old = all.find((one) => one.name === name);
        if (!old && all.length >= MAX_ALERTS)
          throw new Refusal('conflict', `A dataset can have ${MAX_ALERTS} alerts. Delete one first.`);
        const receiver = given ?? old?.receiver;
        if (!receiver) throw new Refusal('invalid', 'A new alert needs `to`, such as {"webhook": "https://…"}.');
        // What happened before the alert began to watch for it is not told.
        const since = old && watchesRecords(old.rule) ? old.since : end - 1;
        const alert = { datasetId: dataset.id, name, rule, receiver, since };
        await saveAlert(db, alert);
        if (!old || !watchesHealth(old.rule)) await replaceUnhealthySources(db, alert, troubled);
        await reschedule(db, alert, rule.digestAt ? nextDigest(rule.digestAt, Date.now()) : new Date());
        await dropUnwantedNotes(db, dataset);
        return { alert, created: !old };
      }).finally(wake);
    },

    async remove(dataset, name) {
      refuseFixed(name);
      const alert = await get(dataset, name);
      await asAlertWriter(writes, dataset.id, (db) =>
        deleteAlert(db, alert).then(() => dropUnwantedNotes(db, dataset)),
      );
    },

    async test(dataset, name) {
      const alert = await get(dataset, name);
      const contents = { events: [sampleEvent(alert, new Date().toISOString())], more: 0 };
      return afterTry(dataset, name, await insertDelivery(writes, alert, contents, 'test'));
    },

    async resend(dataset, name, id) {
      await delivery(dataset, name, id);
      await sendAgain(writes, id);
      return afterTry(dataset, name, id);
    },

    async watchRecords(goOn) {
      // A fault in one dataset must not keep the others' messages back.
      const faults: unknown[] = [];
      for (const dataset of await datasetsThat(watchesRecords))
        await watchRecords(database, dataset, goOn).catch((error) => faults.push(error));
      if (faults.length > 0) throw faults[0];
    },

    async watchHealth() {
      const datasets = await (settings.notify ? catalog.list() : datasetsThat(watchesHealth));
      await watchHealth(database, datasets, async (db, id) =>
        (await alertsOf(db, id)).filter(({ rule }) => watchesHealth(rule)),
      );
    },
  };
}

function refuseFixed(name: string): void {
  if (name === NOTIFY) throw new Refusal('conflict', `This alert comes from the variable ${NOTIFY}. Change it there.`);
}

/** Refuses an event that could never happen in this dataset. */
function checkRule(dataset: Dataset, { on, source }: Rule): void {
  const priced = on.find((type) => type.startsWith('price.'));
  if (priced && !offerColumns({ ...dataset, shape: dataset.cleaner.shape }).price)
    throw new Refusal('invalid', `${priced} needs a field of the type "money", and ${dataset.name} has none.`);
  if (!on.includes('price.undercut')) return;
  if (source === undefined) throw new Refusal('invalid', 'price.undercut needs `source`, to say who is undercut.');
  matched(dataset);
}

async function dropUnwantedNotes(db: Db, { id }: Dataset): Promise<void> {
  if (!(await selectAlerts(db, id)).some(({ rule }) => watchesRecords(rule))) await deleteNotes(db, id);
}
