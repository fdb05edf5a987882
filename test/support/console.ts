/** Builds the console where the service looks for it, so that no test depends on an earlier `npm run build`. */

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export async function buildConsole() {
  await promisify(execFile)(process.execPath, [fileURLToPath(new URL('../../src/console/build.js', import.meta.url))]);
}
