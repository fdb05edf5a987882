/** The parameters and the items of the listings. */

import { Type } from '@sinclair/typebox';
import { MAX_SEARCH_LENGTH } from '../../../db/listings/search.ts';
import { Instant, Label, orNull } from '../../../model/formats.ts';
import { PROBLEM_CODES } from '../../../model/problems.ts';

export function choice<const T extends string>(values: readonly T[], options: { default?: T; description: string }) {
  return Type.Union(
    values.map((value) => Type.Literal(value)),
    options,
  );
}

function optionalInstant(description: string) {
  return Type.Optional({ ...Instant, description: `${description} ${Instant.description}` });
}

export const SourceQuery = { source: Type.Optional({ ...Label, description: 'Only this source.' }) };

export const ScopeQuery = {
  ...SourceQuery,
  key: Type.Optional(
    Type.String({ description: "Only this key: its value, or the JSON array of its fields' values." }),
  ),
};

export const FieldsQuery = {
  fields: Type.Optional(Type.String({ description: 'Exactly these fields, in this order, separated by commas.' })),
};

export const TotalQuery = {
  total: Type.Boolean({ default: false, description: 'Also count the items of all pages, as `total`.' }),
};

const SortQuery = {
  sort: Type.Optional(Type.String({ description: 'A field, or `-field` for the largest first. Nulls come last.' })),
};

const MatchQuery = {
  search: Type.Optional(
    Type.String({
      maxLength: MAX_SEARCH_LENGTH,
      description: 'Each word is in the key or in a text or url field, whatever its case and accents.',
    }),
  ),
  filter: Type.Optional(
    Type.Array(Type.String(), {
      maxItems: 50,
      description: '`field:op:value`, such as `price:lt:10`. The ops are lt, lte, gt, gte, eq, ne and contains.',
    }),
  ),
};

export const RecordsQuery = {
  ...ScopeQuery,
  status: choice(['live', 'gone', 'all'], {
    default: 'live',
    description: 'A record is gone once a complete run missed it.',
  }),
  as_of: optionalInstant('The records as they stood then, that instant included.'),
  changed_since: optionalInstant('Only records that changed, went or came back then or later.'),
  new_since: optionalInstant('Only records that were unknown or gone then, and have been seen since.'),
  ...MatchQuery,
  ...SortQuery,
};

export const HistoryQuery = {
  ...ScopeQuery,
  from: optionalInstant('Only rows of this instant or later.'),
  to: optionalInstant('Only rows of this instant or earlier.'),
  run: Type.Optional({ ...Label, description: 'Only rows that this run began.' }),
};

const PricePeriodQuery = {
  ...ScopeQuery,
  to: optionalInstant('The end of the period, by default now.'),
  field: Type.Optional(
    Type.String({ description: 'A money field. By default the first tracked one, or else the first.' }),
  ),
};

export const PricesQuery = {
  ...PricePeriodQuery,
  days: Type.Integer({ minimum: 1, maximum: 36_500, default: 90, description: 'The length of the period.' }),
  ...SortQuery,
};

export const MovesQuery = {
  ...PricePeriodQuery,
  from: optionalInstant('The start of the period, by default 24 hours before its end.'),
  direction: Type.Optional(choice(['down', 'up'], { description: 'Only falls, or only rises.' })),
  min_percent: Type.Optional(Type.Number({ minimum: 0, description: 'Only moves of at least this size, either way.' })),
  sort: Type.Optional(choice(['percent', 'change'], { description: 'The largest move first, either way.' })),
  ...MatchQuery,
};

/** For replay and deletion too. */
export const QuarantineQuery = {
  ...ScopeQuery,
  id: Type.Optional(Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER, description: 'Only this item.' })),
  run: Type.Optional({ ...Label, description: 'Only records that this run sent.' }),
  field: Type.Optional({ ...Label, description: 'Only records with an error in this field.' }),
  code: Type.Optional(choice(PROBLEM_CODES, { description: 'Only records with an error of this code.' })),
};

const Text = Type.String();
const Time = Type.String({ format: 'date-time' });
const Decimal = orNull(Type.String({ description: 'A decimal in plain notation.' }));
const Members = orNull(Type.Object({}, { additionalProperties: true }));
const PageHash = orNull(Type.String({ description: 'The hash of the raw page that the record came from.' }));
const Identity = { _source: Text, _key: Text };
const Version = {
  _run: Text,
  _last_seen_at: Time,
  _gone_at: orNull(Time),
  _extra: Members,
  _raw: Members,
  _page: PageHash,
};
const WITH_FIELDS = { additionalProperties: true, description: "It also has the dataset's own fields." };

export const RecordItem = Type.Object(
  { ...Identity, _first_seen_at: Time, _changed_at: Time, ...Version },
  WITH_FIELDS,
);

export const VersionItem = Type.Object({ ...Identity, _at: Time, ...Version }, WITH_FIELDS);

export const HistoryItem = Type.Object(
  { ...Identity, _at: Time, _run: Text, _change: Decimal, _page: PageHash },
  WITH_FIELDS,
);

export const PricesItem = Type.Object({
  ...Identity,
  currency: orNull(Text),
  current: Decimal,
  previous: Decimal,
  low: Decimal,
  low_at: orNull(Time),
  high: Decimal,
  average: Decimal,
  _last_seen_at: Time,
});

export const MoveItem = Type.Object({
  ...Identity,
  name: orNull(Text),
  url: orNull(Text),
  before: Decimal,
  after: Decimal,
  currency: orNull(Text),
  change: Decimal,
  percent: Decimal,
  _at: Time,
});

const Reject = {
  id: Type.Integer(),
  source: Text,
  run: Text,
  key: orNull(Text),
  url: orNull(Text),
  record: Type.Unknown({ description: 'As it was sent.' }),
  page: PageHash,
};

export const UnknownWord = Type.Optional(
  Type.String({ description: 'The cause, which the field option `words` can teach.' }),
);
export const UnknownWords = Type.Array(Type.Object({ word: Text, count: Type.Integer() }), {
  description: 'The 20 most frequent unknown words among the causes.',
});

export const QuarantineItem = Type.Object({
  ...Reject,
  errors: Type.Array(Type.Object({ field: orNull(Text), code: Text, message: Text, word: UnknownWord })),
  count: Type.Integer({ description: 'How often it was sent.' }),
  first_seen_at: Time,
  last_seen_at: Time,
});

export const SummaryItem = Type.Object({
  field: orNull(Text),
  code: Text,
  count: Type.Integer({ description: 'The items that have this error.' }),
  sends: Type.Integer({ description: 'How often they were sent in all.' }),
  words: UnknownWords,
  examples: Type.Array(Type.Object({ ...Reject, message: Text })),
});

export const ChangeItem = Type.Object({
  type: choice(['new', 'changed', 'gone', 'back', 'removed'], { description: 'What happened to the record.' }),
  ...Identity,
  _at: Time,
  _run: Text,
  fields: Type.Record(Text, Type.Object({ from: Type.Unknown(), to: Type.Unknown() })),
});
