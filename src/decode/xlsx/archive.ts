/** Opens the ZIP archive of a workbook, and streams the XML of its parts. */

import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { type Handler, Parser } from 'htmlparser2';
import { type Entry, fromBufferPromise, openPromise } from 'yauzl';
import { Refusal } from '../../model/errors.ts';
import { sizeAllowance } from '../allowance.ts';

export type Attributes = Record<string, string | undefined>;

export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  /** `text` is what stood since the last opening tag. */
  close?(name: string, text: string): void;
}

export interface Part {
  text(): AsyncGenerator<string>;
  /** Parses it, and pauses after each piece. */
  parse(handler: XmlHandler): AsyncGenerator<void>;
}

export interface Archive {
  /** The part's size counts against the limit here, before any of it is inflated. */
  part(name: string | undefined): Part;
  close(): void;
}

const MAX_PARTS = 20_000;
/** The parser's time grows with the square of the depth. A spreadsheet needs about ten levels. */
const MAX_DEPTH = 64;

/** `file` is a path or the bytes. */
export async function openArchive(file: string | Buffer, maxBytes?: number): Promise<Archive> {
  const opened = typeof file === 'string' ? openPromise(file, { autoClose: false }) : fromBufferPromise(file);
  const zip = await opened.catch((cause) => Promise.reject(damaged(cause)));
  const entries = new Map<string, Entry>();
  try {
    if (zip.entryCount > MAX_PARTS) throw damaged();
    for await (const entry of zip.eachEntry()) entries.set(plainName(entry.fileName), entry);
  } catch (cause) {
    zip.close();
    throw damaged(cause);
  }
  const spend = sizeAllowance(maxBytes);

  async function* textOf(entry: Entry): AsyncGenerator<string> {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    try {
      // The stream fails as soon as it passes the size that the entry states.
      for await (const chunk of await zip.openReadStreamPromise(entry)) yield decoder.decode(chunk, { stream: true });
    } catch (cause) {
      throw damaged(cause);
    }
  }

  function part(name = ''): Part {
    const entry = entries.get(plainName(name));
    if (entry === undefined) {
      throw new Refusal('invalid', 'The file is a ZIP archive but no XLSX workbook. Unpack it, or save it as XLSX.');
    }
    spend(entry.uncompressedSize);
    return {
      text: () => textOf(entry),
      async *parse(handler) {
        const parser = new Parser(callbacksOf(handler), { xmlMode: true });
        for await (const piece of textOf(entry)) yield parser.write(piece);
        yield parser.end();
      },
    };
  }
  return { part, close: () => zip.close() };
}

export function damaged(cause?: unknown): Refusal {
  const message = 'The file is not a whole XLSX workbook. If it is XLS or has a password, save it as XLSX without one.';
  return new Refusal('invalid', message, { cause });
}

/** Names of parts are equal in any letter case, and a link may write them as a URL does. */
function plainName(name: string): string {
  return posix.resolve('/', unescapeUrl(name)).toLowerCase();
}

/** Some writers put a namespace prefix on every tag. */
function callbacksOf({ open, close }: XmlHandler): Partial<Handler> {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let text = '';
  let depth = 0;
  return {
    onopentag(name, attributes) {
      if (++depth > MAX_DEPTH) throw damaged();
      text = '';
      open(local(name), attributes);
    },
    ontext(more) {
      text += more;
    },
    onclosetag(name) {
      depth--;
      close?.(local(name), text);
    },
  };
}
