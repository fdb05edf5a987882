/** A dataset, ready for use. */

import type { Layout } from '../db/columns.ts';
import type { Cleaner } from '../definition/compile.ts';

export interface Dataset extends Layout {
  name: string;
  version: number;
  cleaner: Cleaner;
}
