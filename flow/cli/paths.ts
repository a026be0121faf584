/** `npm run paths` */
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { caseOf } from '../cases.ts';
import { faultsOf } from '../faults.ts';
import { FLOWS } from '../flows.ts';
import { FORMATS } from '../formats.ts';
import { generate, listing, LISTING_FILE, listingJson, type Generated } from '../listing.ts';
import { replay, walkAtRandom } from './runners.ts';
import { UsageError } from './usage-error.ts';
import { wayTo } from './way-to.ts';

interface Options {
  flow?: string;
  json?: boolean;
  format?: keyof typeof FORMATS;
  to?: string;
  update?: boolean;
  run?: string;
  browser?: boolean;
  headed?: boolean;
  random?: boolean;
  seed?: number;
  walks?: number;
}

const MODES = ['json', 'format', 'to', 'update', 'run', 'random'];
const BELONGS_TO = { browser: 'run', headed: 'run', seed: 'random', walks: 'random' } as const;
const DEFAULT_WALKS = 10;

function mode(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(MODES.filter((name) => name !== option.name()));
}

function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least}, of at most 9 digits.`);
  };
}

function print(all: Generated[], { json, format, update }: Options): string {
  if (json) return listingJson(all);
  if (format) {
    const cases = all.flatMap(({ flow, paths }) => paths.map((path) => caseOf(flow, path)));
    return `${FORMATS[format](cases).join('\n')}\n`;
  }
  if (!update) return listing(all);
  writeFileSync(LISTING_FILE, listing(all));
  return `Wrote ${LISTING_FILE}\n`;
}

function main(options: Options): number {
  for (const [option, owner] of Object.entries(BELONGS_TO)) {
    if (option in options && !(owner in options)) throw new UsageError(`--${option} goes with --${owner}.`);
  }
  const flows = FLOWS.filter(({ id }) => id === (options.flow ?? id));
  if (options.run !== undefined) return replay(flows, options.run, options);
  if (options.random)
    return walkAtRandom(flows, options.seed ?? randomInt(1e9), options.walks ?? DEFAULT_WALKS);
  if (options.to !== undefined) {
    process.stdout.write(wayTo(flows, options.to));
    return 0;
  }

  const all = flows.map(generate);
  process.stdout.write(print(all, options));
  const faults = all.flatMap(({ flow, paths }) =>
    faultsOf(flow, paths).map((fault) => `${flow.id}: ${fault}`),
  );
  for (const fault of faults) console.error(fault);
  return faults.length > 0 ? 1 : 0;
}

const program = new Command('npm run paths --')
  .description(
    'Lists the test paths generated from the charts, with the states and transitions that they cover.',
  )
  .addOption(
    new Option('--flow <id>', 'only this flow').choices(FLOWS.map(({ id }) => id)).conflicts('update'),
  )
  .addOption(mode('--json', 'print the listing as JSON'))
  .addOption(mode('--to <state>', 'print the shortest way to a state, such as offer.notQualified'))
  .addOption(mode('--format <name>', 'export manual test cases').choices(Object.keys(FORMATS)))
  .addOption(mode('--update', `rewrite ${LISTING_FILE}`))
  .addOption(
    mode('--run <id>', 'replay one path, or the moves that a failure printed; a failure leaves a trace'),
  )
  .option('--browser', 'with --run: in Chromium, against the built site')
  .option('--headed', 'with --run: in Chromium, with its window showing')
  .addOption(mode('--random', 'walk the real screens at random, and shrink a failure'))
  .option('--seed <n>', 'with --random: repeat an earlier run', wholeNumberFrom(0))
  .option(
    '--walks <n>',
    `with --random: walks through each flow (default: ${DEFAULT_WALKS})`,
    wholeNumberFrom(1),
  )
  .addHelpText(
    'after',
    '\nTo save the output, keep npm quiet:\n  npm run -s paths -- --format csv > cases.csv',
  )
  .parse();

// A reader such as `head` may close the pipe before the listing ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = main(program.opts<Options>());
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  program.error(`error: ${error.message}`);
}
