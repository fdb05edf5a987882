/** What the commands that talk to a running service share: their options, and how they answer. */

import type { Command } from 'commander';
import { printable } from '../client/printable.ts';

export interface RemoteOptions {
  url?: string;
  token?: string;
  json?: boolean;
}

/** Adds `--url`, `--token` and `--json`, and examples to the help. The client itself reads the two variables. */
export function remote(command: Command, ...examples: string[]): Command {
  return command
    .option('--url <url>', 'the service (default: SCRAPESINK_URL, or http://127.0.0.1:8080)')
    .option('--token <token>', 'its bearer token (default: SCRAPESINK_TOKEN)')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  scrapesink ${example}`).join('\n')}`);
}

export function answer({ json }: RemoteOptions, result: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(result, null, 2) : lines.map(printable).join('\n'));
}

/** For what is not the result, so that standard output can be piped. */
export function note(text: string): void {
  console.error(printable(text));
}
