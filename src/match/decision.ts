/** Takes a person's decision on a pair, and regroups the records that it touches at once. The next pass does the rest. */

import { type Identified, saveDecision } from '../db/matches/decisions.ts';
import { groupsAround, memberFor, setProduct } from '../db/matches/groups.ts';
import { identify } from '../db/matches/identities.ts';
import { asMatchWriter, updateState } from '../db/matches/state.ts';
import { writeMatches } from '../db/matches/write-matches.ts';
import type { Database, Db } from '../db/pool/connection.ts';
import { Refusal } from '../model/errors.ts';
import { refOf } from '../model/keys.ts';
import type { MatchStatus } from '../model/matches.ts';
import { quote } from '../model/problems.ts';
import type { MatchedDataset } from './dataset.ts';
import { assignStatuses, formGroups, numberProducts } from './decide/groups.ts';
import { CERTAIN, newPair, type Pair, pairKey, REASON } from './pairs.ts';

interface Keyed {
  source: string;
  key: string;
}

/** `suggested` withdraws an earlier decision. */
export interface PersonsDecision {
  a: Keyed;
  b: Keyed;
  status: MatchStatus;
}

async function find(db: Db, dataset: MatchedDataset, { source, key }: Keyed): Promise<Identified> {
  const record = key.includes('\0') ? undefined : await identify(db, dataset, { source, ref: refOf(key) });
  if (record) return record;
  throw new Refusal(
    'not_found',
    `The source ${quote(source)} has no record with the key ${quote(key)}. Pass its _source and _key.`,
  );
}

function asDecided(pair: Pair, status: MatchStatus): Pair {
  const reasons = pair.reasons & ~(REASON.decided | REASON.group_conflict);
  if (status !== 'suggested') return { ...pair, status, reasons: reasons | REASON.decided, score: CERTAIN };
  // A barcode links again at once. Whether names do depends on their rivals, which only a pass can weigh.
  if (!(reasons & REASON.same_barcode)) return { ...pair, status, reasons, score: CERTAIN / 2 };
  return { ...pair, status: reasons & REASON.same_source ? 'suggested' : 'linked', reasons, score: CERTAIN };
}

/** Returns the status that the pair now has. A link stays `suggested` while a rejection keeps its groups apart. */
export function takeDecision(
  database: Database,
  dataset: MatchedDataset,
  { a, b, status }: PersonsDecision,
): Promise<MatchStatus> {
  if (a.source === b.source && a.key === b.key) throw new Refusal('invalid', '`a` and `b` are one record. Name two.');
  return asMatchWriter(database.writes, dataset.id, async (db, state) => {
    if (state?.current_version !== dataset.version)
      throw new Refusal('busy', 'The definition has just changed. Try again.');
    const records: [Identified, Identified] = [await find(db, dataset, a), await find(db, dataset, b)];
    await saveDecision(db, dataset, records, status === 'suggested' ? null : status);

    const one = await memberFor(db, dataset.id, records[0], state.last_number + 1);
    const other = await memberFor(db, dataset.id, records[1], state.last_number + 2);
    const { members, pairs: rows } = await groupsAround(db, dataset.id, [one, other]);
    const placeOf = (id: number): number => members.findIndex((member) => member.id === id);
    const known = rows.map((row) => ({ ...row, a: placeOf(row.a), b: placeOf(row.b) }));
    const fresh = newPair(placeOf(one.id), placeOf(other.id));
    const isThis = (pair: Pair): boolean => pairKey(pair.a, pair.b) === pairKey(fresh.a, fresh.b);
    const decided = asDecided(known.find(isThis) ?? fresh, status);
    const pairs = [decided, ...known.filter((pair) => !isThis(pair))];

    const links = pairs.filter((pair) => pair.status === 'linked' || pair.reasons & REASON.group_conflict);
    const rejected = pairs.filter((pair) => pair.status === 'rejected');
    const grouping = formGroups(
      members.map(({ source }) => ({ source, gone: false, barcodes: [] })),
      links,
      rejected,
    );
    assignStatuses(links, rejected, grouping);
    const { productOf, lastNumber } = numberProducts(
      grouping,
      (place) => members[place]?.product ?? null,
      state.last_number + 2,
    );

    for (const [place, { id, product }] of members.entries()) {
      const now = productOf.get(place) ?? null;
      if (now !== product) await setProduct(db, dataset.id, id, now);
    }
    const saved = pairs.map((pair) => ({ ...pair, a: members[pair.a]?.id, b: members[pair.b]?.id }));
    await writeMatches(db, dataset.id, { kind: 'savePairs', rows: JSON.stringify(saved) });
    await updateState(db, dataset.id, { revision: state.revision + 1, last_number: lastNumber });
    return decided.status as MatchStatus;
  });
}
