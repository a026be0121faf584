/**
 * Finds real runs of a chart, in rounds.
 *
 * A round tries each move once for each single fact, and not for each combination of facts, so that a new step adds to
 * its cost and does not multiply it. Which facts happen to come together then depends on the order, so the search goes
 * round again in other orders.
 */
import { getAdjacencyMap } from '@xstate/graph';
import { fromTransition } from 'xstate';
import { partOf } from './chart.ts';
import { Dice } from './dice.ts';
import type { Flow } from './flow.ts';
import { readListing, validPaths } from './listing.ts';
import { pairsAt, start, type Choice } from './moves.ts';
import { Novelty, type Breadth } from './novelty.ts';
import { Observer } from './observer.ts';
import { noteFirsts, runAlong, type RunEnd } from './runs.ts';

/** Each more takes about a minute on the loan chart, and finds a few more pairs of some 2,800. */
const MOST_SHUFFLED_ROUNDS = 2;

/** Searches one part from one way into it. Gives every step taken, and those that lead into another part. */
function searchPart(entry: RunEnd, observer: Observer, novelty: Novelty): [steps: RunEnd[], exits: RunEnd[]] {
  const steps = new Map<RunEnd, number>();
  const exits: RunEnd[] = [];
  const inside = new Set([entry]);

  function take(before: RunEnd, { choice }: { type: string; choice: Choice }): RunEnd {
    const step = { ...observer.take(before.snapshot, choice), before };
    steps.set(step, steps.size);
    if (!novelty.isWorthFollowing(step, choice)) return step;
    if (partOf(step.state) === partOf(entry.state)) inside.add(step);
    else exits.push(step);
    return step;
  }

  getAdjacencyMap(fromTransition(take, entry), {
    events: ({ context }) => novelty.worthTaking(context).map((choice) => ({ type: choice.move.id, choice })),
    serializeEvent: ({ type }) => type,
    serializeState: ({ context }) => `step ${steps.get(context)}`,
    stopWhen: ({ context }) => !inside.has(context),
  });
  return [[...steps.keys()], exits];
}

/** Each round gives the steps that it takes, as it is read. */
export function* search(flow: Flow, listing = readListing()): Generator<Iterable<RunEnd>> {
  const observer = new Observer(flow);
  const pairs = new Map<string, RunEnd>();

  function* round(entries: RunEnd[], pick: (length: number) => number, breadth: Breadth): Generator<RunEnd> {
    yield* entries.filter(({ before }) => before);
    const novelty = new Novelty(observer, pairs, breadth);
    while (entries.length > 0) {
      for (const entry of entries.splice(pick(entries.length), 1)) {
        const [steps, exits] = searchPart(entry, observer, novelty);
        entries.push(...exits);
        yield* steps;
      }
    }
  }

  const root = { ...start(observer.flow), before: null };
  const dice = new Dice(1);
  const [oldestFirst, atRandom] = [(): number => 0, (length: number): number => dice.below(length)];
  // The first is quick, and learns most of what is read.
  yield round([root], oldestFirst, 'decisions');
  // The listed paths already reach what is hard to reach, so the rest is looked for around them.
  const listed = validPaths(observer.flow, listing).flatMap(({ steps }) => runAlong(root, steps));
  noteFirsts(pairs, listed, pairsAt);
  yield round([root, ...listed], oldestFirst, 'own reads');
  for (let [count, known] = [0, 0]; count < MOST_SHUFFLED_ROUNDS && known < pairs.size; count++) {
    known = pairs.size;
    yield round([...new Set(pairs.values())], atRandom, 'all reads');
  }
}
