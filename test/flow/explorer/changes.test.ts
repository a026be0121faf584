import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { markChanges } from '../../../flow/explorer/atlas/changes.ts';
import { earlierCharts } from '../../../flow/explorer/atlas/earlier-charts.ts';
import type { MarkedChart } from '../../../flow/explorer/atlas/marked-chart.ts';
import { drawChart } from '../../../flow/explorer/diagram/draw.ts';
import { toMermaid } from '../../../flow/explorer/diagram/mermaid.ts';
import { toSvg } from '../../../flow/explorer/diagram/picture.tsx';
import { readChart } from '../../../flow/chart.ts';
import { removeDir, ROOT, tempDir } from '../../support/data-dir.ts';
import { geometryFaults } from './geometry.ts';

const BEFORE = {
  id: 'shop',
  initial: 'basket',
  states: {
    basket: { on: { PAY: 'paying', SAVE: 'wishList' } },
    paying: { initial: 'card', states: { card: { on: { DONE: '#shop.thanks' } } } },
    wishList: {},
    thanks: {},
  },
};

const AFTER = {
  id: 'shop',
  initial: 'basket',
  on: { QUIT: { target: '.basket', description: 'Quits' } },
  states: {
    basket: { on: { PAY: { target: 'paying', description: 'Says "<pay> & go"' } } },
    paying: {
      initial: 'card',
      states: { card: { on: { DONE: 'code' } }, code: { on: { DONE: '#shop.thanks' } } },
    },
    thanks: {},
  },
};

function marked(): MarkedChart {
  const chart = readChart(createMachine(AFTER));
  const transitions = chart.transitions.map((each) => ({
    ...each,
    look: each.kind,
    isUsual: each.id === 'basket:PAY',
  }));
  return { ...chart, transitions, usualStates: ['basket', 'paying.card'] };
}

const changesOf = (parts: { id: string; change?: string }[]) =>
  Object.fromEntries(parts.filter(({ change }) => change).map(({ id, change }) => [id, change]));

let repository: string;
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: repository,
    encoding: 'utf8',
  });

beforeAll(async () => {
  repository = await tempDir();
  const write = (config: object) =>
    writeFileSync(
      join(repository, 'machines/shop/machine.ts'),
      `import { createMachine } from 'xstate';\nexport const shop = createMachine(${JSON.stringify(config)});`,
    );
  git('init', '--quiet');
  git('commit', '--allow-empty', '--message', 'Begin');
  mkdirSync(join(repository, 'machines/shop'), { recursive: true });
  write(BEFORE);
  git('add', 'machines');
  git('commit', '--message', 'Add the shop');
  write(AFTER);
  git('add', 'machines');
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
});
afterAll(() => removeDir(repository));

it('marks what was added, removed and re-routed since a commit, and leaves the checkout alone', async () => {
  const status = git('status', '--porcelain');
  const { charts } = await earlierCharts(repository, 'HEAD');
  const { states, transitions } = markChanges(marked(), charts[0]);
  expect(changesOf(states)).toEqual({ 'paying.code': 'added', wishList: 'removed' });
  expect(changesOf(transitions)).toEqual({
    ':QUIT': 'added',
    'paying.code:DONE': 'added',
    'paying.card:DONE': 'rerouted',
    'basket:SAVE': 'removed',
  });
  expect(transitions.find(({ change }) => change === 'rerouted')).toMatchObject({
    target: 'paying.code',
    formerTarget: 'thanks',
  });
  expect(git('status', '--porcelain')).toBe(status);
});

it('marks everything as added when the chart did not exist', async () => {
  const { charts } = await earlierCharts(repository, 'HEAD~1');
  const { states, transitions } = markChanges(marked(), charts[0]);
  expect(new Set([...states, ...transitions].map(({ change }) => change))).toEqual(new Set(['added']));
});

it.each(['no-such-branch', '--all', ''])('refuses the ref "%s" by name', async (ref) => {
  await expect(earlierCharts(repository, ref)).rejects.toThrow(`"${ref}" is not a branch, tag or commit`);
});

it('draws what has gone beside what is there, and a transition of the whole chart too', async () => {
  const chart = markChanges(marked(), readChart(createMachine(BEFORE)));
  const { overview, steps } = await drawChart(chart);
  const drawings = [overview, ...Object.values(steps)];
  expect(drawings.flatMap(geometryFaults)).toEqual([]);
  expect(overview.cards.map(({ state, change }) => [state, change])).toEqual([
    ['basket', 'inside'],
    ['paying', 'inside'],
    ['thanks', undefined],
    ['wishList', 'removed'],
  ]);
  const svg = drawings.map(toSvg).join();
  for (const [id, change] of Object.entries(changesOf(chart.transitions)))
    expect(svg).toContain(`data-transitions="${id}" data-look="event" data-change="${change}"`);
});

it('keeps a description as text in SVG and in Mermaid', async () => {
  expect(toSvg((await drawChart(marked())).overview)).toContain('&lt;pay&gt;');
  expect(toMermaid(marked(), null)).toContain('s_basket ==>|"Says #34;#60;pay#62; #38; go#34;"| s_paying');
});
