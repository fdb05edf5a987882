#!/usr/bin/env node
/** The bin: gathers the commands, and turns a failure into one line and an exit code. */

import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addAlertsCommand } from './cli/commands/alerts.ts';
import { addCompareCommand } from './cli/commands/compare.ts';
import { addDatasetsCommand } from './cli/commands/datasets.ts';
import { addDemoCommand } from './cli/commands/demo.ts';
import { addExportCommand } from './cli/commands/export.ts';
import { addInferCommand } from './cli/commands/infer.ts';
import { addMigrateCommand } from './cli/commands/migrate.ts';
import { addPostgresCommand } from './cli/commands/postgres.ts';
import { addPushCommand } from './cli/commands/push.ts';
import { addQuarantineCommand } from './cli/commands/quarantine.ts';
import { addRunsCommand } from './cli/commands/runs.ts';
import { addServeCommand } from './cli/commands/serve.ts';
import { addTokenCommand } from './cli/commands/token.ts';
import { hasStatus } from './client/client.ts';
import { printable } from './client/printable.ts';

const { version, description } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const program = new Command('scrapesink').description(description).version(version).enablePositionalOptions();
addServeCommand(program);
addPushCommand(program);
addExportCommand(program);
addCompareCommand(program);
addInferCommand(program);
addDatasetsCommand(program);
addRunsCommand(program);
addQuarantineCommand(program);
addAlertsCommand(program);
addDemoCommand(program);
addMigrateCommand(program);
addTokenCommand(program);
addPostgresCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  const advice = hasStatus(error, 401) ? ' This command takes its token from SCRAPESINK_TOKEN, or --token.' : '';
  const message = `scrapesink: ${error instanceof Error ? error.message : error}${advice}`;
  console.error(message.split('\n').map(printable).join('\n'));
  if (process.env.LOG_LEVEL === 'debug') console.error(error);
  process.exitCode = 1;
}
