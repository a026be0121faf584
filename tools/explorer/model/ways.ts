/** The way by which most people come to each state. */
import { isWithin } from '../../../flow/chart.ts';
import type { ExplorerData, Flow } from '../../../flow/flow.ts';
import { follow, movesFrom, start, take, type PathStep } from '../../../flow/moves.ts';
import { cheapest, runAlong, UNUSUAL, type RunEnd } from '../../../flow/runs.ts';
import { lookOf } from './marked-chart.ts';

/** Few people are refused, fewer get no answer, and fewer still type an address. */
export function bySurprise({ move: { isUsual, name, event } }: PathStep): number {
  if (isUsual) return 1;
  if (name === 'OPEN') return 20 * UNUSUAL;
  const { kind = 'ok' } = event.output ?? {};
  return UNUSUAL + (kind === 'ok' ? 0 : kind === 'refused' ? 10 : 20);
}

const MOST_WAITS = 10;

/** The step, and those that follow it while the screen waits, if all goes well. */
export function throughWaits(flow: Flow, first: PathStep): PathStep[] {
  const way = [first];
  for (const { snapshot } of way) {
    const next = snapshot.hasTag('busy') ? movesFrom(flow, snapshot) : [];
    const best =
      next.find((move) => lookOf(move) === 'outcome') ?? next.find((move) => lookOf(move) === 'timer');
    if (best && way.length < MOST_WAITS) way.push(take(flow, snapshot, best));
  }
  return way;
}

/** The likeliest run to each state of a page, from where some moves enter it. */
function runsWithin(flow: Flow, page: string, moves: string[]): RunEnd[] {
  const best = new Map<string, RunEnd>();
  const first = { ...start(flow), before: null };
  // A change to the chart may have closed the entrance.
  let open = runAlong(first, follow(flow, first.snapshot, moves)).slice(moves.length - 1);
  for (let end = cheapest(open, bySurprise); end; end = cheapest(open, bySurprise)) {
    const before = end;
    best.set(before.state, before);
    const next = movesFrom(flow, before.snapshot)
      .filter(({ name }) => name !== 'OPEN')
      .map((move) => ({ ...take(flow, before.snapshot, move), before }));
    open = [...open, ...next].filter(({ state }) => isWithin(state, page) && !best.has(state));
  }
  return [...best.values()];
}

/** The runs from the pages' own entrances. They come before those of the test paths, whatever they cost. */
export function enteredRuns(flow: Flow, { entrances }: ExplorerData): RunEnd[] {
  return Object.entries(entrances).flatMap(([page, moves]) => runsWithin(flow, page, moves));
}
