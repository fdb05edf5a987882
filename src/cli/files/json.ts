/** Reads a JSON array or envelope of any size, one item at a time. */

import { syntaxProblem } from '../../decode/json-lines.ts';
import type { TextReader } from '../../decode/lines.ts';
import { Refusal } from '../../model/errors.ts';
import { isJsonObject, parseJson } from '../../model/json.ts';
import { MAX_BODY_BYTES } from '../../model/limits.ts';

const REMEDY = 'Repair it, or save one record a line as JSON Lines, where a broken line costs only itself.';

/**
 * It only finds where the items of the outermost arrays begin and end. `parseJson` reads each item, and at the end the
 * frame that is left, so all of the text is checked. The document is too large to be one record, so it must hold
 * exactly one array of objects.
 */
export function jsonItemsReader(onEntry: (entry: unknown) => void): TextReader {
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

  function endItem(isLast: boolean): void {
    const text = item;
    item = '';
    if (isLast && isFirstItem && text.trim() === '') return;
    isFirstItem = false;
    const entry = parse(text, `in the item that ends on line ${line}`);
    if (waiting !== null && !isJsonObject(entry)) return void waiting.push(entry);
    if (waiting !== null) {
      if (hasRecords) throw new Refusal('invalid', 'It has several arrays of objects. Keep only that of the records.');
      for (const earlier of waiting) onEntry(earlier);
      waiting = null;
    }
    hasRecords = true;
    onEntry(entry);
  }

  function write(piece: string): void {
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const char = piece[at];
      if (inString) {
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
    if (depth > 0) throw new Refusal('invalid', `Its JSON is cut short, on line ${line}. ${REMEDY}`);
    parse(frame, 'around its records');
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
