/** What the readers share to take words from CLDR, through Intl. Its data is slow to load, so all of it is put off. */

import { cached, once } from '../../model/basics/cached.ts';
import { unify } from './spelling.ts';

/** Those with a code of three letters, and the regions and scripts that write numbers their own way. */
const OTHER_LOCALES = 'fil ceb ckb kok yue en-IN es-MX pt-PT sr-Latn uz-Cyrl zh-Hant'.split(' ');

/** One number of each plural form that a word takes in most languages. */
export const PLURAL_SAMPLES = [1, 2, 3, 5, 11, 21, 100, 1.5];

/** Intl cannot list its locales, but it can say which codes are among them. */
export const allLocales = once(() => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return Intl.NumberFormat.supportedLocalesOf([...codes, ...OTHER_LOCALES]);
});

/** The locale whose data Intl uses for this one. */
export function dataLocale(locale: string | undefined): string {
  return new Intl.Locale(new Intl.NumberFormat([locale ?? 'en', 'en']).resolvedOptions().locale).baseName;
}

/** The main locale of a currency's country. Its code starts with the country's, unless several countries share it. */
export const localeOfCurrency = cached((code) =>
  dataLocale(new Intl.Locale('und', { region: code.slice(0, 2) }).maximize().baseName),
);

/** A word as the tokens of a text spell it, without a final point. */
export function spelled(word: string): string {
  return unify(word.normalize('NFC')).trim().replace(/\.$/, '');
}

export interface Written {
  word: string;
  number: number;
  /** The word stands before the number. */
  leads: boolean;
}

/** How a format in Latin digits and without grouping writes a number. Null unless words stand on just one side. */
export function written(format: Intl.NumberFormat, number: number): Written | null {
  const [, before = '', digits = '', after = ''] = /^(\D*)(\d+(?:[.,٫]\d+)?)(\D*)$/.exec(format.format(number)) ?? [];
  const [leading, trailing] = [spelled(before), spelled(after)];
  if ((leading === '') === (trailing === '')) return null;
  return { word: leading || trailing, number: Number(digits.replace(/\D/, '.')), leads: leading !== '' };
}

export const PLAIN_DIGITS = { numberingSystem: 'latn', useGrouping: false } as const;
