/** One request, on a connection of its own. */

import http from 'node:http';
import type { Body } from './bodies.ts';

/** Resolves to the status, or to the code of the error, once the body has been sent too. */
export function send(url: string, body?: Body): Promise<string> {
  return new Promise((resolve) => {
    const request = http.request(url, { method: body ? 'POST' : 'GET', headers: body?.headers, agent: false });
    let answer = 'no answer';
    request.on('response', (response) => {
      answer = String(response.resume().statusCode);
    });
    request.on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    request.on('close', () => resolve(answer)).end(body?.bytes);
  });
}
