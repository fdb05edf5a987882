/** Puts linked records into groups, each of which is one product. */

import { barcodesDiffer, type Item } from '../item.ts';
import { type Pair, pairKey, REASON } from '../pairs.ts';

export interface Grouping {
  /** By item, its group. An item that stands alone has none. */
  groupOf: Map<number, number[]>;
  /** The links that would have made a wrong group. */
  refused: Set<Pair>;
}

type Member = Pick<Item, 'source' | 'gone' | 'barcodes'>;

const HARD = REASON.decided | REASON.same_barcode;

/** People's links come first, in the given order, then barcodes, then names. */
function strongestFirst(links: Pair[]): Pair[] {
  const of = (mask: number, bits: number): Pair[] => links.filter(({ reasons }) => (reasons & mask) === bits);
  const byLikeness = (x: Pair, y: Pair): number => (y.likeness ?? 0) - (x.likeness ?? 0) || x.a - y.a || x.b - y.b;
  return [
    ...of(REASON.decided, REASON.decided),
    ...of(HARD, REASON.same_barcode).sort(byLikeness),
    ...of(HARD, 0).sort(byLikeness),
  ];
}

/**
 * No group holds a rejected pair. A link by name is not chained: it joins two groups only if every part of one has a
 * link to every part of the other, where a part is what people and barcodes have joined. Nor does it bring different
 * barcodes, or two live records of one source, together.
 */
export function formGroups(items: Member[], links: Pair[], rejected: Pair[]): Grouping {
  const groupOf = new Map<number, number[]>();
  const refused = new Set<Pair>();
  const apart = new Set(rejected.map(({ a, b }) => pairKey(a, b)));
  const membersOf = (item: number): number[] => groupOf.get(item) ?? [item];
  const anyAcross = ({ a, b }: Pair, test: (x: number, y: number) => boolean): boolean =>
    membersOf(a).some((x) => membersOf(b).some((y) => test(x, y)));

  function join(link: Pair, isObstacle: (x: number, y: number) => boolean): void {
    if (membersOf(link.a) === membersOf(link.b)) return;
    if (anyAcross(link, (x, y) => apart.has(pairKey(x, y)) || isObstacle(x, y))) {
      refused.add(link);
      return;
    }
    const group = [...membersOf(link.a), ...membersOf(link.b)];
    for (const member of group) groupOf.set(member, group);
  }

  const ordered = strongestFirst(links);
  for (const link of ordered) if (link.reasons & HARD) join(link, () => false);

  const parts = new Map([...groupOf].map(([item, [first = item]]) => [item, first]));
  const partsKey = (x: number, y: number): number => pairKey(parts.get(x) ?? x, parts.get(y) ?? y);
  const byName = ordered.filter(({ reasons }) => !(reasons & HARD));
  const linkedParts = new Set(byName.map(({ a, b }) => partsKey(a, b)));
  function isObstacle(x: number, y: number): boolean {
    const [one, other] = [items[x] as Member, items[y] as Member];
    if (barcodesDiffer(one, other)) return true;
    return one.source === other.source ? !one.gone && !other.gone : !linkedParts.has(partsKey(x, y));
  }
  for (const link of byName) join(link, isObstacle);
  return { groupOf, refused };
}

/** Gives links and rejections their status. A link that its group refused is a suggestion. */
export function assignStatuses(links: Pair[], rejected: Pair[], { groupOf, refused }: Grouping): void {
  for (const pair of rejected) pair.score = 0;
  for (const link of links) {
    const holds = !refused.has(link) || (groupOf.has(link.a) && groupOf.get(link.a) === groupOf.get(link.b));
    link.status = holds ? 'linked' : 'suggested';
    link.reasons = holds ? link.reasons & ~REASON.group_conflict : link.reasons | REASON.group_conflict;
  }
}

/** By item, the number of its product. A group keeps the number of its oldest product, unless another has taken it. */
export function numberProducts(
  { groupOf }: Grouping,
  before: (item: number) => number | null,
  lastNumber: number,
): { productOf: Map<number, number>; lastNumber: number } {
  const productOf = new Map<number, number>();
  const taken = new Set<number>();
  let last = lastNumber;
  for (const group of [...new Set(groupOf.values())].sort((a, b) => b.length - a.length)) {
    const free = group.flatMap((item) => before(item) ?? []).filter((product) => !taken.has(product));
    const product = free.length > 0 ? free.reduce((a, b) => Math.min(a, b)) : ++last;
    taken.add(product);
    for (const item of group) productOf.set(item, product);
  }
  return { productOf, lastNumber: last };
}
