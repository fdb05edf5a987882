import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERY_TYPE, typedRecord, typedRecords } from '../support/every-type.ts';
import { useService } from '../support/service.ts';
import { day } from '../support/shop.ts';
import { expectSound, search } from './search.ts';
import { json, mostly, objectText, TIMES, text } from './values.ts';

interface Schema {
  type?: string;
  format?: string;
  enum?: string[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
}

interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  required?: boolean;
  schema: Schema;
}

interface Operation {
  parameters?: Parameter[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

const api = await useService();
const paths: Record<string, Record<string, Operation>> = (await api.call('GET', '/openapi.json')).json.paths;
const routes = Object.entries(paths).flatMap(([path, operations]) =>
  Object.entries(operations).map(([method, operation]) => [method.toUpperCase(), path, operation] as const),
);

/** A dataset with something for every route to find. */
async function filled() {
  const dataset = await api.define(EVERY_TYPE);
  const page = { url: 'https://hardware.example/', run: 'r1', type: 'list' };
  const { hash } = (await dataset.ok('POST', '/pages', page, '<p>Hinges</p>', { 'content-type': 'text/html' })).json;
  await dataset.post([...typedRecords(25, { _page: hash }), { text: 'no key' }], { run: 'r1', fetched_at: day(1) });
  await dataset.post([typedRecord(1, { money: 12 })], { run: 'r1', fetched_at: day(2) });
  await dataset.post(typedRecords(25, { text: null }), { run: 'r2', fetched_at: day(3) });
  return { name: dataset.name, hash, url: page.url };
}

type Fixture = Awaited<ReturnType<typeof filled>>;

const readOnly = await filled();

const field = fc.constantFrom(...Object.keys(EVERY_TYPE.fields), '_key', '_extra', '_last_seen_at', 'id', 'current');
const op = fc.constantFrom('lt', 'gte', 'eq', 'ne', 'contains');
const cursorPart = fc.oneof(fc.constantFrom('default', '1', '0', '2147483648', '999999999999999', day(1)), text);

/** What a parameter of this name usually is. One that is not listed gets what its schema says, and any text. */
function usualValues({ name, hash, url }: Fixture): Record<string, fc.Arbitrary<string>> {
  const cursor = fc
    .array(cursorPart, { minLength: 1, maxLength: 3 })
    .map((parts) => Buffer.from(parts.join('\0')).toString('base64url'));
  return {
    name: fc.constant(name),
    source: fc.constant('default'),
    run: fc.constantFrom('r1', 'r2'),
    key: fc.constantFrom('K-1', 'sku'),
    url: fc.constant(url),
    hash: fc.constant(hash),
    before: fc.constant(hash),
    after: mostly(cursor, fc.constant(hash), 2),
    field,
    fields: fc.array(field, { minLength: 1, maxLength: 2 }).map(String),
    clear: field,
    filter: fc.tuple(field, op, text).map((parts) => parts.join(':')),
  };
}

function bySchema({ type, format, anyOf, minimum = 0, maximum = 2 ** 53, ...schema }: Schema): fc.Arbitrary<string> {
  if (anyOf) return fc.oneof(...anyOf.map(bySchema));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (type === 'boolean') return fc.constantFrom('true', 'false');
  if (type === 'integer') return fc.constantFrom(minimum, minimum + 1, maximum).map(String);
  return format === 'instant' ? fc.constantFrom(...TIMES) : text;
}

/** Escaped, or with an escape that is broken. A dot segment would take the request to another route. */
const wild = mostly(
  text.map((value) => encodeURIComponent(value.toWellFormed()).replace(/^\.+$/, 'dots')),
  fc.constantFrom('%', '%ff', '%ed%a0%80', '%00'),
  8,
);

function bodyOf({ requestBody }: Operation) {
  const types = Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => {
    const known = Object.keys(schema.properties ?? {}).map((name) => fc.tuple(fc.constant(name), json));
    const object = fc.array(fc.oneof(fc.tuple(text, json), ...known), { maxLength: 3 });
    const shaped = object.map(objectText);
    return fc.record({
      type: fc.constant(type),
      text: fc.oneof(shaped, json, fc.constant(JSON.stringify(typedRecord(1)))),
    });
  });
  return fc.oneof(fc.constant(undefined), ...types);
}

/** Requests that try one parameter, beside those that are required and now and then another. */
function requests(operation: Operation, fixture: Fixture, tried?: Parameter) {
  const usual = usualValues(fixture);
  const values = (operation.parameters ?? []).map((parameter) => {
    const given = usual[parameter.name] ?? bySchema(parameter.schema);
    const fitting = given.map((value) => encodeURIComponent(value.toWellFormed()));
    const other = parameter.required ? fitting : mostly<string | null>(fc.constant(null), fitting, 6);
    return (parameter === tried ? fc.oneof(fitting, wild) : other).map((value) => ({ ...parameter, value }));
  });
  return fc.record({ values: fc.tuple(...values), body: bodyOf(operation) });
}

test('the document lists the routes', () => {
  expect(routes.length).toBeGreaterThan(40);
});

test.each(routes)('%s %s answers whatever its parameters are', async (method, template, operation) => {
  const fixture = method === 'GET' ? readOnly : await filled();
  const all = fc.tuple(...(operation.parameters ?? [undefined]).map((tried) => requests(operation, fixture, tried)));
  await search(3, all, async (list) => {
    for (const { values, body } of list) {
      const given = (place: string) => values.filter((one) => one.in === place && one.value !== null);
      const path = given('path').reduce((url, { name, value }) => url.replace(`{${name}}`, () => `${value}`), template);
      const query = given('query').map(({ name, value }) => `${name}=${value}`);
      const headers = Object.fromEntries(given('header').map(({ name, value }) => [name, `${value}`]));
      if (body) headers['content-type'] = body.type;
      const target = `${path}?${query.join('&')}`;
      // PostgreSQL's refusal of U+0000 in a parameter is passed on, and says so.
      await api
        .call(method, target, body?.text, headers)
        .then((reply) => (target.includes('%00') ? expect(reply.status).toBeLessThan(500) : expectSound(reply)))
        .catch((cause) => Promise.reject(new Error(`${method} ${target.slice(0, 500)}`, { cause })));
    }
  });
});
