/**
 * Shares one private server among the processes that use a folder: the first starts it, and the last stops it.
 * Each holds a session with a shared lock. PostgreSQL thus keeps the count, and a killed process drops out by itself.
 */

import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Refusal } from '../../model/errors.ts';
import { lastComplaint, logFile } from './account.ts';
import { type Cluster, openCluster } from './cluster.ts';
import { choosePort, LOOPBACK, readLockFile, startPostmaster, stopPostmaster } from './postmaster.ts';

export interface PrivateServer {
  /** For the ordinary role that owns the service's database. */
  url: string;
  superuserUrl: string;
  /** Stops the server, unless another process uses it. */
  leave(): Promise<void>;
}

const IN_USE = "hashtextextended('scrapesink.private-server', 0)";
const CANNOT_CONNECT_NOW = '57P03';
const INVALID_PASSWORD = '28P01';
const MAX_STARTS = 4;
const POLL_MS = 25;
const RETRY_MS = 500;

/** Creates and starts the server as needed, and until `leave` starts it again whenever it dies. */
export async function joinPrivateServer(dataDir: string, report: (message: string) => void): Promise<PrivateServer> {
  if (process.platform === 'win32') {
    throw new Refusal('invalid', 'The private PostgreSQL does not run on Windows. Use WSL, or set DATABASE_URL.');
  }
  const cluster = await openCluster(dataDir, report);
  let session = await join(cluster);
  const { port } = session;
  let leaving = false;
  let rejoining = Promise.resolve();

  function watch(): void {
    session.once('end', () => {
      rejoining = rejoin();
    });
  }

  async function rejoin(): Promise<void> {
    if (!leaving) report('The private PostgreSQL went away. Starting it again.');
    let reported = '';
    while (!leaving) {
      try {
        // The pools know the server by its port.
        session = await join(cluster, port);
        watch();
        report('The private PostgreSQL is back.');
        return;
      } catch (error) {
        const message = error instanceof Error ? error.message : String(error);
        if (message !== reported) report(message);
        reported = message;
        await sleep(RETRY_MS);
      }
    }
  }

  async function leave(): Promise<void> {
    leaving = true;
    await rejoining;
    try {
      if (await isLastToLeave(session)) await stopPostmaster(cluster);
    } finally {
      await session.end();
    }
  }

  watch();
  return { url: urlOf(cluster, 'scrapesink', port), superuserUrl: urlOf(cluster, 'postgres', port), leave };
}

function urlOf(
  { passwords }: Cluster,
  role: keyof Cluster['passwords'],
  port: number,
  database = 'scrapesink',
): string {
  return `postgres://${role}:${passwords[role]}@${LOOPBACK}:${port}/${database}`;
}

/** Waits as long as a server is starting, recovering or stopping, and gives up only when starts keep failing. */
async function join(cluster: Cluster, port?: number): Promise<pg.Client> {
  let child: ChildProcess | undefined;
  for (let starts = 0; ; await sleep(POLL_MS)) {
    const running = readLockFile(cluster);
    const outcome = running && (await openSession(cluster, running.port));
    if (outcome instanceof pg.Client) return outcome;
    if (outcome === CANNOT_CONNECT_NOW) continue;
    if (outcome === INVALID_PASSWORD && child !== undefined) {
      throw new Refusal(
        'unavailable',
        `The private PostgreSQL refuses the password of the role postgres. Put its present one in ${cluster.home}/passwords.json.`,
      );
    }
    if (child?.exitCode === null && child.signalCode === null) continue;
    if (starts === MAX_STARTS) {
      throw new Refusal(
        'unavailable',
        `The private PostgreSQL did not start (${lastComplaint(cluster.home)}). See ${logFile(cluster.home)}.`,
      );
    }
    // A start also fails when another process wins the race, or while the backends of a killed server linger.
    await sleep(starts++ * RETRY_MS);
    child = startPostmaster(cluster, port ?? (await choosePort(cluster)));
  }
}

/** A session that holds the shared lock, or else the SQLSTATE of the refusal, if there is one. */
async function openSession(cluster: Cluster, port: number): Promise<pg.Client | string | undefined> {
  const session = new pg.Client({
    // The service's own database may be dropped for a restore.
    connectionString: urlOf(cluster, 'postgres', port, 'postgres'),
    application_name: 'scrapesink',
    connectionTimeoutMillis: 10_000,
  });
  // The end of the session is what counts, and follows every error.
  session.on('error', () => {});
  let code: string | undefined;
  try {
    await session.connect();
    const locked = await session.query(
      `select pg_advisory_lock_shared(${IN_USE}) where current_setting('cluster_name') = $1`,
      [cluster.name],
    );
    if (locked.rowCount === 1) return session;
  } catch (error) {
    if (error instanceof pg.DatabaseError) code = error.code;
  }
  await session.end();
  return code;
}

/** The last one keeps the lock exclusively, so that a newcomer waits for the stop and then starts the server anew. */
async function isLastToLeave(session: pg.Client): Promise<boolean> {
  try {
    await session.query(`select pg_advisory_unlock_shared(${IN_USE})`);
    const { rows } = await session.query(`select pg_try_advisory_lock(${IN_USE}) as last`);
    return rows[0].last;
  } catch {
    // The server is already gone.
    return false;
  }
}
