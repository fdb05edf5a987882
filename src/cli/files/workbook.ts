/** Opens an XLSX file, and reads what its cells refer to: the shared strings, number formats and first day. */

import { posix } from 'node:path';
import { type Handler, Parser } from 'htmlparser2';
import { type Entry, openPromise } from 'yauzl';
import { Refusal } from '../../model/errors.ts';

type Attributes = Record<string, string | undefined>;

export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  /** `text` is what stood since the last opening tag. */
  close?(name: string, text: string): void;
}

export interface Sheet {
  name: string;
  isVisible: boolean;
  /** Parses it, and pauses after each piece. */
  read(handler: XmlHandler): AsyncGenerator<void>;
}

export interface Workbook {
  strings: string[];
  /** For each cell style, the code of its number format. */
  formats: string[];
  from1904: boolean;
  sheets: Sheet[];
  close(): void;
}

/** Files only number these formats. Just their kind matters here, so one code stands for each kind. */
const BUILT_IN: [code: string, ids: number[]][] = [
  ['y-m-d', [14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58]],
  ['y-m-d h:m', [22]],
  ['h:m', [18, 19, 20, 21, 32, 33, 45, 46, 47]],
];

export async function openWorkbook(path: string): Promise<Workbook> {
  const zip = await openPromise(path, { autoClose: false }).catch((cause: Error) => {
    throw new Refusal('invalid', 'It is not a whole XLSX file. Copy or save it again.', { cause });
  });
  const parts = new Map<string, Entry>();

  async function* read(name: string | undefined, handler: XmlHandler): AsyncGenerator<void> {
    const entry = parts.get(name ?? '');
    if (entry === undefined) throw new Refusal('invalid', 'It is a ZIP archive but no XLSX workbook. Unpack it first.');
    const parser = new Parser(callbacksOf(handler), { xmlMode: true });
    const decoder = new TextDecoder();
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      yield parser.write(decoder.decode(chunk, { stream: true }));
    }
    yield parser.end();
  }

  async function tagsIn(name: string | undefined): Promise<Tag[]> {
    const tags: Tag[] = [];
    await finish(read(name, { open: (tag, attributes) => tags.push({ ...attributes, tag }) }));
    return tags;
  }

  try {
    for await (const entry of zip.eachEntry()) parts.set(entry.fileName, entry);
    const book = await tagsIn('xl/workbook.xml');
    const links = await tagsIn('xl/_rels/workbook.xml.rels');
    const partOf = (link: Tag | undefined): string | undefined =>
      link && posix.resolve('/xl', link.Target ?? '').slice(1);
    const [stringsPart, stylesPart] = ['/sharedStrings', '/styles'].map((type) => {
      return partOf(links.find(({ Type }) => Type?.endsWith(type)));
    });
    const sheets = book
      .filter(({ tag }) => tag === 'sheet')
      .map(({ name = '', state = 'visible', ...rest }): Sheet => {
        const id = Object.entries(rest).find(([attribute]) => attribute.endsWith(':id'))?.[1];
        const part = partOf(links.find(({ Id }) => Id === id));
        return { name, isVisible: state === 'visible', read: (handler) => read(part, handler) };
      });
    const strings: string[] = [];
    if (stringsPart) await finish(read(stringsPart, stringsInto(strings)));
    return {
      strings,
      formats: stylesPart ? formatsOf(await tagsIn(stylesPart)) : [],
      from1904: book.some(({ date1904 }) => date1904 === '1' || date1904 === 'true'),
      sheets,
      close: () => zip.close(),
    };
  } catch (error) {
    zip.close();
    throw error;
  }
}

type Tag = Attributes & { tag: string };

async function finish(pieces: AsyncGenerator<void>): Promise<void> {
  while (!(await pieces.next()).done);
}

/** Some writers put a namespace prefix on every tag. */
function callbacksOf({ open, close }: XmlHandler): Partial<Handler> {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let text = '';
  return {
    onopentag(name, attributes) {
      text = '';
      open(local(name), attributes);
    },
    ontext(more) {
      text += more;
    },
    onclosetag: (name) => close?.(local(name), text),
  };
}

function stringsInto(strings: string[]): XmlHandler {
  const text = richText();
  return {
    open: text.open,
    close(name, content) {
      text.close(name, content);
      if (name === 'si') strings.push(text.take());
    },
  };
}

/** Joins a string's runs, without the phonetic guides that stand between them. */
export function richText(): Required<XmlHandler> & { take(): string } {
  let runs = '';
  let isPhonetic = false;
  return {
    open(name) {
      isPhonetic ||= name === 'rPh';
    },
    close(name, text) {
      if (name === 'rPh') isPhonetic = false;
      else if (name === 't' && !isPhonetic) runs += text;
    },
    take() {
      const text = runs.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      runs = '';
      return text;
    },
  };
}

function formatsOf(tags: Tag[]): string[] {
  const codes = new Map(BUILT_IN.flatMap(([code, ids]) => ids.map((id) => [String(id), code])));
  const start = tags.findIndex(({ tag }) => tag === 'cellXfs');
  for (const { tag, numFmtId = '', formatCode = '' } of tags.slice(0, start)) {
    if (tag === 'numFmt') codes.set(numFmtId, formatCode);
  }
  return tags.slice(start).flatMap(({ tag, numFmtId = '' }) => (tag === 'xf' ? [codes.get(numFmtId) ?? ''] : []));
}
