/** Databases for tests, each owned by an ordinary role of its own. */

import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';
import { migrate } from '../../src/db/migrate.ts';
import { connect } from '../../src/db/pool/connection.ts';

/** With CITUS=1 the tests' server is the coordinator of a cluster. */
export const IS_CLUSTER = Boolean(process.env.CITUS);

/** Runs SQL on a connection of its own, and returns the rows of the last statement. */
export async function runSql(url: string, text: string, params?: unknown[]): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    const results = [await client.query(text, params)].flat();
    return results.at(-1)?.rows ?? [];
  } finally {
    await client.end();
  }
}

export function asSuperuser(text: string, params?: unknown[]) {
  return runSql(inject('superuserUrl'), text, params);
}

/** `options` are those of CREATE DATABASE. */
export async function createDatabase(options = '') {
  const name = `test_${randomBytes(8).toString('hex')}`;
  const password = randomBytes(16).toString('hex');
  const createRole = `create role ${name} login password '${password}'`;
  if (IS_CLUSTER) await createOnCluster(name, createRole, options);
  else for (const text of [createRole, `create database ${name} owner ${name} ${options}`]) await asSuperuser(text);
  const url = `postgres://${name}:${password}@${new URL(inject('superuserUrl')).host}/${name}`;
  return {
    name,
    url,
    sql: (text: string, params?: unknown[]) => runSql(url, text, params),
    async drop() {
      await asSuperuser(`drop database if exists ${name} with (force)`);
    },
  };
}

/** Citus knows only the roles that were created through it. */
async function createOnCluster(name: string, createRole: string, options: string) {
  const [coordinator, workers] = [inject('superuserUrl'), inject('workerUrls')];
  await Promise.all([coordinator, ...workers].map((node) => runSql(node, `create database ${name} ${options}`)));
  const onNode = (node: string) => new URL(name, node).href;
  // Adding a node alters the superuser's role there, which two test files cannot do at once.
  const turn = new pg.Client(coordinator);
  await turn.connect();
  await turn.query('select pg_advisory_lock(1)');
  await formCluster(onNode(coordinator), workers.map(onNode)).finally(() => turn.end());
  for (const text of [createRole, `alter database ${name} owner to ${name}`]) await runSql(onNode(coordinator), text);
}

/** A clone of the database that the global setup has migrated. */
export async function createMigratedDatabase() {
  // A cluster's database cannot be cloned.
  if (IS_CLUSTER) {
    const created = await createDatabase();
    const pools = connect(created.url);
    await migrate(pools).finally(pools.close);
    return created;
  }
  const database = await createDatabase(`template ${inject('template')}`);
  const url = new URL(database.name, inject('superuserUrl')).href;
  await runSql(url, `reassign owned by ${inject('template')} to ${database.name}`);
  return database;
}

/** Makes a cluster of one database that every node has. The URLs are a superuser's. */
export async function formCluster(coordinator: string, workers: string[]) {
  await Promise.all([coordinator, ...workers].map((url) => runSql(url, 'create extension if not exists citus')));
  const address = (url: string) => [new URL(url).hostname, new URL(url).port];
  await runSql(coordinator, 'select citus_set_coordinator_host($1, $2)', address(coordinator));
  for (const worker of workers) await runSql(coordinator, 'select citus_add_node($1, $2)', address(worker));
}
