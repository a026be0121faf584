import { expect, test } from 'vitest';
import { faultsOf } from '../../flow/faults.ts';
import type { Flow } from '../../flow/flow.ts';
import { explore } from '../../flow/graph.ts';
import { generate } from '../../flow/listing.ts';
import { play } from '../../flow/turn.ts';
import { shortestStory, tell } from '../../flow/stories.ts';
import { scriptFaults } from '../paths/support/script.ts';
import { gate, STATES } from './toy.ts';

const faults = (flow: Flow) => faultsOf(flow, generate(flow).paths);
const ids = ({ chart }: Flow) => chart.transitions.map(({ id }) => id);

test('Each branch of an event, a call, a timer and a decision is a transition of its own', () => {
  expect(ids(gate())).toEqual([
    'arriving:OPEN',
    'deciding:always[hasPaid]',
    'deciding:always',
    'locked:PAY',
    'paying:pay[isOk]',
    'paying:pay',
    'thanking:after.pause',
    'open:PASS',
  ]);
});

test('A new branch leaves the ids of its siblings as they were', () => {
  const always = [{ guard: 'never', target: 'open' }, ...STATES.deciding.always];
  expect(ids(gate({ deciding: { always } }))).toEqual(expect.arrayContaining(ids(gate())));
});

test('The paths take every transition, and every outcome even when two share a branch', () => {
  const { coverage, paths } = generate(gate());
  expect(coverage.transitions).toEqual({ declared: 8, covered: 8, missing: [] });
  const moves = paths.flatMap(({ turns }) => turns.map(({ move }) => move.id));
  expect(moves).toEqual(expect.arrayContaining(['pay.networkDown', 'pay.serverFault', 'PASS.bare']));
  expect(faults(gate())).toEqual([]);
});

test('The shortest story reads as plain steps', () => {
  const flow = gate();
  expect(shortestStory(explore(flow), 'open')?.map((turn) => tell(flow, turn))).toEqual([
    'Walk up. The gate is locked.',
    'Tap a card. The card is charged.',
    'It is charged. It says thanks.',
    'Wait 2 seconds. The gate is open.',
  ]);
});

test('A step added to the usual way needs no sample', () => {
  const locked = { ...STATES.locked, on: { PAY: { target: 'confirming', description: 'Pays' } } };
  const confirming = {
    description: 'It asks.',
    on: { CONFIRM: { target: 'paying', description: 'Confirms' } },
  };
  const flow = gate({ locked, confirming });
  expect(generate(flow).paths[0]?.turns.map((turn) => tell(flow, turn))).toContain(
    'Confirms. The card is charged.',
  );
  expect(faults(flow)).toEqual([]);
});

test('A move that cannot happen is refused, with those that can', () => {
  expect(() => play(gate(), ['OPEN.arrive', 'PASS.bare'])).toThrow(
    'PASS.bare cannot happen in locked. These can: PAY.card',
  );
});

test('A branch that cannot be taken and the state behind it are named', () => {
  const on = { ...STATES.open.on, KICK: { guard: 'never', target: 'broken', description: 'Kicks' } };
  expect(faults(gate({ open: { ...STATES.open, on }, broken: {} }))).toEqual([
    'State with no description: broken',
    'Dead end: broken',
    'State never reached: broken',
    'Transition never taken: open:KICK[never]',
  ]);
});

test('A sample that nothing uses is named', () => {
  const events = { ...gate().events, JUMP: { over: { label: 'Jump' } } };
  expect(faults(gate({}, { events }))).toEqual(['Sample never used: JUMP.over']);
});

test('A missing or unused driver, screen or endpoint is named', () => {
  const [drive, look] = [async () => {}, () => ({ route: '/' })];
  expect(
    scriptFaults({
      flow: gate(),
      drivers: { OPEN: drive, PAY: drive, JUMP: drive },
      screens: { locked: look, paying: look, thanking: look, deciding: look },
      endpoints: {},
      eventAt: () => ({ type: 'OPEN' }),
    }),
  ).toEqual([
    'No driver for PASS in test/paths/gate/drivers.ts',
    'Unused driver: JUMP',
    'No screen for open in test/paths/gate/screens.ts',
    'Unused screen: deciding',
    'No endpoint for pay in test/paths/gate/endpoints.ts',
  ]);
});
