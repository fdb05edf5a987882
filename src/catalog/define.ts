/** Creates or changes a dataset with its tables and views. The caller holds the dataset's lock. */

import { isDeepStrictEqual } from 'node:util';
import type { Db } from '../db/connection.ts';
import { addColumns, createTables, dropTables } from '../db/dataset-tables.ts';
import { hasRecords, saveDataset } from '../db/datasets.ts';
import { sourceNames } from '../db/read/runs.ts';
import { createViews, dropViews } from '../db/views.ts';
import { keyChange } from '../definition/changes.ts';
import type { Cleaner } from '../definition/compile.ts';
import { Refusal } from '../model/errors.ts';
import type { Dataset } from './dataset.ts';
import { inDeclaredOrder, newColumns, typeChange } from './layout.ts';

export async function define(db: Db, name: string, cleaner: Cleaner, before: Dataset | null): Promise<Dataset> {
  if (before && JSON.stringify(before.cleaner.definition) === JSON.stringify(cleaner.definition)) return before;
  const { shape, definition } = cleaner;
  const stored = before?.columns ?? [];
  const retyping = typeChange(stored, shape.fields);
  const obstacle = retyping ?? (before && keyChange(before.cleaner, cleaner, await sourceNames(db, before.id)));
  if (before && obstacle && (await hasRecords(db, before))) {
    const remedy = retyping ? 'Give the field another name, or create a new dataset.' : 'Create a new dataset for it.';
    throw new Refusal('conflict', `${obstacle} That is not possible once records are stored. ${remedy}`);
  }

  // With no records stored, a change of type starts the tables afresh.
  const kept = retyping ? [] : stored;
  const added = newColumns(kept, shape.fields, Math.max(0, ...stored.map(({ id }) => id)));
  const columns = inDeclaredOrder([...kept, ...added], shape.fields);
  const version = (before?.version ?? 0) + 1;
  const dataset = {
    id: await saveDataset(db, { name, version, columns, definition }),
    name,
    version,
    columns,
    cleaner,
  };

  if (before && retyping) await removeTables(db, before);
  if (kept.length === 0) await createTables(db, dataset);
  else await addColumns(db, dataset, added);
  if (!isDeepStrictEqual(before?.cleaner.shape, shape)) await createViews(db, name, dataset, shape);
  return dataset;
}

export async function removeTables(db: Db, dataset: Dataset): Promise<void> {
  await dropViews(db, dataset.name);
  await dropTables(db, dataset);
}
