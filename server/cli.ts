#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { applicantCommand } from './commands/applicant.ts';
import { applicationsCommand } from './commands/applications.ts';
import { funnelCommand } from './commands/funnel.ts';
import { recordsCommand } from './commands/records.ts';
import { purgeCommand } from './commands/purge.ts';
import { serveCommand } from './commands/serve.ts';
import { INVESTMENTS } from './handover/records.ts';
import { ApiError } from './http/errors.ts';
import { safeError } from './log.ts';
import { OperatorError } from './operator-error.ts';

// What is already in the environment wins.
if (existsSync('.env')) process.loadEnvFile();

const program = new Command('loan-wizard')
  .description('Runs the site, and hands what applicants submit to the lender.')
  .showHelpAfterError()
  .addCommand(serveCommand)
  .addCommand(applicationsCommand)
  .addCommand(recordsCommand(INVESTMENTS))
  .addCommand(applicantCommand)
  .addCommand(purgeCommand)
  .addCommand(funnelCommand);

try {
  await program.parseAsync();
} catch (error) {
  // A fault of the file system, such as a folder that may not be written, names its own cause and path.
  const isPlain = error instanceof OperatorError || (error instanceof Error && 'syscall' in error);
  if (error instanceof ApiError)
    console.error(Object.values(error.extras.errors ?? [error.message]).join('\n'));
  else console.error(isPlain ? error.message : safeError(error));
  process.exitCode = 1;
}
