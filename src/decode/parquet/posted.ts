/**
 * Reads a posted Parquet file in a process of its own. The library believes the counts inside a page, so a few wrong
 * bytes can exhaust the heap. In a thread, that can still end the whole service.
 */

import { execFile } from 'node:child_process';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal, type RefusalKind } from '../../model/errors.ts';
import { MAX_BODY_BYTES } from '../../model/limits.ts';

const HEAP_MIB = 384;
const TIMEOUT_MS = 30_000;

/** It is `.ts` when the service runs from its source, through tsx. */
const EXTENSION = extname(import.meta.url);
const ARGUMENTS = [
  `--max-old-space-size=${HEAP_MIB}`,
  ...(EXTENSION === '.ts' ? ['--import', 'tsx'] : []),
  fileURLToPath(new URL(`child${EXTENSION}`, import.meta.url)),
];

export function parquetAsJsonLines(bytes: Buffer): Promise<Buffer> {
  const options = {
    encoding: 'buffer',
    env: {},
    maxBuffer: MAX_BODY_BYTES,
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, ARGUMENTS, options, (error, lines, messages) => {
      const [, kind, message] = /^refused (\w+) (.*)/m.exec(String(messages)) ?? [];
      if (error === null) resolve(lines);
      else if (message !== undefined) reject(new Refusal(kind as RefusalKind, message));
      else reject(error.signal ? tooCostly() : error);
    });
    // If the process ends early, the callback above says why.
    child.stdin?.on('error', () => {}).end(bytes);
  });
}

function tooCostly(): Refusal {
  const cost = `${HEAP_MIB} MiB or ${TIMEOUT_MS / 1000} seconds`;
  return new Refusal(
    'too_large',
    `The Parquet file takes over ${cost} to read. It is damaged, or has to be sent in parts.`,
  );
}
