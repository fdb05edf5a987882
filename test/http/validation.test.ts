import { Type } from '@sinclair/typebox';
import { afterAll, expect, test } from 'vitest';
import { PageQuery, query } from '../../src/http/schemas.ts';
import { Instant, instantOf, Label } from '../../src/model/formats.ts';
import { startApp } from './harness.ts';

const querystring = query({
  ...PageQuery,
  source: Type.Optional(Label),
  as_of: Type.Optional(Instant),
  dry_run: Type.Boolean({ default: false }),
  status: Type.Optional(Type.Union([Type.Literal('live'), Type.Literal('gone')])),
  filter: Type.Optional(Type.Array(Type.String())),
});

const api = await startApp((app) => {
  app.get('/echo', { config: { scope: 'read' }, schema: { querystring } }, async (request) => request.query);
});
afterAll(api.stop);

test.each([
  ['', { limit: 100, dry_run: false }],
  ['limit=7&dry_run=True&source=12', { limit: 7, dry_run: true, source: '12' }],
  ['filter=a', { filter: ['a'] }],
  ['filter=a&filter=b', { filter: ['a', 'b'] }],
  [`source=${'😀'.repeat(200)}`, { source: '😀'.repeat(200) }],
])('a query gets its types and defaults (%#)', async (search, expected) => {
  expect((await api.call('GET', `/echo?${search}`)).json).toMatchObject(expected);
});

test.each([
  ['/echo?sorce=a', '"sorce" is unknown. Use after, limit, source, as_of, dry_run, status or filter.'],
  ['/echo?__proto__=a', '"__proto__" is unknown.'],
  ['/healthz?verbose=1', '"verbose" is unknown. None is taken here.'],
  ['/echo?limit=0', '"limit" must be a whole number of 1 to 10000.'],
  ['/echo?limit=1.9', '"limit" must be a whole number'],
  ['/echo?limit=5&limit=6', '"limit" is given 2 times.'],
  ['/echo?dry_run=yes', '"dry_run" must be true or false, not "yes".'],
  ['/echo?status=dead', '"status" must be "live" or "gone", not "dead".'],
  ['/echo?source=', '"source" must be printable text of 1 to 200 characters'],
  ['/echo?source=a%00', '"source" must be printable text'],
  [`/echo?source=${'x'.repeat(201)}`, '"source" must be printable text'],
  ['/echo?as_of=yesterday', '"as_of" must be an ISO 8601 date or time'],
])('a wrong query is told what is allowed (%#)', async (path, detail) => {
  const reply = await api.call('GET', path);
  expect([reply.status, reply.json.detail]).toEqual([400, expect.stringContaining(`The query parameter ${detail}`)]);
});

test.each([
  ['2026-03-04', '2026-03-04T00:00:00.000Z'],
  ['2026-03-04T10:00', '2026-03-04T10:00:00.000Z'],
  ['2026-03-04 10:00:00.123456', '2026-03-04T10:00:00.123Z'],
  ['2026-03-04T10:00:00.5-0330', '2026-03-04T13:30:00.500Z'],
  ['2026-03-04T10:00:00 02:00', '2026-03-04T08:00:00.000Z'],
  ['0001-01-01T00:00:00Z', '0001-01-01T00:00:00.000Z'],
])('the query time %s is %s', (text, expected) => {
  expect(new Date(instantOf(text)).toISOString()).toBe(expected);
});

test.each(['2026-02-30', '0000-01-01', '2026-03-04T25:00', '9999-12-31T23:00-05:00', '03/04/2026', '2026', ''])(
  '"%s" is no query time',
  (text) => expect(instantOf(text)).toBeNaN(),
);
