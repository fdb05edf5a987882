/** Vitest's global setup: one server, one migrated database to clone, and one compiled copy of src. */

import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import type { TestProject } from 'vitest/node';
import { migrate } from '../../src/db/migrate.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { startNodes } from './citus.ts';
import { COMPILED_FOLDER, compileSource } from './compile.ts';
import { IS_CLUSTER } from './database.ts';
import { startPlainServer } from './plain-server.ts';

declare module 'vitest' {
  interface ProvidedContext {
    superuserUrl: string;
    /** The name of the migrated database, and of the role that owns what is in it. */
    template: string;
    /** With CITUS=1 the server is the coordinator of these. */
    workerUrls: string[];
  }
}

export default async function setup(project: TestProject) {
  // Each project inherits this setup, and inherits what the root provides too.
  if (!project.isRootProject()) return;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), COMPILED_FOLDER));
  const [{ coordinator, workers, remove }, main] = await Promise.all([startServer(), compileSource(folder)]);
  process.env.COMPILED_MAIN = main;
  project.onTestsRerun(async () => void (await compileSource(folder)));
  project.provide('superuserUrl', coordinator.url);
  project.provide(
    'workerUrls',
    workers.map(({ url }) => url),
  );
  project.provide('template', await createTemplate(coordinator.url));
  return async () => {
    await remove();
    fs.rmSync(folder, { recursive: true });
  };
}

/** The tests' many databases are too short-lived to need a vacuum, and those that crash a server start their own. */
const SETTINGS = 'fsync = off\nfull_page_writes = off\nautovacuum = off\njit = off\n';

async function startServer() {
  if (IS_CLUSTER) return startNodes(SETTINGS);
  const coordinator = await startPlainServer(`${SETTINGS}wal_level = minimal\nmax_wal_senders = 0`);
  return { coordinator, workers: [], remove: coordinator.remove };
}

/** The role does not own the database itself, or `reassign owned` in a clone would hand the template on too. */
async function createTemplate(superuserUrl: string): Promise<string> {
  const [name, password] = ['migrated', randomBytes(16).toString('hex')];
  const superuser = new pg.Client(superuserUrl);
  await superuser.connect();
  await superuser.query(`create database ${name}`);
  await superuser.query(
    `create role ${name} login password '${password}'; grant create on database ${name} to ${name}`,
  );
  await superuser.end();
  const database = connect(`postgres://${name}:${password}@${new URL(superuserUrl).host}/${name}`);
  await migrate(database).finally(database.close);
  return name;
}
