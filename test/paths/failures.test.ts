// @vitest-environment jsdom
import '../support/dom.ts';
import { expect, test, vi } from 'vitest';
import { APPLICANT } from '../../flow/samples/people.ts';
import { inJsdom } from '../../tools/qa/player/jsdom-tab.tsx';
import { lacks } from '../../tools/qa/player/mismatch.ts';
import { listedPaths } from '../../tools/qa/player/plan.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { Witness } from '../../tools/qa/player/witness.ts';
import { SCRIPTS } from './scripts.ts';

vi.hoisted(() => (process.env.PATHS_PATIENCE_MS = '1500'));

const [, investment] = SCRIPTS;
const { machine } = investment.flow;
const noGuard = Object.fromEntries(
  Object.keys(machine.implementations.guards).map((name) => [name, () => false]),
);
const summary = (context) => ({ ...investment.screens.summary(context), offers: ['PAY'] });

test.each([
  ['guard', { flow: { ...investment.flow, machine: machine.provide({ guards: noGuard }) } }],
  ['screen', { screens: { ...investment.screens, summary } }],
])('A fault in a %s gives the path, the step, both values and a replay command', async (_, fault) => {
  const script = { ...investment, ...fault };
  const [path] = listedPaths(script);
  const playing = inJsdom(async (tab) => {
    const run = new Run(script, tab, { path });
    for (const move of path.moves) await run.play(move);
  });
  await expect(playing).rejects.toThrow(
    /^investment-usual, step \d+, \S+ from \S+: Wrong .*\n {2}expected .+\n {2}found .+\n\nReplay: npm run paths -- --run investment-usual/,
  );
});

test('A stored PIN is noticed, and the same digits inside a random mark are not', () => {
  expect(() => lacks('storage', '{"pin":"739184"}', '739184')).toThrow('Wrong storage');
  expect(() => lacks('storage', '{"tab.forgotten":"0.31201897677391843"}', '739184')).not.toThrow();
});

const view = { text: '₦300,000 over 6 months', fields: [], stored: '', kept: '', dialog: '' };
const move = (id, event = {}) => ({ id, name: id.split('.')[0], kind: 'event', event });
const save = {
  to: 'POST /api/application/details/account',
  token: 'Bearer hers',
  json: { revision: 2, pay_date: 25 },
};
const accept = { ...save, to: 'POST /api/application/details/loan/offer/accept' };
const typing = move('SAVE.filled', { answers: { pay_date: 25 } });

test.each([
  ['an older token', /token for/, typing, { ...save, token: 'Bearer older' }, {}],
  ['no token', /token for/, typing, { ...save, token: null }, {}],
  ['an older revision', /revision sent/, typing, { ...save, json: { revision: 1 } }, {}],
  ['an answer that was not typed', /pay_date sent/, typing, { ...save, json: { pay_date: 26 } }, {}],
  [
    'a loan that was not shown',
    /offer on the screen/,
    typing,
    { ...accept, json: { loan_amount: 400_000, loan_tenor: 6 } },
    {},
  ],
  ['a token that is kept for good', /local storage/, typing, save, { kept: 'hers' }],
  ['a BVN that outlasts the lock', /next person/, move('IDLE.wait'), save, { stored: APPLICANT.bvn }],
])('The witness notices %s', (_, complaint, act, request, shown) => {
  const witness = new Witness();
  witness.hears({ status: 200, body: { access_token: 'hers', revision: 2 } });
  witness.sees(typing, [save], view);
  expect(() => witness.sees(act, [request], { ...view, ...shown })).toThrow(complaint);
});
