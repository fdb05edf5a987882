/** The names that CLDR has for units, in one locale and in all. */

import { cached, once } from '../../model/basics/cached.ts';
import { allLocales, PLAIN_DIGITS, PLURAL_SAMPLES, written } from '../number/cldr.ts';
import { wordList } from '../word-list.ts';
import { CLDR_UNITS, LOCAL_MEASURES, UNIT_SPELLINGS, type Unit } from './data/units.ts';

const UNCERTAIN = new Set(wordList(LOCAL_MEASURES));

function namesOf(locale: string, unitDisplay: 'short' | 'long', samples: number[]): [string, Unit][] {
  return Object.entries(CLDR_UNITS).flatMap(([name, spelling]) => {
    const format = new Intl.NumberFormat(locale, { ...PLAIN_DIGITS, style: 'unit', unit: name, unitDisplay });
    const words = new Set(samples.flatMap((sample) => written(format, sample)?.word.toLowerCase() ?? []));
    return [...words].map((word): [string, Unit] => [word, UNIT_SPELLINGS.get(spelling) as Unit]);
  });
}

/** Leaves out a name that stands for two units, or for a measure whose size differs from country to country. */
function certain(names: [string, Unit][]): ReadonlyMap<string, Unit> {
  const units = new Map(names);
  const unsure = names.filter(
    ([word, unit]) => units.get(word) !== unit || UNCERTAIN.has(word) || /^[a-z]$/.test(word),
  );
  for (const [word] of unsure) units.delete(word);
  return units;
}

export const unitNamesIn = cached((locale) =>
  certain([...namesOf(locale, 'long', PLURAL_SAMPLES), ...namesOf(locale, 'short', PLURAL_SAMPLES)]),
);

/** A short name in Latin letters is too often an ordinary word in another language, and so is a name of one letter. */
export const allUnitNames = once(() =>
  certain(
    allLocales()
      .flatMap((locale) => {
        const latin = new Intl.Locale(locale).maximize().script === 'Latn';
        return [...namesOf(locale, 'long', [1, 2, 5, 1.5]), ...(latin ? [] : namesOf(locale, 'short', [5]))];
      })
      .filter(([word, { metric }]) => word.length >= (/^\p{sc=Latin}/u.test(word) ? (metric ? 4 : 5) : 2)),
  ),
);
