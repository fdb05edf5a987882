/** What speaks for and against two records being one product, beyond the likeness of their names. */

import type { Item } from '../item.ts';
import { REASON } from '../pairs.ts';
import { addsPrefix, codesOf, extendsCode, isCode, sameStem, spells } from '../text/codes.ts';
import { aboutEqual, sameAmount, scaleFree } from '../text/size.ts';
import { abbreviatesColour, coloursOf, kindsOf } from '../text/variants.ts';
import { chunksOf, squash, wordsOf } from '../text/words.ts';

/** One shop seldom asks this many times the price of another. */
const PRICE_FACTOR = 2.5;

/** An item, taken apart. */
export interface Profile {
  item: Item;
  chunks: string[];
  codes: string[];
  fitted: string[];
  numbers: number[];
  /** The first number of the size. */
  size: number | undefined;
  colours: number;
  kinds: number;
}

function numbersIn(words: string[]): number[] {
  return words.filter((word) => /^\d/.test(word)).map((word) => scaleFree(Number(word)));
}

export function profileOf(item: Item): Profile {
  const chunks = chunksOf(item.name);
  const words = wordsOf(chunks.filter((chunk) => !isCode(chunk)).join(' '));
  const { own, fitted } = codesOf(item.name);
  // A field of its own needs no such care as a name does: it holds a code, however that looks.
  const model = squash(chunksOf(item.model).join(''));
  const hasModel = model.length >= 4 && (/\d/.test(model) || !item.model.includes(' '));
  return {
    item,
    chunks: chunks.map(squash),
    codes: hasModel ? [...new Set([...own, ...codesOf(item.model).own, model])] : own,
    fitted,
    numbers: numbersIn(words),
    size: numbersIn(wordsOf(item.size))[0],
    colours: coloursOf(words),
    kinds: kindsOf(words),
  };
}

function modelSigns(a: Profile, b: Profile, isRare: (code: string) => boolean): number {
  const isDescribedAs = ({ item }: Profile, code: string): boolean => ` ${item.describedCodes} `.includes(` ${code} `);
  // A shorter code will do if the rest is a prefix, or is told by the description or by the name's colour.
  const has = (other: Profile, code: string): boolean =>
    other.codes.includes(code) ||
    (spells(other.chunks, code) && !other.fitted.includes(code)) ||
    other.codes.some((own) => {
      if (own.length >= code.length || !extendsCode(own, code)) return false;
      return (
        isDescribedAs(other, code) ||
        addsPrefix(own, code) ||
        (code.startsWith(own) && a.colours === b.colours && abbreviatesColour(code.slice(own.length), other.chunks))
      );
    });
  const shared = [...a.codes.filter((code) => has(b, code)), ...b.codes.filter((code) => has(a, code))];
  const [onlyA = [], onlyB = []] = [a, b].map(({ codes }) => codes.filter((code) => !shared.includes(code)));
  const any = (test: (x: string, y: string) => boolean): boolean => onlyA.some((x) => onlyB.some((y) => test(x, y)));
  if (shared.some(isRare))
    return REASON.same_model | (any((x, y) => sameStem(x, y) && !extendsCode(x, y)) ? REASON.different_model : 0);
  const describes = (one: Profile, other: Profile): boolean =>
    other.codes.some((code) => isDescribedAs(one, code) && isRare(code));
  if (any(extendsCode) || describes(a, b) || describes(b, a)) return REASON.similar_model;
  if (any(sameStem)) return 0;
  return onlyA.length > 0 && onlyB.length > 0 ? REASON.different_model : 0;
}

function sizeSigns(a: Profile, b: Profile): number {
  const [x, y] = [a.item.amount, b.item.amount];
  const states = (one: Profile, other: Profile): boolean =>
    other.size !== undefined && one.numbers.includes(other.size);
  if (a.size === undefined || b.size === undefined) return states(a, b) || states(b, a) ? REASON.same_size : 0;
  const same = x && y ? sameAmount(x, y) : aboutEqual(a.size, b.size);
  if (same === null) return 0;
  if (same) return REASON.same_size;
  // One piece is what shops state when they do not know, and one of an unknown unit may be that.
  if ([a, b].some(({ size, item }) => size === scaleFree(1) && (item.amount?.unit ?? 'piece') === 'piece')) return 0;
  // A name that states the other's size says that a size field is wrong, or is that of one of a pack.
  return states(a, b) || states(b, a) ? 0 : REASON.different_size;
}

/** Each name has a number that the other record has nowhere. */
function numbersDiffer(a: Profile, b: Profile): boolean {
  const lacks = (one: Profile, other: Profile): boolean => {
    const known = numbersIn(wordsOf(`${one.item.name} ${one.item.model} ${one.item.size}`));
    return other.numbers.some((number) => !known.includes(number));
  };
  return a.numbers.length > 0 && b.numbers.length > 0 && lacks(a, b) && lacks(b, a);
}

/** Neither brand's first letters are anywhere in the other record. */
function brandsDiffer({ item: a }: Profile, { item: b }: Profile): boolean {
  const names = (one: Item, other: Item): boolean => {
    const text = wordsOf(`${one.brand} ${one.name}`).join('');
    return text.includes(wordsOf(other.brand).join('').slice(0, 4));
  };
  return a.brand !== '' && b.brand !== '' && a.brand !== b.brand && !names(a, b) && !names(b, a);
}

/** How many times the lower price the higher one is, if both are known and in one currency. */
export function priceRatio(a: Item, b: Item): number | null {
  if (!a.price || !b.price || a.price < 0 || b.price < 0 || a.currency !== b.currency) return null;
  return Math.max(a.price / b.price, b.price / a.price);
}

/** `isRare` says whether so few records have a code that it names one product, and not a standard or a range. */
export function signsOf(a: Profile, b: Profile, isRare: (code: string) => boolean): number {
  const eachHasItsOwn = (x: number, y: number): boolean => (x & ~y) !== 0 && (y & ~x) !== 0;
  return (
    modelSigns(a, b, isRare) |
    sizeSigns(a, b) |
    (numbersDiffer(a, b) ? REASON.different_numbers : 0) |
    (eachHasItsOwn(a.colours, b.colours) ? REASON.different_colour : 0) |
    (a.kinds !== b.kinds ? REASON.different_kind : 0) |
    (brandsDiffer(a, b) ? REASON.different_brand : 0) |
    ((priceRatio(a.item, b.item) ?? 1) > PRICE_FACTOR ? REASON.different_price : 0)
  );
}
