/** Checks a request against its route's schemas, and says in words what is wrong. */

import { KindGuard, type TObject, type TSchema } from '@sinclair/typebox';
import { TypeCompiler, type ValueError, ValueErrorType } from '@sinclair/typebox/compiler';
import { Refusal } from '../model/errors.ts';
import { FORMATS } from '../model/formats.ts';
import { quote } from '../model/problems.ts';
import { query, unchecked } from './schemas.ts';
import type { App } from './services.ts';

const NOUNS: Record<string, string> = {
  querystring: 'query parameter',
  params: 'path parameter',
  headers: 'header',
  body: 'body property',
};

export function validateRequests(app: App): void {
  app.addHook('onRoute', (route) => {
    const schema = { ...route.schema };
    // Hidden routes are pages and their files, whose queries belong to the browser.
    if (!schema.hide) schema.querystring ??= query({});
    if (route.config?.rawBody && schema.body) schema.body = unchecked(schema.body as TSchema);
    route.schema = schema;
  });

  app.setValidatorCompiler<TSchema>(({ schema, httpPart = 'body' }) => {
    const checker = TypeCompiler.Compile(schema);
    const convert = httpPart !== 'body' && KindGuard.IsObject(schema) ? converter(schema) : undefined;
    return (value) => {
      convert?.(value);
      const error = checker.Check(value) ? undefined : checker.Errors(value).First();
      return error ? { error: new Refusal('invalid', explain(error, NOUNS[httpPart] ?? httpPart)) } : true;
    };
  });
}

/** Fills in defaults, and turns the text of a URL into the declared types, in place. */
function converter(schema: TObject): (values: Record<string, unknown>) => void {
  const properties = Object.entries(schema.properties);
  return (values) => {
    for (const [name, property] of properties) {
      const value = values[name];
      if (value !== undefined) values[name] = fromText(value, property);
      else if (property.default !== undefined) values[name] = property.default;
    }
  };
}

/** Only an exact spelling is converted. TypeBox's own conversion would read `limit=1.9` as 1 and `limit=true` too. */
function fromText(value: unknown, schema: TSchema): unknown {
  if (schema.type === 'array') return [value].flat().map((item) => fromText(item, schema.items));
  if (typeof value !== 'string') return value;
  if (schema.type === 'boolean' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  if ((schema.type === 'integer' || schema.type === 'number') && /^-?\d{1,15}(\.\d+)?$/.test(value))
    return Number(value);
  return value;
}

function explain(error: ValueError, noun: string): string {
  const { type, schema, path, value } = error;
  const subject = path === '' ? 'The body' : `The ${noun} ${quote(path.slice(1).replaceAll('/', '.'))}`;
  if (type === ValueErrorType.ObjectAdditionalProperties) {
    const known = Object.keys(schema.properties ?? {});
    return `${subject} is unknown. ${known.length > 0 ? `Use ${either(known)}.` : 'None is taken here.'}`;
  }
  if (value === undefined) return `${subject} is required. It must be ${allowed(schema)}.`;
  if (Array.isArray(value) && noun === NOUNS.querystring && schema.type !== 'array') {
    return `${subject} is given ${value.length} times. Give it once.`;
  }
  return `${subject} must be ${allowed(schema)}${typeof value === 'string' ? `, not ${quote(value)}` : ''}.`;
}

function allowed(schema: TSchema): string {
  if (KindGuard.IsUnion(schema)) return either(schema.anyOf.map(allowed));
  if (KindGuard.IsLiteral(schema)) return JSON.stringify(schema.const);
  switch (schema.type) {
    case 'boolean':
      return 'true or false';
    case 'integer':
      return `a whole number${range(schema.minimum, schema.maximum)}`;
    case 'number':
      return `a number${range(schema.minimum, schema.maximum)}`;
    case 'string': {
      const length = range(schema.minLength, schema.maxLength, ' characters');
      return FORMATS[schema.format] ?? `text${length}${schema.pattern ? ` that matches ${schema.pattern}` : ''}`;
    }
    case 'array':
      return `a list${range(schema.minItems, schema.maxItems, ' items')}, each ${allowed(schema.items)}`;
    default:
      return `a JSON ${schema.type}`;
  }
}

function range(least: number | undefined, most: number | undefined, unit = ''): string {
  if (least === undefined) return most === undefined ? '' : ` of at most ${most}${unit}`;
  return most === undefined ? ` of at least ${least}${unit}` : ` of ${least} to ${most}${unit}`;
}

function either(choices: string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices);
}
