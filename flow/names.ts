/** What a state is called, wherever a person reads of it. */
import type { Chart } from './chart.ts';

type Named = Pick<Chart, 'states'>;

/** `couldNotLoad` is "Could not load". */
export function inWords(key: string): string {
  const words = key.replace(/(?<=[a-z\d])(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The name that the chart gives it, or else its key in words. The empty id is the chart itself. */
export function nameOf({ states }: Named, id: string): string {
  const { title, label } = { ...states.find((state) => state.id === id) };
  return title ?? label ?? (inWords(id.slice(id.lastIndexOf('.') + 1)) || 'Any screen');
}

/** The nearest state that has a title, counting this one, or else the top-level one. */
export function screenOf(chart: Named, id: string): string {
  const { title, parent } = { ...chart.states.find((state) => state.id === id) };
  return title || !parent ? id : screenOf(chart, parent);
}

/** From its screen down: `offer.shown.ready` is "Loan Offer › Shown › Ready". */
export function fullNameOf(chart: Named, id: string): string {
  const name = nameOf(chart, id);
  return screenOf(chart, id) === id
    ? name
    : `${fullNameOf(chart, id.slice(0, id.lastIndexOf('.')))} › ${name}`;
}
