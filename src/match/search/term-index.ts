/** Finds the records whose names are most like one record's. Rare terms weigh more, and are looked up first. */

import type { Item } from '../item.ts';
import { termSpaceFor, termsOf, wordTerm } from './terms.ts';

export interface Neighbour {
  index: number;
  /** From 0 to 1: a mean of the cosine of the words and that of the trigrams. */
  similarity: number;
}

export interface TermIndex {
  /** The nearest few in each source, the record's own included, and the nearest first. */
  nearest(index: number): Neighbour[];
  /** The records that have the word, or null if it is common. */
  holders(word: string): Item[] | null;
  /** Frees the index now. The garbage collector would leave it until the pass has had its peak of memory. */
  release(): void;
}

/** A search reads this many entries at most, so that its cost does not grow with the dataset. */
const ENTRIES_READ = 3000;
const COMPARED_IN_A_SOURCE = 20;
const MOST_SOURCES = 30;
const COMMON = 200;
const SHARE_OF_WORDS = 0.2;

/** Lists of numbers, end to end. List `i` is `values` from `starts[i]` to `starts[i + 1]`. */
interface Lists {
  starts: Int32Array;
  values: Int32Array;
}

function listAt({ starts, values }: Lists, i: number): Int32Array {
  return values.subarray(starts[i], starts[i + 1]);
}

function termsByItem(items: Item[], space: number): Lists {
  // A text has fewer terms than three times its length. Memory that is never written costs nothing.
  const room = items.reduce(
    (sum, { name, brand, model, size }) => sum + 3 * (size.length + name.length + brand.length + model.length),
    0,
  );
  const [starts, values] = [new Int32Array(items.length + 1), new Int32Array(room)];
  let end = 0;
  items.forEach((item, i) => {
    for (const term of termsOf(item, space)) values[end++] = term;
    starts[i + 1] = end;
  });
  return { starts, values: values.subarray(0, end) };
}

function itemsByTerm(terms: Lists, space: number): Lists {
  const starts = new Int32Array(space + 1);
  for (const term of terms.values) (starts[term] as number)++;
  for (let term = 1; term <= space; term++) (starts[term] as number) += starts[term - 1] as number;
  const values = new Int32Array(terms.values.length);
  // Each list fills from its end, which leaves `starts` at its start.
  for (let i = terms.starts.length - 2; i >= 0; i--) {
    for (const term of listAt(terms, i)) values[--(starts[term] as number)] = i;
  }
  return { starts, values };
}

export function indexTerms(items: Item[]): TermIndex {
  const space = termSpaceFor(items.length);
  const terms = termsByItem(items, space);
  const postings = itemsByTerm(terms, space);
  const countOf = (term: number): number => (postings.starts[term + 1] as number) - (postings.starts[term] as number);
  const weights = Float32Array.from(
    { length: items.length + 1 },
    (_, count) => Math.log(1 + items.length / count) ** 1.5,
  );
  const weightOf = (term: number): number => weights[countOf(term)] as number;
  // The squared lengths of each record's two vectors: words at 2i, and trigrams at 2i + 1.
  const lengths = new Float32Array(2 * items.length);
  for (let i = 0; i < items.length; i++) {
    for (const term of listAt(terms, i)) (lengths[2 * i + (term & 1)] as number) += weightOf(term);
  }
  const sources = new Map([...new Set(items.map(({ source }) => source))].map((source, i) => [source, i]));
  const sourceOf = Int32Array.from(items, ({ source }) => sources.get(source) ?? 0);
  const sums = new Float32Array(items.length);
  const isInQuery = new Uint8Array(space);

  /** Adds up in `sums` the weight that each record shares through the rarest terms, and returns those records. */
  function gather(own: Int32Array): number[] {
    const found: number[] = [];
    let budget = ENTRIES_READ;
    for (const term of [...own].sort((a, b) => countOf(a) - countOf(b))) {
      const weight = weightOf(term);
      const others = listAt(postings, term).subarray(0, budget);
      for (const other of others) {
        if (sums[other] === 0) found.push(other);
        (sums[other] as number) += weight;
      }
      budget -= others.length;
      if (budget === 0) break;
    }
    return found;
  }

  function bestOfEachSource(found: number[], self: number): number[] {
    const lists: number[][] = [];
    for (const other of found) {
      const sum = (sums[other] as number) / Math.sqrt(lengths[2 * other + 1] as number);
      sums[other] = sum;
      lists[sourceOf[other] as number] ??= [];
      const list = lists[sourceOf[other] as number] as number[];
      let place = list.length;
      while (place > 0 && (sums[list[place - 1] as number] as number) < sum) place--;
      if (place === COMPARED_IN_A_SOURCE || other === self) continue;
      for (let i = Math.min(list.length, COMPARED_IN_A_SOURCE - 1); i > place; i--) list[i] = list[i - 1] as number;
      list[place] = other;
    }
    const best = ([first = self]: number[]): number => sums[first] as number;
    return lists
      .sort((a, b) => best(b) - best(a))
      .slice(0, MOST_SOURCES)
      .flat();
  }

  function similarity(query: number, other: number): number {
    let words = 0;
    let trigrams = 0;
    for (const term of listAt(terms, other)) {
      if (!isInQuery[term]) continue;
      if (term & 1) trigrams += weightOf(term);
      else words += weightOf(term);
    }
    const norm = (kind: number): number =>
      Math.sqrt((lengths[2 * query + kind] as number) * (lengths[2 * other + kind] as number));
    return (SHARE_OF_WORDS * words) / norm(0) + ((1 - SHARE_OF_WORDS) * trigrams) / norm(1);
  }

  return {
    nearest(index) {
      const own = listAt(terms, index);
      const found = gather(own);
      const best = bestOfEachSource(found, index);
      for (const other of found) sums[other] = 0;
      for (const term of own) isInQuery[term] = 1;
      const neighbours = best.map((other) => ({ index: other, similarity: similarity(index, other) }));
      for (const term of own) isInQuery[term] = 0;
      return neighbours.sort((a, b) => b.similarity - a.similarity);
    },
    release() {
      const transfer = [terms.values, postings.values, postings.starts].map(({ buffer }) => buffer as ArrayBuffer);
      structuredClone(null, { transfer });
    },
    holders(word) {
      const holding = listAt(postings, wordTerm(word, space));
      return holding.length > COMMON ? null : Array.from(holding, (i) => items[i] as Item);
    },
  };
}
