/** The guard of a service without tokens: only programs on this machine may call it, and no web page. */

import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from '../model/errors.ts';
import { quote } from '../model/problems.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

const REMEDY = 'Set SCRAPESINK_TOKEN, or run `scrapesink token create`, to allow it.';

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** `linkable` is for what holds no data, so that a link on another site can still open the console. */
export function loopbackRefusal(headers: IncomingHttpHeaders, linkable: boolean): Refusal | null {
  const { host = '', origin } = headers;
  // A page can point its own name at 127.0.0.1, but the browser still sends that name.
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    return new Refusal('forbidden', `Without a token the Host must be a loopback name, not ${quote(host)}. ${REMEDY}`);
  }
  // Browsers send no Origin for an image or a link, but do say where the request came from.
  const foreign =
    origin === undefined ? !linkable && headers['sec-fetch-site'] === 'cross-site' : origin !== `http://${host}`;
  return foreign ? new Refusal('forbidden', `Without a token no other site may call this service. ${REMEDY}`) : null;
}
