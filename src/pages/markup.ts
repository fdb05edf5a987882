/** Finds what selectors hold on to in a page: its classes, ids and data attributes, and where each stands. */

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { Tokenizer } from 'htmlparser2';

export const MARK_KINDS = ['class', 'id', 'data'] as const;

export interface Mark {
  kind: (typeof MARK_KINDS)[number];
  /** A data attribute's is `data-name`, or `data-name=value`. */
  name: string;
  count: number;
  /** By the last tags of its elements' paths, such as `main > div > p`. */
  places: Map<string, Place>;
}

export interface Place {
  count: number;
  /** The first element there that has the mark. */
  element: Element;
}

export interface Element {
  tag: string;
  /** The keys of its marks. */
  marks: string[];
  /** The start of its text. */
  text: string;
  /** How many elements it holds. */
  descendants: number;
}

/** By a key that is the same in every page. */
export type Markup = Map<string, Mark>;

/** Beyond these, a page is no longer one that a person wrote selectors for, and memory stays bounded. */
const MAX_PLACES = 20_000;
const MAX_DEPTH = 512;
const MAX_NAME_LENGTH = 120;
const MAX_ELEMENT_MARKS = 100;
const MAX_VALUE_LENGTH = MAX_ELEMENT_MARKS * MAX_NAME_LENGTH;
const TEXT_LENGTH = 60;
/** Text counts for this many elements around it, since a price is often wrapped. */
const TEXT_REACH = 4;

const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
const ENDED_BY_SIBLING = new Set('p li dt dd tr td th option'.split(' '));
const NOT_TEXT = new Set(['script', 'style']);
/** The values of these name a part of the layout. Those of the others are a product's data, and differ on every page. */
const NAMING_ATTRIBUTE = /test|-(qa|cy|role|component|hook|automation|field|name|price-type)\b/;

/** htmlparser2's own parser takes quadratic time over unclosed tags, so only its tokenizer is used. */
export function readMarkup(page: Buffer): Markup {
  const html = legacyHookDecode(page);
  const tree = createTree();
  let attribute = '';
  let value = '';
  const nameAt = (start: number, end: number): string =>
    html.slice(start, Math.min(end, start + MAX_NAME_LENGTH)).toLowerCase();
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (start, end) => tree.open(nameAt(start, end)),
      onattribname(start, end) {
        attribute = nameAt(start, end);
        value = '';
      },
      onattribdata(start, end) {
        if (value.length < MAX_VALUE_LENGTH) value += html.slice(start, end);
      },
      onattribentity(code) {
        if (value.length < MAX_VALUE_LENGTH) value += String.fromCodePoint(code);
      },
      onattribend: () => addMarks(attribute, value, tree.mark),
      onopentagend: () => tree.endTag(false),
      onselfclosingtag: () => tree.endTag(true),
      onclosetag: (start, end) => tree.close(nameAt(start, end)),
      ontext: (start, end) => tree.text(html.slice(start, end)),
      ontextentity: (code) => tree.text(String.fromCodePoint(code)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return tree.markup;
}

type Marker = (kind: Mark['kind'], name: string) => void;

function addMarks(attribute: string, value: string, mark: Marker): void {
  if (attribute === 'class') for (const name of value.split(/\s+/, MAX_ELEMENT_MARKS)) mark('class', name);
  if (attribute === 'id') mark('id', value.trim());
  if (!attribute.startsWith('data-')) return;
  mark('data', attribute);
  if (NAMING_ATTRIBUTE.test(attribute) && /^\S+$/.test(value)) mark('data', `${attribute}=${value}`);
}

interface Tree {
  markup: Markup;
  open(tag: string): void;
  mark: Marker;
  endTag(isSelfClosing: boolean): void;
  close(tag: string): void;
  text(text: string): void;
}

/** Keeps only the open elements. Each is pushed and popped once, however the page nests its tags. */
function createTree(): Tree {
  const markup: Markup = new Map();
  const stack: { element: Element; number: number }[] = [];
  const openTags = new Map<string, number>();
  let current: Element = { tag: '', marks: [], text: '', descendants: 0 };
  let path: string | undefined;
  let elements = 0;
  let places = 0;

  function pop(): string | undefined {
    const top = stack.pop();
    if (top === undefined) return undefined;
    const { element, number } = top;
    element.descendants = elements - number;
    const left = (openTags.get(element.tag) ?? 0) - 1;
    if (left > 0) openTags.set(element.tag, left);
    else openTags.delete(element.tag);
    return element.tag;
  }

  return {
    markup,
    open(tag) {
      if (stack.length === MAX_DEPTH || (ENDED_BY_SIBLING.has(tag) && stack.at(-1)?.element.tag === tag)) pop();
      current = { tag, marks: [], text: '', descendants: 0 };
      path = undefined;
      elements++;
    },
    mark(kind, name) {
      if (name === '' || name.length > MAX_NAME_LENGTH || current.marks.length === MAX_ELEMENT_MARKS) return;
      const key = `${kind} ${name}`;
      const known = markup.get(key);
      if (known === undefined && places === MAX_PLACES) return;
      path ??= [...stack.slice(-2).map(({ element }) => element.tag), current.tag].join(' > ');
      const mark = known ?? { kind, name, count: 0, places: new Map<string, Place>() };
      const place = mark.places.get(path) ?? { count: 0, element: current };
      if (place.count === 0) {
        if (places === MAX_PLACES) return;
        places++;
      }
      markup.set(key, mark);
      mark.places.set(path, place);
      mark.count++;
      place.count++;
      current.marks.push(key);
    },
    endTag(isSelfClosing) {
      if (isSelfClosing || VOID.has(current.tag)) return;
      // Until it is closed, an element counts as holding the rest of the page.
      current.descendants = Number.POSITIVE_INFINITY;
      stack.push({ element: current, number: elements });
      openTags.set(current.tag, (openTags.get(current.tag) ?? 0) + 1);
    },
    close(tag) {
      if (openTags.has(tag)) while (pop() !== tag);
    },
    text(text) {
      if (NOT_TEXT.has(stack.at(-1)?.element.tag ?? '')) return;
      const words = text.replace(/\s+/g, ' ');
      for (const { element } of stack.slice(-TEXT_REACH)) {
        const { length } = element.text;
        if (length < TEXT_LENGTH) element.text = (element.text + words.slice(0, TEXT_LENGTH - length)).trimStart();
      }
    },
  };
}
