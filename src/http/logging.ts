/** The log: one JSON line for each request, with its id and without secrets. */

import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type FastifyRequest, type FastifyServerOptions, LogController } from 'fastify';

const CLIENT_ID = /^[\w.:-]{1,64}$/;

/** Probes and scrapes come every few seconds, and would bury everything else. */
const QUIET_ROUTES = new Set(['/healthz', '/readyz', '/metrics']);

export function logOptions(level: string): FastifyServerOptions {
  const prefix = randomBytes(4).toString('hex');
  let count = 0;
  const logController = new LogController({ disableRequestLogging: true, requestIdLogLabel: 'request_id' });
  logController.streamError = (error: NodeJS.ErrnoException, request) => {
    // A client that hangs up is nothing to warn of.
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') request.log.warn({ err: error }, 'response cut short');
  };
  return {
    logger: { level, formatters: { level: (label) => ({ level: label }) }, serializers: { err: describeError } },
    logController,
    genReqId({ headers }: IncomingMessage): string {
      const given = headers['x-request-id'];
      return typeof given === 'string' && CLIENT_ID.test(given) ? given : `${prefix}-${(++count).toString(36)}`;
    },
  };
}

/** Leaves out an error's other properties, where pg puts row values and connection settings. */
function describeError(error: NodeJS.ErrnoException): { type: string; code?: string; message: string; stack: string } {
  return { type: error.name, code: error.code, message: error.message, stack: error.stack ?? '' };
}

export function pathOf({ url }: FastifyRequest): string {
  const mark = url.indexOf('?');
  return mark === -1 ? url : url.slice(0, mark);
}

/** Of the query it gives only the source and the run: keys, filters and page URLs can hold anything. */
export function logRequest(request: FastifyRequest, route: string, status: number, ms: number): void {
  const query = request.query as Record<string, unknown> | null;
  const line = {
    method: request.method,
    path: pathOf(request),
    source: query?.source,
    run: query?.run,
    token: request.access?.name,
    status,
    ms: Math.round(ms * 10) / 10,
  };
  request.log[status < 400 && QUIET_ROUTES.has(route) ? 'debug' : 'info'](line, 'request');
}
