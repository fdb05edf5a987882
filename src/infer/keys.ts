/** Ranks the fields, and pairs of them, that could be the key. */

import { KINDS, type Kind, kindOf, type Proposed } from './key-kinds.ts';

export interface KeyCandidate {
  key: string[];
  /** The share of records that have it. */
  fill: number;
  /** The share of those that it tells apart. */
  uniqueness: number;
  /** The share of its values that carry over from one crawl to the next. Null with one crawl. */
  survival: number | null;
  reason: string;
}

export interface Ranked extends KeyCandidate {
  parts: Proposed[];
  kind: Kind;
  score: number;
}

export interface Sample {
  /** By the record's place in the sample, as all of these are. */
  crawlOf: number[];
  /** The hour of its own time. A file may hold many sightings of one record, and those are no collisions. */
  hourOf: Map<number, string>;
}

/** Pairs are formed among this many of the best single fields. */
const PAIRED = 8;

/** The best comes first. With `given`, that key is measured and put first, whatever its score. */
export function rankKeys(fields: Proposed[], sample: Sample, given?: Proposed[]): Ranked[] {
  const rows = distinctRows(fields, sample);
  const kinds = new Map(fields.map((field) => [field, kindOf(field, sample.crawlOf)]));
  const title = fields.find((field) => kinds.get(field) === KINDS.title);

  function rank(parts: Proposed[], kind: Kind): Ranked {
    const { fill, uniqueness } = measure(parts, rows, sample);
    // Row numbers always carry over. They are ids only if they still stand beside the same titles.
    const survival = survivalOf(kind === KINDS.counter && title ? [...parts, title] : parts, sample);
    // A record without its key is quarantined, which shows. A key that is too coarse merges records, so it costs more.
    const score = kind.weight * fill * uniqueness ** 3 * ((survival ?? 1) + 0.05);
    const figures = [`${percent(fill)} of records have it`, `${percent(uniqueness)} unique`];
    if (survival !== null) figures.push(`${percent(survival)} found again in the next crawl`);
    const reason = `${kind.says}: ${figures.join(', ')}`;
    return { key: parts.map(({ name }) => name), fill, uniqueness, survival, reason, parts, kind, score };
  }

  const singles = [...kinds].flatMap(([field, kind]) => (kind === null ? [] : [rank([field], kind)])).sort(byScore);
  const coarse = singles.filter(({ uniqueness }) => uniqueness < 1).slice(0, PAIRED);
  const pairs = coarse.flatMap((first) =>
    coarse
      .filter((second) => leads(first, second))
      .map((second) => rank([...first.parts, ...second.parts], pairKind(first.kind, second.kind)))
      .filter(({ uniqueness }) => uniqueness > first.uniqueness),
  );
  const ranked = [...singles, ...pairs].filter(({ kind }) => !kind.secondary).sort(byScore);
  if (given === undefined) return ranked;
  const own = rank(given, { weight: 1, says: 'the key that was asked for' });
  return [own, ...ranked.filter(({ key }) => key.join() !== own.key.join())];
}

function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score;
}

/** The better kind leads a pair, so that each pair is formed once. */
function leads(a: Ranked, b: Ranked): boolean {
  return (a.kind.weight - b.kind.weight || a.fill - b.fill || b.key.join().localeCompare(a.key.join())) > 0;
}

function pairKind(first: Kind, second: Kind): Kind {
  return { ...first, weight: first.weight * (0.77 + second.weight / 5), says: `${first.says} with ${second.says}` };
}

/** A crawl often meets one record twice. That says nothing against a key, so repeats are left out. */
function distinctRows(fields: Proposed[], { crawlOf, hourOf }: Sample): number[] {
  const contents = crawlOf.map((crawl, row) => `${crawl} ${hourOf.get(row)}`);
  for (const [i, { values }] of fields.entries()) {
    for (const [row, value] of values) contents[row] += `\0${i} ${value}`;
  }
  return [...new Map(contents.map((content, row) => [content, row])).values()];
}

/** Null where the first part is missing. A later part may be, as a variant's size is. */
function keyAt(parts: Proposed[], row: number): string | null {
  return parts[0]?.values.has(row) ? parts.map(({ values }) => values.get(row) ?? '').join('\0') : null;
}

function measure(parts: Proposed[], rows: number[], sample: Sample): Pick<KeyCandidate, 'fill' | 'uniqueness'> {
  const sightings = rows.flatMap((row) => {
    const key = keyAt(parts, row);
    return key === null ? [] : [`${sample.crawlOf[row]} ${sample.hourOf.get(row)} ${key}`];
  });
  return { fill: ratio(sightings.length, rows.length), uniqueness: ratio(new Set(sightings).size, sightings.length) };
}

/** Measured against the smaller of two neighbouring crawls, so that a crawl that was cut short costs nothing. */
function survivalOf(parts: Proposed[], { crawlOf }: Sample): number | null {
  const keys = new Map(crawlOf.map((crawl) => [crawl, new Set<string>()]));
  if (keys.size < 2) return null;
  for (const [row, crawl] of crawlOf.entries()) {
    const key = keyAt(parts, row);
    if (key !== null) keys.get(crawl)?.add(key);
  }
  let [kept, possible] = [0, 0];
  let before = new Set<string>();
  for (const after of keys.values()) {
    kept += [...before].filter((key) => after.has(key)).length;
    possible += Math.min(before.size, after.size);
    before = after;
  }
  return ratio(kept, possible);
}

/** Rounded down, so that 1 means every one. */
function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.floor((part * 10_000) / whole) / 10_000;
}

export function percent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}
