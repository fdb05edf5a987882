/** Finds the records of people's decisions again after a change of definition, since a rebuild can change their keys. */

import { type Identified, moveDecision, olderDecisions } from '../../db/matches/decisions.ts';
import { recordsHaving } from '../../db/matches/identities.ts';
import type { Identity } from '../../db/matches/tables.ts';
import type { Db } from '../../db/pool/connection.ts';
import { groupBy } from '../../model/basics/collections.ts';
import type { MatchedDataset } from '../dataset.ts';

interface DecidedRecord {
  source: string;
  identity: Identity;
  found?: Identified;
}

/** The sets of names whose values may single out a record, the surest first. */
function identifyingNames({ shape, names }: MatchedDataset, { key, values }: Identity): string[][] {
  const name = names.name.filter((one) => Object.hasOwn(values, one)).slice(0, 1);
  const url = shape.fields.filter((field) => field.type === 'url').map((field) => field.name);
  return [[...key, ...name], url.includes('url') ? ['url'] : url.slice(0, 1), key, shape.key, name];
}

const ATTEMPTS = 5;

async function findBy(db: Db, dataset: MatchedDataset, all: DecidedRecord[], attempt: number): Promise<void> {
  const namesOf = ({ identity }: DecidedRecord): string[] => identifyingNames(dataset, identity)[attempt] ?? [];
  for (const group of groupBy(all, (one) => JSON.stringify([one.source, namesOf(one)])).values()) {
    const { source } = group[0] as DecidedRecord;
    const names = namesOf(group[0] as DecidedRecord);
    const [first] = names;
    const wanted = group.flatMap(({ identity }) => identity.values[first ?? ''] ?? []);
    if (first === undefined || wanted.length === 0) continue;
    const valuesOf = ({ identity }: DecidedRecord): string =>
      JSON.stringify(names.map((name) => identity.values[name]));
    const records = groupBy(await recordsHaving(db, dataset, source, first, wanted), valuesOf);
    for (const one of group) {
      const [only, another] = records.get(valuesOf(one)) ?? [];
      if (!another) one.found = only;
    }
  }
}

/** The decisions of earlier definitions, with each record as it is found today. */
export async function locateDecisions(db: Db, dataset: MatchedDataset) {
  const decisions = (await olderDecisions(db, dataset.id, dataset.version)).map((row) => {
    const a: DecidedRecord = { source: row.a_source, identity: row.a_identity };
    const b: DecidedRecord = { source: row.b_source, identity: row.b_identity };
    return { row, a, b };
  });
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const missing = decisions.flatMap(({ a, b }) => [a, b]).filter(({ found }) => !found);
    await findBy(db, dataset, missing, attempt);
  }
  return decisions.map(({ row, a, b }) => ({ row, a: a.found, b: b.found }));
}

/** A decision whose records are not both found stays stored, has no effect, and is tried again by the next pass. */
export async function relocateDecisions(db: Db, dataset: MatchedDataset): Promise<void> {
  for (const { row, a, b } of await locateDecisions(db, dataset)) {
    if (a && b) await moveDecision(db, row, dataset.version, a, b);
  }
}
