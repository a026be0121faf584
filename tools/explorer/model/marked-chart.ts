/** A chart with what its samples and its history say about each part. */
import type { Chart, ChartState, ChartTransition, Trigger } from '../../../flow/chart.ts';
import type { Flow } from '../../../flow/flow.ts';
import { happyPath, type Move, type PathStep } from '../../../flow/moves.ts';
import { stepOf } from '../names.ts';

export type Look = Trigger['kind'] | 'failure';
export type Change = 'added' | 'removed' | 'rerouted';

export interface MarkedState extends ChartState {
  change?: Change;
}

export interface MarkedTransition extends ChartTransition {
  look: Look;
  /** On the happy path. */
  isUsual: boolean;
  /** For one that leads to a step that only decides: the step in which it always ends, if there is one. */
  lands?: string | undefined;
  change?: Change;
  /** Where a re-routed transition used to lead. */
  formerTarget?: string;
}

export interface MarkedChart extends Chart {
  states: MarkedState[];
  transitions: MarkedTransition[];
  /** The leaf states of the happy path, in order. */
  usualStates: string[];
}

/** A refusal is an answer like any other. Only a call that gets none has failed. */
export function lookOf({ kind, event }: Move): Look {
  return kind === 'outcome' && /failed|unsupported/.test(event.output.kind) ? 'failure' : kind;
}

/** A branch of a call is a failure when only failed outcomes take it. */
export function markChart(flow: Flow, steps: readonly PathStep[]): MarkedChart {
  const takenWhen = (look: Look): Set<string | undefined> =>
    new Set(steps.filter(({ move }) => lookOf(move) === look).map(({ transitions }) => transitions[0]));
  const [failed, succeeded] = [takenWhen('failure'), takenWhen('outcome')];
  const landings = new Map<string, Set<string>>();
  for (const { transitions, state } of steps)
    for (const id of transitions)
      landings.set(id, (landings.get(id) ?? new Set<string>()).add(stepOf(state)));
  const deciders = flow.chart.states
    .filter(({ parent, isTransient }) => !parent && isTransient)
    .map(({ id }) => id);
  const landingOf = ({ id, target }: ChartTransition): string | undefined => {
    const [only, another] = deciders.includes(target) ? (landings.get(id) ?? []) : [];
    return another ? undefined : only;
  };
  const usual = happyPath(flow);
  const usualIds = new Set(usual.flatMap(({ transitions }) => transitions));
  return {
    ...flow.chart,
    usualStates: [flow.chart.initial, ...usual.flatMap(({ through }) => through)],
    transitions: flow.chart.transitions.map((transition) => ({
      ...transition,
      look: failed.has(transition.id) && !succeeded.has(transition.id) ? 'failure' : transition.kind,
      isUsual: usualIds.has(transition.id),
      lands: landingOf(transition),
    })),
  };
}

export function withoutFailures(chart: MarkedChart): MarkedChart {
  return { ...chart, transitions: chart.transitions.filter(({ look }) => look !== 'failure') };
}

/** Actions go by their names in the code, so only those that show a message are kept. */
export function withoutCode(chart: MarkedChart): MarkedChart {
  return {
    ...chart,
    states: chart.states.map((state) => ({ ...state, entry: [], exit: [] })),
    transitions: chart.transitions.map((transition) => ({
      ...transition,
      actions: transition.actions.filter((name) => name.startsWith('say(')),
    })),
  };
}
