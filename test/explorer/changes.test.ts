import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { createMachine } from 'xstate';
import { markChanges } from '../../tools/explorer/model/changes.ts';
import { earlierVersion } from '../../tools/explorer/build/earlier.ts';
import type { MarkedChart } from '../../tools/explorer/model/marked-chart.ts';
import { noticedSince, type Version } from '../../tools/explorer/changes/noticed.ts';
import { alsoOn, isUnchanged } from '../../tools/explorer/changes/telling.ts';
import { stepMermaid } from '../../tools/explorer/diagram/mermaid.ts';
import { toSvg } from '../../tools/explorer/diagram/picture.tsx';
import { readChart } from '../../flow/chart.ts';
import { removeDir, ROOT, tempDir } from '../../tools/test-server/data-dir.ts';
import { drawSteps, geometryFaults } from './geometry.ts';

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

beforeAll(() => void vi.stubGlobal('document', new JSDOM().window.document));
afterAll(() => void vi.unstubAllGlobals());

it('marks what was added, removed and re-routed since a commit, and leaves the checkout alone', async () => {
  const status = git('status', '--porcelain');
  const { charts } = await earlierVersion(repository, 'HEAD');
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
  const { charts } = await earlierVersion(repository, 'HEAD~1');
  const { states, transitions } = markChanges(marked(), charts[0]);
  expect(new Set([...states, ...transitions].map(({ change }) => change))).toEqual(new Set(['added']));
});

it.each(['no-such-branch', '--all', ''])('refuses the ref "%s" by name', async (ref) => {
  await expect(earlierVersion(repository, ref)).rejects.toThrow(`"${ref}" is not a branch, tag or commit`);
});

it('draws what has gone beside what is there, and a transition of the whole chart too', async () => {
  const chart = markChanges(marked(), readChart(createMachine(BEFORE)));
  const drawings = Object.values(await drawSteps(chart));
  expect(drawings.flatMap(geometryFaults)).toEqual([]);
  const svg = drawings.map((drawing) => toSvg(drawing)).join();
  for (const [id, change] of Object.entries(changesOf(chart.transitions)))
    expect(svg).toContain(`data-transitions="${id}" data-look="event" data-change="${change}"`);
});

it('keeps a description as text in SVG and in Mermaid', async () => {
  expect(toSvg((await drawSteps(marked())).basket!)).toContain('&lt;pay&gt;');
  expect(stepMermaid(marked(), 'basket')).toContain(
    's_basket ==>|"Says #34;#60;pay#62; #38; go#34;"| s_paying',
  );
});

const said = (...texts: string[]) => texts.map((text) => ({ file: 'a.ts', text }));
const page = (name: string, text = 'Hello') =>
  `<div data-state="${name}"><p class="${name}">${text}</p></div>`;

function version(
  css: string,
  written: string[] = [],
  texts: Record<string, string> = {},
): Version & { ref: string } {
  const shop = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, page(name, texts[name])]));
  return { ref: 'v1', charts: [], written: said(...written), screens: { css, staticScreens: { shop } } };
}

it('says why a commit cannot give its screens, and still compares its wording', async () => {
  const earlier = await earlierVersion(repository, 'HEAD');
  const noticed = noticedSince(
    { ...earlier, written: said('Your name', 'Pay now or later', 'Gone for good', 'Thank you') },
    version('', ['Thank you', 'Your name', 'Pay today or later']),
  );
  expect(noticed.whyNoScreens).toContain('HEAD cannot give its screens, as its explorer is too old');
  expect(noticed.wording).toEqual([
    { before: 'Pay now or later', after: 'Pay today or later' },
    { before: 'Gone for good', after: '' },
  ]);
});

it.each([
  ['wholly', ['Name', 'As your bank has it', 'Age'], ['Name', 'Spell it out', 'Age']],
  ['with its neighbour', ['Name', 'As your bank has it'], ['Your name', 'Spell it out']],
  [
    'where another field still has it',
    ['As your bank has it', 'Age', 'As your bank has it'],
    ['Spell it out', 'Age', 'As your bank has it'],
  ],
])('a hint that is reworded %s has changed, and was not added', (_, before, after) => {
  const { wording } = noticedSince(version('', before), version('', after));
  expect(wording).toContainEqual({ before: 'As your bank has it', after: 'Spell it out' });
  expect(wording.filter((pair) => !pair.before || !pair.after)).toEqual([]);
});

it('a hint that was too short to be found in the source has changed too', () => {
  const { wording } = noticedSince(
    version('', [], { a: 'dd/mm' }),
    version('', ['Day, then month'], { a: 'Day, then month' }),
  );
  expect(wording).toEqual([{ before: 'dd/mm', after: 'Day, then month' }]);
});

const CSS = ':root{--brand:#010;--tint:color-mix(#010,#fff)}p{color:var(--tint)}.b:hover{color:red}';

it('names a colour once, and pictures only the sentence that changed with it', () => {
  const { tokens, screens } = noticedSince(
    version(CSS),
    version(CSS.replaceAll('#010', '#00f'), [], { c: 'Good day' }),
  );
  expect(tokens).toEqual([{ name: 'brand', before: '#010', after: '#00f' }]);
  expect(screens).toMatchObject([{ state: 'c', what: ['wording'] }]);
});

it.each([
  ['a hover', CSS.replace('red', 'blue'), [['b', '']]],
  ['one width', `${CSS}@media (min-width:9px){.b:before{top:0}}`, [['b', '']]],
  ['every screen', `${CSS}p{top:0}`, [['a', 'The same change is on Shop › B; Shop › C.']]],
  ['nothing that shows', `${CSS.replace('{', '{--new:0;')}.d{top:0}`, []],
])('a change of style in %s is pictured once, on a screen that it touches', (_, css, pictured) => {
  const noticed = noticedSince(version(CSS), version(css));
  expect(noticed.screens.map((screen) => [screen.state, alsoOn([], screen)])).toEqual(pictured);
  expect(isUnchanged([], noticed)).toBe(pictured.length === 0);
});

it('puts a screen with new words before one with a new style', () => {
  const { screens } = noticedSince(version(CSS), version(`${CSS}.a{top:0}`, [], { c: 'Good day' }));
  expect(screens.map(({ state }) => state)).toEqual(['c', 'a']);
});
