import { and, not, or, stateIn } from 'xstate';

interface Nested {
  tags?: string | readonly string[] | undefined;
  states?: Record<string, unknown> | undefined;
}

function busyStatesIn({ states = {} }: Nested): string[] {
  return Object.entries(states).flatMap(([key, state]) => {
    const inner: Nested = Object(state);
    return [inner.tags].flat().includes('busy') ? key : busyStatesIn(inner).map((path) => `${key}.${path}`);
  });
}

/** Limits guards to the states that wait for nothing, so that an event of the whole chart never cuts into a call. */
export function atRestIn(states: Nested['states']): <Holds extends { name: string }>(holds: Holds) => Holds {
  const isAtRest: unknown = not(or(busyStatesIn({ states }).map((path) => stateIn(path))));
  return <Holds extends { name: string }>(holds: Holds) =>
    Object.defineProperty(and([holds, isAtRest] as never), 'name', { value: holds.name }) as unknown as Holds;
}
