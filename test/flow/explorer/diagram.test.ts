import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildAtlas } from '../../../flow/explorer/atlas/atlas.ts';
import { sizeOf } from '../../../flow/explorer/diagram/DiagramSvg.tsx';
import type { Drawings } from '../../../flow/explorer/diagram/draw.ts';
import { toMermaid } from '../../../flow/explorer/diagram/mermaid.ts';
import { toSvg } from '../../../flow/explorer/diagram/picture.tsx';
import { stepOf } from '../../../flow/explorer/names.ts';
import { OVERVIEW_PICTURE } from '../../../flow/explorer/overview-picture.ts';
import { flowNamed } from '../../../flow/explorer/trail.ts';
import { ROOT } from '../../support/data-dir.ts';
import { geometryFaults } from './geometry.ts';

const { flows } = await buildAtlas(null);
const loan = flows.find(({ chart }) => chart.id === 'loan')!;

const viewsOf = ({ overview, steps }: Drawings) => [overview, ...Object.values(steps)];
const valuesOf = (attribute: string, svg: string) =>
  [...svg.matchAll(new RegExp(`${attribute}="([^"]*)"`, 'g'))].flatMap((match) => match[1]!.split(' '));
const wordsOf = (svg: string) => [...svg.matchAll(/<text [^>]*>([^<]*)/g)].map((match) => match[1]).join(' ');
const sorted = (ids: string[]) => [...new Set(ids)].sort();

describe.each(flows.map((flow) => [flow.chart.id, flow] as const))('the %s diagram', (id, flow) => {
  const { states, transitions } = flowNamed(id).chart;
  const whole = viewsOf(flow.drawings).map(toSvg).join();

  it('has every declared state and transition, and no others', () => {
    expect(sorted(valuesOf('data-state-id', whole))).toEqual(sorted(states.map((state) => state.id)));
    expect(sorted(valuesOf('data-transitions', whole))).toEqual(sorted(transitions.map((each) => each.id)));
  });

  it('spells out each transition in the step that it leaves', () => {
    for (const [step, drawing] of Object.entries(flow.drawings.steps)) {
      const words = wordsOf(toSvg(drawing));
      for (const { source, description } of transitions)
        if (stepOf(source) === step) expect(words).toContain(description);
    }
  });

  it('has every transition between two steps in its overview', () => {
    const between = transitions.filter(({ source, target }) => stepOf(source) !== stepOf(target));
    expect(valuesOf('data-transitions', toSvg(flow.drawings.overview)).sort()).toEqual(
      sorted(between.map((each) => each.id)),
    );
  });

  it('has no overlapping labels and no line through a card, with or without failures', () => {
    for (const drawing of [...viewsOf(flow.drawings), ...viewsOf(flow.withoutFailures)])
      expect.soft(geometryFaults(drawing), drawing.title).toEqual([]);
  });

  it('fits a laptop, with the overview at full size and no step below 90%', () => {
    const scaleOf = ({ width, height }: { width: number; height: number }) =>
      Math.min(1366 / width, 680 / height);
    expect(scaleOf(sizeOf(flow.drawings.overview))).toBeGreaterThanOrEqual(1);
    for (const drawing of viewsOf(flow.drawings))
      expect(scaleOf(sizeOf(drawing)), drawing.title).toBeGreaterThan(0.9);
  });

  it('drops the failures, and nothing else, when they are hidden', () => {
    const kept = flow.chart.transitions.filter(({ look }) => look !== 'failure');
    const drawn = valuesOf('data-transitions', viewsOf(flow.withoutFailures).map(toSvg).join());
    expect(kept.length).toBeLessThan(transitions.length);
    expect(sorted(drawn)).toEqual(sorted(kept.map((each) => each.id)));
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

it('tells actions, answers, failures, timers and decisions apart', () => {
  expect(Object.fromEntries(loan.chart.transitions.map(({ id, look }) => [id, look]))).toMatchObject({
    'preview.checking:SUBMIT': 'event',
    'offer.loading:fetchOffer[isOk]': 'outcome',
    'start.creatingAccount:createAccount[isKnownEmail]': 'outcome',
    'offer.loading:fetchOffer[isRefused]': 'failure',
    'offer.loading:fetchOffer': 'failure',
    'submitted:after.countdown': 'timer',
    'offer.deciding:always': 'always',
  });
});

it('numbers the happy path from the first page, and joins it with lines', () => {
  const { cards, wires } = loan.drawings.overview;
  const way = ['start', 'opening', 'personal', 'employment', 'offer', 'account', 'preview', 'submitted'];
  expect(cards.filter(({ isUsual }) => isUsual).map(({ state }) => state)).toEqual(way);
  expect(wires.filter(({ isUsual }) => isUsual).map(({ target }) => target)).toEqual(way.slice(1));
});

it('finds overlaps and lines through cards when there are some', () => {
  const drawing = loan.drawings.overview;
  const [first, second] = drawing.wires;
  const cards = drawing.cards.map((card) => (card.state === 'opening' ? { ...card, x: card.x - 60 } : card));
  expect(geometryFaults({ ...drawing, cards }).join()).toContain('runs through opening');
  expect(geometryFaults({ ...drawing, wires: [first!, { ...second!, label: first!.label }] }).join()).toMatch(
    /" overlaps "/,
  );
});

it('writes a step as a Mermaid flowchart', () => {
  const lines = toMermaid(loan.chart, 'account')
    .split('\n')
    .map((line) => line.trim());
  expect(lines[0]).toBe('flowchart LR');
  expect(lines).toEqual(
    expect.arrayContaining([
      'subgraph s_account_form["Form"]',
      's_signIn("Sign in")',
      's_account_saving ==>|"Saved"| s_preview',
      's_account_saving -.->|"No answer from the server"| s_account_form_editing',
    ]),
  );
});

it('keeps the overview in the README up to date', () => {
  const isFresh = readFileSync(join(ROOT, OVERVIEW_PICTURE), 'utf8') === toSvg(loan.drawings.overview);
  expect(isFresh, `${OVERVIEW_PICTURE} is stale. Run: npm run generate`).toBe(true);
});
