import { expect, test } from 'vitest';
import { spawnService } from '../support/service.ts';
import { product } from '../support/shop.ts';

test('each request leaves one line with its id, and no token, password, key or record', async () => {
  const api = await spawnService({ SCRAPESINK_TOKEN: 'secret-token' });
  const products = api.dataset('products');
  const posted = await products.send('POST', '/records', { source: 'a "b"' }, product(1, { name: 'secret-name' }));
  const read = await products.send('GET', '/records', { key: 'secret-key' }, undefined, { 'x-request-id': 'mine-1' });
  const refused = await api.call('GET', '/v1/datasets', undefined, {
    authorization: 'Bearer secret-guess',
    'x-request-id': 'not an id',
  });
  await api.call('GET', '/healthz');
  await api.stop();

  const lines = api
    .output()
    .split('\n')
    .filter((line) => line.includes('"request_id"'));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { request_id: posted.headers.get('x-request-id'), method: 'POST', source: 'a "b"', status: 200 },
    { request_id: 'mine-1', path: '/v1/datasets/products/records', token: 'SCRAPESINK_TOKEN' },
    { request_id: expect.stringMatching(/^\w+-\w+$/), status: 401 },
  ]);
  expect(api.output()).not.toContain('secret-');
  expect(api.output()).not.toContain(new URL(api.databaseUrl).password);
  for (const reply of [read, refused]) expect(reply.headers.get('x-content-type-options')).toBe('nosniff');
});
