import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ONLY_WHEN } from '../../domain/loan/steps.ts';
import { nameOf } from '../../flow/names.ts';
import { replayListing } from '../../flow/replay.ts';
import { explorerDataOf } from '../../flow/samples/explorer-data.ts';
import { loanFlow } from '../../flow/samples/loan.ts';
import { OVERVIEW_PICTURE, overviewPicture } from '../../tools/explorer/build/overview-picture.ts';
import { boardMermaid, stepMermaid } from '../../tools/explorer/diagram/mermaid.ts';
import { toSvg } from '../../tools/explorer/diagram/picture.tsx';
import { drawStoryboard } from '../../tools/explorer/diagram/storyboard.ts';
import { withoutCode, withoutFailures } from '../../tools/explorer/model/marked-chart.ts';
import { planBoard } from '../../tools/explorer/model/board.ts';
import { stepOf, withActions } from '../../tools/explorer/names.ts';
import { flowNamed } from '../../tools/explorer/replay.ts';
import { ROOT } from '../../tools/test-server/data-dir.ts';
import { drawSteps, geometryFaults, type Drawings } from './geometry.ts';
import { MODELS } from './models.ts';

const flows = await Promise.all(
  MODELS.map(async (flow) => ({
    ...flow,
    drawings: await drawSteps(withoutCode(flow.chart)),
  })),
);
const loan = flows[0]!;

const viewsOf = (steps: Drawings) => Object.values(steps);
const valuesOf = (attribute: string, svg: string) =>
  [...svg.matchAll(new RegExp(`${attribute}="([^"]*)"`, 'g'))].flatMap((match) => match[1]!.split(' '));
const wordsOf = (svg: string) => [...svg.matchAll(/<text [^>]*>([^<]*)/g)].map((match) => match[1]).join(' ');
const sorted = (ids: string[]) => [...new Set(ids)].sort();

describe.each(flows.map((flow) => [flow.chart.id, flow] as const))('the %s diagram', (id, flow) => {
  const { states, transitions } = flowNamed(id).chart;
  const whole = viewsOf(flow.drawings)
    .map((drawing) => toSvg(drawing))
    .join();

  it('has every declared state and transition, and no others', () => {
    const drawn = [...valuesOf('data-state-id', whole), ...Object.keys(flow.drawings)];
    expect(sorted(drawn)).toEqual(sorted(states.map((state) => state.id)));
    expect(sorted(valuesOf('data-transitions', whole))).toEqual(sorted(transitions.map((each) => each.id)));
  });

  it('spells out each transition, with its message, in the step that it leaves', () => {
    for (const [step, drawing] of Object.entries(flow.drawings)) {
      const words = wordsOf(toSvg(drawing));
      for (const transition of withoutCode(flow.chart).transitions)
        if (stepOf(transition.source) === step) expect(words).toContain(withActions(transition));
    }
  });

  it('has no overlapping labels and no line through a card', () => {
    for (const drawing of viewsOf(flow.drawings))
      expect.soft(geometryFaults(drawing), drawing.title).toEqual([]);
  });

  it('has a tidy storyboard, with or without counts, which speaks of no wait or decision', () => {
    const counts = Object.fromEntries(
      flow.board.panels.map(({ state }) => [state, { reached: 12_345, left: 6789 }]),
    );
    for (const given of [{}, counts])
      expect(geometryFaults(drawStoryboard(flow.board, { counts: given }))).toEqual([]);
    const { cards, wires } = drawStoryboard(flow.board);
    expect(cards).toHaveLength(flow.board.panels.length);
    expect(wires).toHaveLength(flow.board.panels.filter(({ row }) => row === 'way').length - 1);
    expect(toSvg(drawStoryboard(flow.board)) + boardMermaid(flow.board)).not.toMatch(
      /Routing|Arriving|NONE|LOGIN/,
    );
  });

  it('has no arrow that only repeats the name of where it leads', () => {
    const echoes = transitions.filter(
      ({ description, target }) => description === nameOf(flow.chart, target),
    );
    expect(echoes.map((each) => each.id)).toEqual([]);
  });

  it('uses no word that needs the code, unless the code’s names are asked for', () => {
    const { events, outcomes } = flowNamed(id);
    const samples = Object.values({ ...events, ...outcomes }).flatMap((all) => Object.values(all ?? {}));
    const labels = [
      ...viewsOf(flow.drawings).flatMap(({ cards }) =>
        cards.flatMap(({ texts }) => texts.map(({ lines }) => lines.join(' '))),
      ),
      ...withoutCode(flow.chart).transitions.map(withActions),
      ...states.map(({ description }) => description),
      ...samples.map(({ label }) => label),
      ...flow.paths().map(({ title }) => title),
      // What is quoted is the screen's own words.
    ].map((label) => label.replace(/“.*?”/g, ''));
    const jargon =
      /\b(routing|afresh|preview|status|key(?! facts)|token|toast|context|calls?|slips?|chart)\b/i;
    expect(
      labels.filter(
        (label) => jargon.test(label) || /[a-z][A-Z]|(?<!the server says )(NONE|LOGIN)/.test(label),
      ),
    ).toEqual([]);
  });

  it('exports only the plain shapes and text that design tools import', () => {
    expect(sorted([...whole.matchAll(/<(\w+)/g)].map((match) => match[1]!))).toEqual([
      'g',
      'path',
      'rect',
      'svg',
      'text',
      'title',
    ]);
    expect(whole).not.toMatch(/ (class|style)=|NaN|undefined/);
  });
});

it('with the code’s names and no failures, says what is done and drops nothing else', async () => {
  const { preview, submitted } = await drawSteps(withoutFailures(loan.chart), 'preview', 'submitted');
  expect([preview!, submitted!].flatMap(geometryFaults)).toEqual([]);
  expect(wordsOf(toSvg(preview!))).toContain(
    'The server takes it / remember receipt, forget everything typed',
  );
  expect(wordsOf(toSvg(submitted!))).toContain('On leaving / end session');
  const own = loan.chart.transitions.filter(({ source }) => stepOf(source) === 'preview');
  const drawn = valuesOf('data-transitions', toSvg(preview!));
  const dropped = own.filter(({ id }) => !drawn.includes(id));
  expect(dropped).not.toEqual([]);
  expect(dropped).toEqual(own.filter(({ look }) => look === 'failure'));
});

it('tells actions, answers, failures, timers and decisions apart, and takes a refusal for an answer', () => {
  expect(Object.fromEntries(loan.chart.transitions.map(({ id, look }) => [id, look]))).toMatchObject({
    'preview:SUBMIT': 'event',
    'offer.loading:fetchOffer[isOk]': 'outcome',
    'start.creatingAccount:createAccount[isKnownEmail]': 'outcome',
    'offer.loading:fetchOffer[isRefused]': 'outcome',
    'personal.saving:savePersonal[isSignedOut]': 'outcome',
    'offer.loading:fetchOffer': 'failure',
    'submitted:after.countdown': 'timer',
    'offer.deciding:always': 'always',
  });
});

it('shows where each side trip begins and where it lands, and what follows submitting', () => {
  const ways = loan.board.panels.map(({ title, row, wayIn, wayOn }) => [
    title,
    [row, wayIn?.source, wayOn?.target],
  ]);
  expect(Object.fromEntries(ways)).toMatchObject({
    '1. Start Application': ['way', undefined, undefined],
    'Amount and tenor': ['aside', 'start', 'start'],
    'Already applied': ['aside', 'personal', expect.not.stringMatching(/^start$/)],
    'No offer': ['aside', expect.any(String), expect.any(String)],
    'Sign in': ['aside', 'start', expect.not.stringMatching(/^start$/)],
    Documents: ['after', expect.any(String), undefined],
    'Key facts': ['after', 'status', undefined],
    'Forgotten PIN': ['aside', 'signInPage', expect.any(String)],
    'Final offer': ['after', 'locked', undefined],
    'Paid out': ['after', 'locked', undefined],
    'Which loan?': ['aside', expect.any(String), expect.any(String)],
  });
});

it('stands a conditional step in line, with its condition, and gives the next step both its numbers', () => {
  ONLY_WHEN.personal = ({ accepted }) => (accepted?.loan_amount ?? 0) > 2_000_000;
  const { steps } = explorerDataOf('loan');
  delete ONLY_WHEN.personal;
  const board = planBoard(loanFlow, [replayListing(loanFlow, { paths: [], retired: [] })], loan.chart, {
    ...loan.data,
    steps,
  });
  const at = board.panels.findIndex(({ state }) => state === 'personal');
  expect(board.panels[at]).toMatchObject({
    row: 'way',
    condition: 'Only if accepted loan amount > 2,000,000',
  });
  expect(board.panels[at + 1]!.title).toMatch(/^\d or \d\. /);
  expect(geometryFaults(drawStoryboard(board))).toEqual([]);
});

it('finds overlaps and lines through cards when there are some', () => {
  const drawing = loan.drawings.offer!;
  const [first, second] = drawing.wires;
  const cards = [...drawing.cards, { ...drawing.cards[0]!, ...first!.label, state: 'stray' }];
  expect(geometryFaults({ ...drawing, cards }).join()).toContain('runs through stray');
  expect(geometryFaults({ ...drawing, wires: [first!, { ...second!, label: first!.label }] }).join()).toMatch(
    /" overlaps "/,
  );
});

it('writes a step as a Mermaid flowchart', () => {
  const lines = stepMermaid(loan.chart, 'account')
    .split('\n')
    .map((line) => line.trim());
  expect(lines[0]).toBe('flowchart LR');
  expect(lines).toEqual(
    expect.arrayContaining([
      'subgraph s_account_form["Form"]',
      's_opening_catchingUp("Opening the application › Catching up")',
      's_account_saving ==>|"Saved / remember save, mark files stored, forget edits"| s_preview',
      's_account_saving -->|"The server refuses the answers / toast problem"| s_account_form_invalid',
    ]),
  );
});

it('keeps the overview in the README up to date', () => {
  const isFresh = readFileSync(join(ROOT, OVERVIEW_PICTURE), 'utf8') === overviewPicture(loan.board);
  expect(isFresh, `${OVERVIEW_PICTURE} is stale. Run: npm run generate`).toBe(true);
});
