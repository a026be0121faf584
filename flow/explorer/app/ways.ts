import { isWithin } from '../../chart.ts';
import type { MarkedChart, MarkedTransition } from '../atlas/marked-chart.ts';

/** The leaf state that entering a state leads to. */
function landing(chart: MarkedChart, id: string): string {
  const initial = chart.states.find((state) => state.id === id)?.initial;
  return initial ? landing(chart, initial) : id;
}

export function waysIn(chart: MarkedChart, id: string): MarkedTransition[] {
  return chart.transitions.filter(
    ({ source, target }) => isWithin(landing(chart, target), id) && !isWithin(source, id),
  );
}

/** A state's own, those that it has from its parents, and those that leave it from further in. */
export function waysOut({ transitions }: MarkedChart, id: string): MarkedTransition[] {
  return transitions.filter(
    ({ source, target }) => isWithin(id, source) || (isWithin(source, id) && !isWithin(target, id)),
  );
}
