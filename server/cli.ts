#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { serveCommand } from './commands/serve.ts';
import { safeError } from './log.ts';
import { OperatorError } from './operator-error.ts';

// What is already in the environment wins.
if (existsSync('.env')) process.loadEnvFile();

const program = new Command('loan-wizard')
  .description('Runs the site, and hands what applicants submit to the lender.')
  .showHelpAfterError()
  .addCommand(serveCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof OperatorError ? error.message : safeError(error));
  process.exitCode = 1;
}
