/** The parameters and the items of matching and comparing. */

import { type TSchema, Type } from '@sinclair/typebox';
import { DEFAULT_MAX_AGE, EXCLUSIONS } from '../../../db/compare/offers.ts';
import { MAX_SEARCH_LENGTH } from '../../../db/listings/search.ts';
import { Instant, Label, orNull } from '../../../model/formats.ts';
import { MATCH_STATUSES, REASONS } from '../../../model/matches.ts';
import { pageOf, unchecked } from '../../schemas.ts';
import { choice } from '../listings/schemas.ts';

const CLOSED = { additionalProperties: false };

const Text = orNull(Type.String());

const Key = Type.String({
  minLength: 1,
  pattern: '^[^\\u0000]*$',
  description: "A record's `_key`. It needs `source`.",
});
const End = Type.Object({ source: Label, key: Key }, CLOSED);

export const Decision = Type.Object(
  { a: End, b: End, status: choice(MATCH_STATUSES, { description: '`suggested` withdraws a decision.' }) },
  CLOSED,
);

export const MatchesQuery = {
  status: Type.Optional(choice(MATCH_STATUSES, { description: 'By default all three.' })),
  source: Type.Optional({ ...Label, description: 'Only pairs with a record of this source.' }),
  key: Type.Optional(Key),
  details: Type.Boolean({
    default: false,
    description: "Add each record's name, brand, model, size, description, gtin, price, currency, url and product.",
  }),
};

export const MatchItem = Type.Object({
  ...Decision.properties,
  status: choice(MATCH_STATUSES, { description: 'Only linked records are compared.' }),
  score: Type.Number({ description: 'From 0 to 1. The higher, the more likely one product.' }),
  reasons: Type.Array(choice(REASONS, { description: 'What speaks for and against the pair.' })),
});

export const MatchSummary = Type.Object({
  up_to_date: Type.Boolean(),
  matched_at: orNull(Instant),
  linked: Type.Integer(),
  suggested: Type.Integer(),
  rejected: Type.Integer(),
});

export const CompareQuery = {
  currency: Type.Optional(
    Type.String({ description: 'Convert to this ISO 4217 code. By default, to the one that a product mostly has.' }),
  ),
  max_age: Type.Number({
    default: DEFAULT_MAX_AGE,
    exclusiveMinimum: 0,
    maximum: 36_500,
    description: 'An offer unseen for more days is stale.',
  }),
  source: Type.Optional({
    ...Label,
    description: "Only this source's products, with its `rank`, `gap` and `gap_percent`.",
  }),
  key: Type.Optional(Key),
  id: Type.Optional(Type.Integer({ minimum: 1, maximum: 2 ** 31 - 1, description: 'Only this product.' })),
  as_of: Type.Optional({ ...Instant, description: `Prices and rates as they stood then. ${Instant.description}` }),
  search: Type.Optional(
    Type.String({ maxLength: MAX_SEARCH_LENGTH, description: 'Words that one of the offers has.' }),
  ),
  sort: Type.Optional(
    choice(['name', '-name', 'rank', '-rank', 'gap', '-gap', 'gap_percent', '-gap_percent'], {
      description: 'With a minus, the largest first.',
    }),
  ),
};

const RecordKey = { _source: Type.String(), _key: Type.String() };

export const CompareItem = Type.Object({
  id: Type.Integer(),
  name: Text,
  currency: Text,
  rank: Type.Optional(orNull(Type.Integer())),
  gap: Type.Optional(Text),
  gap_percent: Type.Optional(Text),
  offers: Type.Array(
    Type.Object({
      ...RecordKey,
      ...Object.fromEntries(
        ['name', 'url', 'price', 'currency', 'converted', 'unit_price', 'unit'].map((name) => [name, Text]),
      ),
      in_stock: orNull(Type.Boolean()),
      _last_seen_at: Instant,
      excluded: orNull(choice(EXCLUSIONS, { description: 'Why the offer cannot be the cheapest.' })),
    }),
  ),
  cheapest: orNull(Type.Object(RecordKey)),
});

export const RateItem = Type.Object({ date: Type.String(), base: Type.String(), currency: Type.String(), rate: Text });

export function countedPage(item: TSchema): TSchema {
  return unchecked(Type.Object({ ...pageOf(item).properties, total: Type.Optional(Type.Integer()) }));
}
