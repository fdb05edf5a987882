import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { joinPrivateServer } from '../../src/db/private-server/server.ts';
import { runSql } from '../support/database.ts';
import { scratchFolder } from '../support/process.ts';

async function join(dataDir: string) {
  const notices: string[] = [];
  const server = await joinPrivateServer(dataDir, (notice) => notices.push(notice));
  onTestFinished(server.leave);
  return { ...server, notices, sql: (text: string) => runSql(server.url, text) };
}

const inData = (dataDir: string, name: string) => path.join(dataDir, 'postgres', 'data', name);
const isRunning = (dataDir: string) => fs.existsSync(inData(dataDir, 'postmaster.pid'));

test('it is durable, on loopback only, behind a password, and used by an ordinary role', async () => {
  const dataDir = scratchFolder();
  const server = await join(dataDir);
  expect(
    await server.sql(`select current_setting('fsync') as fsync, current_setting('listen_addresses') as address,
      current_setting('is_superuser') as superuser, lower('ÄÖ') as lower`),
  ).toEqual([{ fsync: 'on', address: '127.0.0.1', superuser: 'off', lower: 'äö' }]);
  await expect(runSql(server.url.replace('@', 'x@'), 'select')).rejects.toThrow('password authentication failed');
  expect(fs.statSync(path.join(dataDir, 'postgres', 'passwords.json')).mode & 0o777).toBe(0o600);
});

test('it keeps its data and its URL across a stop, in a long path below a closed folder', async () => {
  const closed = scratchFolder();
  const dataDir = path.join(closed, "it's a long name ".repeat(12), '.scrapesink');
  const first = await join(dataDir);
  await first.sql('create table kept as select 7 as n');
  await first.leave();
  expect(isRunning(dataDir)).toBe(false);

  const second = await join(dataDir);
  expect(second.url).toBe(first.url);
  expect(await second.sql('table kept')).toEqual([{ n: 7 }]);
  expect(fs.statSync(closed).mode & 0o777).toBe(0o700);
});

test('those who start at once on a new folder share one server, and the last to leave stops it', async () => {
  const dataDir = scratchFolder();
  const [first, second, last] = await Promise.all([join(dataDir), join(dataDir), join(dataDir)]);
  expect(fs.readdirSync(dataDir)).toEqual(['postgres']);
  await first.sql('create table shared as select 1 as n');
  await Promise.all([first.leave(), second.leave()]);
  expect(await last.sql('table shared')).toEqual([{ n: 1 }]);
  expect(last.notices.join()).not.toContain('went away');
  await last.leave();
  expect(isRunning(dataDir)).toBe(false);
});

test('a server that is killed comes back at the same URL, with what it had committed', async () => {
  const dataDir = scratchFolder();
  const server = await join(dataDir);
  await server.sql('create table kept as select 7 as n');
  process.kill(Number.parseInt(fs.readFileSync(inData(dataDir, 'postmaster.pid'), 'utf8'), 10), 'SIGKILL');
  await expect.poll(() => server.notices).toContain('The private PostgreSQL is back.');
  expect(await server.sql('table kept')).toEqual([{ n: 7 }]);
});

test('it takes another port when its usual one is taken', async () => {
  const dataDir = scratchFolder();
  const first = await join(dataDir);
  await first.leave();
  const other = net.createServer().listen(Number(new URL(first.url).port), '127.0.0.1');
  onTestFinished(() => void other.close());
  expect(await (await join(dataDir)).sql('select 1 as n')).toEqual([{ n: 1 }]);
});

test('data of another major version is refused, and left as it is', async () => {
  const dataDir = scratchFolder();
  await (await join(dataDir)).leave();
  fs.writeFileSync(inData(dataDir, 'PG_VERSION'), '99\n');
  await expect(join(dataDir)).rejects.toThrow(/holds data of PostgreSQL 99.*Install PostgreSQL 99/);
  expect(fs.readFileSync(inData(dataDir, 'PG_VERSION'), 'utf8')).toBe('99\n');
});

test("a server that cannot start is reported in PostgreSQL's words", async () => {
  const dataDir = scratchFolder();
  await (await join(dataDir)).leave();
  fs.appendFileSync(inData(dataDir, 'postgresql.conf'), 'shared_buffers = plenty\n');
  await expect(join(dataDir)).rejects.toThrow(/did not start \(configuration file .* contains errors\).*postgres\.log/);
});

test('a folder that cannot be made is reported with the variable to change', async () => {
  const file = path.join(scratchFolder(), 'file');
  fs.writeFileSync(file, '');
  await expect(join(file)).rejects.toThrow(/cannot use .*SCRAPESINK_DATA_DIR/);
});
