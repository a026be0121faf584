import { expect, it } from 'vitest';
import { hrefOf, parseAddress } from '../../tools/explorer/app/address.ts';
import { findStates } from '../../tools/explorer/app/find.ts';
import { awaited } from '../../tools/explorer/app/Simulate.tsx';
import { waysIn, waysOut } from '../../tools/explorer/app/ways.ts';
import { fullNameOf } from '../../flow/names.ts';
import { choicesAt, follow, labelAt } from '../../tools/explorer/replay.ts';
import { FLOWS } from '../../flow/flows.ts';
import { loanFlow } from '../../flow/samples/loan.ts';
import { MODELS } from './models.ts';

const loan = MODELS[0]!;
const find = (query: string) =>
  findStates(
    FLOWS.map(({ chart }) => chart),
    query,
  ).map(({ chart, state }) => `${chart.id}/${state.id}`);
const idsOf = (ways: { id: string }[]) => ways.map(({ id }) => id);

it('names a state from its screen down, in the chart’s words', () => {
  const names = [
    'status.couldNotLoad',
    'preview.submitting',
    'status.shown.current.offered',
    'recovering.afresh',
  ];
  expect(names.map((id) => fullNameOf(loanFlow.chart, id))).toEqual([
    'My application › Could not load',
    'Check and submit › Submitting',
    'Final offer',
    'Forgotten PIN › Start a new account?',
  ]);
});

it('gives a state the address #/<flow>/<state path>, and reads one back', () => {
  expect(hrefOf({ flow: 'loan', state: 'offer.shown.ready' })).toBe('#/loan/offer.shown.ready');
  expect(parseAddress('#/loan/offer/shown/ready/')).toEqual({ flow: 'loan', state: 'offer.shown.ready' });
  const simulation = { flow: 'loan', view: 'simulate', moves: 'OPEN.arrive,a&b=%' };
  expect(parseAddress(hrefOf(simulation))).toEqual(simulation);
  expect(parseAddress('')).toEqual({ flow: '' });
});

it('finds states by name before description, in either flow, whatever the case', () => {
  expect(find('NOT qualified')[0]).toBe('loan/offer.notQualified');
  expect(find('payout dates')).toEqual(['investment/summary']);
  expect(find('receipt')[0]).toBe('loan/start.form.receipt');
  expect(find('refusal').slice(0, 2)).toEqual([
    'loan/offer.notQualified',
    'loan/status.shown.current.declined',
  ]);
  expect([find('final offer')[0], find('forgot pin')[0]]).toEqual([
    'loan/status.shown.current.offered',
    'loan/recovering',
  ]);
  expect(find('  ')).toEqual([]);
  expect(find('(.*')).toEqual([]);
});

it('counts a way into a group as a way into its first state, and a way out of it as one for each', () => {
  const { chart } = loanFlow;
  expect(idsOf(waysIn(chart, 'offer.shown.ready'))).toContain('offer.loading:fetchOffer[isOk]');
  expect(idsOf(waysIn(chart, 'offer.shown.lowered'))).toEqual([
    'offer.recalculating:recalculate[isPricedLower]',
  ]);
  expect(idsOf(waysOut(loan, 'offer.shown.belowMinimum').here)).toContain('offer.shown:BACK');
  expect(idsOf(waysOut(loan, 'start.form.editing').background).join()).not.toContain('RETURN');
});

it('lists only the ways out that can be taken, with what is done on the screen first', () => {
  const { here, background } = waysOut(loan, 'status.shown.current.declined');
  expect(here.map(({ description }) => description)).toEqual([
    'Presses “Change your details”',
    'Presses “Start another application”, or “Continue” for a draft',
    'Presses “Sign out”',
    'Follow “Key facts”',
    'After 30 seconds',
  ]);
  expect(idsOf(background)).toContain(':IDLE[canLock]');
  expect(idsOf(background).join()).not.toMatch(/WITHDRAW|ABANDON/);
  expect(idsOf(waysOut(loan, 'status.shown.current.received').here)).toContain('status.shown:WITHDRAW');
  expect(idsOf(Object.values(waysOut(loan, 'status.accepting')).flat()).join()).not.toContain('SIGN_OUT');
});

it('follows a way out to the screen that it comes to, and lists no button that the screen lacks', () => {
  const { here } = waysOut(loan, 'status.shown.current.declined');
  const { target, moves } = here.find(({ description }) => description.includes('Start another'))!;
  expect([target, follow({ flow: 'loan', moves: moves! }).at(-1)!.state]).toEqual([
    'personal',
    'personal.form.editing',
  ]);
  expect(idsOf(waysOut(loan, 'recovering.asking').here).join()).not.toContain('SIGN_OUT');
});

it.each([
  ['ACCEPT_OFFER', 'accepted', 'We will send ₦200,000'],
  ['DECLINE_OFFER', 'declined', 'You withdrew'],
])('gives the mail that follows %s', (press, outcome, words) => {
  const moves = [
    ...loan.movesTo('status.shown.current.offered')!,
    `${press}.press`,
    'CONFIRM.press',
    `answerOffer.${outcome}`,
  ];
  const { state, snapshot } = follow({ flow: 'loan', moves }).at(-1)!;
  expect(loan.data.mailsIn!(state, snapshot.context)![0]!.text).toContain(words);
});

it('calls a press what its arrow does, as a choice and as a step, unless samples share the arrow', () => {
  const steps = follow({ flow: 'loan', moves: loan.movesTo('status.accepting')! });
  const labelsAt = (at: number) => choicesAt(loanFlow, steps.at(at)!.snapshot).map(({ move }) => move.label);
  expect(labelAt(loanFlow, steps, steps.length - 1)).toBe('Presses “Yes, accept”');
  expect(labelsAt(-2)).toEqual(expect.arrayContaining(['Presses “Yes, accept”', 'Presses “Not yet”']));
  expect(labelsAt(steps.findIndex(({ state }) => state === 'preview.checking'))).toContain(
    'Change the loan offer',
  );
});

it('asks for the answer or the pause that a screen is held for, and for nothing at rest', () => {
  const at = (state: string) => awaited({ flow: 'loan', moves: loan.movesTo(state)! }).map(({ id }) => id);
  expect(at('status.accepting')[0]).toBe('answerOffer.accepted');
  expect(at('start.pausing')).toEqual(['after.welcomePause']);
  expect(at('status.shown.current.declined')).toEqual([]);
});

it('follows samples and live events, as far as the first move that cannot happen', () => {
  const moves = ['OPEN.arrive', 'mine', 'constructor', 'APPLY.filled'];
  const steps = follow({ flow: 'loan', moves, sent: { mine: { type: 'BACK' } } });
  expect(steps.map(({ move, state }) => [move.label, state])).toEqual([
    ['Arrive at the start page', 'start.form.editing'],
    ['Presses “Back”', 'entry.editing'],
  ]);
});

it('follows a path that leaves the site and comes back', () => {
  expect(follow({ flow: 'loan', moves: ['OPEN.arrive', 'leave', 'OPEN.entry'] }).at(-1)?.state).toBe(
    'entry.editing',
  );
});
