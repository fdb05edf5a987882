#!/usr/bin/env node
/** The bin: gathers the commands, and turns a failure into one line and an exit code. */

import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addMigrateCommand } from './cli/migrate.ts';
import { addPostgresCommand } from './cli/postgres.ts';
import { addServeCommand } from './cli/serve-command.ts';
import { addTokenCommand } from './cli/token.ts';

const { version, description } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const program = new Command('scrapesink').description(description).version(version).enablePositionalOptions();
addServeCommand(program);
addMigrateCommand(program);
addTokenCommand(program);
addPostgresCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`scrapesink: ${error instanceof Error ? error.message : error}`);
  if (process.env.LOG_LEVEL === 'debug') console.error(error);
  process.exitCode = 1;
}
