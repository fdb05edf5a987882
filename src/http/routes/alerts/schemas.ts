/** The schemas of alerts and their deliveries. */

import { Type } from '@sinclair/typebox';
import { DELIVERY_STATUSES, EVENT_TYPES, NOTIFY } from '../../../model/alerts.ts';
import { Label, orNull } from '../../../model/formats.ts';
import { DatasetParams, unchecked } from '../../schemas.ts';

const oneOf = <T extends string>(choices: readonly T[]) => Type.Union(choices.map((choice) => Type.Literal(choice)));
const Text = orNull(Type.String());

export const AlertParams = Type.Object({
  ...DatasetParams.properties,
  alert: Type.String({ pattern: `^([a-z0-9][a-z0-9_-]{0,63}|${NOTIFY})$`, examples: ['bargains'] }),
});

export const DeliveryParams = Type.Object({ ...AlertParams.properties, id: Label });

export const Status = oneOf(DELIVERY_STATUSES);

const To = Type.Partial(
  Type.Object({
    webhook: Type.String(),
    secret: Type.String({ description: 'Signs a webhook: `whsec_` and Base64. It is never returned.' }),
    slack: Type.String(),
    discord: Type.String(),
    email: Type.String({ description: 'Addresses, parted by commas.' }),
  }),
  { description: 'One receiver. Of a URL only the origin is returned. Left out, the alert keeps the one that it has.' },
);

const RULE = {
  on: Type.Array(oneOf(EVENT_TYPES), { minItems: 1, maxItems: 20 }),
  min_percent: Type.Optional(Type.Number({ minimum: 0, description: 'Smaller moves and undercuts are not told.' })),
  source: Type.Optional(Label),
  filter: Type.Optional(Type.Array(Type.String({ maxLength: 1000 }), { maxItems: 20, description: 'As for records.' })),
  digest: Type.Optional(Type.Literal('daily')),
  digest_at: Type.Optional(
    Type.String({ pattern: '^([01]\\d|2[0-3]):[0-5]\\d$', description: 'In UTC. By default 08:00.' }),
  ),
};

// The validator's messages quote what they refuse, so `to` is left to the handler.
export const AlertBody = Type.Object({ ...RULE, to: Type.Optional(unchecked(To)) }, { additionalProperties: false });

export const AlertSchema = Type.Object({ name: Type.String(), ...RULE, to: To, signed: Type.Boolean() });

const Event = Type.Object({
  type: oneOf(EVENT_TYPES),
  source: Type.String(),
  ...{ key: Text, name: Text, url: Text, at: Type.String(), before: Text, after: Text, currency: Text },
  percent: orNull(Type.Number()),
  message: Type.String(),
  undercuts: Type.Optional(
    Type.Object({ source: Type.String(), key: Type.String(), price: Type.String(), currency: Text }),
  ),
});

export const DeliverySchema = Type.Object({
  id: Type.String({ description: 'Its `webhook-id`.' }),
  alert: Type.String(),
  status: Status,
  test: Type.Boolean(),
  created_at: Type.String(),
  next_try_at: Text,
  tries: Type.Array(
    Type.Object({ at: Type.String(), status: orNull(Type.Integer()), error: Text, ms: Type.Integer() }),
  ),
  events: Type.Array(Event),
  more: Type.Integer(),
});
