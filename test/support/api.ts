/** Talks to a running service over HTTP, as a user's program would. */

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';

type Sent = Record<string, string>;
type Query = Record<string, string | number | boolean | string[] | undefined>;

export type Api = ReturnType<typeof createApi>;
export type DatasetApi = ReturnType<Api['dataset']>;

/** With `token`, calls carry it unless their headers have an `authorization` of their own. */
export function createApi(base: string, databaseUrl: string, token?: string) {
  /** Text and bytes are sent as they are, and any other body as JSON. */
  async function call(method: string, path: string, body?: unknown, headers: Sent = {}) {
    const sent = new Headers(headers);
    if (body !== undefined && !sent.has('content-type')) sent.set('content-type', 'application/json');
    if (token && !sent.has('authorization')) sent.set('authorization', `Bearer ${token}`);
    // This is lighter than `fetch`, and leaves a compressed body as it came.
    const request = http.request(base + path, { method, headers: Object.fromEntries(sent) }).end(encode(body));
    const [response] = (await once(
      request.on('error', () => {}),
      'response',
    )) as [http.IncomingMessage];
    const bytes = Buffer.concat(await response.toArray());
    const text = bytes.toString('utf8');
    const hasJson = text !== '' && /[/+]json(;|$)/.test(response.headers['content-type'] ?? '');
    return {
      status: response.statusCode as number,
      headers: new Headers(response.headers as Sent),
      bytes,
      text,
      json: hasJson ? JSON.parse(text) : undefined,
    };
  }

  function dataset(name: string) {
    /** `tail` follows the dataset's path, such as `/records.csv`. */
    function send(method: string, tail: string, query: Query = {}, body?: unknown, headers?: Sent) {
      return call(method, `/v1/datasets/${name}${tail}${search(query)}`, body, headers);
    }

    async function ok(...request: Parameters<typeof send>) {
      const reply = await send(...request);
      if (reply.status < 200 || reply.status > 299) {
        throw new Error(`${request[0]} ${name}${request[1]} answered ${reply.status}: ${reply.text}`);
      }
      return reply;
    }

    async function post(records: unknown, query?: Query, headers?: Sent) {
      return (await ok('POST', '/records', query, records, headers)).json;
    }

    /** The items of every page. The change feed has no last page, so an empty one ends the list too. */
    async function list(what: string, query: Query = {}) {
      let page = (await ok('GET', `/${what}`, { limit: 1000, ...query })).json;
      const items = page.items.slice();
      while (page.next !== null && page.items.length > 0) {
        page = (await ok('GET', `/${what}`, { limit: 1000, ...query, after: page.next })).json;
        items.push(...page.items);
      }
      return items;
    }

    async function act(run: string, verb: string, query?: Query, body?: unknown) {
      return (await ok('POST', `/runs/${encodeURIComponent(run)}/${verb}`, query, body)).json;
    }

    return { name, send, ok, post, list, act };
  }

  /** A new dataset with a name of its own. */
  async function define(definition: unknown = { extends: 'product' }) {
    const created = dataset(`set_${randomBytes(6).toString('hex')}`);
    await created.ok('PUT', '', {}, definition);
    return created;
  }

  return { base, databaseUrl, call, dataset, define };
}

function encode(body: unknown) {
  return body === undefined || typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
}

/** A list repeats its parameter, and undefined leaves it out. */
function search(query: Query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, `${one}`]));
  return pairs.length === 0 ? '' : `?${new URLSearchParams(pairs)}`;
}
