/** Reads a JSON Lines batch of pages, in which a bad line costs only itself. */

import { type Static, Type } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import { readJsonLine } from '../decode/json-lines.ts';
import { isJsonObject } from '../model/basics/json.ts';
import { Refusal } from '../model/errors.ts';
import { FORMATS, Instant, Label, orNull } from '../model/formats.ts';
import type { Problem } from '../model/problems.ts';
import { BrokenEntry } from '../model/records.ts';
import { MAX_PAGE_BYTES } from './save.ts';

const MAX_BATCH_PAGES = 10_000;
const NEWLINE = 0x0a;
const LAST_BLANK = 0x20;

export const TOO_LARGE = `A page may have ${MAX_PAGE_BYTES / 2 ** 20} MiB. Leave this one out.`;

export const PageUrl = Type.String({ minLength: 1, maxLength: 16_384, description: 'Where the page was fetched.' });
export const PageType = { ...Label, description: 'The kind of page, such as `product` or `listing`.' };
export const PageStatus = Type.Integer({ minimum: 100, maximum: 999, description: "The site's HTTP status." });

export const PageLine = Type.Object({
  url: PageUrl,
  fetched_at: Type.Optional(orNull(Instant)),
  type: Type.Optional(orNull(PageType)),
  status: Type.Optional(orNull(PageStatus)),
  content_type: Type.Optional(orNull(Type.String())),
  body_base64: Type.String({ description: "The page's bytes, in base64." }),
  source: Type.Optional({ ...Label, description: 'Counts if the query names none.' }),
  run: Type.Optional({ ...Label, description: 'Counts if the query names none.' }),
});

export type Line = Omit<Static<typeof PageLine>, 'body_base64'> & { body: Buffer };

const EXPECTED: Record<string, string | undefined> = {
  url: `text of 1 to ${PageUrl.maxLength} characters`,
  fetched_at: FORMATS.instant,
  type: FORMATS.label,
  status: 'a whole number from 100 to 999',
  content_type: 'text',
  body_base64: "the page's bytes in base64, with no line breaks",
  source: FORMATS.label,
  run: FORMATS.label,
};

const checker = TypeCompiler.Compile(PageLine);

/** One entry for each line that is not blank. */
export function readPageLines({ body: bytes }: { body: Buffer }): (Line | Problem)[] {
  const entries: (Line | Problem)[] = [];
  for (let start = 0, line = 1; start < bytes.length; start++) {
    if ((bytes[start] ?? 0) > LAST_BLANK) {
      if (entries.length === MAX_BATCH_PAGES) {
        throw new Refusal('too_large', 'A batch may have 10,000 pages. Send them in smaller batches.');
      }
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      entries.push(readLine(readJsonLine(bytes.toString('utf8', start, end).trim(), line)));
      start = end;
    }
    if (bytes[start] === NEWLINE) line++;
  }
  return entries;
}

function readLine(value: unknown): Line | Problem {
  if (value instanceof BrokenEntry) return { field: null, code: 'malformed', message: value.reason };
  if (!isJsonObject(value)) {
    return { field: null, code: 'malformed', message: 'A line must be one JSON object, with url and body_base64.' };
  }
  if (!checker.Check(value)) return schemaProblem(value, checker.Errors(value).First()?.path.slice(1) ?? '');
  const { url, fetched_at, type, status, content_type, source, run, body_base64 } = value;
  const body = Buffer.from(body_base64, 'base64');
  // Node skips what is not base64, which would store other bytes than the sender has.
  const spelling = body.toString('base64');
  if (spelling !== body_base64.padEnd(spelling.length, '=')) return schemaProblem(value, 'body_base64');
  if (body.length > MAX_PAGE_BYTES) return { field: 'body_base64', code: 'length', message: TOO_LARGE };
  return { url, fetched_at, type, status, content_type, source, run, body };
}

function schemaProblem(line: Record<string, unknown>, field: string): Problem {
  const code = (line[field] ?? null) === null ? 'missing' : 'unparseable';
  return { field, code, message: `\`${field}\` must be ${EXPECTED[field]}.` };
}
