/** What decoding needs to know of a definition. */

import type { Program } from '../clean/program.ts';

/** It tells a record from an envelope, and a CSV header from a title. A Cleaner is one. */
export interface KeyHint {
  hasKey(record: Record<string, unknown>): boolean;
  namesKey(header: string[]): boolean;
  /** Says which of an envelope's members are a currency or a time. */
  program?: Program;
}
