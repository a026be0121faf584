/** A replay is a list of move ids. Most name a sample; the rest name something done on the live screen. */
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { Flow } from '../../flow/flow.ts';
import { FLOWS } from '../../flow/flows.ts';
import {
  begin,
  choicesFrom,
  take,
  tryNamed,
  type Choice,
  type Move,
  type PathStep,
} from '../../flow/moves.ts';
import { pressOf } from './names.ts';

export interface Replay {
  flow: string;
  moves: string[];
  /** The events that the live screen sent, by move id. */
  sent?: Record<string, AnyEventObject>;
}

export function flowNamed(id: string): Flow {
  const flow = FLOWS.find((candidate) => candidate.id === id);
  if (!flow) throw new Error(`There is no flow named ${id}`);
  return flow;
}

const FIRST = new Map(FLOWS.map((flow) => [flow, begin(flow)]));

export function endOf(flow: Flow, steps: PathStep[]): AnyMachineSnapshot {
  return steps.at(-1)?.snapshot ?? FIRST.get(flow) ?? begin(flow);
}

/** A press goes by its arrow's words. Samples that share an arrow keep their own, which tell them apart. */
export function choicesAt(flow: Flow, snapshot: AnyMachineSnapshot): Choice[] {
  const all = choicesFrom(flow, snapshot);
  return all.map((choice) => {
    const [arrow] = choice.transitions;
    const isShared = all.some((other) => other !== choice && other.transitions[0] === arrow);
    const label = isShared ? undefined : pressOf(flow.chart, arrow);
    return label ? { ...choice, move: { ...choice.move, label } } : choice;
  });
}

/** What a step was called when it was one of the choices. */
export function labelAt(flow: Flow, steps: PathStep[], at: number): string | undefined {
  const move = steps[at]?.move;
  const choices = move?.kind === 'event' ? choicesAt(flow, endOf(flow, steps.slice(0, at))) : [];
  return (choices.find((choice) => choice.move.id === move?.id)?.move ?? move)?.label;
}

/** Most replays begin alike, so each sample is played only once from the same place. */
const played = new WeakMap<AnyMachineSnapshot, Map<string, PathStep | undefined>>();

function takeSample(flow: Flow, from: AnyMachineSnapshot, id: string): PathStep | undefined {
  const known = played.get(from) ?? new Map<string, PathStep | undefined>();
  played.set(from, known);
  if (!known.has(id)) known.set(id, tryNamed(flow, from, id));
  return known.get(id);
}

function takeSent(
  flow: Flow,
  from: AnyMachineSnapshot,
  id: string,
  event: AnyEventObject,
): PathStep | undefined {
  if (!from.can(event)) return undefined;
  const move: Move = { kind: 'event', name: event.type, id, label: event.type, event, isUsual: false };
  const step = take(flow, from, move);
  const label = flow.chart.transitions.find((taken) => taken.id === step.transitions[0])?.description;
  return { ...step, move: { ...move, label: label ?? move.label } };
}

/** Stops at the first move that cannot happen, as in an address from before the chart changed. */
export function follow({ flow: name, moves, sent = {} }: Replay): PathStep[] {
  const flow = flowNamed(name);
  const steps: PathStep[] = [];
  for (const id of moves) {
    const from = endOf(flow, steps);
    const event = Object.hasOwn(sent, id) ? sent[id] : undefined;
    const step = event ? takeSent(flow, from, id, event) : takeSample(flow, from, id);
    if (!step) break;
    steps.push(step);
  }
  return steps;
}
