/** Tries the preset on schema.org products with variants, whose prices no field of the parent could hold. */

import { compileDefinition } from '../clean/compile.ts';
import { divide } from '../clean/items/divide.ts';
import { ITEM_NOTE } from '../clean/plan.ts';
import { allowanceOf } from '../decode/allowance.ts';
import { PRODUCT } from '../definition/preset.ts';
import type { Definition } from '../definition/schema.ts';
import { MAX_BODY_BYTES } from '../model/limits.ts';
import type { Draft } from './fields.ts';
import type { KeyCandidate } from './keys.ts';

/** Its key and the types are spelled out, as in any other proposal. */
export function presetOf({ ignore, time }: Draft, locale: string | undefined): Definition {
  const { key, track, fields, fetched_at = [] } = PRODUCT;
  return {
    ...{ extends: 'product', key, track, ...(locale && { locale }) },
    fields: Object.fromEntries(Object.entries(fields).map(([name, { type }]) => [name, { type }])),
    ...(ignore.length > 0 && { ignore }),
    ...(time.path && { fetched_at: [...new Set([time.path, ...fetched_at])] }),
    ...(time.formats && { fetched_at_formats: time.formats }),
  };
}

/** The records of each crawl, with every variant as one. Null if none has variants. */
export function withVariants(preset: Definition, crawls: unknown[][]): unknown[][] | null {
  const { program } = compileDefinition(preset);
  const take = allowanceOf(4 * MAX_BODY_BYTES, `${MAX_BODY_BYTES / 2 ** 18} MiB once each variant has its parent`);
  const divided = crawls.map((entries) => entries.map((entry) => divide(program, entry, (_, size) => take(size))));
  if (!divided.flat(2).some((record) => record && ITEM_NOTE in record)) return null;
  return divided.map((items, crawl) => items.flatMap((own, i) => own ?? [crawls[crawl]?.[i]]));
}

export function skuCandidate(preset: Definition, crawls: unknown[][]): KeyCandidate {
  const { clean } = compileDefinition(preset);
  const context = { source: 'default', fetchedAt: Date.now(), now: Date.now() };
  const keys = crawls.map((records) => records.flatMap((record) => clean(record, context).key ?? []));
  const [first = new Set<string>(), second] = keys.map((own) => new Set(own));
  return {
    key: PRODUCT.key,
    fill: keys.flat().length / crawls.flat().length,
    uniqueness: keys.reduce((sum, own) => sum + new Set(own).size, 0) / keys.flat().length,
    survival: second ? [...first].filter((key) => second.has(key)).length / Math.max(1, first.size) : null,
    reason: 'the SKU of each schema.org variant',
  };
}
