/** A path as a test case that a person can follow. */
import type { Problem, Toast } from '../machines/calls.ts';
import type { Flow } from './flow.ts';
import type { Path } from './paths.ts';
import type { Move, Turn } from './turn.ts';
import { describeState } from './stories.ts';

export interface CaseStep {
  action: string;
  data: [name: string, value: string][];
  expected: string[];
}

export interface TestCase {
  flow: string;
  id: string;
  steps: CaseStep[];
}

function flatten(value: unknown, name: string): CaseStep['data'] {
  if (value === null || value === undefined) return [];
  if (value instanceof File) return [[name, value.name]];
  if (typeof value !== 'object') return [[name, typeof value === 'string' ? value : JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, Array.isArray(value) ? name : key));
}

function dataOf(flow: Flow, { kind, status, event }: Move): CaseStep['data'] {
  const { type: _type, output, page, isRevisit, ...fields } = event;
  if (kind !== 'outcome') {
    const route = isRevisit ? undefined : flow.routes[page];
    return flatten({ address: event.type === 'OPEN' ? route : undefined, ...fields }, '');
  }
  if (status === undefined) return [];
  if (status === 0) return [['reply', 'none']];
  const { errorCode, toast, errors, reason }: Partial<Problem> = output;
  const message = status === 500 || output.kind === 'unsupported' ? undefined : toast?.message;
  return flatten(
    { 'HTTP status': status, value: output.value, error_code: errorCode, message, reason, errors },
    '',
  );
}

function effectsOf({ effects, call, snapshot }: Turn): string[] {
  const told = effects.flatMap((effect) => {
    if (effect.type === 'openWindow') return [`A new window opens at ${effect.url}`];
    if (effect.type === 'revokeToken') return ['The app signs out at the server'];
    if (effect.type !== 'toast') return [];
    const { tone, message }: Toast = effect.toast;
    return [`A toast (${tone}) says "${message}"`];
  });
  return call && !snapshot.hasTag('preparing') ? [...told, `The app makes one ${call.name} call`] : told;
}

function expectedOf(flow: Flow, turn: Turn): string[] {
  const state = flow.chart.states.find(({ id }) => id === turn.state);
  return [
    describeState(flow, turn.state).replace(/\.$/, ''),
    ...(state?.route ? [`The address is #${state.route}`] : []),
    ...(state?.tags.includes('busy') ? ['The step’s buttons are disabled'] : []),
    ...effectsOf(turn),
  ];
}

export function caseOf(flow: Flow, { id, turns }: Path): TestCase {
  return {
    flow: flow.id,
    id,
    steps: turns.map((turn) => ({
      action: turn.move.label,
      data: dataOf(flow, turn.move),
      expected: expectedOf(flow, turn),
    })),
  };
}
