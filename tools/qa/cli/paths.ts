/** The options of `npm run paths`, and what each does. */
import { createHash, randomInt } from 'node:crypto';
import { Command, Option } from 'commander';
import { faultsOf } from '../../../flow/faults.ts';
import type { Flow } from '../../../flow/flow.ts';
import { FLOWS } from '../../../flow/flows.ts';
import { readListing, validPaths } from '../../../flow/listing.ts';
import { moveIds } from '../../../flow/moves.ts';
import { wholeNumberFrom } from '../../options.ts';
import { pairPaths, pairsIn, possiblePairs } from '../../../flow/pairs.ts';
import { listingJson, listingText, summary, type FlowPaths } from '../../../flow/report.ts';
import { BENCH_URL, casesOf, type TestCase } from '../manual/cases.ts';
import { FORMATS } from '../manual/formats.ts';
import { scriptFor, type Script } from '../player/script.ts';
import { whyNotASandbox } from '../real/lender.ts';
import { listedPlan, planOf, play, playFields, walkAtRandom, type Where, type Plan } from './runners.ts';
import { changedSince, passingThrough } from './selection.ts';
import { UsageError } from './usage-error.ts';
import { wayTo } from './way-to.ts';

interface Options extends Where {
  flow?: string;
  json?: boolean;
  format?: keyof typeof FORMATS;
  site?: string;
  to?: string;
  /** True for the last commit. */
  changed?: string | true;
  through?: string;
  run?: string;
  cover?: 'transitions' | 'pairs' | 'fields';
  share?: number;
  random?: boolean;
  seed?: number;
  walks?: number;
}

const MODES = ['json', 'format', 'to', 'run', 'random'];
const PLAYING = ['browser', 'headed', 'server', 'report', 'bail'];
const BELONGS_TO = { seed: ['random', 'share'], walks: ['random'], share: ['cover'], site: ['format'] };
const DEFAULT_WALKS = 10;

function mode(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts([
    ...MODES.filter((name) => name !== option.name()),
    ...(option.name() === 'run' ? [] : PLAYING),
  ]);
}

const choice = (flags: string, description: string) =>
  new Option(flags, description).conflicts(['to', 'run', 'random']);

function reportFaults(all: FlowPaths[]): number {
  const faults = all.flatMap(({ flow, paths }) =>
    faultsOf(flow, paths).map((fault) => `${flow.id}: ${fault}`),
  );
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) console.error('If the chart has changed, run: npm run generate');
  return faults.length > 0 ? 1 : 0;
}

const listed = (flows: readonly Flow[]): FlowPaths[] =>
  flows.map((flow) => ({ flow, paths: validPaths(flow) }));

const isNarrowed = ({ changed, through }: Options) => (changed ?? through) !== undefined;

async function chosenCases(scripts: Script[], all: FlowPaths[], options: Options): Promise<TestCase[]> {
  const { changed, through, site = BENCH_URL } = options;
  const address = site.replace(/\/+$/, '');
  const ids = through === undefined ? undefined : await passingThrough(through, scripts, all);
  let cases = await casesOf(scripts, all, address);
  if (changed) cases = await changedSince(changed === true ? 'HEAD' : changed, cases, address);
  return cases.filter(
    ({ id, flow }) => all.some((one) => one.flow.id === flow) && (ids?.includes(id) ?? true),
  );
}

function only(all: FlowPaths[], cases: TestCase[]): FlowPaths[] {
  const isChosen = ({ id }: { id: string }) => cases.some((one) => one.id === id);
  return all.map(({ flow, paths }) => ({ flow, paths: paths.filter(isChosen) }));
}

async function print(scripts: Script[], flows: readonly Flow[], options: Options): Promise<number> {
  const [all, { json, format, changed }] = [listed(flows), options];
  if (!format && !isNarrowed(options)) {
    process.stdout.write(json ? listingJson(all) : listingText(all, readListing()));
    return reportFaults(all);
  }
  const cases = await chosenCases(scripts, all, options);
  if (json) process.stdout.write(listingJson(only(all, cases)));
  else if (cases.length === 0) console.error('No case has changed.');
  else if (format) console.log(FORMATS[format](cases).join('\n'));
  else
    for (const { id, title, tags } of cases) console.log(`${changed ? `${tags[0]}  ` : ''}${id}  ${title}`);
  return reportFaults(all);
}

async function playListed(scripts: Script[], flows: readonly Flow[], options: Options): Promise<number> {
  const plan = listedPlan(scripts);
  if (!isNarrowed(options)) return playShare(plan, options);
  const ids = (await chosenCases(scripts, listed(flows), options)).map(({ id }) => id);
  const chosen = Object.entries(plan).map(([flow, paths]) => [
    flow,
    paths.filter(({ id }) => ids.includes(id)),
  ]);
  return playShare(Object.fromEntries(chosen), options);
}

function coverPairs(flows: readonly Flow[], options: Options): number {
  const { json } = options;
  console.error('Looking for every pair of consecutive transitions…');
  const all = flows.map((flow) => {
    const possible = possiblePairs(flow);
    const paths = pairPaths(flow, possible);
    return { flow, paths, feasiblePairs: new Set([...possible.keys(), ...pairsIn(paths)]).size };
  });
  if (json) {
    process.stdout.write(listingJson(all));
    return 0;
  }
  for (const one of all) console.log(summary(one));
  const plan = all.map(({ flow, paths }) => [
    flow.id,
    paths.map(({ id, title, steps }) => ({ id, title, moves: moveIds(steps) })),
  ]);
  return playShare(Object.fromEntries(plan), options);
}

function playShare(plan: Plan, options: Options): number {
  const { share = 100, seed = randomInt(1e9) } = options;
  if (share < 100) console.log(`Playing ${share}% of these paths, picked by --seed ${seed}.`);
  const lot = ({ id }: { id: string }) =>
    createHash('sha256').update(`${seed} ${id}`).digest().readUInt32BE();
  const shares = Object.entries(plan).map(([flow, paths]) => {
    const drawn = paths
      .toSorted((one, other) => lot(one) - lot(other))
      .slice(0, Math.ceil((paths.length * share) / 100));
    return [flow, paths.filter((path) => drawn.includes(path))];
  });
  return play(Object.fromEntries(shares), options);
}

async function main(all: Script[], options: Options): Promise<number> {
  const { cover, server } = options;
  for (const [option, owners] of Object.entries(BELONGS_TO)) {
    if (option in options && !owners.some((owner) => owner in options))
      throw new UsageError(`--${option} goes with --${owners.join(' or --')}.`);
  }
  if (options.share && cover === 'fields')
    throw new UsageError('--share goes with --cover pairs or transitions.');
  if (isNarrowed(options) && cover && cover !== 'transitions')
    throw new UsageError(
      '--changed and --through choose among the listed paths, so they go with --cover transitions.',
    );
  if (options.json && cover === 'fields')
    throw new UsageError('--cover fields has no listing to print as JSON.');
  const refusal = typeof server === 'string' && (await whyNotASandbox(server));
  if (refusal) throw new UsageError(refusal);

  const flows = FLOWS.filter(({ id }) => id === (options.flow ?? id));
  const scripts = flows.map(({ id }) => scriptFor(all, id));
  if (options.run !== undefined) return play(planOf(scripts, options.run), options);
  if (options.random)
    return walkAtRandom(flows, options.seed ?? randomInt(1e9), options.walks ?? DEFAULT_WALKS);
  if (cover === 'pairs') return coverPairs(flows, options);
  if (cover === 'fields') return playFields(flows, options);
  if (!options.json && (cover || PLAYING.some((option) => option in options)))
    return playListed(scripts, flows, options);
  if (options.to === undefined) return print(scripts, flows, options);
  process.stdout.write(wayTo(flows, options.to));
  return 0;
}

const program = new Command('npm run paths --')
  .description('Lists, exports and plays the test paths that are generated from the charts.')
  .addOption(new Option('--flow <id>', 'only this flow').choices(FLOWS.map(({ id }) => id)))
  .addOption(mode('--json', 'print the listing as JSON'))
  .addOption(mode('--to <state>', 'print the shortest way to a state, such as offer.notQualified'))
  .addOption(mode('--format <name>', 'export manual test cases').choices(Object.keys(FORMATS)))
  .addOption(
    choice(
      '--changed [commit]',
      'only the cases that were added, changed or retired since then (default: HEAD)',
    ),
  )
  .addOption(
    choice('--through <state or words>', 'only the cases that pass through a state, or show those words'),
  )
  .option('--site <url>', `with --format: the site that the cases' addresses lead to (default: ${BENCH_URL})`)
  .addOption(
    mode('--run <id>', 'replay one path, or the moves that a failure printed; a failure leaves a trace'),
  )
  .addOption(
    new Option(
      '--cover <what>',
      'play the listed paths, every pair of consecutive transitions, or cases for every field',
    )
      .choices(['transitions', 'pairs', 'fields'])
      .conflicts(MODES.filter((name) => name !== 'json')),
  )
  .option(
    '--share <percent>',
    'with --cover pairs or transitions: play only this share of the paths',
    wholeNumberFrom(1, 100),
  )
  .option('--browser', 'play in Chromium, on a phone, against the built site')
  .option('--headed', 'the same, with its window showing')
  .option(
    '--server [url]',
    'play against a throwaway real server or, in Chromium, the deployed sandbox at this address',
  )
  .option('--report <folder>', 'play in Chromium, and write junit.xml and index.html there')
  .option('--bail', 'stop at the first failure')
  .addOption(mode('--random', 'walk the real screens at random, and shrink a failure'))
  .option('--seed <n>', 'with --random or --share: repeat an earlier run', wholeNumberFrom(0))
  .option(
    '--walks <n>',
    `with --random: walks through each flow (default: ${DEFAULT_WALKS})`,
    wholeNumberFrom(1),
  )
  .addHelpText(
    'after',
    '\nTo save the output, keep npm quiet:\n  npm run -s paths -- --format csv > cases.csv',
  );

export async function pathsCommand(scripts: Script[]): Promise<void> {
  // A reader such as `head` may close the pipe before the listing ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  try {
    process.exitCode = await main(scripts, program.parse().opts<Options>());
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    program.error(`error: ${error.message}`);
  }
}
