/** A throwaway PostgreSQL on loopback, which asks for no password. */

import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { accountForNewData } from '../../src/db/private-server/account.ts';
import { findBinaries } from '../../src/db/private-server/binaries.ts';
import { freePort } from './free-port.ts';

const account = accountForNewData();
export const binaries = path.dirname(fs.realpathSync(path.join(findBinaries(account) ?? '', 'postgres')));

const SETTINGS = `
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 300
`;

/** `settings` are lines of postgresql.conf. `url` is that of its superuser. */
export async function startPlainServer(settings = '') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scrapesink-postgres-'));
  if (account) fs.chownSync(folder, account.uid, account.gid);
  const data = path.join(folder, 'data');
  // A node of Citus looks for certificates in its home when it connects to another.
  const options = { ...account, cwd: folder, env: { ...process.env, HOME: folder } };
  const run = async (program: string, ...args: string[]) =>
    void (await promisify(execFile)(path.join(binaries, program), ['-D', data, ...args], options));
  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8';
  await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', `--locale=${locale}`, '--no-sync');
  const port = await freePort();
  fs.appendFileSync(path.join(data, 'postgresql.conf'), `${SETTINGS}port = ${port}\n${settings}`);
  const start = () => run('pg_ctl', '-l', path.join(folder, 'log'), '-w', 'start');
  const crash = () => run('pg_ctl', '-m', 'immediate', '-w', 'stop');
  async function remove() {
    if (fs.existsSync(path.join(data, 'postmaster.pid'))) await crash();
    fs.rmSync(folder, { recursive: true });
  }
  await start();
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, data, start, crash, remove };
}
