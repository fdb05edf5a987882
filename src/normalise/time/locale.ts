/** What Intl knows of a locale's dates: the names of months and days, and the order of day and month. */

import { cached } from '../../model/basics/cached.ts';
import { anyOf } from '../text/fold.ts';
import { foldSpelling, UNSPACED } from '../text/spelling.ts';
import { DAY, HOUR } from './moment.ts';
import { JOINING_WORDS, SITE_WORDS, type SiteWords } from './site-words.ts';

/** A word with neither meaning, such as `of`, only joins the others. */
export interface Word {
  month?: number;
  /** Sunday is 0. English and the locale may use one word for different days. */
  weekdays: number[];
}

export interface DateLocale {
  words: ReadonlyMap<string, Word>;
  /** Matches every word in `words`, and any other run of letters. */
  wordPattern: RegExp;
  /** The order of a date in digits, such as `dmy`. Null if the locale does not settle it. */
  order: string | null;
  /** Whether the year comes first in a date that names its month. */
  yearLeads: boolean;
  /** The hours that each of the locale's words for a part of the day covers. */
  periods: ReadonlyMap<string, number[]>;
  calendar: string;
  /** With its likely region, where it names none. */
  place: Intl.Locale;
}

/** Without this check Intl would answer for a locale that it lacks with the process's own. */
export function knownLocales(locale: string | undefined): string[] {
  return [...(locale === undefined ? [] : Intl.DateTimeFormat.supportedLocalesOf(locale)), 'en-US'];
}

/** The folded entries of one list for the locale's language, and unless told otherwise for English. */
export function siteWords(locale: string | undefined, list: keyof SiteWords, english = true): string[] {
  const languages = new Set([
    new Intl.Locale(locale ?? 'en').language.replace(/^n[on]$/, 'nb'),
    ...(english ? ['en'] : []),
  ]);
  return [...languages].flatMap((language) => SITE_WORDS[language]?.[list]?.split('|').map(foldSpelling) ?? []);
}

export function spellings(locale: string | undefined): [ours: string, theirs: string][] {
  return siteWords(locale, 'same').map((pair) => pair.split('=') as [string, string]);
}

/** English words are known in every locale. */
export const dateLocale = cached((locale: string | undefined): DateLocale => {
  const locales = knownLocales(locale);
  const own = locales.length > 1 ? locales[0] : undefined;
  const words = wordsOf(locales, locale);
  return {
    words,
    wordPattern: new RegExp(
      String.raw`(?:${anyOf(words.keys())})(?:(?![\p{L}\p{M}])|(?<=${UNSPACED}))|[\p{L}\p{M}]+`,
      'gu',
    ),
    order: own === undefined ? null : orderOf(own),
    yearLeads: own !== undefined && orderIn(own, { year: '2-digit', month: 'short', day: 'numeric' })[0] === 'y',
    periods: own === undefined ? new Map() : periodsOf(own),
    place: new Intl.Locale(locale ?? 'en').maximize(),
    calendar: new Intl.DateTimeFormat(locales).resolvedOptions().calendar,
  };
});

function formatter(locale: string, options: Intl.DateTimeFormatOptions): (at: number) => Intl.DateTimeFormatPart[] {
  const format = new Intl.DateTimeFormat(locale, {
    ...options,
    timeZone: 'UTC',
    calendar: 'gregory',
    numberingSystem: 'latn',
  });
  return (at) => format.formatToParts(at);
}

function bare(name: string): string {
  return foldSpelling(name).replace(/^[^\p{L}\d]+|[^\p{L}\p{M}\d]+$/gu, '');
}

function wordsOf(locales: string[], own: string | undefined): Map<string, Word> {
  const words = new Map<string, Word>();
  const add = (name: string): Word => {
    const key = bare(name);
    const word = words.get(key) ?? { weekdays: [] };
    if (/^\D+$/.test(key)) words.set(key, word);
    return word;
  };
  for (const word of JOINING_WORDS.split(' ')) add(word);

  // The source's locale comes last, so that its names prevail.
  for (const locale of ['en-US', ...siteWords(own, 'regions'), ...locales.slice(0, -1)]) {
    for (const width of ['short', 'long'] as const) {
      // A month has one form alone, and in many languages another after a day.
      for (const options of [{ month: width }, { month: width, day: 'numeric', year: 'numeric' }] as const) {
        const parts = formatter(locale, options);
        for (let month = 1; month <= 12; month++) {
          for (const part of parts(Date.UTC(2025, month - 1, 15)))
            if (part.type === 'month') add(part.value).month = month;
        }
      }
      for (const options of [{ weekday: width }, { weekday: width, day: 'numeric', month: width }] as const) {
        const parts = formatter(locale, options);
        for (let day = 0; day < 7; day++) {
          for (const part of parts((3 + day) * DAY)) if (part.type === 'weekday') add(part.value).weekdays.push(day);
        }
      }
    }
    for (const dateStyle of ['medium', 'long', 'full'] as const) {
      const literals = formatter(locale, { dateStyle, timeStyle: 'short' })(0).filter(({ type }) => type === 'literal');
      for (const { value } of literals) value.split(' ').forEach(add);
    }
  }
  for (const [ours, theirs] of spellings(own)) {
    const word = words.get(theirs);
    if (word && !words.has(ours)) words.set(ours, word);
  }
  // Hebrew joins "in" to the name of the month.
  for (const [name, word] of [...words])
    if (word.month && /^\p{Script=Hebrew}/u.test(name)) words.set(`ב${name}`, word);
  addClippedMonths(words);
  return words;
}

/** Sites and C libraries cut a month to three or four letters where Intl has another abbreviation. */
function addClippedMonths(words: Map<string, Word>): void {
  const months = [...words].filter(([, word]) => word.month !== undefined);
  for (const [name, { month }] of months) {
    for (const clipped of [name.slice(0, 3), name.slice(0, 4)]) {
      const unique = months.every(([other, word]) => word.month === month || !other.startsWith(clipped));
      if (unique && /^\p{L}+$/u.test(clipped) && !words.has(clipped)) words.set(clipped, { month, weekdays: [] });
    }
  }
}

function orderOf(locale: string): string | null {
  // English is written in both orders, so it needs a region that Intl has data for.
  const resolved = new Intl.Locale(new Intl.DateTimeFormat(locale).resolvedOptions().locale);
  if (resolved.language === 'en' && resolved.region === undefined) return null;
  const order = orderIn(locale, {});
  return order === orderIn(locale, { dateStyle: 'short' }) ? order : null;
}

function orderIn(locale: string, options: Intl.DateTimeFormatOptions): string {
  const parts = formatter(locale, options)(0);
  return parts.map(({ type }) => (type === 'day' || type === 'month' || type === 'year' ? type[0] : '')).join('');
}

/** Both halves of the day, and the finer parts such as "in the evening". */
function periodsOf(locale: string): Map<string, number[]> {
  const periods = new Map<string, number[]>();
  for (const dayPeriod of [undefined, 'short', 'long'] as const) {
    const parts = formatter(locale, { hour: 'numeric', minute: 'numeric', hour12: true, dayPeriod });
    for (let hour = 0; hour < 24; hour++) {
      const name = bare(parts((hour + 0.5) * HOUR).find(({ type }) => type === 'dayPeriod')?.value ?? '');
      if (name !== '') periods.set(name, [...(periods.get(name) ?? []), hour]);
    }
  }
  for (const [ours, theirs] of spellings(locale)) {
    const hours = periods.get(theirs);
    if (hours) periods.set(ours, hours);
  }
  return periods;
}
