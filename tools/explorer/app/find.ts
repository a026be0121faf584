import type { Chart, ChartState } from '../../../flow/chart.ts';
import type { FlowModel } from '../model/model.ts';
import { fullNameOf, inWords } from '../../../flow/names.ts';
import type { Wording } from '../wording/list.ts';

export interface Found {
  chart: Chart;
  state: ChartState;
}

/** Nobody types a curly quote, or a naira sign. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/["“”₦]|,(?=\d)/g, '');

function matcher(query: string): (text: string) => boolean {
  const words = plain(query).split(/\s+/).filter(Boolean);
  return (text) => words.length > 0 && words.every((word) => plain(text).includes(word));
}

/** Those that have the very phrase come first. A field's messages are found by its label too. */
export function findWording({ wording }: Pick<FlowModel, 'wording'>, query: string): Wording[] {
  const hasAll = matcher(query);
  const hasPhrase = ({ text }: Wording): number => Number(plain(text).includes(plain(query).trim()));
  return wording
    .filter(({ text, fields }) => hasAll([text, ...fields].join(' ')))
    .sort((one, other) => hasPhrase(other) - hasPhrase(one));
}

/** The states that have every word in their name or description. Screens come first, then those that have them in the name. */
export function findStates(charts: Chart[], query: string): Found[] {
  const hasAll = matcher(query);
  const namesOf = ({ chart, state }: Found): string =>
    `${chart.id} ${state.id} ${inWords(state.id)} ${fullNameOf(chart, state.id)}`;
  const rank = (found: Found): number => (found.state.title ? 2 : 0) + Number(hasAll(namesOf(found)));
  return charts
    .flatMap((chart) => chart.states.map((state) => ({ chart, state })))
    .filter((found) => hasAll(`${namesOf(found)} ${found.state.description}`))
    .toSorted((one, other) => rank(other) - rank(one));
}
