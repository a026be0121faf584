/** What the explorer shows of each state, read off the real screens. */
import { describe, expect, it } from 'vitest';
import { FLOWS } from '../../flow/flows.ts';
import { moveIds, movesFrom } from '../../flow/moves.ts';
import { fullNameOf, nameOf, screenOf } from '../../flow/names.ts';
import { NOT_OURS } from '../../flow/samples/outcomes.ts';
import { bundle } from '../../tools/explorer/build/bundle.ts';
import { inJsdom } from '../../tools/explorer/build/jsdom.ts';
import { declarationsIn } from '../../tools/explorer/build/source.ts';
import { sceneOf } from '../../tools/explorer/model/model.ts';
import { follow } from '../../tools/explorer/replay.ts';
import { says } from '../../tools/explorer/wording/written.ts';
import { casesOf } from '../../tools/qa/manual/cases.ts';
import { ROOT } from '../../tools/test-server/data-dir.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { MODELS } from './models.ts';

const loan = MODELS[0]!;
const wayTo = (state: string) => loan.movesTo(state)!;
const stage = (name: string) => `status.shown.current.${name}`;

const shown = new Map<string, string>();
await inJsdom((await bundle(ROOT, 'screens')).script, async (copy) => {
  for (const flow of MODELS)
    for (const state of flow.chart.states.filter(({ initial, isHistory }) => !initial && !isHistory))
      shown.set(`${flow.chart.id} ${state.id}`, await copy(sceneOf(flow, state)!));
});

it('every leaf state opens on its real screen, and one with mistakes shows them', () => {
  expect(shown.size).toBeGreaterThan(150);
  for (const [name, html] of shown) {
    expect(/data-state="(.*?)"/.exec(html)?.[1]).toBe(name.split(' ')[1]);
    if (name.endsWith('.invalid')) expect(html, name).toContain('data-invalid');
  }
});

it('a form opens empty, as its description says, and is filled in once it is being saved', () => {
  const { description } = loan.chart.states.find(({ id }) => id === 'employment.form.editing')!;
  expect(description).toBe('The form waits for answers.');
  expect(shown.get('loan employment.form.editing')).not.toContain('Example Foods');
  expect(shown.get('loan employment.saving.sending')).toContain('value="Example Foods Ltd"');
});

describe('after submitting', () => {
  const STAGES = ['received', 'inReview', 'offered', 'approved', 'declined', 'paidOut', 'repaid'].map(stage);

  it.each([...STAGES, 'keyFacts'])(
    '%s has a card and a test path, and shows the loan that was accepted',
    (state) => {
      expect(loan.board.panels.map(({ pictured }) => pictured)).toContain(state);
      expect(loan.paths().some(({ steps }) => steps.some((step) => step.state === state))).toBe(true);
      expect(shown.get('loan preview.checking')).toContain('₦623,000');
      expect(shown.get(`loan ${state}`)).toContain('₦623,000');
    },
  );

  it.each([...STAGES, 'status.confirmingAcceptance', 'documents.choosing'])(
    'the usual way to %s submits, and nothing goes wrong on it',
    (state) => {
      const steps = follow({ flow: 'loan', moves: wayTo(state) });
      expect(moveIds(steps)).toContain('submit.taken');
      expect(steps.filter(({ move }) => (move.event.output?.kind ?? 'ok') !== 'ok')).toEqual([]);
    },
  );

  it('a lowered loan stays lowered to the end, and an accepted final offer takes its place', () => {
    const amountAfter = (moves: string[]) =>
      follow({ flow: 'loan', moves }).at(-1)!.snapshot.context.submitted.submitted[0].terms.loan_amount;
    const lowered = wayTo(stage('approved')).flatMap((id) =>
      id === 'ACCEPT.press' ? ['ADJUST.amount', 'recalculate.priced', id] : id,
    );
    expect(amountAfter(lowered)).toBe(400_000);
    const accepted = [
      ...wayTo('status.accepting'),
      'answerOffer.accepted',
      'RETURN.focus',
      'fetchSubmitted.paidOut',
    ];
    expect(amountAfter(accepted)).toBe(200_000);
  });
});

it('the refusal gives the reason for the pay that was typed', () => {
  const { context } = follow({ flow: 'loan', moves: wayTo('offer.notQualified') }).at(-1)!.snapshot;
  expect(context.application.employment.net_monthly_income).toBe(50_000);
  expect(shown.get('loan offer.notQualified')).toContain('₦16,666.66 a month (a third of your pay)');
});

it('every message in a sample is one that the product has, unless it is marked as someone else’s', () => {
  const written = declarationsIn(ROOT, /./).flatMap(({ within }) =>
    Array.from(within.matchAll(/['`]([A-Z][^'`\n]{14,})/g), ([, text]) =>
      text!.replace(/\$\{.*?(\}|$)/g, '…'),
    ),
  );
  const messages = new Set<string>();
  for (const [at, { paths }] of MODELS.entries())
    for (const { snapshot } of paths().flatMap(({ steps }) => steps.filter(({ call }) => call)))
      for (const { event } of [
        ...movesFrom(FLOWS[at]!, snapshot),
        ...movesFrom(FLOWS[at]!, snapshot, 'variants'),
      ]) {
        const { toast, errors = {}, value } = event.output ?? {};
        for (const text of [toast?.message, value?.message, ...Object.values(errors)])
          if (text) messages.add(text);
      }
  expect(messages.size).toBeGreaterThan(30);
  const invented = [...messages].filter((text) => !written.some((one) => says(text, one)));
  expect(invented.filter((text) => !Object.values(NOT_OURS).includes(text))).toEqual([]);
});

describe.each(MODELS.map((flow) => [flow.chart.id, flow] as const))(
  'the names of the %s flow',
  (id, { chart, board, paths }) => {
    it('are one to a screen, and each card pictures and describes its own', () => {
      expect(chart.states.filter(({ parent, title, label }) => !parent && !title && !label)).toEqual([]);
      const titles = chart.states.flatMap(({ title }) => title ?? []);
      expect(board.panels.map(({ name }) => name).sort()).toEqual([...new Set(titles)].sort());
      for (const { state, name, pictured, description } of board.panels) {
        expect(fullNameOf(chart, pictured).split(' › ')[0]).toBe(name);
        expect(description).toBe(chart.states.find((one) => one.id === state)!.description);
      }
    });

    it('are those of the exported cases', async () => {
      const cases = await casesOf(
        SCRIPTS,
        [{ flow: FLOWS.find((flow) => flow.id === id)!, paths: paths() }],
        '',
      );
      const named = cases.flatMap(({ steps }) =>
        steps.flatMap(({ expected }) => /^The screen is “(.*)”$/.exec(expected[0]!)?.[1] ?? []),
      );
      expect(new Set(named)).toEqual(new Set(board.panels.map(({ name }) => name)));
      const all = chart.states.map((state) => nameOf(chart, screenOf(chart, state.id)));
      const strangers = cases.filter(
        ({ title }) => title.includes(': ') && !all.includes(title.split(': ')[0]!),
      );
      expect(strangers.map(({ title }) => title)).toEqual([]);
    });
  },
);
