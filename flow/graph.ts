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
  type Step,
} from './step.ts';

export interface Node {
  state: string;
  /** The first snapshot found with this state and these facts. */
  snapshot: AnyMachineSnapshot;
  edges: Edge[];
}

export interface Edge {
  step: Step;
  to: Node;
}

export interface Graph {
  flow: Flow;
  root: Node;
  nodes: Node[];
}

/** Far above any real flow: a graph this large has a counter or free text among its facts. */
const MOST_MOVES = 500_000;

export function keyOf(flow: Flow, snapshot: AnyMachineSnapshot): string {
  const position = positionOf(snapshot);
  const history = Object.values(snapshot.historyValue).flatMap((nodes) => nodes.map(({ id }) => id));
  return [position.state, ...history, ...flow.facts(position)].join();
}

/** An edge stands for all positions with the same facts, so its moves are played again for their real data. */
export function stepsAlong(flow: Flow, way: Edge[]): Step[] {
  return play(
    flow,
    way.map(({ step }) => step.move.id),
  );
}

interface Arrival {
  key: string;
  snapshot: AnyMachineSnapshot;
  step?: Step;
}

interface Adjacent {
  state: { context: Arrival };
  transitions: Record<string, { state: { context: Arrival } }>;
}

interface Reach {
  isWorthFollowing?: (arrival: Arrival) => boolean;
  withReloads?: boolean;
}

const RELOAD: Move = {
  kind: 'event',
  name: 'reload',
  id: 'reload',
  label: 'Reload the page',
  event: { type: 'reload' },
  isUsual: false,
};

function reload(flow: Flow, from: AnyMachineSnapshot): Step {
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

function traverse(flow: Flow, { isWorthFollowing = () => true, withReloads }: Reach): Graph {
  const first = begin(flow);
  const rootKey = keyOf(flow, first);
  const walker = fromTransition(
    ({ snapshot }: Arrival, { move }: { type: string; move: Move }): Arrival => {
      const step = move === RELOAD ? reload(flow, snapshot) : take(flow, snapshot, move);
      return { key: keyOf(flow, step.snapshot), snapshot: step.snapshot, step };
    },
    { key: rootKey, snapshot: first },
  );
  const adjacency = getAdjacencyMap(walker, {
    events: ({ context }) =>
      [...movesFrom(flow, context.snapshot), ...(withReloads ? [RELOAD] : [])].map((move) => ({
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
      context.step ? [{ step: context.step, to: nodeAt(context) }] : [],
    );
  }
  return { flow, root: nodeAt({ key: rootKey, snapshot: first }), nodes: [...nodes.values()] };
}

/** All of it, with a reload possible at every point. The rules are checked on this. */
export function exploreAll(flow: Flow): Graph {
  return traverse(flow, { withReloads: true });
}

/** Breadth first, and no further than the first arrival at a state, so the way there is the shortest. */
export function exploreUntil(flow: Flow, state: string): Graph {
  let hasArrived = false;
  return traverse(flow, {
    isWorthFollowing: ({ step }) =>
      !(hasArrived ||= step?.through.some((id) => isWithin(id, state)) ?? false),
  });
}

/**
 * Follows the happy path, and any position that shows something for the first time in its state: a fact together
 * with one of the first `leading` facts.
 */
function exploreNovel(flow: Flow, leading: number): Graph {
  const usual = new Set(happyPath(flow).map(({ snapshot }) => keyOf(flow, snapshot)));
  const pairsByState = new Map<string, Set<string>>();
  function isWorthFollowing({ key, snapshot }: Arrival): boolean {
    const position = positionOf(snapshot);
    const pairs = pairsByState.get(position.state) ?? new Set();
    pairsByState.set(position.state, pairs);
    const known = pairs.size;
    const facts = flow
      .facts(position)
      .flat()
      .map((fact, index) => `${index}=${String(fact)} `);
    for (const [index, one] of facts.slice(0, leading).entries()) {
      for (const other of facts.slice(index)) pairs.add(one + other);
    }
    return pairs.size > known || usual.has(key);
  }
  return traverse(flow, { isWorthFollowing });
}

function takesEveryTransition({ flow, nodes }: Graph): boolean {
  const taken = new Set(nodes.flatMap(({ edges }) => edges.flatMap(({ step }) => step.transitions)));
  return flow.chart.transitions.every(({ id }) => taken.has(id));
}

/** Enough to take every declared transition: a small part of the graph, a larger one, or else all of it. */
export function explore(flow: Flow): Graph {
  for (const leading of [1, Infinity]) {
    const graph = exploreNovel(flow, leading);
    if (takesEveryTransition(graph)) return graph;
  }
  return traverse(flow, {});
}
