/** Reads a JSON array or envelope of any size, one item at a time, and the broken arrays that Scrapy leaves. */

import { syntaxProblem } from '../../decode/json-lines.ts';
import type { TextReader } from '../../decode/lines.ts';
import { isJsonObject, parseJson } from '../../model/basics/json.ts';
import { Refusal } from '../../model/errors.ts';
import { MAX_BODY_BYTES } from '../../model/limits.ts';
import { BrokenEntry } from '../../model/records.ts';
import type { OnFlaw } from './flaws.ts';

const REMEDY = 'Repair it, or save one record a line as JSON Lines, where a broken line costs only itself.';

/**
 * It only finds where the items of the outermost arrays begin and end. `parseJson` reads each item, and at the end the
 * frame that is left, so all of the text is checked. The document is too large to be one record, so it must hold
 * exactly one array of objects.
 *
 * At the top, it also takes what Scrapy writes: a further array for each crawl that appends, a lone comma for an item
 * that it failed to write, and no `]` if it was killed.
 */
export function jsonItemsReader(
  onEntry: (entry: unknown) => void,
  onFlaw: OnFlaw = () => {},
  onEnvelope: (emptied: unknown) => void = () => {},
): TextReader {
  let frame = '';
  let item = '';
  let depth = 0;
  /** The depth inside the array whose items are being read, or 0 outside it. */
  let itemDepth = 0;
  let isFirstItem = false;
  let inString = false;
  let isEscaped = false;
  let line = 1;
  /** The items of an envelope's array wait here until an object shows that they are the records. */
  let waiting: unknown[] | null = null;
  let hasRecords = false;
  let followsRecord = false;

  function endItem(isLast: boolean): void {
    const text = item;
    item = '';
    const isBlank = text.trim() === '';
    if (isLast && isFirstItem && isBlank) return;
    isFirstItem = false;
    if (isBlank && itemDepth === 1) return void onFlaw('lost_item', line);
    const entry = parse(text, `in the item that ends on line ${line}`);
    followsRecord = isJsonObject(entry);
    if (waiting !== null && !followsRecord) return void waiting.push(entry);
    if (waiting !== null) {
      if (hasRecords) throw new Refusal('invalid', 'It has several arrays of objects. Keep only that of the records.');
      for (const earlier of waiting) onEntry(earlier);
      waiting = null;
    }
    hasRecords = true;
    onEntry(entry);
  }

  /** Whether a `[` after this much of an item begins the next crawl's array. Scrapy indents any other. */
  function beginsAgain(itemSoFar: string): boolean {
    return itemSoFar.endsWith('}') || (followsRecord && /^\r?\n$/.test(itemSoFar));
  }

  function endCutArray(): void {
    const text = item.trim();
    item = '';
    isFirstItem = true;
    onFlaw('cut_short', line);
    if (text === '') return;
    try {
      onEntry(parseJson(text));
    } catch {
      onEntry(new BrokenEntry(text, `the item that ends on line ${line} is cut short`));
    }
  }

  function write(piece: string): void {
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const char = piece[at];
      if (inString) {
        if (char === '\n') throw new Refusal('invalid', `A text on line ${line} has no closing quote. ${REMEDY}`);
        inString = isEscaped || char !== '"';
        isEscaped = !isEscaped && char === '\\';
      } else if (char === '"') inString = true;
      else if (char === '\n') line++;
      else if (char === '[' && itemDepth === 0 && depth <= 1) {
        frame += piece.slice(start, at + 1);
        start = at + 1;
        itemDepth = ++depth;
        isFirstItem = true;
        waiting = depth === 1 ? null : [];
      } else if (char === '[' && depth === 1 && beginsAgain(item + piece.slice(start, at))) {
        item += piece.slice(start, at);
        start = at + 1;
        endCutArray();
      } else if (char === '[' || char === '{') depth++;
      else if (itemDepth > 0 && depth === itemDepth && (char === ',' || char === ']')) {
        item += piece.slice(start, at);
        endItem(char === ']');
        start = char === ']' ? at : at + 1;
        if (char === ']') [itemDepth, depth] = [0, depth - 1];
      } else if (char === ']' || char === '}') depth--;
    }
    if (itemDepth > 0) item += piece.slice(start);
    else frame += piece.slice(start);
    if (item.length + frame.length > MAX_BODY_BYTES) {
      throw new Refusal('invalid', `By line ${line}, a value has gone on for 32 MiB. ${REMEDY}`);
    }
  }

  function end(): void {
    // If the array's own end is there, a bracket is missing further up, and the rest is not one torn item.
    if (itemDepth === 1 && !/[\n}]\]$/.test(item.trimEnd())) {
      endCutArray();
      frame += ']';
    } else if (depth > 0) {
      throw new Refusal('invalid', `Its JSON is cut short or lacks a bracket, by line ${line}. ${REMEDY}`);
    }
    if (frame.replaceAll('[]', '').trim() === '') return;
    onEnvelope(parse(frame, 'around its records'));
    if (!hasRecords) throw new Refusal('invalid', 'It holds no array of records at its top or one level below.');
  }

  return { write, end };
}

export function parse(text: string, where: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new Refusal('invalid', `It is not valid JSON ${where}: ${syntaxProblem(error)}. ${REMEDY}`);
  }
}
