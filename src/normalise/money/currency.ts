/** Currency codes, the signs that stand for them, and the reader of a currency field. */

import { cached, once } from '../../model/basics/cached.ts';
import { quote } from '../../model/problems.ts';
import { dataLocale, spelled } from '../number/cldr.ts';
import { type Settings, Unreadable } from '../reading.ts';
import { wordList } from '../word-list.ts';
import { allCurrencyNames, currencyNamesIn, type Name } from './currency-names.ts';
import { OTHER_CODES, SIGN_ROWS, TAKEN_AS_FIRST } from './currency-signs.ts';

export interface Sign {
  text: string;
  /** The codes that it can stand for. */
  fits: readonly string[];
  /** The one that it names alone. */
  names: string | null;
}

const CODES = new Set([...Intl.supportedValuesOf('currency'), ...OTHER_CODES]);

export function isCurrencyCode(code: string): boolean {
  return CODES.has(code);
}

export function makeSign(text: string, fits: readonly string[]): Sign {
  const first = fits[0] ?? '';
  return { text, fits, names: (fits.length === 1 || TAKEN_AS_FIRST.has(text)) && CODES.has(first) ? first : null };
}

/** The codes in use and the signs of our own table, by their exact text. */
export const LISTED_SIGNS: ReadonlyMap<string, Sign> = new Map([
  ...Intl.supportedValuesOf('currency').map((code) => [code, makeSign(code, [code])] as const),
  ...SIGN_ROWS.flatMap(([codes, signs]) =>
    wordList(signs).map((text) => [text, makeSign(text, wordList(codes))] as const),
  ),
]);

/** The signs of our own table by their text in lower case. */
export const FOLDED_SIGNS: ReadonlyMap<string, Sign> = new Map(
  [...LISTED_SIGNS]
    .filter(([text]) => !CODES.has(text) && !/^[a-z]$/i.test(text))
    .map(([text, sign]) => [text.toLowerCase(), sign]),
);

function signsByName(names: Name[]): ReadonlyMap<string, Sign> {
  const signs = new Map<string, Sign>();
  for (const [text, code] of names) {
    // In lower case, one to three Latin letters are too often a word.
    if (/^[a-z]{0,3}$/i.test(text)) continue;
    const key = text.toLowerCase();
    signs.set(key, makeSign(text, [...new Set(signs.get(key)?.fits).add(code)]));
  }
  return signs;
}

/** CLDR's names in a locale that Intl has data for, by their text in lower case. */
export const namesIn = cached((locale) => signsByName(currencyNamesIn(locale)));

export const allNames = once(() => signsByName(allCurrencyNames()));

/** The whole text as a sign or a code. */
export function signOf(text: string, locale = 'en'): Sign | null {
  const listed = LISTED_SIGNS.get(text);
  if (listed) return listed;
  const code = text.toUpperCase();
  if (CODES.has(code)) return makeSign(text, [code]);
  const bare = spelled(text.normalize('NFKC'));
  const key = bare.toLowerCase();
  const named = (): Sign | undefined => namesIn(locale).get(key) ?? namesIn('en').get(key) ?? allNames().get(key);
  return LISTED_SIGNS.get(bare) ?? FOLDED_SIGNS.get(key) ?? named() ?? null;
}

/** What two signs on one amount say together, as in `$5 CAD`. Null if they contradict each other. */
export function combineSigns(a: Sign, b: Sign): Sign | null {
  const fits = a.fits.filter((code) => b.fits.includes(code));
  if (fits.length === 0) return a.text === b.text ? a : null;
  if (fits.length === a.fits.length) return a;
  return fits.length === b.fits.length ? b : makeSign(`${a.text} ${b.text}`, fits);
}

/** The source's setting, if there is no sign or one that fits it; else the currency that the sign names. */
export function currencyOf(sign: Sign | null, setting: string | undefined): string | null {
  if (setting !== undefined && (sign === null || sign.fits.includes(setting))) return setting;
  return sign?.names ?? null;
}

/** A sign with its code, as in `USD ($)` or `€ EUR`. */
function pairedSign(text: string): Sign | null {
  const parts = text.split(/[ ()/-]+/, 4).filter((part) => part !== '');
  const [a, b] = parts.length === 2 ? parts.map((part) => signOf(part)) : [];
  return a && b ? combineSigns(a, b) : null;
}

export function currencyReader(
  settings: Settings,
  options: { strict?: boolean },
): (text: string) => string | Unreadable {
  const locale = settings.locale && dataLocale(settings.locale);
  return (text) => {
    if (CODES.has(text)) return text;
    const sign = options.strict ? null : (signOf(text, locale) ?? pairedSign(text));
    if (!sign?.fits.some(isCurrencyCode)) {
      return new Unreadable('unparseable', `${quote(text)} is not an ISO 4217 currency code, such as "EUR"`);
    }
    return (
      currencyOf(sign, settings.currency) ??
      new Unreadable('ambiguous', `${quote(text)} stands for several currencies; send a code, or set \`currency\``)
    );
  };
}
