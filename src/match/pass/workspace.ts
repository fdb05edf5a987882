/** All that one pass holds in memory, and its steps. It does no I/O: pages of JSON go in, and writes come out. */

import type { Decided, Described, MatchedRecord, MatchWrite, RecordRef, StoredPair } from '../../model/matches.ts';
import { type DecidedPair, decide } from '../decide/decide.ts';
import { numberProducts } from '../decide/groups.ts';
import { type Item, itemOf } from '../item.ts';
import { type Pair, packPair, pairKey } from '../pairs.ts';
import { searchChanged } from '../search/changed.ts';
import { type SizeReader, sizeReader } from '../text/size.ts';
import { emptyStored, type Stored, writesFor } from './writes.ts';

export type Workspace = ReturnType<typeof createWorkspace>;

export interface Locales {
  usual: string | undefined;
  bySource: Map<string, string | undefined>;
}

/** Once this share of the records has changed, so have the weights of words, and all records are searched again. */
const SEARCH_ALL_SHARE = 0.5;

export function createWorkspace() {
  const items: Item[] = [];
  const sources = new Map<string, { name: string; places: Map<string, number>; readSize: SizeReader }>();
  let pairs = new Map<number, Pair>();
  let stored: Stored = emptyStored(0);
  let writes: Iterator<MatchWrite, undefined> = [].values();
  const placeOf = ({ source, ref }: RecordRef): number | undefined => sources.get(source)?.places.get(ref);
  const texts = new Map<string, string>();

  /** One copy of a text that many records have. */
  function shared(text: string): string {
    if (!texts.has(text)) texts.set(text, text);
    return texts.get(text) as string;
  }

  return {
    addRecords(page: string, { usual, bySource }: Locales): void {
      for (const record of JSON.parse(page) as Described[]) {
        const source = sources.get(record.source) ?? {
          name: record.source,
          places: new Map(),
          readSize: sizeReader(bySource.get(record.source) ?? usual),
        };
        sources.set(source.name, source);
        source.places.set(record.ref, items.length);
        const item = itemOf(record, source.readSize);
        items.push(Object.assign(item, { source: source.name, brand: shared(item.brand), size: shared(item.size) }));
      }
    },

    /** Comes after the records, and before each reading of what is stored. */
    resetStored(): void {
      stored = emptyStored(items.length);
    },

    addStoredRecords(page: string): void {
      for (const record of JSON.parse(page) as MatchedRecord[]) {
        const place = placeOf(record);
        if (place === undefined) {
          stored.lostRecords.push({ id: record.id });
          continue;
        }
        stored.placeById.set(record.id, place);
        stored.ids[place] = record.id;
        stored.products[place] = record.product ?? 0;
        stored.fingerprints[place] = record.fingerprint ?? Number.NaN;
      }
    },

    addStoredPairs(page: string): void {
      for (const [idA, idB, likeness, reasons, status, score] of JSON.parse(page) as StoredPair[]) {
        const [a, b] = [stored.placeById.get(idA), stored.placeById.get(idB)];
        if (a === undefined || b === undefined) stored.lostPairs.push({ a: idA, b: idB });
        else stored.pairs.set(pairKey(a, b), packPair({ likeness, reasons, status, score }));
      }
    },

    /** Takes and returns the number of records that have changed since all were searched. */
    search(changedBefore: number, afresh: boolean): number {
      const isChanged = (place: number): boolean => items[place]?.fingerprint !== stored.fingerprints[place];
      const changed = changedBefore + stored.lostRecords.length + items.filter((_, place) => isChanged(place)).length;
      const all = afresh || changed >= SEARCH_ALL_SHARE * items.length;
      pairs = all ? searchChanged(items, new Map(), () => true) : searchChanged(items, stored.pairs, isChanged);
      return all ? 0 : changed;
    },

    /** Takes the decisions with the newest first. Takes and returns the last number given to a record or a product. */
    decide(decided: Decided[], lastNumber: number, afresh: boolean): number {
      const decisions = new Map<number, DecidedPair>();
      for (const { status, ...ends } of decided) {
        const [a, b] = [placeOf(ends.a), placeOf(ends.b)];
        if (a === undefined || b === undefined || a === b || decisions.has(pairKey(a, b))) continue;
        decisions.set(pairKey(a, b), { a, b, status });
      }
      const grouping = decide(items, pairs, [...decisions.values()]);
      const numbered = numberProducts(grouping, (place) => stored.products[place] || null, lastNumber);
      let last = numbered.lastNumber;
      stored.ids = stored.ids.map((id) => id || ++last);
      writes = writesFor({ items, pairs, productOf: numbered.productOf }, stored, afresh);
      return last;
    },

    nextWrite: (): MatchWrite | undefined => writes.next().value,
  };
}
