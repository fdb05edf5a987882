/** A Citus cluster on loopback, for the tests that need one, and with CITUS=1 for all tests. */

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { binaries, startPlainServer } from './plain-server.ts';

/** Few shards make datasets quick to create, and a crashed worker's commits are completed soon. */
const SETTINGS = `
max_worker_processes = 100
wal_level = logical
shared_preload_libraries = citus
citus.local_hostname = '127.0.0.1'
citus.enable_statistics_collection = off
citus.shard_count = 6
citus.recover_2pc_interval = 2s
`;

/** Whether the PostgreSQL that the tests start has the extension. */
export function isCitusInstalled(): boolean {
  const config = path.join(binaries, 'pg_config');
  if (!fs.existsSync(config)) return false;
  const shared = execFileSync(config, ['--sharedir'], { encoding: 'utf8' }).trim();
  return fs.existsSync(path.join(shared, 'extension', 'citus.control'));
}

export type CitusNode = Awaited<ReturnType<typeof startNode>>;

/** It belongs to no cluster yet. */
export function startNode(settings = '') {
  return startPlainServer(SETTINGS + settings);
}

/** A coordinator and two workers. */
export async function startNodes(settings = '') {
  const nodes = await Promise.all([startNode(settings), startNode(settings), startNode(settings)]);
  const [coordinator, ...workers] = nodes;
  return { coordinator, workers, remove: async () => void (await Promise.all(nodes.map((node) => node.remove()))) };
}
