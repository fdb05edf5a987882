/** Vitest's global setup: one private server for the whole run. */

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { TestProject } from 'vitest/node';
import { joinPrivateServer } from '../../src/db/private-server/server.ts';

declare module 'vitest' {
  interface ProvidedContext {
    superuserUrl: string;
  }
}

export default async function setup(project: TestProject) {
  // Each project inherits this setup, and inherits what the root provides too.
  if (!project.isRootProject()) return;
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'scrapesink-test-'));
  const server = await joinPrivateServer(dataDir, () => {});
  project.provide('superuserUrl', server.superuserUrl);
  return async () => {
    await server.leave();
    fs.rmSync(dataDir, { recursive: true });
  };
}
