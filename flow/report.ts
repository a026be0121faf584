/** The paths as text to read and as JSON. */
import { coverageOf, type Count } from './coverage.ts';
import type { Flow } from './flow.ts';
import type { Listing, Path } from './listing.ts';
import type { PathStep } from './moves.ts';
import { pairsIn } from './pairs.ts';

export interface FlowPaths {
  flow: Flow;
  paths: Path[];
  /** How many pairs of transitions can happen. Only a search can tell. */
  feasiblePairs?: number;
}

/** Words that several states share, such as those for a form being filled in, follow their parent's. */
function describeState(flow: Flow, id: string): string {
  const { states } = flow.chart;
  const state = states.find((one) => one.id === id);
  if (!state) return '';
  const isShared = states.some((other) => other !== state && other.description === state.description);
  return isShared && state.parent
    ? `${describeState(flow, state.parent)} ${state.description}`
    : state.description;
}

/** "Enter a wrong PIN. The server checks the PIN." */
export function tell(flow: Flow, { move, state }: PathStep): string {
  return `${move.label}. ${describeState(flow, state)}`;
}

/** Steps are not numbered, so a new one changes only its own line. */
export function stepLines(flow: Flow, steps: PathStep[]): string[] {
  return steps.map((step) => {
    const toast = step.effects.findLast(({ type }) => type === 'toast')?.toast;
    const said = toast ? ` A message says “${toast.message}”` : '';
    return `  ${tell(flow, step)}${said}  [${step.move.id} > ${step.state}]`;
  });
}

export function summary({ flow, paths, feasiblePairs }: FlowPaths): string {
  const ratio = ({ covered, declared }: Count): string => `${covered} / ${declared}`;
  const steps = paths.flatMap((path) => path.steps);
  const { states, transitions } = coverageOf(flow.chart, steps);
  const ofPairs = feasiblePairs
    ? `. Covered / feasible pairs: ${pairsIn(paths).size} / ${feasiblePairs}`
    : '';
  return `${flow.id}: ${paths.length} paths, ${steps.length} steps. Covered / declared: states ${ratio(states)}, transitions ${ratio(transitions)}${ofPairs}`;
}

/** How these paths differ from the listed ones. A changed one has the same id, and reads differently. */
export function changesTo(
  listing: Listing,
  all: FlowPaths[],
): Record<'added' | 'changed' | 'retired', string[]> {
  const now = new Map(
    all.flatMap(({ flow, paths }) => paths.map(({ id, steps }) => [id, stepLines(flow, steps)])),
  );
  const listed = listing.paths.filter(({ id }) => all.some(({ flow }) => id.startsWith(`${flow.id}-`)));
  return {
    added: [...now.keys()].filter((id) => !listed.some((path) => path.id === id)),
    changed: listed.flatMap(({ id, lines }) =>
      now.has(id) && now.get(id)?.join() !== lines.join() ? id : [],
    ),
    retired: listed.flatMap(({ id }) => (now.has(id) ? [] : id)),
  };
}

export function tellChanges(listing: Listing, all: FlowPaths[]): string {
  const lines = Object.entries(changesTo(listing, all)).map(([what, ids]) =>
    `${ids.length} ${what}${ids.length > 0 ? ':' : ''} ${ids.join(' ')}`.trim(),
  );
  return lines.join('\n');
}

export function listingText(all: FlowPaths[], listing: Listing): string {
  const paths = all.flatMap(({ flow, paths }) =>
    paths.flatMap(({ id, title, steps }) => [`${id}  ${title}`, ...stepLines(flow, steps), '']),
  );
  const retired = [...listing.retired, ...changesTo(listing, all).retired];
  const footer = retired.length > 0 ? [`Retired: ${retired.join(' ')}`, ''] : [];
  return `${[...paths, ...footer, ...all.map(summary)].join('\n')}\n`;
}

export function listingJson(all: FlowPaths[]): string {
  const totals = ({ declared, covered }: Count): Omit<Count, 'missing'> => ({ declared, covered });
  const machines = all.map(({ flow, paths, feasiblePairs }) => {
    const coverage = coverageOf(
      flow.chart,
      paths.flatMap(({ steps }) => steps),
    );
    return {
      id: flow.id,
      states: totals(coverage.states),
      transitions: totals(coverage.transitions),
      paths: paths.map(({ id, title, steps }) => ({
        id,
        title,
        steps: steps.map((step) => tell(flow, step)),
      })),
      pairs: { feasible: feasiblePairs, covered: pairsIn(paths).size },
    };
  });
  return `${JSON.stringify({ machines }, null, 2)}\n`;
}
