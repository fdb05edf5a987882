/** What every view of a dataset is given. */

import type { Dataset, Source } from '../api/types.ts';

export interface ViewProps {
  dataset: Dataset;
  /** Empty until they have loaded. */
  sources: Source[];
  params: URLSearchParams;
}
