/** The visits, all worked out from the listing and the samples. */
import { partOf } from '../../../flow/chart.ts';
import { Dice } from '../../../flow/dice.ts';
import type { Flow } from '../../../flow/flow.ts';
import { validPaths } from '../../../flow/listing.ts';
import { happyPath, moveIds, movesFrom, take, type PathStep } from '../../../flow/moves.ts';
import { replayListing } from '../../../flow/replay.ts';
import { byLength, cheapest, pathTo, type RunEnd } from '../../../flow/runs.ts';
import { must } from '../../must.ts';
import { FROM_A_CALCULATOR, LEFTOVERS, MISHAPS, QUIRKS } from './mishaps.ts';
import type { Visitor } from './visitor.ts';

export interface Visit {
  /** It seeds all that is left to chance. */
  id: string;
  quirk?: string | undefined;
  moves: string[];
  /** What the visitor does after those. */
  acts: Act[];
}

type Act = (visitor: Visitor) => Promise<void>;

const times = (count: number, act: 'fiddle' | 'linger' | 'pressOn' | 'wander') =>
  Array<Act>(count).fill((visitor) => visitor[act]());

const suffering = (...mishaps: string[]) =>
  mishaps.map(
    (name): Act =>
      (visitor) =>
        visitor.suffer(name),
  );

const touring: Act = (visitor) => visitor.tour();

/** The shortest way to each thing that `nameOf` names. */
function shortestWays(ends: RunEnd[], nameOf: (end: RunEnd) => string | false): [string, RunEnd][] {
  const byName = new Map<string, RunEnd[]>();
  for (const end of ends) {
    const name = nameOf(end);
    if (name) byName.set(name, [...(byName.get(name) ?? []), end]);
  }
  return Array.from(byName, ([name, found]) => [name, must(cheapest(found, byLength))]);
}

const movesTo = (end: RunEnd | null) => (end ? moveIds(pathTo(end)) : []);

/** Those that are the first to take some move, or to show some state. */
function alongListed(flow: Flow): Visit[] {
  const met = new Set<string>();
  return validPaths(flow).flatMap(({ id, steps }) => {
    const news = steps.map(({ move, state }) => met.size < met.add(move.id).add(state).size);
    return news.includes(true)
      ? { id, moves: moveIds(steps.slice(0, news.lastIndexOf(true) + 1)), acts: times(6, 'wander') }
      : [];
  });
}

function withVariants(flow: Flow, ends: RunEnd[]): Visit[] {
  const variants = shortestWays(ends, ({ state }) => state).flatMap(([, before]) =>
    movesFrom(flow, before.snapshot, 'variants')
      .filter(({ event }) => event.output?.kind !== 'failed')
      .map((move) => ({ ...take(flow, before.snapshot, move), before })),
  );
  return shortestWays(variants, ({ move }) => move.id).flatMap(([name, end]): Visit[] => {
    const [id, moves, wandering] = [`${flow.id}-variant-${name}`, movesTo(end), times(4, 'wander')];
    if (end.move.kind === 'outcome') return [{ id, moves, acts: [touring, ...wandering] }];
    return [
      { id, moves, acts: [...suffering('reload'), ...wandering] },
      { id: `${id}-saved`, moves, acts: [(visitor) => visitor.saveAndReturn(), touring] },
    ];
  });
}

/** Of the replies that say more than whether the call worked. */
function withOddReplies(flow: Flow, ends: RunEnd[]): Visit[] {
  const replies = shortestWays(ends, ({ move: { id, status, event }, state }) => {
    const { value = {}, conflicts, changed } = Object(event.output);
    const isRich = conflicts ?? changed ?? value.details ?? (Object.keys(value).length > 1 && !value.status);
    return status !== undefined && Boolean(isRich) && `${id}-to-${partOf(state)}`;
  });
  return replies.map(([name, { before, move }]) => ({
    id: `${flow.id}-odd-${name}`,
    moves: movesTo(before),
    acts: [(visitor) => visitor.answerOddly(move.id), ...times(3, 'wander')],
  }));
}

/** From each way of getting in, or of finding an application, on to the end. */
function fromOpenings(flow: Flow, ends: RunEnd[]): Visit[] {
  return shortestWays(ends, ({ move: { id, event } }) => {
    const { access_token, loan_id } = Object(event.output?.value);
    return Boolean(access_token ?? loan_id) && id;
  }).map(([name, end]) => ({
    id: `${flow.id}-on-from-${name}`,
    quirk: FROM_A_CALCULATOR,
    moves: movesTo(end),
    acts: [...times(24, 'pressOn'), ...times(2, 'wander')],
  }));
}

function duringCalls(flow: Flow, ends: RunEnd[]): Visit[] {
  return shortestWays(ends, ({ call }) => call?.name ?? false).map(([name, end]) => {
    const [id, others] = [
      `${flow.id}-during-${name}`,
      Object.keys(MISHAPS).filter((one) => !one.includes('reload')),
    ];
    const dice = new Dice(id);
    const mishaps = suffering('back', dice.oneOf(others), dice.oneOf(others));
    return { id, moves: movesTo(end), acts: [...mishaps, ...times(5, 'wander')] };
  });
}

function duringUploads(flow: Flow, ends: RunEnd[]): Visit[] {
  return shortestWays(ends, ({ snapshot, state }) => snapshot.hasTag('slow') && state).map(
    ([state, end]) => ({
      id: `${flow.id}-during-${state}`,
      moves: movesTo(end),
      acts: [...suffering(...Array<string>(4).fill('send a part of the file')), ...times(6, 'wander')],
    }),
  );
}

/** On each page, as the usual way comes to it if it does. */
function onPages(flow: Flow, ends: RunEnd[]): Visit[] {
  const usual = happyPath(flow);
  const pageAt = ({ snapshot, state }: PathStep) => !snapshot.hasTag('busy') && partOf(state);
  return shortestWays(ends, pageAt).flatMap(([page, end]) => {
    const at = usual.findLastIndex(
      (step, place) => pageAt(step) === page && usual[place - 1]?.move.name !== 'PICK_FILE',
    );
    const moves = at < 0 ? movesTo(end) : moveIds(usual.slice(0, at + 1));
    const id = `${flow.id}-on-${page}`;
    const wandering = (at < 0 ? [1] : [1, 2, 3]).map((count) => ({
      id: `${id}-${count}`,
      moves,
      acts: times(16, 'wander'),
    }));
    // The more that can be done on a page, the more of it is tried together.
    const ways = flow.chart.transitions.filter(
      ({ source, target }) => partOf(source) === page && partOf(target) === page,
    );
    const lingering = Array.from({ length: Math.ceil(ways.length / 7) }, (_, count) => ({
      id: `${id}-lingering-${count + 1}`,
      moves,
      acts: [...times(30, 'linger'), ...times(2, 'wander')],
    }));
    const alone = suffering(
      ...Array<string>(3).fill('pause for a moment'),
      'sleep for 14 minutes',
      'pause for a while',
      'pause for a while',
    );
    return [
      ...lingering,
      { id: `${id}-left-alone`, moves: movesTo(end), acts: [...alone, ...times(3, 'wander')] },
      { id, moves, acts: [...times(at < 0 ? 10 : 40, 'fiddle'), ...times(2, 'wander')] },
      ...wandering,
    ];
  });
}

function withQuirk(visit: Visit): Visit {
  const dice = new Dice(`quirk of ${visit.id}`);
  return { quirk: dice.chance(65) ? dice.oneOf(Object.keys(QUIRKS)) : undefined, ...visit };
}

export function visitsTo(flow: Flow): Visit[] {
  const [ends, moves] = [replayListing(flow), moveIds(happyPath(flow))];
  const kinds = [
    alongListed,
    withVariants,
    withOddReplies,
    fromOpenings,
    duringCalls,
    duringUploads,
    onPages,
  ];
  const wholeWay = Object.keys({ ...QUIRKS, ...LEFTOVERS }).map((quirk, at) => ({
    id: `${flow.id}-usual-${at + 1}`,
    quirk,
    moves,
    acts: times(quirk in LEFTOVERS ? 16 : 2, 'wander'),
  }));
  return [...kinds.flatMap((kind) => kind(flow, ends)).map(withQuirk), ...wholeWay];
}
