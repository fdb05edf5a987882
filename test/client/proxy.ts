/** A proxy on loopback in front of the real service, which makes chosen requests go wrong. */

import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

interface Seen {
  url: string;
  key: string | undefined;
  lines: string[];
  at: number;
}

/** A status to answer with, `lose` to pass the request on and drop its reply, or a function that answers. */
type Fault = number | 'lose' | ((response: ServerResponse) => void) | undefined;

/** `faultOf` is asked for each request. `batches` are the requests that carried an idempotency key. */
export async function faultyProxy(base: string, faultOf: (request: Seen, batches: Seen[]) => Fault | Promise<Fault>) {
  const batches: Seen[] = [];
  const server = createServer(async (request, response) => {
    const { method, url = '' } = request;
    const { host, connection, ...headers } = request.headers as Record<string, string>;
    const body = await buffer(request);
    const key = headers['idempotency-key'];
    const seen = { url, key, lines: key ? String(gunzipSync(body)).trimEnd().split('\n') : [], at: Date.now() };
    if (key) batches.push(seen);
    const fault = await faultOf(seen, batches);
    if (typeof fault === 'function') return fault(response);
    if (typeof fault === 'number') return response.writeHead(fault).end();
    const reply = await fetch(base + url, { method, headers, body: method === 'GET' ? undefined : body });
    const text = await reply.text();
    if (fault === 'lose') response.destroy();
    else response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, batches };
}
