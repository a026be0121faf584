import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { build, createServer, mergeConfig, type InlineConfig } from 'vite';
import { earlierCharts } from './atlas/earlier-charts.ts';
import { OVERVIEW_PICTURE, overviewPicture } from './overview-picture.ts';
import { explorerConfig, REPOSITORY } from './vite-config.ts';

interface Compared {
  against?: string;
}

async function configFor({ against }: Compared, extra: InlineConfig): Promise<InlineConfig> {
  const earlier = against === undefined ? null : await earlierCharts(REPOSITORY, against);
  return mergeConfig(explorerConfig(earlier), extra);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 65535.');
}

const against = new Option('--against <git ref>', 'mark what has changed since a branch, tag or commit');
const program = new Command('npm run flow --').description('The flow explorer: see docs/flow-explorer.md.');

program
  .command('serve', { isDefault: true })
  .description('serve the explorer, and redraw it when a chart is saved')
  .addOption(against)
  .option('--port <number>', 'the first port to try', parsePort, 4400)
  .action(async (options: Compared & { port: number }) => {
    const server = await createServer(
      await configFor(options, { server: { host: '127.0.0.1', port: options.port } }),
    );
    await server.listen();
    const view = options.against ? '#/loan?view=changes' : '';
    console.log(`The flow explorer is at ${server.resolvedUrls?.local[0]}${view}`);
  });

program
  .command('build')
  .description('write the explorer as static files')
  .addOption(against)
  .option('--out <folder>', 'where to write them, in place of dist/flow')
  .action(async (options: Compared & { out?: string }) => {
    const outDir = options.out ? resolve(options.out) : join(REPOSITORY, 'dist/flow');
    // A folder that the user names may hold other things.
    await build(await configFor(options, { build: { outDir, emptyOutDir: !options.out } }));
    console.log(`Wrote ${join(outDir, 'index.html')}`);
  });

program
  .command('picture')
  .description(`redraw ${OVERVIEW_PICTURE}`)
  .action(async () => {
    writeFileSync(join(REPOSITORY, OVERVIEW_PICTURE), await overviewPicture());
    console.log(`Wrote ${OVERVIEW_PICTURE}`);
  });

await program.parseAsync().catch((error: unknown) => {
  program.error(error instanceof Error ? error.message : String(error));
});
