/** Reads an amount of money, and its currency sign, from what a page shows. */

import { quote } from '../../model/problems.ts';
import { compareDecimals, joinDigits, multiplyDecimals, roundDecimal } from '../number/decimal.ts';
import { type Figure, figureValue, findFigures, isBracketed, isPlainNumber } from '../number/figures.ts';
import { LABEL_WORDS } from '../number/labels.ts';
import { ARABIC_POINT, localeRule, type MarkRule } from '../number/numeral.ts';
import {
  ambiguous,
  doubtful,
  type NumericInput,
  type NumericOptions,
  readPlain,
  unfitForKey,
  unparseable,
} from '../number/numeric-input.ts';
import { scopeOf } from '../number/scope.ts';
import { isUnknown, phraseOf, type Scope } from '../number/tokens.ts';
import { type Settings, Unreadable } from '../reading.ts';
import { combineSigns, currencyOf, LISTED_SIGNS, type Sign } from './currency.ts';
import { USUAL_GROUP_MARK, WITHOUT_CENTS, WORDLIKE } from './currency-signs.ts';
import { looseWords } from './loose-words.ts';
import { bareAsides, type Candidate, countsSeveral, findCandidates, holdsRange, narrow } from './price-choice.ts';

export interface Money {
  amount: string;
  sign: Sign | null;
}

/** What is known of a price besides its text. */
interface Source extends Scope {
  byLocale: MarkRule;
}

/** The commonest shapes, such as `$1,299.00` and `12,50 €`: a number below a million or not grouped, and one sign. */
const SIMPLE =
  /^(?:([^\d .,]{1,4})\.? |([^\d .,]{1,4}))?(?:([1-9]\d{0,2})([ .,])(\d{3})|(\d{1,15}))(?:[.,](\d\d))?(?: ?([^\d .,]{1,5})\.?)?$/;

const FIRM_SIGNS = new Map([...LISTED_SIGNS].filter(([text]) => !WORDLIKE.has(text) && !/^[a-z]$/i.test(text)));

/** The currencies whose habits the amount may follow. A shared sign follows its commonest currency. */
function likelyCurrencies(sign: Sign | null, known: string | undefined): readonly string[] {
  const code = currencyOf(sign, known) ?? ['USD', 'JPY', 'RUB'].find((common) => sign?.fits.includes(common));
  return code ? [code] : (sign?.fits ?? []);
}

function allOf(codes: readonly string[], test: (code: string) => boolean): boolean {
  return codes.length > 0 && codes.every(test);
}

/** How a lone mark is taken in an amount of one of `codes`. A multiplied amount has decimals in any currency. */
function markRule(codes: readonly string[], multiplied: boolean, source: Source): MarkRule {
  const isWhole = (code: string): boolean => !multiplied && WITHOUT_CENTS.has(code);
  return (mark) => {
    if (mark === ARABIC_POINT) return allOf(codes, isWhole) ? 'group' : 'decimal';
    const role = source.byLocale(mark);
    // A locale that would give the rupiah three decimals is not the one that this price was written in.
    if (role) return role === 'decimal' && allOf(codes, isWhole) ? null : role;
    return allOf(codes, (code) => isWhole(code) || USUAL_GROUP_MARK[mark].has(code)) ? 'group' : null;
  };
}

function readSimple(text: string, source: Source): Money | null {
  const match = SIMPLE.exec(text);
  if (!match) return null;
  const [, spacedPrefix, prefix = spacedPrefix, thousands, mark, units, whole, cents, suffix] = match;
  const written = prefix ?? suffix;
  const sign = written === undefined ? null : FIRM_SIGNS.get(written);
  if (sign === undefined || (prefix && suffix) || source.taught?.meanings.has(written?.toLowerCase() ?? ''))
    return null;
  if (cents === undefined && (mark === ',' || mark === '.')) {
    if (markRule(likelyCurrencies(sign, source.currency), false, source)(mark) !== 'group') return null;
  }
  return { amount: joinDigits(whole ?? `${thousands}${units}`, cents ?? ''), sign };
}

function amountOf(text: string, figure: Figure, sign: Sign | null, source: Source): string | Unreadable {
  const codes = likelyCurrencies(sign, source.currency);
  const { numeral, parts } = figure;
  const multiplied = parts[0]?.factor !== '1';
  if (numeral.places === 3 && !multiplied && !numeral.value.startsWith('0')) {
    const whole = allOf(codes, (code) => WITHOUT_CENTS.has(code));
    if (whole) return ambiguous(text, 'has three decimals in a currency that has none');
  }
  return figureValue(text, figure, markRule(codes, multiplied, source));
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
  const figures = findFigures(text, source);
  if (figures.length === 0) {
    const free = LABEL_WORDS.get(text.toLowerCase().replace(/[!.*]$/, ''))?.includes('free');
    return free ? { amount: '0', sign: null } : unparseable(text, 'holds no amount');
  }
  const found = findCandidates(figures);
  const loose = looseWords(figures, found);
  const word = loose.length > 0 ? phraseOf(loose) : undefined;
  if (found.length === 0) {
    const cause = isUnknown(loose[0]) ? word : undefined;
    const why = cause ? `, beside the unknown ${quote(cause)}; if it is one, teach the word in \`words\`` : '';
    return unparseable(text, `holds a number, but not one that reads as a price${why}`, cause);
  }
  if (found.every(({ role }) => role === 'aside' || role === 'lot')) {
    return found.some(({ role }) => role === 'lot')
      ? ambiguous(text, 'is the price of several together; pick the amount with `extract`')
      : unparseable(text, 'is a saving, a charge or an instalment; if that is meant, pick it with `extract`');
  }
  if (word !== undefined) {
    return doubtful(text, { reason: `has ${quote(word)} beside its amount, which may change what that means`, word });
  }
  if (source.key && !isPlainNumber(figures)) return unfitForKey(text);
  // With a second amount, the count is that one's: `$60 or $5 for 12 months`.
  const isOnlyAmount = !found.some(({ role, rate }) => role === 'aside' || (rate && found.length > 1));
  if (isOnlyAmount && figures.some(countsSeveral)) {
    return ambiguous(text, 'may be the price of several together, or an instalment; pick the amount with `extract`');
  }
  return choose(text, figures, found, source);
}

/** The one amount that the candidates agree on. */
function choose(text: string, figures: Figure[], found: Candidate[], source: Source): Money | Unreadable {
  const { prices, ceilings } = narrow(found.filter(({ role }) => role !== 'aside' && role !== 'lot'));
  const kind = (): string => (holdsRange(found) ? 'is a range' : 'holds more than one price');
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
  if (!price || (!price.sign && found.some(({ figure }) => figure.sign))) return several();
  for (const { figure } of ceilings) {
    const ceiling = amountOf(text, figure, signFor(figure), source);
    if (ceiling instanceof Unreadable) return ceiling;
    if (compareDecimals(price.amount, ceiling) > 0) return several();
  }
  for (const { figure } of bareAsides(found)) {
    const aside = amountOf(text, figure, signFor(figure), source);
    if (aside instanceof Unreadable || compareDecimals(aside, price.amount) >= 0) return several();
  }
  return prices.length < found.length && holdsRange(found) ? several() : price;
}

/** The reader takes the record's own currency, if it has one, which helps to read a lone separator. */
export function moneyReader(
  settings: Settings,
  options: NumericOptions,
): (input: NumericInput, currency: string | null) => Money | Unreadable {
  const { scale = '1', strict } = options;
  const usual: Source = { ...scopeOf('money', settings, options), byLocale: localeRule(settings.locale, 'currency') };
  return (input, currency) => {
    const plain = readPlain(input, strict);
    if (plain instanceof Unreadable) return plain;
    const text = input as string;
    const source = plain !== null || currency === null || currency === usual.currency ? usual : { ...usual, currency };
    const money = plain === null ? (readSimple(text, source) ?? readText(text, source)) : { amount: plain, sign: null };
    if (!(money instanceof Unreadable)) money.amount = roundDecimal(multiplyDecimals(money.amount, scale));
    return money;
  };
}
