import { Command } from 'commander';
import { lender } from '../../lender.config.ts';
import { serve } from '../serve.ts';
import { readSettings } from '../settings.ts';

/** The paths in the lender's config whose values still point at example.com. */
function placeholdersIn(value: unknown, path: string[] = []): string[] {
  if (typeof value === 'string') return /\bexample\.com\b/.test(value) ? [path.join('.')] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => placeholdersIn(inner, [...path, key]));
}

/** Keeps listening, since npm passes on a Ctrl+C that this process has already had from the terminal. */
function signalToStop(): Promise<void> {
  return new Promise((resolve) => {
    process.on('SIGTERM', resolve).on('SIGINT', resolve);
  });
}

export const serveCommand = new Command('serve')
  .description('migrate the database, then serve the site and its API')
  .action(async () => {
    const settings = readSettings(process.env);
    const server = await serve(settings);
    const stopping = signalToStop();

    const placeholders = settings.MODE === 'live' ? placeholdersIn(lender) : [];
    if (placeholders.length > 0) {
      server.services.log.warn(`lender.config.ts still has example.com in: ${placeholders.join(', ')}`);
    }
    console.log(`${lender.name} (${settings.MODE}) is running at ${server.url}`);

    await stopping;
    await server.stop();
  });
