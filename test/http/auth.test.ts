import { expect, onTestFinished, test } from 'vitest';
import { createToken, revokeToken } from '../../src/admin/tokens.ts';
import { type Env, runCommand } from '../support/process.ts';
import { products } from '../support/shop.ts';
import { cutOff, openRequest, startApp } from './harness.ts';

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const SOON = { timeout: 10_000 };

async function start(env: Env = {}) {
  const api = await startApp(undefined, env);
  onTestFinished(api.stop);
  return {
    ...api,
    status: async (path: string, token?: string) =>
      (await api.call('GET', path, undefined, token ? bearer(token) : {})).status,
    grant: (name: string, scope: string, datasets: string[] | null = null) =>
      createToken(api.database, { name, scopes: [scope], datasets }),
  };
}

test('an open service answers programs and its own pages, but no other site', async () => {
  const api = await start();
  const cases: [string, Record<string, string>, number][] = [
    ['/v1/datasets', {}, 200],
    ['/v1/datasets', { host: '[::1]:8080' }, 200],
    ['/v1/datasets', { host: 'localhost:8080', origin: 'http://localhost:8080' }, 200],
    ['/v1/datasets', { host: 'localhost:8080', origin: 'http://localhost:3000' }, 403],
    ['/v1/datasets', { origin: 'https://other.example' }, 403],
    ['/v1/datasets', { origin: 'null' }, 403],
    ['/v1/datasets', { host: '127.0.0.1.other.example' }, 403],
    ['/v1/datasets', { 'sec-fetch-site': 'cross-site' }, 403],
    ['/healthz', { 'sec-fetch-site': 'cross-site' }, 200],
    ['/healthz', { host: 'other.example' }, 403],
  ];
  for (const [path, headers, status] of cases) {
    const reply = await (await openRequest(api.base, `GET ${path}`, headers)).answer();
    expect(reply.status, JSON.stringify(headers)).toBe(status);
  }
});

test('SCRAPESINK_TOKEN closes the service, and lets it have any host name', async () => {
  const api = await start({ SCRAPESINK_TOKEN: 'right' });
  const refused = await api.call('GET', '/v1/datasets');
  expect([refused.status, refused.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  expect([await api.status('/v1/datasets', 'wrong'), await api.status('/nowhere')]).toEqual([401, 401]);
  const named = await openRequest(api.base, 'GET /v1/datasets', { host: 'sink.example', ...bearer('right') });
  expect((await named.answer()).status).toBe(200);
});

test('creating a token closes every replica, and revoking the last one opens none', async () => {
  const first = await start();
  const replicas = [first, await start({ DATABASE_URL: first.databaseUrl })];
  const statuses = (token?: string) => Promise.all(replicas.map((api) => api.status('/v1/datasets', token)));
  expect(await statuses()).toEqual([200, 200]);
  const token = await first.grant('analyst', 'read');
  await expect.poll(() => statuses(), SOON).toEqual([401, 401]);
  expect(await statuses(token)).toEqual([200, 200]);
  await revokeToken(first.database, 'analyst');
  await expect.poll(() => statuses(token), SOON).toEqual([401, 401]);
  expect(await statuses()).toEqual([401, 401]);
});

test('listening beyond loopback needs a token in use, and never becomes open', async () => {
  const local = await start();
  const env = { DATABASE_URL: local.databaseUrl, HOST: '0.0.0.0' };
  await expect(start(env)).rejects.toThrow(/needs a token/);
  await start({ ...env, SCRAPESINK_TOKEN: 'right' });
  const token = await local.grant('analyst', 'read');
  const exposed = await start(env);
  await revokeToken(local.database, 'analyst');
  await expect(start(env)).rejects.toThrow(/needs a token/);
  await local.database.writes.deleteFrom('scrapesink.tokens').execute();
  await expect.poll(() => exposed.status('/v1/datasets', token), SOON).toBe(401);
  expect(await exposed.status('/v1/datasets')).toBe(401);
});

test('with the database away, a known token still gets the metrics and nothing else', async () => {
  const api = await start({ SCRAPESINK_TOKEN: 'right' });
  const token = await api.grant('operator', 'admin');
  expect(await api.status('/nowhere', token)).toBe(404);
  await cutOff(api.databaseUrl);
  await expect.poll(() => api.status('/nowhere', token), SOON).toBe(503);
  expect([await api.status('/metrics', token), await api.status('/metrics', 'wrong')]).toEqual([200, 401]);
});

test('a token for one dataset sees no other, in lists or in metrics', async () => {
  const api = await start({ SCRAPESINK_TOKEN: 'right' });
  for (const name of ['mine', 'theirs']) {
    await api.dataset(name).ok('PUT', '', {}, { extends: 'product' }, bearer('right'));
    await api.dataset(name).post([{}], {}, bearer('right'));
  }
  const token = await api.grant('tenant', 'admin', ['mine']);
  for (const path of ['/v1/datasets', '/metrics']) {
    const { text } = await api.call('GET', path, undefined, bearer(token));
    expect(text).toContain('"mine"');
    expect(text).not.toContain('theirs');
  }
});

test('the command line creates, lists and revokes tokens, and stores only their hashes', async () => {
  const api = await start({ SCRAPESINK_TOKEN: 'right' });
  const run = (line: string) => runCommand(['token', ...line.split(' ')], { DATABASE_URL: api.databaseUrl });
  const token = (await run('create shop --scope read,ingest --dataset a --dataset b')).stdout.trim();
  expect(await api.status('/v1/datasets', token)).toBe(200);
  const rows = await api.database.reads.selectFrom('scrapesink.tokens').selectAll().execute();
  expect(JSON.stringify(rows)).not.toContain(token.slice(4));
  expect((await run('revoke shop')).code).toBe(0);
  expect((await run('list')).stdout).toMatch(/^shop +read,ingest +a,b +\S+Z +\S+Z$/m);
});

test('a token that cannot be what was meant is refused', async () => {
  const api = await start();
  await api.grant('shop', 'ingest');
  await expect(api.grant('shop', 'read')).rejects.toThrow(/There is a token named "shop"/);
  await expect(api.grant('a b', 'read')).rejects.toThrow(/cannot name a token/);
  await expect(api.grant('other', 'write')).rejects.toThrow(/Use ingest, read, metrics, admin/);
  await expect(api.grant('other', 'read', ['Products'])).rejects.toThrow(/cannot name a dataset/);
  await expect(revokeToken(api.database, 'other')).rejects.toThrow(/No token in use/);
});

test("a scraper's token gets no stored value out of a finding or a preview", async () => {
  const api = await start({ SCRAPESINK_TOKEN: 'right' });
  await api.catalog.ensureProducts();
  const scraper = bearer(await api.grant('scraper', 'ingest'));
  const post = (path: string, body: unknown, headers = scraper) =>
    api.call('POST', `/v1/datasets/products/${path}`, body, headers);
  await post('records?run=first&fetched_at=2025-01-01', products(30));
  const unbranded = products(30, { brand: null });

  const toAdmin = await post('records?run=second&dry_run=true', unbranded, bearer('right'));
  expect(toAdmin.text).toContain('Maker');
  for (const reply of [await post('records?run=second', unbranded), await post('runs/second/finish', {})]) {
    expect(reply.json.drift).toMatchObject([{ check: 'field_lost', examples: [] }]);
    expect(reply.text).not.toContain('Maker');
  }
  expect((await post('records?mode=merge&dry_run=true', { sku: unbranded[0].sku })).status).toBe(403);
});
