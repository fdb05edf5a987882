/** The pieces that routes build their schemas from. */

import { Kind, type TObject, type TProperties, type TSchema, type TUnknown, Type } from '@sinclair/typebox';
import { Name } from '../model/formats.ts';

export const DatasetParams = Type.Object({
  name: { ...Name, description: 'The dataset.', examples: ['products'] },
});

/** The parameters of a paged list, to be spread into `query`. */
export const PageQuery = {
  after: Type.Optional(Type.String({ description: 'The `next` of the page before.' })),
  limit: Type.Integer({ minimum: 1, maximum: 10_000, default: 100, description: 'The most items on a page.' }),
};

/** A query that refuses unknown parameters. One with a `default` may be left out, and the handler gets the default. */
export function query<T extends TProperties>(properties: T): TObject<T> {
  const schema = Type.Object(properties, { additionalProperties: false });
  const required = (schema.required as string[] | undefined)?.filter((name) => properties[name]?.default === undefined);
  return { ...schema, required };
}

export function pageOf<T extends TSchema>(item: T) {
  return Type.Object({
    items: Type.Array(item),
    next: Type.Union([Type.String(), Type.Null()], { description: 'Pass it as `after` to get the next page.' }),
  });
}

/** A schema that appears in OpenAPI but lets anything through, for a body that the handler checks itself. */
export function unchecked(schema: TSchema): TUnknown {
  return { ...schema, [Kind]: 'Unknown' };
}

/** A description that says what each of the possible values means, as a Markdown list. */
export function meaningsOf(meanings: Record<string, string>): string {
  return Object.entries(meanings)
    .map(([value, meaning]) => `- \`${value}\`: ${meaning}.`)
    .join('\n');
}
