import type { Chart, ChartState } from '../../chart.ts';
import { fullNameOf } from '../names.ts';

export interface Found {
  flow: string;
  state: ChartState;
}

/** The states that have every word in their name or description. Those that have them in the name come first. */
export function findStates(charts: Chart[], query: string): Found[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (text: string): boolean =>
    words.length > 0 && words.every((word) => text.toLowerCase().includes(word));
  const namesOf = ({ flow, state }: Found): string => `${flow} ${state.id} ${fullNameOf(state.id)}`;
  return charts
    .flatMap(({ id, states }) => states.map((state) => ({ flow: id, state })))
    .filter((found) => hasAll(`${namesOf(found)} ${found.state.description}`))
    .toSorted((one, other) => Number(hasAll(namesOf(other))) - Number(hasAll(namesOf(one))));
}
