/** Says where a rebuild reads the past otherwise than the definitions of its time did, and which periods would keep it. */

import type { Dataset } from '../../catalog/catalog.ts';
import { selectDefinitions } from '../../db/datasets/definitions.ts';
import type { Db } from '../../db/pool/connection.ts';
import { selectStretches } from '../../db/sent/summary.ts';
import { type EarlierReading, earlierReading } from '../../definition/earlier-periods.ts';
import { resolveDefinition } from '../../definition/resolve.ts';
import { type Definition, MAX_PERIODS } from '../../definition/schema.ts';

export interface Earlier extends Pick<EarlierReading, 'differences' | 'exact'> {
  source: string;
  from: string;
  to: string;
  /** Null if it would take more than a source can have. */
  periods: EarlierReading['periods'] | null;
}

/** `sources` are those whose stored records the rebuild changes. */
export async function describeEarlier(
  db: Db,
  old: Dataset,
  replacement: Dataset,
  sources: string[],
): Promise<Earlier[]> {
  if (sources.length === 0 || old.version === 1) return [];
  const stored = (await selectDefinitions(db, old.id)).filter(({ version }) => version <= old.version).reverse();
  const history = stored.map(({ version, definition, created_at }) => {
    return { version, resolved: resolveDefinition(definition as Definition), createdAt: created_at.getTime() };
  });
  const found: Earlier[] = [];
  for (const source of sources) {
    const stretches = (await selectStretches({ db, dataset: old, source })).filter(
      ({ version }) => version <= old.version,
    );
    if (stretches.every(({ version }) => version === old.version)) continue;
    const reading = earlierReading({ history, proposed: replacement.cleaner.resolved }, source, stretches);
    if (reading === null) continue;
    const { differences, periods, exact } = reading;
    const [from, to] = [reading.from, reading.to].map((at) => new Date(at).toISOString()) as [string, string];
    const fits = periods.length <= MAX_PERIODS;
    found.push({ source, differences, from, to, periods: fits ? periods : null, exact: exact && fits });
  }
  return found;
}
