import { isWithin } from '../../../flow/chart.ts';
import type { Board } from '../model/board.ts';
import type { MarkedChart, MarkedState } from '../model/marked-chart.ts';
import { fullNameOf, nameOf } from '../../../flow/names.ts';
import { stepOf } from '../names.ts';
import type { Link } from './drawing.ts';
import { bundle } from './links.ts';

/** The prefix keeps a state named `end` or `style` from being read as a keyword. */
function idOf(state: string): string {
  return `s_${state.replace(/\W/g, '_')}`;
}

function quoted(text: string): string {
  return `"${text.replace(/["#&<>`]/g, (sign) => `#${sign.charCodeAt(0)};`)}"`;
}

function node(state: string, name: string): string {
  return `${idOf(state)}(${quoted(name)})`;
}

function edge({ source, target, descriptions, isUsual, look }: Link): string {
  const arrow = isUsual ? '==>' : look === 'failure' ? '-.->' : '-->';
  return `${idOf(source)} ${arrow}|${quoted(descriptions.join('; '))}| ${idOf(target)}`;
}

function nested(state: MarkedState, states: MarkedState[]): string[] {
  const inner = states.filter(({ parent }) => parent === state.id).flatMap((child) => nested(child, states));
  if (inner.length === 0) return [node(state.id, nameOf({ states }, state.id))];
  return [
    `subgraph ${idOf(state.id)}[${quoted(nameOf({ states }, state.id))}]`,
    ...inner.map((line) => `  ${line}`),
    'end',
  ];
}

function stepLines({ states, transitions }: MarkedChart, step: string): string[] {
  const own = transitions.filter(({ source }) => isWithin(source, step));
  const elsewhere = new Set(own.map(({ target }) => target).filter((target) => stepOf(target) !== step));
  return [
    ...states.filter(({ id }) => id === step).flatMap((state) => nested(state, states)),
    ...[...elsewhere].map((state) => node(state, fullNameOf({ states }, state))),
    ...bundle(own, ({ look }) => look).map(edge),
  ];
}

const flowchart = (lines: string[]): string => `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;

export function stepMermaid(chart: MarkedChart, step: string): string {
  return flowchart(stepLines(chart, step));
}

export function boardMermaid({ panels }: Board): string {
  return flowchart([
    ...panels.map(({ state, title, condition }) =>
      node(state, condition ? `${title} (${condition})` : title),
    ),
    ...panels.flatMap(({ wayIn, wayOn }) => [wayIn ?? [], wayOn ?? []].flat()).map(edge),
  ]);
}
