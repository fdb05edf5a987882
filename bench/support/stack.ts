/** What a benchmark runs on: a throwaway private PostgreSQL, and programs that serve HTTP on loopback. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { joinPrivateServer } from '../../src/db/private-server/server.ts';

/** The built service, so that no compiler runs in the measured process. */
const SERVICE = [fileURLToPath(new URL('../../dist/main.js', import.meta.url)), 'serve'];

export interface Server {
  base: string;
  /** Throws unless the status is 2xx. A body that is not a Buffer is sent as JSON. */
  request(method: string, path: string, body?: unknown): Promise<Buffer>;
  /** The most resident memory that the process has had, in MB. It needs Linux. */
  peakMemory(): number;
  stop(): Promise<void>;
}

export interface Stack {
  databaseUrl: string;
  /** As the superuser. */
  sql(text: string): Promise<pg.QueryResultRow[]>;
  /** Starts the service, or the Node program with these arguments, which must print its address. */
  serve(args?: string[]): Promise<Server>;
}

export async function withStack<T>(work: (stack: Stack) => Promise<T>): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scrapesink-bench-'));
  const postgres = await joinPrivateServer(folder, () => {});
  const client = new pg.Client(postgres.superuserUrl);
  const servers: Server[] = [];
  async function serve(args = SERVICE): Promise<Server> {
    const server = await startServer(args, postgres.url, path.join(folder, `${servers.length}.log`));
    servers.push(server);
    return server;
  }
  try {
    await client.connect();
    return await work({ databaseUrl: postgres.url, sql: async (text) => (await client.query(text)).rows, serve });
  } finally {
    await Promise.all([client.end(), ...servers.map((server) => server.stop())]);
    await postgres.leave();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function startServer(args: string[], databaseUrl: string, logFile: string): Promise<Server> {
  const log = fs.openSync(logFile, 'w');
  const env = { PATH: process.env.PATH, DATABASE_URL: databaseUrl, PORT: '0' };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', log, log] });
  const exited = once(child, 'exit');
  let base: string | undefined;
  while (base === undefined) {
    if (child.exitCode !== null) throw new Error(`${args[0]} did not start:\n${fs.readFileSync(logFile, 'utf8')}`);
    await new Promise((done) => setTimeout(done, 50));
    base = /listening on (\S+)\s/.exec(fs.readFileSync(logFile, 'utf8'))?.[1];
  }
  const agent = new http.Agent({ keepAlive: true });
  return {
    base,
    request: (method, path, body) => request(agent, method, base + path, body),
    peakMemory: () => Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024,
    async stop() {
      agent.destroy();
      child.kill();
      await exited;
    },
  };
}

async function request(agent: http.Agent, method: string, url: string, body: unknown): Promise<Buffer> {
  const headers = body === undefined ? {} : { 'content-type': 'application/json' };
  const sent = http.request(url, { method, agent, headers }).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [http.IncomingMessage];
  const bytes = Buffer.concat(await response.toArray());
  if ((response.statusCode ?? 0) >= 300) throw new Error(`${method} ${url} answered ${response.statusCode}: ${bytes}`);
  return bytes;
}
