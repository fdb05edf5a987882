/** The routes that serve the console's files. They hold no data, so they need no token. */

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Refusal } from '../../model/errors.ts';
import type { App } from '../services.ts';

/** The same folder whether this file runs from src or from dist. */
const BUILT = new URL('../../../dist/console/', import.meta.url);

const FILES = [
  { url: '/', name: 'index.html', type: 'text/html; charset=utf-8' },
  { url: '/console/main.js', name: 'main.js', type: 'text/javascript; charset=utf-8' },
  { url: '/console/main.css', name: 'main.css', type: 'text/css; charset=utf-8' },
  { url: '/console/icon.svg', name: 'icon.svg', type: 'image/svg+xml' },
];

/** Trusted Types with no policy makes the browser refuse to turn any string into markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

export function consoleRoutes(app: App): void {
  for (const { url, name, type } of FILES) {
    app.get(url, { config: { scope: 'public' }, schema: { hide: true } }, async (request, reply) => {
      const bytes = await readFile(new URL(name, BUILT)).catch((cause) => {
        throw cause.code === 'ENOENT'
          ? new Refusal('not_found', 'The console is not built. Run `npm run build`.')
          : cause;
      });
      const etag = `"${createHash('sha256').update(bytes).digest('base64url')}"`;
      // A browser keeps the files but asks each time, so that an upgrade shows at once.
      reply.headers({ 'content-security-policy': POLICY, 'cache-control': 'no-cache', etag });
      if (request.headers['if-none-match']?.includes(etag)) return reply.code(304).send();
      return reply.type(type).send(bytes);
    });
  }
}
