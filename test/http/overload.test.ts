import { EventEmitter, once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { Type } from '@sinclair/typebox';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { SILENCE_TIMEOUT_MS } from '../../src/http/limits.ts';
import { openRequest, startApp } from './harness.ts';

const LARGE = Buffer.alloc(30 << 20);
const PACKED = gzipSync(LARGE, { level: 1 });
const GZIP = { 'content-encoding': 'gzip' };

const events = new EventEmitter();

const api = await startApp((app) => {
  const config = { scope: 'ingest', rawBody: true } as const;
  app.addHook('preParsing', async (request) => {
    events.emit('request', request.raw);
  });
  app.post('/quick', { config }, async () => ({}));
  app.post('/json', { config: { scope: 'ingest' }, schema: { body: Type.Array(Type.Null()) } }, async () => ({}));
  app.post('/long', { config }, async (_request, reply) => reply.send(LARGE));
  app.post('/slow', { config }, async (request) => {
    events.emit('working', request.raw.socket);
    await once(events, 'finish');
  });
});
afterAll(api.stop);
afterEach(() => {
  vi.useRealTimers();
  events.emit('finish');
});

const status = async (body: Buffer, headers = {}) => (await api.call('POST', '/quick', body, headers)).status;

/** Two compressed bodies whose handlers are still at work. It fails unless the budget was free. */
async function fillBudget() {
  const pairs = [];
  for (const _ of [1, 2]) {
    const request = await openRequest(api.base, 'POST /slow', { ...GZIP, 'content-length': PACKED.length });
    const working = once(events, 'working');
    await request.write(PACKED);
    const refused = request.answer().then(({ json }) => Promise.reject(new Error(json.detail)));
    const [served] = await Promise.race([working, refused]);
    pairs.push({ client: request.socket, served });
  }
  return pairs;
}

test('inflated bodies fill the budget, and a large one gets 429 until they are done', async () => {
  await fillBudget();
  const refused = await api.call('POST', '/quick', LARGE);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
  expect(await status(PACKED, GZIP)).toBe(429);
  events.emit('finish');
  expect(await status(LARGE)).toBe(200);
});

test('compressed bodies that wait take none of the room that is needed to inflate one', async () => {
  const crowd = [];
  for (const _ of [1, 2]) {
    const arrival = once(events, 'request');
    const request = await openRequest(api.base, 'POST /quick', { ...GZIP, 'content-length': LARGE.length + 1 });
    const [[{ socket }]] = await Promise.all([arrival, request.write(LARGE)]);
    await expect.poll(() => socket.bytesRead).toBeGreaterThan(LARGE.length);
    crowd.push(request.socket);
  }
  expect(await status(PACKED, GZIP)).toBe(200);
  for (const socket of crowd) socket.destroy();
});

test('small bodies pass while large ones hold all that they may', async () => {
  await fillBudget();
  const third = api.call('POST', '/slow', Buffer.alloc(4 << 20));
  await once(events, 'working');
  expect(await status(Buffer.alloc(2 << 20))).toBe(429);
  expect(await status(Buffer.alloc(1 << 20))).toBe(200);
  events.emit('finish');
  await third;
});

test.each(['close', 'keep-alive'])(
  'a client that writes everything before it reads gets its 429 (%s)',
  async (connection) => {
    await fillBudget();
    const request = await openRequest(api.base, 'POST /quick', { connection, 'content-length': LARGE.length });
    await request.write(LARGE);
    expect((await request.answer()).status).toBe(429);
  },
);

test('a body counts until its handler is done, even if the client has left', async () => {
  for (const { client, served } of await fillBudget()) {
    client.destroy();
    await once(served, 'close');
  }
  expect(await status(LARGE)).toBe(429);
  events.emit('finish');
  expect(await status(LARGE)).toBe(200);
});

test('announcing a length takes nothing from the budget', async () => {
  for (const _ of [1, 2, 3]) {
    const arrived = once(events, 'request');
    await (await openRequest(api.base, 'POST /quick', { 'content-length': LARGE.length })).write('[');
    await arrived;
  }
  await fillBudget();
});

test('abandoned and invalid bodies give their share back', async () => {
  const arrived = once(events, 'request');
  const request = await openRequest(api.base, 'POST /quick', { 'content-length': LARGE.length });
  const [message] = await arrived;
  await request.write(LARGE.subarray(1));
  request.socket.end();
  await new Promise((resolve) => message.on('close', resolve));
  expect((await api.call('POST', '/json', `"${'x'.repeat(8 << 20)}"`)).status).toBe(400);
  await fillBudget();
});

test('a client that does not read its reply keeps no share', async () => {
  const request = await openRequest(api.base, 'POST /long', { 'content-length': LARGE.length });
  await request.write(LARGE);
  await once(request.socket, 'readable');
  await fillBudget();
});

test('of many large bodies at once, each gets a result or a 429, and some a result', async () => {
  const body = LARGE.subarray(0, 16 << 20);
  const statuses = await Promise.all(Array.from({ length: 12 }, () => status(body)));
  expect(statuses).toContain(200);
  expect(statuses.filter((code) => code !== 200 && code !== 429)).toEqual([]);
});

test('a sender that falls silent gets 408 and is disconnected', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const arrived = once(events, 'request');
  const request = await openRequest(api.base, 'POST /quick', { 'content-length': 100 });
  await arrived;
  await new Promise(setImmediate);
  const closed = once(request.socket, 'close');
  vi.advanceTimersByTime(SILENCE_TIMEOUT_MS);
  expect((await request.answer()).status).toBe(408);
  await closed;
});
