/** `npm test` runs `default`. `system` needs the programs that .ci/run installs, and the others only Node. */

import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { COMPILED_FOLDER, importCompiled } from './test/support/compile.ts';

/** These kill or start many processes, or search at random. Together they take longer than all the others. */
const SLOW = [
  'test/{faults,fuzz}/**/*.test.ts',
  'test/cli/{commands,push,serve}.test.ts',
  'test/db/private-server.test.ts',
  'test/ingest/{central-rule,sent-model}.test.ts',
];

export default defineConfig({
  plugins: [importCompiled],
  test: {
    globalSetup: 'test/support/setup.ts',
    server: { deps: { external: [new RegExp(COMPILED_FOLDER)] } },
    forceRerunTriggers: ['**/src/**'],
    // Tests spend much of their time waiting for PostgreSQL, so even a small machine gains by running three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Loading the service anew for each file would take a third of the run.
    isolate: false,
    // Most code runs too briefly here to repay the optimising compiler.
    execArgv: ['--interrupt-budget=1000000'],
    setupFiles: 'test/support/restore.ts',
    testTimeout: 120_000 * Number(process.env.FUZZ ?? 1),
    hookTimeout: 120_000,
    teardownTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: { name: 'default', include: ['test/**/*.test.ts'], exclude: ['test/system/**', ...SLOW] },
      },
      { extends: true, test: { name: 'slow', include: SLOW } },
      { extends: true, test: { name: 'system', include: ['test/system/**/*.test.ts'] } },
    ],
  },
});
