import { expect, test } from 'vitest';
import { createApi } from '../support/api.ts';
import { buildConsole } from '../support/console.ts';
import { useService } from '../support/service.ts';

await buildConsole();
const service = await useService({ SCRAPESINK_TOKEN: 'the-admin-token-of-this-test' });
const api = createApi(service.base, service.databaseUrl);

test('the console needs no token, and its policy allows only its own files', async () => {
  const { status, headers } = await api.call('GET', '/');
  expect([status, headers.get('content-type')]).toEqual([200, 'text/html; charset=utf-8']);
  const policy = headers.get('content-security-policy') ?? '';
  expect(policy).toMatch(/^default-src 'none';.*frame-ancestors 'none'; require-trusted-types-for 'script'/);
  const allowed = policy.split('; ').flatMap((directive) => directive.split(' ').slice(1));
  expect(new Set(allowed)).toEqual(new Set(["'none'", "'self'", "'script'"]));
});

test('every file that the page names is served, and not sent again while it is unchanged', async () => {
  const { text } = await api.call('GET', '/');
  const paths = [...text.matchAll(/(?:src|href)="(.*?)"/g)].map(([, path]) => `/${path}`);
  expect(paths).toHaveLength(3);
  for (const path of paths) {
    const { status, headers } = await api.call('GET', path);
    expect([status, headers.get('cache-control')], path).toEqual([200, 'no-cache']);
    const again = (etag: string) => api.call('GET', path, undefined, { 'if-none-match': etag });
    expect((await again(headers.get('etag') ?? '')).status).toBe(304);
    expect((await again('"older"')).status).toBe(200);
  }
});
