/** Moves a snapshot by a sample, without running a call, a timer or an effect. */
import {
  createEmptyActor,
  getNextTransitions,
  type AnyActorRef,
  type AnyActorScope,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyTransitionDefinition,
} from 'xstate';
import { statePath } from '../machines/position.ts';
import { ANY_OTHER, isDeclared, isWithin, transitionId, triggerOf, type Trigger } from './chart.ts';
import type { Flow, Position, Sample } from './flow.ts';

/** One thing that can happen: a person acts, a call ends or a timer fires. */
export interface Move extends Trigger {
  /** Such as `SIGN_IN.wrong`, `fetchOffer.networkDown` or `after.countdown`. */
  id: string;
  label: string;
  event: AnyEventObject;
  isUsual: boolean;
  /** The HTTP status behind an outcome; 0 for no answer. */
  status?: number | undefined;
  /** A timer's length. */
  delayMs?: number;
}

export interface CallInFlight {
  name: string;
  input: unknown;
}

/** A move that can be made, with what the guards would say to it. */
export interface Choice {
  move: Move;
  /** Those that it would take first. */
  transitions: string[];
  /** It would leave the chart in the same state. */
  stays: boolean;
}

/** A move, and what the chart made of it. */
export interface PathStep {
  move: Move;
  /** The declared transitions taken, in order. */
  transitions: string[];
  /** The leaf states passed through. The last is `state`. */
  through: string[];
  state: string;
  snapshot: AnyMachineSnapshot;
  /** What the chart emitted: toasts and the like. */
  effects: AnyEventObject[];
  /** The call that this step began. */
  call: CallInFlight | null;
}

function callsOf(snapshot: AnyMachineSnapshot): [string, AnyActorRef][] {
  return Object.entries<AnyActorRef>(snapshot.children);
}

export function callsInFlight(snapshot: AnyMachineSnapshot): CallInFlight[] {
  return callsOf(snapshot).map(([name, actor]) => ({ name, input: actor.getSnapshot().input }));
}

const doneBefore = new WeakMap<AnyMachineSnapshot, Position['done']>();

export function positionOf(snapshot: AnyMachineSnapshot): Position {
  const input = callsInFlight(snapshot)[0]?.input;
  return {
    state: statePath(snapshot.value),
    context: snapshot.context,
    input,
    done: doneBefore.get(snapshot),
  };
}

const ids = new WeakMap<AnyTransitionDefinition, string>();

function idOf(transition: AnyTransitionDefinition): string {
  const id = ids.get(transition) ?? transitionId(transition);
  ids.set(transition, id);
  return id;
}

/** XState's own `transition` makes a whole actor each time, and does not tell which branches it took. */
let seen: Pick<PathStep, 'transitions' | 'through' | 'effects'> = {
  transitions: [],
  through: [],
  effects: [],
};
const self = createEmptyActor();
const ignore = (): void => undefined;
const scope: AnyActorScope = {
  self,
  system: self.system,
  id: '',
  sessionId: '',
  logger: ignore,
  defer: ignore,
  emit: ignore,
  stopChild: ignore,
  actionExecutor({ type, params }) {
    if (type === 'xstate.emit') seen.effects.push(Reflect.get(Object(params), 'event'));
  },
};
self.system.inspect((inspected) => {
  if (inspected.type !== '@xstate.microstep' || !inspected._transitions.some(isDeclared)) return;
  seen.transitions.push(...inspected._transitions.map(idOf));
  seen.through.push(statePath(Reflect.get(inspected.snapshot, 'value')));
});

/** The snapshot before any address is read. `input` is what storage held. */
export function begin({ machine }: Flow, input: unknown = {}): AnyMachineSnapshot {
  return machine.getInitialSnapshot(scope, input);
}

/** What a reload makes of a snapshot, before the address is read again. */
export function reloaded(flow: Flow, { context }: AnyMachineSnapshot): AnyMachineSnapshot {
  return begin(flow, flow.restore(JSON.parse(JSON.stringify(flow.store(context)))));
}

export function take(flow: Flow, from: AnyMachineSnapshot, move: Move): PathStep {
  seen = { transitions: [], through: move === LEAVE ? [flow.chart.initial] : [], effects: [] };
  const snapshot: AnyMachineSnapshot =
    move === LEAVE ? reloaded(flow, from) : flow.machine.transition(from, move.event, scope);
  const done = doneBefore.get(from);
  const isDone = move.event.output?.kind === 'ok' || move.id.endsWith('.replyLost');
  doneBefore.set(snapshot, isDone ? { ...done, [move.name]: from.context } : done);
  const hasBegunCall = callsOf(snapshot).some(([name, actor]) => from.children[name] !== actor);
  const call = hasBegunCall ? (callsInFlight(snapshot).at(-1) ?? null) : null;
  return { move, ...seen, state: statePath(snapshot.value), snapshot, call };
}

function timerMove({ machine }: Flow, trigger: Trigger, type: string): Move {
  const delayMs = Number(machine.implementations.delays[trigger.name] ?? trigger.name);
  const label = `Wait ${delayMs < 1000 ? `${delayMs} ms` : `${delayMs / 1000} seconds`}`;
  return { ...trigger, id: `after.${trigger.name}`, label, event: { type }, isUsual: true, delayMs };
}

/** An event with no data needs no entry in the table: the chart's own words will do. */
function bareSample({ chart }: Flow, type: string): Record<string, Sample> {
  return { bare: { label: chart.transitions.find(({ name }) => name === type)?.description || type } };
}

function movesOn(
  flow: Flow,
  position: Position,
  type: string,
  wantsVariants: boolean,
  only?: string,
): Move[] {
  const trigger = triggerOf(type);
  const { kind, name } = trigger;
  if (kind === 'always') return [];
  if (kind === 'timer') return wantsVariants ? [] : [timerMove(flow, trigger, type)];
  const samples =
    kind === 'outcome' ? (flow.outcomes[name] ?? {}) : (flow.events[name] ?? bareSample(flow, name));
  return Object.entries(samples)
    .filter(([key]) => only === undefined || only === `${name}.${key}`)
    .filter(([, sample]) => Boolean(sample.isVariant) === wantsVariants && (sample.when?.(position) ?? true))
    .map(([key, sample]) => {
      const data = sample.data?.(position);
      return {
        kind,
        name,
        id: `${name}.${key}`,
        label: sample.label,
        event: kind === 'outcome' ? { type, output: data } : { type, ...Object(data) },
        isUsual: sample.isUsual ?? false,
        status: kind === 'outcome' && sample.status !== null ? (sample.status ?? 200) : undefined,
      };
    });
}

/** From the innermost state outwards, as far as one that swallows all other events. */
function eventTypesAt(snapshot: AnyMachineSnapshot): string[] {
  const all = getNextTransitions(snapshot);
  const depth = all.find(({ eventType }) => eventType === ANY_OTHER)?.source.path.length ?? 0;
  const heard = all.filter(({ source }) => source.path.length >= depth);
  return [...new Set(heard.map(({ eventType }) => eventType))];
}

function choicesAmong(snapshot: AnyMachineSnapshot, moves: Move[]): Choice[] {
  return moves.flatMap((move) => {
    const taken: AnyTransitionDefinition[] = snapshot.machine.getTransitionData(snapshot, move.event);
    const stays = taken.every(({ target }) => !target);
    const isIgnored = stays && taken.every(({ actions }) => actions.length === 0);
    return isIgnored ? [] : { move, transitions: taken.map(idOf), stays };
  });
}

/** The sample moves that the chart would take from a snapshot, which may be a running actor's. */
export function choicesFrom(flow: Flow, snapshot: AnyMachineSnapshot, which?: 'variants'): Choice[] {
  const position = positionOf(snapshot);
  const moves = eventTypesAt(snapshot).flatMap((type) => movesOn(flow, position, type, which === 'variants'));
  return choicesAmong(snapshot, moves);
}

export function choiceName({ move, transitions }: Choice | PathStep): string {
  return `${move.id} ${transitions.join()}`;
}

export function movesFrom(flow: Flow, snapshot: AnyMachineSnapshot, which?: 'variants'): Move[] {
  return choicesFrom(flow, snapshot, which).map(({ move }) => move);
}

/** The page is unloaded and its tab is kept, so the next OPEN finds only what storage holds. */
export const LEAVE: Move = {
  kind: 'event',
  name: 'leave',
  id: 'leave',
  label: 'Leave the site, in the same tab',
  event: { type: 'leave' },
  isUsual: false,
};

/** Where every run begins: as if the site had just been left, with nothing in storage. */
export function start(flow: Flow): PathStep {
  const state = flow.chart.initial;
  const snapshot = begin(flow);
  return { move: LEAVE, transitions: [], through: [state], state, snapshot, effects: [], call: null };
}

/** Undefined if the move cannot happen there. */
export function tryNamed(flow: Flow, from: AnyMachineSnapshot, moveId: string): PathStep | undefined {
  if (moveId === LEAVE.id) return take(flow, from, LEAVE);
  const position = positionOf(from);
  const named = eventTypesAt(from)
    .filter((type) => moveId.includes(triggerOf(type).name))
    .flatMap((type) => [false, true].flatMap((isVariant) => movesOn(flow, position, type, isVariant, moveId)))
    .filter(({ id }) => id === moveId);
  const [choice] = choicesAmong(from, named);
  return choice && take(flow, from, choice.move);
}

function takeNamed(flow: Flow, from: AnyMachineSnapshot, moveId: string): PathStep {
  const step = tryNamed(flow, from, moveId);
  if (step) return step;
  const possible = movesFrom(flow, from).map(({ id }) => id);
  throw new Error(`${moveId} cannot happen in ${statePath(from.value)}. These can: ${possible.join(', ')}`);
}

/** Takes the named moves one after another, for as long as they can happen. */
export function follow(flow: Flow, from: AnyMachineSnapshot, ids: readonly string[]): PathStep[] {
  const steps: PathStep[] = [];
  for (const id of ids) {
    const step = tryNamed(flow, steps.at(-1)?.snapshot ?? from, id);
    if (!step) break;
    steps.push(step);
  }
  return steps;
}

/** Takes the named moves one after another, from the beginning. */
export function play(flow: Flow, ids: readonly string[]): PathStep[] {
  const steps: PathStep[] = [];
  for (const id of ids) steps.push(takeNamed(flow, steps.at(-1)?.snapshot ?? begin(flow), id));
  return steps;
}

export function moveIds(steps: readonly PathStep[]): string[] {
  return steps.map(({ move }) => move.id);
}

type Taken = Pick<PathStep, 'transitions'>;

/** Each transition with the one before it. Leaving the site takes none, and so breaks the chain. */
export function pairsAt({ transitions }: Taken, before?: Taken | null): string[] {
  const chain = [...(before?.transitions.slice(-1) ?? []), ...transitions];
  return chain.slice(1).map((id, index) => `${chain[index]} > ${id}`);
}

export function usualMove(flow: Flow, snapshot: AnyMachineSnapshot): Move | undefined {
  const moves = movesFrom(flow, snapshot);
  return (
    moves.find(({ isUsual, kind }) => isUsual && kind !== 'timer') ??
    moves.find(({ isUsual }) => isUsual) ??
    // A step that has just been added has no samples yet.
    moves.find(({ kind, name }) => kind === 'event' && !flow.events[name])
  );
}

/** The way that most people go: the usual move each time, as far as the flow's finish. */
export function happyPath(flow: Flow): PathStep[] {
  const steps: PathStep[] = [];
  let snapshot = begin(flow);
  while (!isWithin(statePath(snapshot.value), flow.finish)) {
    const move = usualMove(flow, snapshot);
    if (!move || steps.length > flow.chart.transitions.length) {
      const state = statePath(snapshot.value);
      throw new Error(
        `The usual way gets to ${state} but not to ${flow.finish}. Mark a sample that leads on with isUsual.`,
      );
    }
    const next = take(flow, snapshot, move);
    steps.push(next);
    snapshot = next.snapshot;
  }
  return steps;
}
