/** Creates or changes a dataset with its tables and views. The caller holds the dataset's lock. */

import { isDeepStrictEqual } from 'node:util';
import { type Cleaner, compileDefinition } from '../clean/compile.ts';
import { ITEM_NOTE } from '../clean/plan.ts';
import { selectAlerts } from '../db/alerts/alerts.ts';
import { type Column, SQL_TYPES } from '../db/datasets/columns.ts';
import { hasRecords, saveDataset, selectDatasets } from '../db/datasets/definitions.ts';
import { addColumns, createTables, dropTables } from '../db/datasets/own-tables.ts';
import { swapIn } from '../db/datasets/replacement.ts';
import { createViews, dropViews, recreateViews, viewUsers } from '../db/datasets/views.ts';
import { insertJob } from '../db/jobs/jobs.ts';
import { forgetMatches } from '../db/matches/forget.ts';
import type { Db } from '../db/pool/connection.ts';
import { hasInputNamed } from '../db/records/inputs.ts';
import { sourceNames } from '../db/runs/list-runs.ts';
import { markUnfilled } from '../db/runs/source-state.ts';
import { keyChange } from '../definition/key-change.ts';
import { Refusal } from '../model/errors.ts';
import type { Dataset } from './dataset.ts';
import { inDeclaredOrder, newColumns, typeChange } from './layout.ts';

export async function define(db: Db, name: string, cleaner: Cleaner, before: Dataset | null): Promise<Dataset> {
  if (before && JSON.stringify(before.cleaner.definition) === JSON.stringify(cleaner.definition)) return before;
  const { shape, definition } = cleaner;
  const stored = before?.columns ?? [];
  const retyping = typeChange(stored, shape.fields);
  if (before) await checkChange(db, before, cleaner);
  if (before) await checkAlertFilters(db, before, cleaner);

  // With no records stored, a change of type starts the tables afresh.
  const kept = retyping ? [] : stored;
  const added = newColumns(kept, shape.fields, Math.max(0, ...stored.map(({ id }) => id)));
  const columns = inDeclaredOrder([...kept, ...added], shape.fields);
  const version = (before?.version ?? 0) + 1;
  const id = await saveDataset(db, { name, version, columns, definition });
  const dataset = { id, tables: before?.tables ?? id, name, version, columns, cleaner };

  if (before && retyping) await removeTables(db, before);
  if (kept.length === 0) await createTables(db, dataset);
  else await addColumns(db, dataset, added);
  if (!isDeepStrictEqual(before?.cleaner.shape, shape)) await createViews(db, name, dataset, shape);
  if (before) await fillLater(db, before, cleaner);
  return dataset;
}

/** Has the past read again in the background if fields were added or removed. */
async function fillLater(db: Db, before: Dataset, cleaner: Cleaner): Promise<void> {
  const [was = [], is = []] = [before.cleaner, cleaner].map(({ shape }) => shape.fields.map(({ name }) => name));
  const changed = [...is.filter((name) => !was.includes(name)), ...was.filter((name) => !is.includes(name))];
  if (changed.length === 0) return;
  await markUnfilled(db, before.id, changed);
  await insertJob(db, { kind: 'fill', datasetId: before.id, input: {}, key: `fill ${before.id}` });
}

/** The end of a rebuild: gives the dataset the definition, the tables and the rows of its replacement. */
export async function replace(db: Db, dataset: Dataset, replacement: Dataset): Promise<void> {
  const { name } = dataset;
  const { version, columns, cleaner } = replacement;
  const [now] = await selectDatasets(db, name);
  if (now?.id !== dataset.id || now.version !== dataset.version) {
    throw new Refusal(
      'conflict',
      `The dataset ${name} was changed or deleted during the rebuild, which is dropped. Start it again.`,
    );
  }
  await saveDataset(db, { name, version, columns, definition: cleaner.definition });
  await swapIn(db, dataset, replacement);
  await forgetMatches(db, dataset.id);
  const create = (): Promise<void> => createViews(db, name, { ...replacement, id: dataset.id }, cleaner.shape);
  await (changesSqlTypes(dataset.columns, columns) ? recreateViews(db, name, create) : create());
}

/** Refuses a rebuild at its start if it could not replace the views at its end. */
export async function checkViewsReplaceable(db: Db, dataset: Dataset, columns: Column[]): Promise<void> {
  const users = changesSqlTypes(dataset.columns, columns) ? await viewUsers(db, dataset.name) : [];
  if (users.length === 0) return;
  const cause = `A field changes its SQL type, and other objects in the database use the views of ${dataset.name}`;
  throw new Refusal('conflict', `${cause}: ${users.join(', ')}. Drop those first.`);
}

/** Without its field, a filter would let every record through, or none. */
export async function checkAlertFilters(db: Db, before: Dataset, { shape }: Cleaner): Promise<void> {
  const lost = before.cleaner.shape.fields.filter(
    ({ name, type }) => !shape.fields.some((field) => field.name === name && field.type === type),
  );
  for (const { name, rule } of lost.length > 0 ? await selectAlerts(db, before.id) : []) {
    const filter = rule.filters.find(({ field }) => lost.some((one) => one.name === field));
    if (!filter) continue;
    const cause = `The alert ${name} filters on ${filter.field}, which this definition removes or gives another type`;
    throw new Refusal('conflict', `${cause}. Change or delete that alert first.`);
  }
}

function changesSqlTypes(before: Column[], after: Column[]): boolean {
  return before.some(({ id, type }) =>
    after.some((column) => column.id === id && SQL_TYPES[column.type] !== SQL_TYPES[type]),
  );
}

/**
 * The dataset as a definition would make it, for a dry run. Fields that have no column yet are put last, where no
 * statement reaches them.
 */
export async function tryOut(db: Db, dataset: Dataset, definition: unknown): Promise<Dataset> {
  const given = compileDefinition(definition);
  await checkChange(db, dataset, given);
  const columns = dataset.columns.filter((column) =>
    given.shape.fields.some((field) => field.name === column.name && typeChange([column], [field]) === null),
  );
  const fields = { ...Object.fromEntries(columns.map(({ name }) => [name, null])), ...given.resolved.fields };
  return { ...dataset, columns, cleaner: compileDefinition({ ...given.resolved, fields }) };
}

async function checkChange(db: Db, before: Dataset, cleaner: Cleaner): Promise<void> {
  const retyping = typeChange(before.columns, cleaner.shape.fields);
  let was = before.cleaner.resolved;
  // A definition may leave the preset, and with it its variants, if nothing that was sent had any.
  if (was.variants && !cleaner.resolved.variants && !(await hasInputNamed(db, before, ITEM_NOTE))) {
    was = { ...was, variants: false };
  }
  const obstacle = retyping ?? keyChange(was, cleaner.resolved, await sourceNames(db, before.id));
  if (obstacle === null || !(await hasRecords(db, before))) return;
  const remedy = `POST /v1/datasets/${before.name}/rebuild, or \`scrapesink datasets apply --rebuild\`, applies it to them too.`;
  throw new Refusal('conflict', `${obstacle} Records are stored already, so that takes a rebuild: ${remedy}`);
}

export async function removeTables(db: Db, dataset: Dataset): Promise<void> {
  await forgetMatches(db, dataset.id);
  await dropViews(db, dataset.name);
  await dropTables(db, dataset);
}
