/** Finds the locale that a sample's numbers prove. */

type Mark = ',' | '.';

/** The first number in a text, with every separator that may be inside it. */
const NUMBER = /\d(?:[.,'’\s]?\d)*/;

/** The decimal mark that a number proves. `1.299` proves none. */
function markOf(text: string): Mark | null {
  const number = NUMBER.exec(text)?.[0] ?? '';
  const marks = number.replace(/[^.,]/g, '');
  const last = marks.at(-1);
  if (last !== ',' && last !== '.') return null;
  const threeAfter = /[.,]\d{3}$/.test(number);
  if (marks.indexOf(last) < marks.length - 1) return threeAfter ? (last === ',' ? '.' : ',') : null;
  return marks.length > 1 || !threeAfter || /^0[.,]/.test(number) ? last : null;
}

/** Many locales share a decimal mark. The first whose sign or grouping the numbers show stands for them. */
const LOCALES: Record<Mark, [RegExp, string][]> = {
  ',': [
    [/₽|руб/, 'ru-RU'],
    [/zł/, 'pl-PL'],
    [/R\$/, 'pt-BR'],
    [/\d\s\d{3}/, 'fr-FR'],
    [/\d/, 'de-DE'],
  ],
  '.': [
    [/\d['’]\d{3}/, 'de-CH'],
    [/\d,\d\d,\d{3}|₹/, 'en-IN'],
    [/£/, 'en-GB'],
    [/\d/, 'en-US'],
  ],
};

/** `others` count only where the prices prove nothing, and never by a plain `4.5`, which programs write everywhere. */
export function provenLocale(prices: string[], others: string[]): string | undefined {
  const fromPrices = prices.filter((text) => markOf(text) !== null);
  const proof =
    fromPrices.length > 0 ? fromPrices : others.filter((text) => markOf(text) && !/^-?\d+\.\d+$/.test(text));
  const [mark, conflicting] = new Set(proof.map(markOf));
  if (!mark || conflicting) return undefined;
  const shows = (pattern: RegExp): boolean => proof.some((text) => pattern.test(text));
  return LOCALES[mark].find(([sign]) => shows(sign))?.[1];
}

/** Whether the locale would misread a column: it has a number such as `52.520`, and others with another mark. */
export function contradicts(texts: string[], locale: string): boolean {
  const mark = new Intl.NumberFormat(locale).formatToParts(0.5).find(({ type }) => type === 'decimal')?.value;
  const isOpen = (text: string): boolean => /\d[.,]\d/.test(text) && markOf(text) === null;
  return texts.some((text) => (markOf(text) ?? mark) !== mark) && texts.some(isOpen);
}
