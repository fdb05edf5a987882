/** The hint of a definition whose key is `sku`. */

import type { KeyHint } from '../../src/decode/key-hint.ts';

export const hint: KeyHint = {
  hasKey: (record) => 'sku' in record,
  namesKey: (header) => header.some((name) => name.toLowerCase() === 'sku'),
};
