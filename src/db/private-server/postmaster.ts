/** Starts and stops the private server's process. PostgreSQL's own lock file keeps it to one for a folder. */

import type { ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../model/errors.ts';
import { accountOwning, launch } from './account.ts';
import { findBinaries } from './binaries.ts';
import type { Cluster } from './cluster.ts';

export const LOOPBACK = '127.0.0.1';

/** Below the ports that systems give to outgoing connections, so that none takes ours while the server restarts. */
const PORTS = { first: 20_000, count: 10_000 };

/** What the lock file says. A server that was killed leaves it behind. */
export function readLockFile({ home }: Cluster): { pid: number; port: number } | null {
  try {
    const [pid, , , port] = fs.readFileSync(path.join(home, 'data', 'postmaster.pid'), 'utf8').split('\n');
    return pid && port ? { pid: Number(pid), port: Number(port) } : null;
  } catch {
    return null;
  }
}

/** The same port at each start while it is free, so that a URL saved in a SQL tool keeps working. */
export async function choosePort({ passwords }: Cluster): Promise<number> {
  const usual = createHash('sha256').update(passwords.postgres).digest().readUInt32BE();
  for (let step = 0; step < PORTS.count; step++) {
    const port = PORTS.first + ((usual + step) % PORTS.count);
    if (await isFree(port)) return port;
  }
  throw new Refusal('unavailable', `The private PostgreSQL found no free port on ${LOOPBACK}. Set DATABASE_URL.`);
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = net.createServer((socket) => socket.destroy());
    probe.on('error', () => resolve(false));
    probe.listen(port, LOOPBACK, () => probe.close(() => resolve(true)));
  });
}

export function startPostmaster({ home, name }: Cluster, port: number): ChildProcess {
  const account = accountOwning(path.join(home, 'data'));
  const major = Number(fs.readFileSync(path.join(home, 'data', 'PG_VERSION'), 'utf8'));
  const binaries = findBinaries(account, major);
  if (binaries === null) {
    throw new Refusal(
      'conflict',
      `${path.dirname(home)} holds data of PostgreSQL ${major}, which no other major version can read. Install PostgreSQL ${major} or put its bin folder on PATH, or set SCRAPESINK_DATA_DIR to a new folder.`,
    );
  }
  // A Unix socket would limit the length of the folder's path, and most SQL tools cannot use one.
  const settings = { listen_addresses: LOOPBACK, port, unix_socket_directories: '', fsync: 'on', cluster_name: name };
  const options = Object.entries(settings).flatMap(([setting, value]) => ['-c', `${setting}=${value}`]);
  const program = path.join(binaries, 'postgres');
  const child = launch({ program, account, home, args: (seen) => ['-D', path.join(seen, 'data'), ...options] });
  // A failure to spawn shows in exitCode, like any other failure to start.
  child.on('error', () => {});
  child.stdin?.destroy();
  child.unref();
  return child;
}

/** A fast shutdown: open transactions roll back, and a checkpoint is written. Call it only on a server that answers. */
export async function stopPostmaster(cluster: Cluster): Promise<void> {
  const running = readLockFile(cluster);
  if (running === null) return;
  process.kill(running.pid, 'SIGINT');
  while (readLockFile(cluster)?.pid === running.pid && isAlive(running.pid)) await sleep(20);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
