/** What the explorer shows of each state, read off the real screens. */
import { describe, expect, it } from 'vitest';
import { FLOWS } from '../../flow/flows.ts';
import { moveIds, movesFrom } from '../../flow/moves.ts';
import { fullNameOf, nameOf, screenOf } from '../../flow/names.ts';
import { NOT_OURS } from '../../flow/samples/outcomes.ts';
import { bundle } from '../../tools/explorer/build/bundle.ts';
import { inJsdom } from '../../tools/explorer/build/jsdom.ts';
import { declarationsIn } from '../../tools/explorer/build/source.ts';
import { follow } from '../../tools/explorer/replay.ts';
import { says } from '../../tools/explorer/wording/written.ts';
import { casesOf } from '../../tools/qa/manual/cases.ts';
import { dryRun } from '../../tools/qa/player/dry-run.ts';
import { ROOT } from '../../tools/test-server/data-dir.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { MODELS } from './models.ts';

const loan = MODELS[0]!;
const wayTo = (state: string) => loan.movesTo(state)!;
const stage = (name: string) => `status.shown.current.${name}`;

const STAGES = ['received', 'inReview', 'offered', 'approved', 'declined', 'paidOut', 'repaid'].map(stage);

/** The browser test checks that every other state opens on its screen, since its build has played them all. */
const shown = new Map<string, string>();
await inJsdom((await bundle(ROOT, 'screens')).script, async (copy) => {
  const forms = ['employment.form.editing', 'employment.saving.sending', 'recovering.asking'];
  for (const id of [...STAGES, ...forms, 'keyFacts', 'preview.checking', 'offer.notQualified'])
    shown.set(`loan ${id}`, await copy({ flow: 'loan', moves: wayTo(id) }));
});

it.each([
  [stage('declined'), 'We cannot lend to you'],
  [stage('offered'), 'Nothing is paid until you accept'],
  ['recovering.asking', 'Enter the code from our email'],
  ['offer.notQualified', 'you do not qualify'],
])('%s shows what someone is told', (state, words) => {
  expect(shown.get(`loan ${state}`)).toContain(words);
});

it('a form opens empty, as its description says, and is filled in once it is being saved', () => {
  const { description } = loan.chart.states.find(({ id }) => id === 'employment.form.editing')!;
  expect(description).toBe('The form waits for answers.');
  expect(shown.get('loan employment.form.editing')).not.toContain('Example Foods');
  expect(shown.get('loan employment.saving.sending')).toContain('value="Example Foods Ltd"');
});

describe('after submitting', () => {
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
    for (const { snapshot } of new Map(
      paths().flatMap(({ steps }) =>
        steps.filter(({ call }) => call).map((step) => [`${step.move.id} ${step.state}`, step] as const),
      ),
    ).values())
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

    it('quote on each arrow the button that a person presses for it', async () => {
      const script = SCRIPTS.find(({ flow }) => flow.id === id)!;
      /** These say what is typed, or why the press leads elsewhere. */
      const unquoted =
        /:(INVALID|SIGN_IN|VERIFY|CHOOSE_PIN|GIVE_PASSWORD|ADJUST|OPEN)|hasNewDoubts|hasUnanswered/;
      const named = new Map<string, boolean>();
      for (const { steps } of paths())
        for (const { step, acts } of await dryRun(script, steps)) {
          const [act, arrow] = [acts.at(-1), chart.transitions.find((one) => one.id === step.transitions[0])];
          if (act?.does !== 'press' || !arrow || unquoted.test(arrow.id)) continue;
          const quotes = `${arrow.description} ${step.move.label}`.match(/(?<=“).*?(?=”)/g) ?? [];
          const isNamed = quotes.some((words) => says(act.label.toLowerCase(), words.toLowerCase()));
          named.set(`${arrow.id} ${act.label}`, isNamed && arrow.description.includes('“'));
        }
      expect(named.size).toBeGreaterThan(5);
      expect([...named.keys()].filter((press) => !named.get(press))).toEqual([]);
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
