/** The explorer's own words for parts of a chart. The states' names are in flow/names.ts. */
import type { Chart } from '../../flow/chart.ts';
import { inWords } from '../../flow/names.ts';

/** The top-level state that a state is part of. */
export function stepOf(state: string): string {
  return state.split('.', 1).join();
}

/** The description of a transition that a button sends: it quotes the button. */
export function pressOf({ transitions }: Chart, id: string | undefined): string | undefined {
  return transitions.find((one) => one.id === id && /presses “/i.test(one.description))?.description;
}

/** `['rememberReceipt', 'goTo(start)']` is "remember receipt, go to start". A message is quoted. */
export function actionsInWords(actions: readonly string[]): string {
  const told = actions.map((action) => {
    const [, name = '', params] = /^(\w+)(?:\((.*)\))?$/.exec(action) ?? [];
    if (name === 'say') return `a message says “${params}”`;
    if (params === undefined) return inWords(name).toLowerCase();
    return `${inWords(name).toLowerCase()} ${params.includes(' ') ? `“${params}”` : inWords(params).toLowerCase()}`;
  });
  return told.join(', ');
}

/** As statecharts write it: what happens, a slash, and what is then done. */
export function withActions({ description, actions }: { description: string; actions: string[] }): string {
  return actions.length > 0 ? `${description} / ${actionsInWords(actions)}` : description;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
