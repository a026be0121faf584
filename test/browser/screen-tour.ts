/** Few moves that stop at every screen of a chart. Playing a move in a browser costs far more than finding it. */
import { readListing, validPaths } from '../../flow/listing.ts';
import { choicesFrom, take, type PathStep } from '../../flow/moves.ts';
import type { Script } from '../../tools/qa/player/script.ts';

/** Past this many moves to the next screen, it is as quick to begin again. */
const FURTHEST = 7;
/** Keeps a test short enough to share out, and to replay. */
const MOST_STEPS = 50;

export interface Stop extends PathStep {
  /** No earlier stop has shown this screen. */
  isNew: boolean;
  /** Nor any other under its heading. */
  isNewPage: boolean;
}

export function toursOf({ flow, screens }: Script): Stop[][] {
  const screenOf = ({ state, snapshot }: PathStep) => screens[state]?.(snapshot.context);
  // One state can show more than one screen.
  function nameOf(step: PathStep) {
    const { heading, dialog, offers = [] } = screenOf(step) ?? {};
    return [step.state, heading, dialog, offers.length].join();
  }
  const waysTo = new Map<string, PathStep[]>();
  for (const { steps } of validPaths(flow, readListing()))
    for (const [at, step] of steps.entries()) {
      // Having left the site, they see nothing of ours.
      if (step.move.id === 'leave') continue;
      const name = nameOf(step);
      if (at + 1 < (waysTo.get(name)?.length ?? Infinity)) waysTo.set(name, steps.slice(0, at + 1));
    }

  function toNearest(from: PathStep): PathStep[] {
    const [tried, passed] = [new Set<string>(), new Set([from.state])];
    const ways: PathStep[][] = [[]];
    for (const way of ways) {
      if (way.length === FURTHEST) break;
      const { snapshot } = way.at(-1) ?? from;
      for (const { move, transitions, stays } of choicesFrom(flow, snapshot)) {
        if (stays || tried.size === tried.add(transitions.join()).size) continue;
        const step = take(flow, snapshot, move);
        if (waysTo.has(nameOf(step))) return [...way, step];
        if (passed.size < passed.add(step.state).size) ways.push([...way, step]);
      }
    }
    return [];
  }

  const pages = new Set<string | undefined>();
  function stopAt(step: PathStep): Stop {
    const { heading, dialog } = screenOf(step) ?? {};
    const isNew = waysTo.delete(nameOf(step));
    return { ...step, isNew, isNewPage: isNew && pages.size < pages.add(dialog ?? heading).size };
  }

  const tours: Stop[][] = [];
  for (const way of waysTo.values()) {
    const tour: Stop[] = [];
    let piece = way;
    while (piece.length > 0) {
      tour.push(...piece.map(stopAt));
      piece = tour.length < MOST_STEPS ? toNearest(tour.at(-1)!) : [];
    }
    tours.push(tour);
  }
  return tours;
}
