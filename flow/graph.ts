/** The positions that the samples can reach, and the moves between them. */
import { getAdjacencyMap } from '@xstate/graph';
import { fromTransition, type AnyMachineSnapshot } from 'xstate';
import { isWithin } from './chart.ts';
import type { Flow } from './flow.ts';
import {
  begin,
  happyPath,
  movesFrom,
  play,
  positionOf,
  reloaded,
  take,
  type Move,
  type Turn,
} from './turn.ts';

export interface Node {
  state: string;
  /** The first snapshot found with this state and these guard inputs. */
  snapshot: AnyMachineSnapshot;
  edges: Edge[];
}

export interface Edge {
  turn: Turn;
  to: Node;
}

export interface Graph {
  flow: Flow;
  root: Node;
  nodes: Node[];
}

/** A graph this large has a counter or free text among its guard inputs, or needs test/flow/narrowed.ts. */
const MOST_MOVES = 500_000;

/** With `mergesVariants`, states that have no transition of their own count as their parent, which moves them. */
export function keyOf(flow: Flow, snapshot: AnyMachineSnapshot, mergesVariants = false): string {
  const position = positionOf(snapshot);
  const isVariant = mergesVariants && !flow.chart.transitions.some(({ source }) => source === position.state);
  const state = isVariant ? position.state.replace(/\.\w+$/, '') : position.state;
  const history = Object.values(snapshot.historyValue).flatMap((nodes) => nodes.map(({ id }) => id));
  return [state, ...history, ...flow.guardInputs(position)].join();
}

/** An edge stands for all positions with the same guard inputs, so its moves are played again for their real data. */
export function turnsAlong(flow: Flow, way: Edge[]): Turn[] {
  return play(
    flow,
    way.map(({ turn }) => turn.move.id),
  );
}

interface Arrival {
  key: string;
  snapshot: AnyMachineSnapshot;
  turn?: Turn;
}

interface Adjacent {
  state: { context: Arrival };
  transitions: Record<string, { state: { context: Arrival } }>;
}

interface Reach {
  isWorthFollowing?: (arrival: Arrival) => boolean;
  /** For checking rules: reloads are among the moves, and variants of a screen count as one. */
  isWhole?: boolean;
}

const RELOAD: Move = {
  kind: 'event',
  name: 'reload',
  id: 'reload',
  label: 'Reload the page',
  event: { type: 'reload' },
  isUsual: false,
};

function reload(flow: Flow, from: AnyMachineSnapshot): Turn {
  const state = flow.chart.initial;
  return {
    move: RELOAD,
    transitions: [],
    through: [state],
    state,
    snapshot: reloaded(flow, from),
    effects: [],
    call: null,
  };
}

function traverse(flow: Flow, { isWorthFollowing = () => true, isWhole }: Reach): Graph {
  const first = begin(flow);
  const rootKey = keyOf(flow, first, isWhole);
  const walker = fromTransition(
    ({ snapshot }: Arrival, { move }: { type: string; move: Move }): Arrival => {
      const turn = move === RELOAD ? reload(flow, snapshot) : take(flow, snapshot, move);
      return { key: keyOf(flow, turn.snapshot, isWhole), snapshot: turn.snapshot, turn };
    },
    { key: rootKey, snapshot: first },
  );
  const adjacency = getAdjacencyMap(walker, {
    events: ({ context }) =>
      [...movesFrom(flow, context.snapshot), ...(isWhole ? [RELOAD] : [])].map((move) => ({
        type: move.id,
        move,
      })),
    serializeState: ({ context }) => context.key,
    serializeEvent: ({ type }) => type,
    stopWhen: ({ context }) => !isWorthFollowing(context),
    limit: MOST_MOVES,
  });

  const nodes = new Map<string, Node>();
  const nodeAt = ({ key, snapshot }: Arrival): Node => {
    const node = nodes.get(key) ?? { state: positionOf(snapshot).state, snapshot, edges: [] };
    nodes.set(key, node);
    return node;
  };
  const found: Adjacent[] = Object.values(adjacency);
  for (const { state } of found) nodeAt(state.context);
  for (const { state, transitions } of found) {
    nodeAt(state.context).edges = Object.values(transitions).flatMap(({ state: { context } }) =>
      context.turn ? [{ turn: context.turn, to: nodeAt(context) }] : [],
    );
  }
  return { flow, root: nodeAt({ key: rootKey, snapshot: first }), nodes: [...nodes.values()] };
}

/** All of it, with a reload possible at every point. The rules are checked on this. */
export function exploreAll(flow: Flow): Graph {
  return traverse(flow, { isWhole: true });
}

/** Breadth first, and no further than the first arrival at a state, so the way there is the shortest. */
export function exploreUntil(flow: Flow, state: string): Graph {
  let hasArrived = false;
  return traverse(flow, {
    isWorthFollowing: ({ turn }) =>
      !(hasArrived ||= turn?.through.some((id) => isWithin(id, state)) ?? false),
  });
}

/**
 * Follows the happy path, and any position that shows something for the first time in its state: a guard
 * input together with one of the first `leading` ones.
 */
export function exploreNovel(flow: Flow, leading: number): Graph {
  const usual = new Set(happyPath(flow).map(({ snapshot }) => keyOf(flow, snapshot)));
  const pairsByState = new Map<string, Set<string>>();
  function isWorthFollowing({ key, snapshot }: Arrival): boolean {
    const position = positionOf(snapshot);
    const pairs = pairsByState.get(position.state) ?? new Set();
    pairsByState.set(position.state, pairs);
    const known = pairs.size;
    const inputs = flow
      .guardInputs(position)
      .flat()
      .map((value, index) => `${index}=${String(value)} `);
    for (const [index, one] of inputs.slice(0, leading).entries()) {
      for (const other of inputs.slice(index)) pairs.add(one + other);
    }
    return pairs.size > known || usual.has(key);
  }
  return traverse(flow, { isWorthFollowing });
}

function takesEveryTransition({ flow, nodes }: Graph): boolean {
  const taken = new Set(nodes.flatMap(({ edges }) => edges.flatMap(({ turn }) => turn.transitions)));
  return flow.chart.transitions.every(({ id }) => taken.has(id));
}

/** Enough to take every declared transition: a small part of the graph, a larger one, or else all of it. */
export function explore(flow: Flow): Graph {
  for (const leading of [2, Infinity]) {
    const graph = exploreNovel(flow, leading);
    if (takesEveryTransition(graph)) return graph;
  }
  return traverse(flow, {});
}
