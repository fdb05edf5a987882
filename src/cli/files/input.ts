/** Turns an argument of `push` or `infer` into an input that can be read more than once. */

import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { watchExit } from '../../client/exit.ts';
import { Refusal } from '../../model/errors.ts';

export interface Input {
  /** As the user wrote it. */
  label: string;
  name: string;
  path: string;
  /** The records' files, if it is a Crawlee dataset folder. */
  items: string[] | null;
  /** Null for a pipe. */
  modifiedAt: number | null;
}

const CRAWLEE_ITEM = /^\d+\.json$/;

export async function openInput(argument: string): Promise<Input> {
  if (argument === '-') return fromPipe('stdin', process.stdin);
  const stats = await stat(argument).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Refusal('not_found', `There is no file ${argument}.`) : error;
  });
  if (!stats.isFile() && !stats.isDirectory()) return fromPipe(argument, createReadStream(argument));
  const items = stats.isDirectory() ? await itemsOf(argument) : null;
  return { label: argument, name: basename(resolve(argument)), path: argument, items, modifiedAt: stats.mtimeMs };
}

async function itemsOf(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => CRAWLEE_ITEM.test(name));
  if (names.length > 0) return names.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  throw new Refusal(
    'invalid',
    `The folder ${folder} holds no files such as 000000001.json. Name one Crawlee dataset, as in ` +
      `storage/datasets/default, or the files themselves, as in ${join(folder, '*.csv')}.`,
  );
}

async function fromPipe(label: string, pipe: Readable): Promise<Input> {
  const folder = mkdtempSync(join(tmpdir(), 'scrapesink-'));
  watchExit(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'input');
  await pipeline(pipe, createWriteStream(path));
  return { label, name: 'stdin', path, items: null, modifiedAt: null };
}

export async function digestOf({ path, items }: Input): Promise<string> {
  const hash = createHash('sha256');
  if (items === null) for await (const chunk of createReadStream(path)) hash.update(chunk);
  else for (const item of items) hash.update(await readFile(join(path, item)));
  return hash.digest('hex');
}
