/** What a file format has to supply, so that any listing can be downloaded in it. */

import type { Heading, Row } from '../../db/read/listing.ts';
import type { Misfit } from '../../db/read/survey.ts';
import type { FieldType } from '../../model/fields.ts';

export interface Format {
  extension: string;
  contentType: string;
  /** Text is compressed in transit. The other formats compress themselves. */
  text: boolean;
  /** What the format cannot hold. It is looked for before the first byte, so that the refusal can say so. */
  limits?: { rows?: number; misfit: Misfit; values: string };
  encode(headings: Heading[], batches: AsyncIterable<Row[]>): AsyncIterable<Uint8Array>;
}

export function isDecimal(type: FieldType): boolean {
  return type === 'money' || type === 'decimal' || type === 'quantity';
}

/** Whether a table shows the type as text, as it does lists and JSON. */
export function isText(type: FieldType): boolean {
  return type === 'text' || type === 'url' || type === 'currency' || type === 'list' || type === 'json';
}
