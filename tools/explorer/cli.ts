/** Each command loads only what it needs, so that the explorer opens soon. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { unzipSync } from 'fflate';
import { findChromium } from '../chromium.ts';
import { wholeNumberFrom } from '../options.ts';
import { readFunnel } from './build/funnel.ts';
import { serve } from './build/serve.ts';
import { PROJECT, Site } from './build/site.ts';

interface Compared {
  against?: string;
  funnel?: string;
}

/** npm runs a script in the project's folder, wherever the person is. */
const fromHere = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

const siteFor = ({ against, funnel }: Compared): Site =>
  new Site(against, funnel === undefined ? null : readFunnel(fromHere(funnel)));

const against = new Option('--against <git ref>', 'mark what has changed since a branch, tag or commit');
const funnel = new Option(
  '--funnel <file>',
  'draw the output of `loan-wizard funnel --json` on the storyboard',
);
const program = new Command('npm run flow --').description('The flow explorer: see docs/flow-explorer.md.');

program
  .command('serve', { isDefault: true })
  .description('serve the explorer, and redraw it when a file is saved')
  .addOption(against)
  .addOption(funnel)
  .option('--port <number>', 'the first port to try', wholeNumberFrom(1, 65_535), 4400)
  .action(async (options: Compared & { port: number }) => {
    const url = await serve(siteFor(options), options.port);
    const view = options.against ? '#/loan?view=changes' : '';
    console.log(`The flow explorer is at ${url}${view}`);
  });

program
  .command('build')
  .description('write the explorer as static files')
  .addOption(against)
  .addOption(funnel)
  .option('--out <folder>', 'where to write them, in place of dist/flow')
  .action(async (options: Compared & { out?: string }) => {
    const site = siteFor(options);
    const folder = options.out ? fromHere(options.out) : join(PROJECT, 'dist/flow');
    // A folder that the user names may hold other things.
    if (!options.out) rmSync(folder, { recursive: true, force: true });
    await (await import('./build/write.ts')).write(site, folder);
    console.log(`Wrote ${join(folder, 'index.html')}`);
  });

program
  .command('picture')
  .description('redraw the storyboard that the README shows')
  .action(async () => {
    const { OVERVIEW_PICTURE, overviewPicture } = await import('./build/overview-picture.ts');
    const { exportedBy } = await import('./build/browser-export.ts');
    const [svg] = findChromium() ? await exportedBy('Export SVG', ['#/loan']) : [];
    if (!svg) console.log('There is no Chromium to picture the screens, so the old pictures stay.');
    writeFileSync(join(PROJECT, OVERVIEW_PICTURE), svg ?? overviewPicture());
    console.log(`Wrote ${OVERVIEW_PICTURE}`);
  });

program
  .command('screens')
  .description('write every screen as a PNG file, at both widths')
  .option('--out <folder>', 'where to write them, in place of dist/screens')
  .action(async ({ out }: { out?: string }) => {
    const { FLOWS } = await import('../../flow/flows.ts');
    const { exportedBy } = await import('./build/browser-export.ts');
    const folder = out ? fromHere(out) : join(PROJECT, 'dist/screens');
    const addresses = FLOWS.flatMap(({ id }) =>
      ['phone', 'desktop'].map((device) => `#/${id}?view=screens&device=${device}`),
    );
    const files = (await exportedBy('Export PNG', addresses)).flatMap((zip) =>
      Object.entries(unzipSync(zip)),
    );
    for (const [name, bytes] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
    console.log(`Wrote ${files.length} files in ${folder}`);
  });

await program.parseAsync().catch((error: unknown) => {
  program.error(error instanceof Error ? error.message : String(error));
});
