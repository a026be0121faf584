/** Reads a chart into plain data. */
import { getStateNodes } from '@xstate/graph';
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { PageMeta } from '../machines/position.ts';

export interface ChartState {
  /** The dotted path, such as `offer.shown.ready`. */
  id: string;
  parent: string | null;
  /** The child that is entered first. Null for a leaf. */
  initial: string | null;
  description: string;
  /** The name of a screen, and of any other state whose key will not do. See names.ts. */
  title?: string | undefined;
  label?: string | undefined;
  /** Its own or an ancestor's, like `tags` and `call`. A dialog or a wait has none. */
  route: string | null;
  tags: string[];
  call: string | null;
  /** The names of what is done on entering and on leaving it. */
  entry: string[];
  exit: string[];
  /** Left at once, so never on screen. */
  isTransient: boolean;
  /** It only leads back to an earlier state. */
  isHistory: boolean;
  /** Active at the same time as its siblings. */
  isRegion: boolean;
}

export interface Trigger {
  kind: 'event' | 'outcome' | 'timer' | 'always';
  /** The event's type, the call's name or the delay's name. For `always` it is empty, unless the chart raised the event itself. */
  name: string;
}

export interface ChartTransition extends Trigger {
  /** Such as `offer.loading:fetchOffer[isOk]`. It names no position, so a new sibling never shifts it. */
  id: string;
  source: string;
  /** The source again, when the transition names no target. */
  target: string;
  guard: string | null;
  /** By name, such as `rememberReceipt` or `goTo(start)`. */
  actions: string[];
  description: string;
}

export interface Chart {
  id: string;
  description: string;
  /** The leaf state in which the chart begins. */
  initial: string;
  /** In the order written, parents first. */
  states: ChartState[];
  transitions: ChartTransition[];
}

/** With this a waiting state swallows events. That is no transition. */
export const ANY_OTHER = '*';

export function triggerOf(eventType: string): Trigger {
  const call = /^xstate\.done\.actor\.(.+)$/.exec(eventType)?.[1];
  if (call) return { kind: 'outcome', name: call };
  const delay = /^xstate\.after\.([^.]+)/.exec(eventType)?.[1];
  if (delay) return { kind: 'timer', name: delay };
  const isOwn = eventType === '' || eventType === ANY_OTHER || eventType.startsWith('raised.');
  return { kind: isOwn ? 'always' : 'event', name: eventType };
}

/** Of a guard or an action, with its parameters. */
function nameOf(named: unknown): string | null {
  if (typeof named === 'string') return named;
  if (typeof named === 'function') return named.name;
  if (typeof named !== 'object' || named === null || !('type' in named)) return null;
  const params = 'params' in named ? (Object(named.params).message ?? String(named.params)) : undefined;
  return `${String(named.type)}${params === undefined ? '' : `(${params})`}`;
}

/** XState adds functions of its own to a state with a timer. */
function namesOf(actions: readonly unknown[]): string[] {
  return actions.flatMap((action) => (typeof action === 'function' ? [] : (nameOf(action) ?? [])));
}

/** As much of a transition as names it, which is little enough to be copied out of a browser. */
export interface TransitionName {
  source: { path: string[] };
  eventType: string;
  guard?: unknown;
}

export function isDeclared({ eventType }: TransitionName): boolean {
  return eventType !== ANY_OTHER;
}

export function transitionId({ source, eventType, guard }: TransitionName): string {
  const { kind, name } = triggerOf(eventType);
  const trigger = { event: name, outcome: name, timer: `after.${name}`, always: name || 'always' }[kind];
  const condition = nameOf(guard);
  return `${source.path.join('.')}:${trigger}${condition ? `[${condition}]` : ''}`;
}

/** True for the state itself and for everything inside it. Of parallel states, joined by commas, any will do. */
export function isWithin(state: string, ancestor: string): boolean {
  return state.split(',').some((leaf) => leaf === ancestor || leaf.startsWith(`${ancestor}.`));
}

/** The source of a transition that can be taken in any part. */
export const WHOLE_CHART = '';

/** The top-level state to which a state or a transition belongs. */
export function partOf(id: string): string {
  return id.slice(0, id.search(/[.:]|$/));
}

function pathOf(node: AnyStateNode): string {
  return node.path.join('.');
}

function lineage(node: AnyStateNode): AnyStateNode[] {
  return node.parent ? [node, ...lineage(node.parent)] : [];
}

function firstChildren(node: AnyStateNode): readonly AnyStateNode[] {
  if (node.type === 'parallel') return Object.values<AnyStateNode>(node.states);
  return node.type === 'compound' ? node.initial.target : [];
}

function firstLeaves(node: AnyStateNode): AnyStateNode[] {
  const children = firstChildren(node);
  return children.length > 0 ? children.flatMap(firstLeaves) : [node];
}

function readState(node: AnyStateNode): ChartState {
  const line = lineage(node);
  const metas: (PageMeta | undefined)[] = line.map(({ meta }) => meta);
  const [first] = firstChildren(node);
  return {
    id: pathOf(node),
    parent: line[1] ? pathOf(line[1]) : null,
    initial: first ? pathOf(first) : null,
    description: node.description ?? '',
    title: metas[0]?.title,
    label: metas[0]?.label,
    route: metas.find((meta) => meta?.route)?.route ?? null,
    tags: line.flatMap(({ tags }) => tags),
    call: line.flatMap(({ invoke }) => invoke)[0]?.id ?? null,
    entry: namesOf(node.entry),
    exit: namesOf(node.exit),
    isTransient: node.type === 'history' || (node.always?.some(({ guard }) => !guard) ?? false),
    isHistory: node.type === 'history',
    isRegion: node.parent?.type === 'parallel',
  };
}

function readTransition(transition: AnyTransitionDefinition): ChartTransition {
  return {
    id: transitionId(transition),
    ...triggerOf(transition.eventType),
    source: pathOf(transition.source),
    target: pathOf(transition.target?.[0] ?? transition.source),
    guard: nameOf(transition.guard),
    actions: namesOf(transition.actions),
    description: transition.description ?? '',
  };
}

export function readChart({ id, root }: AnyStateMachine): Chart {
  const nodes = getStateNodes(root);
  return {
    id,
    description: root.description ?? '',
    initial: firstLeaves(root).map(pathOf).join(),
    states: nodes.map(readState),
    transitions: [root, ...nodes]
      .flatMap((node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])])
      .filter(isDeclared)
      .map(readTransition),
  };
}
