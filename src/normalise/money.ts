/** Reads an amount of money, and its currency sign, from what a page shows. */

import { combineSigns, currencyOf, LISTED_SIGNS, type Sign } from './currency.ts';
import { USUAL_GROUP_MARK, WITHOUT_CENTS, WORDLIKE } from './currency-signs.ts';
import { compareDecimals, joinDigits, multiplyDecimals, roundDecimal } from './decimal.ts';
import { type Figure, figureValue, findFigures, isBracketed } from './figures.ts';
import { LABEL_WORDS } from './labels.ts';
import { ARABIC_POINT, localeRule, type MarkRule } from './numeral.ts';
import { ambiguous, type NumericInput, readPlain, unparseable } from './numeric-input.ts';
import { findCandidates, holdsRange, narrow } from './price-choice.ts';
import { type Settings, Unreadable } from './reading.ts';

export interface Money {
  amount: string;
  sign: Sign | null;
}

/** What is known of a price besides its text. */
interface Source {
  locale: string | undefined;
  byLocale: MarkRule;
  /** The record's own currency, or else the source's setting. */
  currency: string | undefined;
}

/** The commonest shapes, `$1,299.00` and `12,50 €`: at most one sign, and no mark that could be misread. */
const SIMPLE =
  /^(?:([^\d .,]{1,4}) ?)?(?:(\d{1,15})(?:[.,](\d\d?))?|([1-9]\d{0,2}[ .,]\d{3})[.,](\d\d))(?: ?([^\d .,]{1,4}))?$/;

const FIRM_SIGNS = new Map([...LISTED_SIGNS].filter(([text]) => !WORDLIKE.has(text) && !/^[a-z]$/i.test(text)));

function readSimple(text: string): Money | null {
  const match = SIMPLE.exec(text);
  if (!match || (match[1] && match[6])) return null;
  const written = match[1] ?? match[6];
  const sign = written === undefined ? null : FIRM_SIGNS.get(written);
  if (sign === undefined) return null;
  return { amount: joinDigits(match[2] ?? match[4]?.replace(/\D/, '') ?? '', match[3] ?? match[5] ?? ''), sign };
}

/** The currencies whose habits the amount may follow. A bare `$` is written as in the United States. */
function likelyCurrencies(sign: Sign | null, known: string | undefined): readonly string[] {
  const code = currencyOf(sign, known);
  if (code) return [code];
  return sign?.fits.includes('USD') ? ['USD'] : (sign?.fits ?? []);
}

function amountOf(text: string, figure: Figure, sign: Sign | null, source: Source): string | Unreadable {
  const codes = likelyCurrencies(sign, source.currency);
  const all = (test: (code: string) => boolean): boolean => codes.length > 0 && codes.every(test);
  // A multiplied amount has decimals in any currency.
  const isWhole = (code: string): boolean => figure.parts[0]?.factor === '1' && WITHOUT_CENTS.has(code);
  if (all(isWhole) && figure.numeral.places === 3 && !figure.numeral.value.startsWith('0')) {
    return ambiguous(text, 'has three decimals in a currency that has none');
  }
  return figureValue(text, figure, (mark) => {
    if (mark === ARABIC_POINT) return all(isWhole) ? 'group' : 'decimal';
    const role = source.byLocale(mark);
    // A locale that would give the rupiah three decimals is not the one that this price was written in.
    if (role) return role === 'decimal' && all(isWhole) ? null : role;
    return all((code) => isWhole(code) || USUAL_GROUP_MARK[mark].has(code)) ? 'group' : null;
  });
}

/** The figure's own sign, or else one that stands apart from it, as in `Price (EUR): 12`. */
function signFor({ sign, before, after }: Figure): Sign | null {
  if (sign) {
    const apart = after.find((token) => token.sign)?.sign;
    return (apart && after[0]?.text === '(' && combineSigns(sign, apart)) || sign;
  }
  return [...before, ...after].find((token) => token.sign)?.sign ?? null;
}

function readText(text: string, source: Source): Money | Unreadable {
  const figures = findFigures(text, { money: true, currency: source.currency, locale: source.locale });
  if (figures.length === 0) {
    const free = LABEL_WORDS.get(text.toLowerCase().replace(/[!.*]$/, ''))?.includes('free');
    return free ? { amount: '0', sign: null } : unparseable(text, 'holds no amount');
  }
  const found = findCandidates(figures);
  if (found.length === 0) return unparseable(text, 'holds a number, but not one that reads as a price');
  const candidates = found.filter(({ role }) => role !== 'aside' && role !== 'lot');
  if (candidates.length === 0) {
    return found.some(({ role }) => role === 'lot')
      ? ambiguous(text, 'is the price of several together; pick the amount with `extract`')
      : unparseable(text, 'is a saving, a charge or an instalment; if that is meant, pick it with `extract`');
  }
  const { prices, ceilings } = narrow(candidates);
  const kind = (): string => (holdsRange(figures, found) ? 'is a range' : 'holds more than one price');
  const several = (): Unreadable => ambiguous(text, `${kind()}; pick one amount with \`extract\``);
  let price: Money | undefined;
  for (const { figure } of prices) {
    if (figures.length === 1 && isBracketed(figure)) {
      return ambiguous(text, 'is in brackets, which may or may not make it negative; pick it with `extract`');
    }
    const own = signFor(figure);
    const amount = amountOf(text, figure, own, source);
    if (amount instanceof Unreadable) return amount;
    const sign: Sign | null = price?.sign && own ? combineSigns(price.sign, own) : (price?.sign ?? own);
    if (price && (price.amount !== amount || (own && !sign))) return several();
    price = { amount, sign };
  }
  if (!price) return several();
  for (const { figure } of ceilings) {
    const ceiling = amountOf(text, figure, signFor(figure), source);
    if (ceiling instanceof Unreadable) return ceiling;
    if (compareDecimals(price.amount, ceiling) > 0) return several();
  }
  return prices.length < candidates.length && holdsRange(figures, found) ? several() : price;
}

/** The reader takes the record's own currency, if it has one, which helps to read a lone separator. */
export function moneyReader(
  settings: Settings,
  options: { scale?: string; strict?: boolean },
): (input: NumericInput, currency: string | null) => Money | Unreadable {
  const { scale = '1', strict } = options;
  const { locale } = settings;
  const byLocale = localeRule(locale, 'currency');
  return (input, currency) => {
    const plain = readPlain(input, strict);
    if (plain instanceof Unreadable) return plain;
    const text = input as string;
    const money =
      plain === null
        ? (readSimple(text) ?? readText(text, { locale, byLocale, currency: currency ?? settings.currency }))
        : { amount: plain, sign: null };
    if (!(money instanceof Unreadable)) money.amount = roundDecimal(multiplyDecimals(money.amount, scale));
    return money;
  };
}
