/** Runs of a chart that share their beginnings. Each is known by its last step. */
import { isWithin, type Chart } from './chart.ts';
import type { PathStep } from './moves.ts';

export interface RunEnd extends PathStep {
  /** Null before the first move. */
  before: RunEnd | null;
}

export type Cost = (step: PathStep) => number;

/** One unusual move counts as much as this many usual ones. */
export const UNUSUAL = 50;

export const byLength: Cost = () => 1;
export const bySurprises: Cost = ({ move }) => (move.isUsual ? 1 : UNUSUAL);

export function pathTo(end: RunEnd): PathStep[] {
  return end.before ? [...pathTo(end.before), end] : [];
}

/** The run up to each of the steps. */
export function runAlong(first: RunEnd, steps: readonly PathStep[]): RunEnd[] {
  let before = first;
  return steps.map((step) => (before = { ...step, before }));
}

function costTo(end: RunEnd, costOf: Cost): number {
  return end.before ? costTo(end.before, costOf) + costOf(end) : 0;
}

/** Among equals, the first wins. */
export function cheapest(ends: readonly RunEnd[], costOf: Cost): RunEnd | undefined {
  const costs = ends.map((end) => costTo(end, costOf));
  return ends[costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost), Infinity))];
}

/** The cheapest of the runs that stop at a state, or pass through it if it is transient. */
export function pathToState(
  chart: Chart,
  ends: readonly RunEnd[],
  id: string,
  costOf: Cost,
): PathStep[] | undefined {
  const isTransient = chart.states.some((state) => state.id === id && state.isTransient);
  // A history state is never among the active ones.
  const waysIn = chart.transitions.flatMap((way) => (way.target === id ? way.id : []));
  const there = ends.filter(({ state, through, transitions }) =>
    isTransient
      ? through.includes(id) || transitions.some((way) => waysIn.includes(way))
      : isWithin(state, id),
  );
  const end = cheapest(there, costOf);
  return end && pathTo(end);
}

/** Adds to `found` the first run that shows each thing. */
export function noteFirsts(
  found: Map<string, RunEnd>,
  ends: Iterable<RunEnd>,
  shownBy: (end: RunEnd, before: RunEnd | null) => string[],
): void {
  for (const end of ends)
    for (const thing of shownBy(end, end.before)) if (!found.has(thing)) found.set(thing, end);
}
