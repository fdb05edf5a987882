/** CSV for spreadsheets, in which no scraped text can become a formula. */

import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { format } from 'fast-csv';
import type { Heading, Row } from '../../db/listings/listing.ts';
import { type Format, isDecimal, isText } from './format.ts';

export interface CsvOptions {
  bom: boolean;
  delimiter: ',' | ';' | '\t' | 'tab';
  decimal: '.' | ',';
  /** Whether text that starts like a formula gets an apostrophe. */
  guard: boolean;
}

/** Apostrophes of the text's own count too, so that taking one away always gives the text back. */
const FORMULA_START = /^'*[=+\-@＝＋－＠\t\r\n]/;
/**
 * A spreadsheet that splits at another delimiter than the file's does not see the quotes either. So a cell may begin after
 * any delimiter or line break, as `=1` does in `a;=1`.
 */
const FORMULA_WITHIN = /([,;\t\r\n])('*)(?="*([=+\-@＝＋－＠]))/g;
const FORMULA = new RegExp(`${FORMULA_START.source}|${FORMULA_WITHIN.source}`);
/** A function, a program or another file. With none in its row, a sign as in `size;-` or a list's dash can do nothing. */
const CALL = /[\p{L}\p{N}][(（]|\|[^|]*!|![\p{L}$']/u;

export const CSV = csvFormat({ bom: true, delimiter: ',', decimal: '.', guard: true });

export function csvFormat({ bom, decimal, ...given }: CsvOptions): Format {
  const delimiter = given.delimiter === 'tab' ? '\t' : given.delimiter;
  async function* encode(headings: Heading[], batches: AsyncIterable<Row[]>): AsyncGenerator<Buffer> {
    const texts = headings.flatMap(({ type }, index) => (given.guard && isText(type) ? index : []));
    const decimals = headings.flatMap(({ type }, index) => (decimal !== '.' && isDecimal(type) ? index : []));
    // Alone on its line, an empty cell would be a blank line, which readers skip.
    const options = { delimiter, includeEndRowDelimiter: true, quoteColumns: headings.length === 1 };
    const header: Row = headings.map(({ name }) => name);
    if (given.guard) guard(header, [...header.keys()], delimiter);
    yield lines([header], { ...options, quoteColumns: false, writeBOM: bom });
    for await (const rows of batches) {
      for (const row of rows) {
        for (const index of decimals) row[index] = row[index]?.replace('.', decimal) ?? null;
        guard(row, texts, delimiter);
      }
      if (rows.length > 0) yield lines(rows, options);
    }
  }
  return { extension: 'csv', contentType: 'text/csv; charset=utf-8', text: true, encode };
}

/** Puts an apostrophe wherever a formula could begin. */
function guard(row: Row, texts: number[], delimiter: string): void {
  let hasCall: boolean | undefined;
  for (const index of texts) {
    const cell = row[index];
    if (!cell || !FORMULA.test(cell)) continue;
    hasCall ??= CALL.test(row.join());
    const guarded = cell.replace(FORMULA_WITHIN, (found, after, apostrophes, sign) => {
      const isFormula = after !== delimiter && (hasCall || '=＝'.includes(sign));
      return isFormula || apostrophes ? `${found}'` : found;
    });
    row[index] = FORMULA_START.test(cell) ? `'${guarded}` : guarded;
  }
}

/** The text that a guarded cell stands for. */
export function unguarded(cell: string): string {
  const text = cell.replace(FORMULA_WITHIN, (_, after, apostrophes) => after + apostrophes.slice(1));
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}

/** fast-csv emits a chunk for each row. A formatter for each batch makes that one chunk, with no wait between rows. */
async function lines(rows: Row[], options: Parameters<typeof format>[0]): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const formatter = format(options).on('data', (chunk) => chunks.push(chunk));
  // Once it flows, rows pass straight through, and none is queued.
  await once(formatter, 'resume');
  for (const row of rows) formatter.write(row);
  await finished(formatter.end());
  return Buffer.concat(chunks);
}
