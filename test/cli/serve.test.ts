import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../support/database.ts';
import { type Env, runCommand, scratchFolder } from '../support/process.ts';
import { spawnService } from '../support/service.ts';
import { products } from '../support/shop.ts';

async function spawn(env?: Env) {
  const service = await spawnService(env);
  onTestFinished(async () => void (await service.stop()));
  return service;
}

/** A port on which something other than PostgreSQL or the service listens. */
async function takenPort() {
  const other = net.createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  return String((other.address() as net.AddressInfo).port);
}

test('the request that the greeting suggests stores a record, and the greeting hides the token', async () => {
  const service = await spawn({ SCRAPESINK_TOKEN: 'the-secret-of-this-test' });
  await expect.poll(service.output).toContain('/docs');
  const [, url = '', body] = /curl '(\S+)' .* -d '(.*)'/.exec(service.output()) ?? [];
  expect((await service.call('POST', url.replace(service.base, ''), body)).json).toMatchObject({ inserted: 1 });
  expect(service.output()).not.toContain('the-secret-of-this-test');
});

test.each(['SIGTERM', 'SIGINT'] as const)(
  '%s refuses new connections and finishes a batch in flight',
  async (signal) => {
    const service = await spawn({ SCRAPESINK_DATA_DIR: scratchFolder() });
    const request = http.request(`${service.base}/v1/datasets/products/records`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(request, 'continue');
    const stopped = service.stop(signal);
    await expect.poll(() => service.call('GET', '/healthz').catch(() => 'refused')).toBe('refused');
    // Under npm, the signal comes twice.
    process.kill(service.pid, signal);
    const [response] = await once(request.end(JSON.stringify(products(50))), 'response');
    expect(await json(response)).toMatchObject({ inserted: 50 });
    expect(await stopped).toBe(0);
  },
);

test('a service takes over the server that a killed one left, and shares it with a command', async () => {
  const env = { SCRAPESINK_DATA_DIR: scratchFolder() };
  const lockFile = path.join(env.SCRAPESINK_DATA_DIR, 'postgres', 'data', 'postmaster.pid');
  const killed = await spawn(env);
  await killed.dataset('products').post(products(3));
  await killed.stop('SIGKILL');
  const left = fs.readFileSync(lockFile, 'utf8');

  const next = await spawn(env);
  expect(await runCommand(['migrate'], env)).toEqual({ code: 0, stdout: 'The database is up to date.\n', stderr: '' });
  expect(await next.dataset('products').list('records')).toHaveLength(3);
  expect(fs.readFileSync(lockFile, 'utf8')).toBe(left);
  await next.stop();
  expect(fs.existsSync(lockFile)).toBe(false);
});

test('a port that is taken gives one line and a failing exit code', async () => {
  const PORT = await takenPort();
  expect(await runCommand(['serve'], { PORT, DATABASE_URL: (await createDatabase()).url })).toMatchObject({
    code: 1,
    stderr: `scrapesink: Port ${PORT} is taken on 127.0.0.1. Stop the program that has it, or set PORT to another.\n`,
  });
});

test('a database that does not answer gives one line, without the password', async () => {
  const { code, stderr } = await runCommand(['serve'], {
    DATABASE_URL: `postgres://sink:hunter2@127.0.0.1:${await takenPort()}/sink`,
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^scrapesink: Cannot connect to the database \(.+\)\. Check DATABASE_URL\.\n$/);
  expect(stderr).not.toContain('hunter2');
});
