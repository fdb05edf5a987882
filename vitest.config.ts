/** `npm test` runs `default` and `mocking`. `system` needs the programs that .ci/run installs, and the others only Node. */

import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** A mocked module would reach the other files of a shared process, so these files get processes of their own. */
const MOCKING = fs
  .readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((name) => `test/${name}`)
  .filter((file) => file.endsWith('.test.ts') && /vi\.(do)?mock\(/i.test(fs.readFileSync(file, 'utf8')));

/** These kill or start many processes, or search at random. Together they take longer than all the others. */
const SLOW = [
  'test/{faults,fuzz}/**/*.test.ts',
  'test/cli/{commands,push,serve}.test.ts',
  'test/db/private-server.test.ts',
  'test/ingest/{central-rule,sent-model}.test.ts',
];

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    // Tests spend much of their time waiting for PostgreSQL, so even a small machine gains by running three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Loading the service anew for each file would take a third of the run.
    isolate: false,
    setupFiles: 'test/support/restore.ts',
    testTimeout: 120_000 * Number(process.env.FUZZ ?? 1),
    hookTimeout: 120_000,
    teardownTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: { name: 'default', include: ['test/**/*.test.ts'], exclude: ['test/system/**', ...MOCKING, ...SLOW] },
      },
      { extends: true, test: { name: 'mocking', include: MOCKING, isolate: true } },
      { extends: true, test: { name: 'slow', include: SLOW } },
      { extends: true, test: { name: 'system', include: ['test/system/**/*.test.ts'] } },
    ],
  },
});
