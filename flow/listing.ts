/** The paths as text to read and as JSON. */
import { coverageOf, type Count, type Coverage } from './coverage.ts';
import type { Flow } from './flow.ts';
import { explore } from './graph.ts';
import { generatePaths, type Path } from './paths.ts';
import type { Turn } from './turn.ts';
import { tell } from './stories.ts';

/** From the root of the repository. */
export const LISTING_FILE = 'test/paths/listing.txt';

export interface Generated {
  flow: Flow;
  paths: Path[];
  coverage: Coverage;
}

export function generate(flow: Flow): Generated {
  const paths = generatePaths(explore(flow));
  const turns = paths.flatMap((path) => path.turns);
  return { flow, paths, coverage: coverageOf(flow.chart, turns) };
}

/** Turns are not numbered, so a new one changes only its own line. */
export function turnLines(flow: Flow, turns: Turn[]): string[] {
  return turns.map((turn) => `  ${tell(flow, turn)}  [${turn.state}]`);
}

function summary({ flow, paths, coverage: { states, transitions } }: Generated): string {
  const ratio = ({ covered, declared }: Count): string => `${covered} / ${declared}`;
  const turns = paths.flatMap((path) => path.turns).length;
  return `${flow.id}: ${paths.length} paths, ${turns} steps. Covered / declared: states ${ratio(states)}, transitions ${ratio(transitions)}`;
}

export function listing(all: Generated[]): string {
  const paths = all.flatMap(({ flow, paths }) =>
    paths.flatMap(({ id, turns }) => [id, ...turnLines(flow, turns), '']),
  );
  return `${[...paths, ...all.map(summary)].join('\n')}\n`;
}

export function listingJson(all: Generated[]): string {
  const totals = ({ declared, covered }: Count): Omit<Count, 'missing'> => ({ declared, covered });
  const machines = all.map(({ flow, paths, coverage }) => ({
    id: flow.id,
    states: totals(coverage.states),
    transitions: totals(coverage.transitions),
    paths: paths.map(({ id, turns }) => ({ id, steps: turns.map((turn) => tell(flow, turn)) })),
  }));
  return `${JSON.stringify({ machines }, null, 2)}\n`;
}
