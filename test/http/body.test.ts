import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { Type } from '@sinclair/typebox';
import { afterAll, expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../src/model/limits.ts';
import { openRequest, startApp } from './harness.ts';

const api = await startApp((app) => {
  const config = { scope: 'admin' } as const;
  const body = Type.Object({ complete: Type.Optional(Type.Boolean()) }, { additionalProperties: false });
  app.post(
    '/json',
    { config, schema: { response: { 200: Type.Object({}) } } },
    async (request) => request.body as object,
  );
  app.post('/optional', { config, schema: { body } }, async (request) => request.body);
  app.post('/required', { config, schema: { body: Type.Required(body) } }, async (request) => request.body);
  app.post('/raw', { config: { ...config, rawBody: true }, schema: { body } }, async (request) => {
    const bytes = request.body as Buffer;
    return { length: bytes.length, end: bytes.subarray(-4).toString('hex') };
  });
});
afterAll(api.stop);

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a body in %s is inflated, and a broken one refused', async (encoding, compress) => {
  const headers = { 'content-encoding': encoding };
  const bytes = compress('{"a":"é"}');
  expect((await api.call('POST', '/json', bytes, headers)).json).toEqual({ a: 'é' });
  const broken = await api.call('POST', '/json', bytes.subarray(0, -3), headers);
  expect([broken.status, broken.json.detail]).toEqual([400, expect.stringContaining(`not valid ${encoding}`)]);
});

test('JSON keeps every digit and every property, whatever the response schema says', async () => {
  const text = '{"id":12345678901234567890123,"constructor":1}';
  expect((await api.call('POST', '/json', text)).text).toBe(text);
});

test.each([undefined, ''])('an empty body passes only where nothing in it is required', async (body) => {
  expect((await api.call('POST', '/optional', body)).json).toEqual({});
  expect((await api.call('POST', '/required', body)).json.detail).toContain('"complete" is required');
  expect((await api.call('POST', '/raw', body)).json.length).toBe(0);
});

test.each([
  ['{"complete":"true"}', {}, 400, '"complete" must be true or false'],
  ['{"compleat":true}', {}, 400, '"compleat" is unknown. Use complete.'],
  ['[]', {}, 400, 'The body must be a JSON object'],
  ['{"complete":', {}, 400, 'not valid JSON'],
  [Buffer.from('{"\xe9":1}', 'latin1'), {}, 400, 'not valid UTF-8'],
  ['{}', { 'content-type': 'application/x-www-form-urlencoded' }, 415, "-H 'Content-Type: application/json'"],
  ['{}', { 'content-encoding': 'constructor' }, 415, 'Use gzip, deflate, br or none'],
])('a wrong JSON body is refused with its remedy (%#)', async (body, headers, status, detail) => {
  const reply = await api.call('POST', '/optional', body, headers);
  expect([reply.status, reply.json.detail]).toEqual([status, expect.stringContaining(detail)]);
});

test.each(['application/json', 'text/plain', 'image/png'])(
  'a raw route gets the bytes of %s untouched',
  async (type) => {
    const reply = await api.call('POST', '/raw', Buffer.from([0xff, 0, 0xfe]), { 'content-type': type });
    expect(reply.json).toEqual({ length: 3, end: 'ff00fe' });
  },
);

test('a body of many small chunks arrives whole', async () => {
  const text = JSON.stringify({ numbers: Array.from({ length: 500 }, (_, n) => n) });
  const headers = { 'content-type': 'application/json', 'transfer-encoding': 'chunked' };
  const request = await openRequest(api.base, 'POST /json', headers);
  await request.write(`${text.replace(/./g, '1\r\n$&\r\n')}0\r\n\r\n`);
  expect((await request.answer()).json).toEqual(JSON.parse(text));
});

test.each([
  [MAX_BODY_BYTES, 200],
  [MAX_BODY_BYTES + 1, 413],
])('%i bytes get %i, plain or inflated', async (size, status) => {
  const bytes = Buffer.alloc(size);
  const packed = gzipSync(bytes, { level: 1 });
  expect((await api.call('POST', '/raw', bytes)).status).toBe(status);
  expect((await api.call('POST', '/raw', packed, { 'content-encoding': 'gzip' })).status).toBe(status);
});

test('a body that announces too much is refused before any of it is sent', async () => {
  const request = await openRequest(api.base, 'POST /raw', { 'content-length': MAX_BODY_BYTES + 1 });
  expect((await request.answer()).json.detail).toContain('32 MiB');
});

test('a chunked body is refused as it passes the limit', async () => {
  const request = await openRequest(api.base, 'POST /raw', { 'transfer-encoding': 'chunked' });
  await request.write('ffffffff\r\n');
  await request.write(Buffer.alloc(MAX_BODY_BYTES + 1));
  expect((await request.answer()).status).toBe(413);
});
