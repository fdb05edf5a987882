/** Vitest's global setup: one private server, one migrated database to clone, and one compiled copy of src. */

import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import type { TestProject } from 'vitest/node';
import { migrate } from '../../src/db/migrate.ts';
import { connect } from '../../src/db/pool/connection.ts';
import { joinPrivateServer } from '../../src/db/private-server/server.ts';
import { startNodes } from './citus.ts';
import { compileSource } from './compile.ts';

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
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scrapesink-test-'));
  const [server, main] = await Promise.all([startServer(folder), compileSource(folder)]);
  process.env.COMPILED_MAIN = main;
  project.onTestsRerun(async () => void (await compileSource(folder)));
  project.provide('superuserUrl', server.superuserUrl);
  project.provide('workerUrls', server.workerUrls);
  project.provide('template', await createTemplate(server.superuserUrl));
  return async () => {
    await server.leave();
    fs.rmSync(folder, { recursive: true });
  };
}

async function startServer(folder: string) {
  if (!process.env.CITUS) return { ...(await joinPrivateServer(folder, () => {})), workerUrls: [] };
  const { coordinator, workers, remove } = await startNodes('fsync = off');
  return { superuserUrl: coordinator.url, workerUrls: workers.map(({ url }) => url), leave: remove };
}

/** The role does not own the database itself, or `reassign owned` in a clone would hand the template on too. */
async function createTemplate(superuserUrl: string): Promise<string> {
  const [name, password] = ['migrated', randomBytes(16).toString('hex')];
  const superuser = new pg.Client(superuserUrl);
  await superuser.connect();
  // The tests' many databases are too short-lived to need a vacuum.
  await superuser.query('alter system set autovacuum = off');
  await superuser.query('select pg_reload_conf()');
  await superuser.query(`create database ${name}`);
  await superuser.query(
    `create role ${name} login password '${password}'; grant create on database ${name} to ${name}`,
  );
  await superuser.end();
  const database = connect(`postgres://${name}:${password}@${new URL(superuserUrl).host}/${name}`);
  await migrate(database).finally(database.close);
  return name;
}
