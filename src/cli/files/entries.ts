/**
 * Streams an input's entries: those that the service would find in the same file, were it posted whole. A row of a
 * download gives the sightings that it stands for.
 */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Cleaner, compileDefinition } from '../../clean/compile.ts';
import { csvReader } from '../../decode/csv.ts';
import { completerOf, entriesOf } from '../../decode/envelope.ts';
import { jsonLinesReader, readJsonLine, syntaxProblem } from '../../decode/json-lines.ts';
import type { KeyHint } from '../../decode/key-hint.ts';
import type { TextReader } from '../../decode/lines.ts';
import { parquetEntries } from '../../decode/parquet/entries.ts';
import { xlsxEntries } from '../../decode/xlsx/entries.ts';
import { isJsonObject, parseJson } from '../../model/basics/json.ts';
import { Refusal } from '../../model/errors.ts';
import { MAX_RECORD_BYTES } from '../../model/limits.ts';
import { BrokenEntry } from '../../model/records.ts';
import type { FileFormat } from './download-cells.ts';
import { downloadReader, isDownloadRow, namesDownload } from './download-rows.ts';
import type { OnFlaw } from './flaws.ts';
import type { Input } from './input.ts';
import { jsonItemsReader, parse } from './json.ts';
import { signatureOf, textOf } from './text.ts';

export interface Reading {
  charset?: string;
  sheet?: string;
  /** Missing if the definition cannot be read, or is yet to be inferred. */
  cleaner?: Cleaner;
}

type TextFormat = 'csv' | 'lines' | 'document';

interface Opened {
  format: FileFormat;
  groups: AsyncIterable<unknown[]> | unknown[][];
}

const ZIP = '504b0304';
const OLD_EXCEL = 'd0cf11e0';
const PARQUET = '50415231';

/** The entries come in groups, which spares a promise for each. An error names the input. */
export async function* entriesIn(input: Input, reading: Reading, onFlaw?: OnFlaw): AsyncGenerator<unknown[]> {
  try {
    const { format, groups } = await open(input, reading, onFlaw);
    const sightingsOf = downloadReader(format, reading.cleaner);
    for await (const entries of groups) {
      yield entries.some(isDownloadRow)
        ? entries.flatMap((entry) => (isDownloadRow(entry) ? sightingsOf(entry) : [entry]))
        : entries;
    }
  } catch (cause) {
    throw new Error(`${input.label}: ${(cause as Error).message}`, { cause });
  }
}

async function open(
  { path, name, items }: Input,
  { charset, sheet, cleaner }: Reading,
  onFlaw?: OnFlaw,
): Promise<Opened> {
  if (items !== null) return { format: 'json', groups: folderEntries(path, items) };
  const hint = cleaner && hintOf(cleaner);
  const signature = await signatureOf(path);
  if (signature === PARQUET) return { format: 'parquet', groups: parquetEntries(path) };
  if (signature === ZIP) {
    const onUncalculated = onFlaw && ((row: number): void => onFlaw('uncalculated', row));
    return { format: 'xlsx', groups: xlsxEntries(path, { sheet, hint, onUncalculated }) };
  }
  if (signature === OLD_EXCEL) {
    throw new Refusal('invalid', 'XLS and workbooks with a password cannot be read. Save it as XLSX or CSV.');
  }
  const head = await headOf(textOf(path, charset));
  const format = formatOf(name, head);
  if (format === 'document' && !head.trimStart().startsWith('[')) {
    // Without a hint, a single product with a list of variants would pass for an envelope.
    const known = hint ?? compileDefinition({ extends: 'product' });
    const isSmall = head.length <= MAX_RECORD_BYTES;
    const groups = isSmall ? [entriesOf(parse(head, 'as a whole'), known)] : envelopeEntries(path, charset, known);
    return { format: 'json', groups };
  }
  const groups = textEntries(textOf(path, charset), (onEntry) => {
    if (format === 'csv') return csvReader(onEntry, hint);
    return format === 'lines' ? jsonLinesReader(onEntry) : jsonItemsReader(onEntry, onFlaw);
  });
  return { format: format === 'csv' ? 'csv' : 'json', groups };
}

/** The header of a download of `history` names the key only as `_key`. */
function hintOf({ hasKey, namesKey, program }: Cleaner): KeyHint {
  return { hasKey, program, namesKey: (header) => namesKey(header) || namesDownload(header) };
}

/** It is read twice, since what its records take from the envelope may stand after them. */
async function* envelopeEntries(path: string, charset: string | undefined, hint: KeyHint): AsyncGenerator<unknown[]> {
  let complete = completerOf(null);
  const onEnvelope = (emptied: unknown): void => {
    complete = completerOf(emptied, hint);
  };
  const first = jsonItemsReader(() => {}, undefined, onEnvelope);
  for await (const piece of textOf(path, charset)) first.write(piece);
  first.end();
  yield* textEntries(textOf(path, charset), (onEntry) => jsonItemsReader((entry) => onEntry(complete(entry))));
}

async function* folderEntries(folder: string, items: string[]): AsyncGenerator<unknown[]> {
  for (const item of items) {
    const text = await readFile(join(folder, item), 'utf8');
    try {
      yield [parseJson(text)];
    } catch (error) {
      yield [new BrokenEntry(text, `${item} is not valid JSON: ${syntaxProblem(error)}`)];
    }
  }
}

async function* textEntries(
  pieces: AsyncIterable<string>,
  readerFor: (onEntry: (entry: unknown) => void) => TextReader,
): AsyncGenerator<unknown[]> {
  const entries: unknown[] = [];
  const reader = readerFor((entry) => entries.push(entry));
  for await (const piece of pieces) {
    reader.write(piece);
    yield entries.splice(0);
  }
  reader.end();
  yield entries;
}

/** The whole text, or a start of it that is longer than any record. */
async function headOf(pieces: AsyncIterable<string>): Promise<string> {
  let head = '';
  for await (const piece of pieces) {
    head += piece;
    if (head.length > MAX_RECORD_BYTES) break;
  }
  return head;
}

/** The name tells CSV from JSON, if it can. Only the text tells JSON from JSON Lines, as each is saved as the other. */
function formatOf(name: string, head: string): TextFormat {
  const extension = /\.(\w+)(?:\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '';
  const [, first = '', second = ''] = /(\S[^\r\n]*)\s*([^\r\n]*)/.exec(head) ?? [];
  const isNamedLines = ['jsonl', 'ndjson', 'jl', 'jsonlines'].includes(extension);
  const opens = /^[[{]/.test(first);
  if (['csv', 'tsv'].includes(extension) || !(opens || isNamedLines || extension === 'json')) return 'csv';
  const isRecord = (text: string): boolean => isJsonObject(readJsonLine(text, 1));
  if (first === '' || (isRecord(first) && second !== '')) return 'lines';
  if (!isNamedLines || first.trimEnd() === '[') return 'document';
  return (first.startsWith('[') || first.trimEnd() === '{') && !isRecord(second) ? 'document' : 'lines';
}
