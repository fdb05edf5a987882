/** Runs PostgreSQL's programs as an account that they accept: they refuse root. */

import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../model/errors.ts';

/** Undefined stands for the account of this process. */
export type Account = { uid: number; gid: number } | undefined;

export function accountForNewData(): Account {
  if (process.getuid?.() !== 0) return undefined;
  for (const name of ['postgres', 'nobody']) {
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout));
    if (uid && gid) return { uid, gid };
  }
  throw new Refusal(
    'invalid',
    'PostgreSQL does not run as root, and there is no user postgres or nobody. Run scrapesink as another user, or set DATABASE_URL.',
  );
}

export function accountOwning(data: string): Account {
  if (process.getuid?.() !== 0) return undefined;
  const { uid, gid } = fs.statSync(data);
  if (uid !== 0) return { uid, gid };
  throw new Refusal(
    'invalid',
    `${data} belongs to root, and PostgreSQL does not run as root. Give it to another user: chown -R nobody ${data}`,
  );
}

export function canEnter(account: Account, folder: string): boolean {
  return account === undefined || spawnSync('test', ['-x', folder], { ...account, cwd: '/' }).status === 0;
}

interface Launch {
  program: string;
  account: Account;
  /** The folder that holds `data`, and the log to which the program writes. */
  home: string;
  /** The arguments, given the path by which the program finds `home`. */
  args(home: string): string[];
}

export function logFile(home: string): string {
  return path.join(home, 'postgres.log');
}

/**
 * The program gets its own process group, so that Ctrl-C does not stop the database under requests in flight.
 *
 * An account may be barred from a folder above `home`, as it is from /root. It then inherits `home` already open, and
 * reaches it through /proc, so that no permission of the user's folders has to change.
 */
export function launch({ program, account, home, args }: Launch): ChildProcess {
  const log = fs.openSync(logFile(home), 'a', 0o600);
  const inherited = process.platform === 'linux' && !canEnter(account, home) ? [fs.openSync(home, 'r')] : [];
  try {
    return spawn(program, args(inherited.length > 0 ? '/proc/self/fd/3' : home), {
      ...account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      detached: true,
      stdio: ['pipe', log, log, ...inherited],
    });
  } finally {
    for (const descriptor of [log, ...inherited]) fs.closeSync(descriptor);
  }
}

/** The last thing that a program complained of. */
export function lastComplaint(home: string): string {
  const lines = fs.readFileSync(logFile(home), 'utf8').trimEnd().split('\n');
  const line = lines.findLast((candidate) => /FATAL|PANIC|error/.test(candidate)) ?? lines.at(-1) ?? '';
  return line.replace(/^.*(FATAL|PANIC): +/, '');
}
