/** What tells one snapshot of a state from another: what guards and samples read there, and what they decide. */
import { pathToStateValue, type AnyMachineSnapshot } from 'xstate';
import { partOf, WHOLE_CHART } from './chart.ts';
import type { Flow, Position, Sample } from './flow.ts';
import { choicesFrom, positionOf, take, type Choice, type PathStep } from './moves.ts';
import { Reads } from './reads.ts';

export function mapValues<From, To>(
  object: Record<string, From>,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

type Watch = (context: unknown) => unknown;

/** A copy of a flow whose named guards, and whose samples' `when`, see a stand-in for the context. */
function watching(flow: Flow, forGuards: Watch, forSamples: Watch): Flow {
  const guards = mapValues(flow.machine.implementations.guards, (guard) =>
    // XState's own `and`, `or` and `not` read nothing themselves.
    typeof guard !== 'function' || 'check' in guard
      ? guard
      : (now: Parameters<typeof guard>[0], params: never) =>
          guard({ ...now, context: forGuards(now.context) }, params),
  );
  const watchSample = (sample: Sample): Sample => ({
    ...sample,
    when: (at: Position) => sample.when?.({ ...at, context: forSamples(at.context) }) ?? true,
  });
  const watchSamples = (table: Flow['events']): Flow['events'] =>
    mapValues(table, (samples) => samples && mapValues(samples, watchSample));
  return {
    ...flow,
    machine: flow.machine.provide({ guards }),
    events: watchSamples(flow.events),
    outcomes: watchSamples(flow.outcomes),
  };
}

/** The part whose transition a move takes. */
export function ownerOf({ transitions: [first] }: Pick<Choice, 'transitions'>): string {
  return first === undefined ? WHOLE_CHART : partOf(first);
}

/** Moves a flow, and learns meanwhile what each of its parts reads. */
export class Observer {
  /** Snapshots belong to the copy of the chart that made them, so a search must begin with this one. */
  readonly flow: Flow;
  readonly #reads = new Map<string, Reads>();
  readonly #byAnyGuard = new Reads();
  #reader = WHOLE_CHART;

  constructor(flow: Flow) {
    const watch: Watch = (context) => this.#readsOf(this.#reader).watch(context);
    this.flow = watching(flow, (context) => this.#byAnyGuard.watch(watch(context)), watch);
  }

  #readsOf(part: string): Reads {
    const reads = this.#reads.get(part) ?? new Reads();
    this.#reads.set(part, reads);
    return reads;
  }

  choicesFrom(snapshot: AnyMachineSnapshot): Choice[] {
    this.#reader = partOf(positionOf(snapshot).state);
    return choicesFrom(this.flow, snapshot);
  }

  take(snapshot: AnyMachineSnapshot, choice: Choice): PathStep {
    this.#reader = ownerOf(choice);
    return take(this.flow, snapshot, choice.move);
  }

  factsFor(part: string, { context, historyValue }: AnyMachineSnapshot): string[] {
    const reads = this.#readsOf(part);
    if (part !== WHOLE_CHART) return reads.factsOf(context);
    // A history that leads to a decision steers it, as a fact does.
    const remembered = Object.values(historyValue).flatMap((nodes) =>
      nodes.flatMap(({ id, always }) => (always ? id : [])),
    );
    // Routing asks how far things have come, which no single key tells.
    return [...remembered, ...reads.factsOf(context, reads.shapesOf(context))];
  }

  /** A name that routing does not read may still steer it through an action, so each is also told with every shape. */
  factsForAnyGuard({ context }: AnyMachineSnapshot): string[] {
    const [facts, atRoot] = [this.#byAnyGuard.factsOf(context), this.#readsOf(WHOLE_CHART)];
    const [routed, shapes] = [atRoot.factsOf(context), atRoot.shapesOf(context)];
    const names = facts.filter((fact) => /^\.\w+=(?!true|false)/.test(fact) && !routed.includes(fact));
    return [...facts, ...names.flatMap((name) => shapes.map((shape) => `${name} ${shape}`))];
  }

  /** What could be done on going back by history. Elsewhere the history is stale, and counts for nothing. */
  choicesBehind(part: string, { historyValue, context }: AnyMachineSnapshot): Choice[] {
    const { machine, chart } = this.flow;
    return Object.entries(historyValue).flatMap(([id, nodes]) => {
      const history = machine.getStateNodeById(id).path.join('.');
      if (!chart.transitions.some(({ source, target }) => target === history && partOf(source) === part))
        return [];
      return nodes.flatMap(({ path, always }) =>
        always ? [] : this.choicesFrom(machine.resolveState({ value: pathToStateValue(path), context })),
      );
    });
  }
}
