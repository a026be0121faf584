/** What needs no browser is in test/explorer. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect as slowExpect, test, type Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { FLOWS } from '../../flow/flows.ts';
import { NOT_OURS } from '../../flow/samples/outcomes.ts';
import type { Data } from '../../tools/explorer/model/data.ts';
import { removeDir, ROOT } from '../../tools/test-server/data-dir.ts';
import { copyProject } from '../../tools/test-server/project-copy.ts';
import { axeFaults } from './axe.ts';

const expect = slowExpect.configure({ timeout: 30_000 });

/** With more room for young objects, jsdom spends less time collecting them. */
const CLI = ['--max-semi-space-size=64', '--import', 'tsx', 'tools/explorer/cli.ts'];

let project: string;
let folder: string;
/** Opened from disk, which allows less than any host. The tests share it, since all that it shows is in its address. */
let page: Page;
const faults: string[] = [];

const screen = (on = page) => on.frameLocator('iframe[title="The screen"]');
const card = (state: string) => page.locator(`[data-state-id="${state}"]`);
const press = (name: string) => page.getByRole('button', { name }).click();
const region = (name: string) => page.getByRole('region', { name });

const expectScreen = (state: string) =>
  screen().locator(`body:not([aria-busy]) [data-state="${state}"]`).waitFor({ timeout: 30_000 });

async function open(state: string) {
  await page.goto(`#/loan/${state}`);
  await expectScreen(state);
}

/** By its edges: the ratio that a browser gives for a shape in an SVG is rounded, and can fall just short of 1. */
async function expectWhollyInView(state: string) {
  const [box, port] = [(await card(state).boundingBox())!, (await region('Diagram').boundingBox())!];
  const room = [
    box.x - port.x,
    box.y - port.y,
    port.x + port.width - box.x - box.width,
    port.y + port.height - box.y - box.height,
  ];
  expect(Math.min(...room), state).toBeGreaterThanOrEqual(0);
}

async function exported(format: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(`Export ${format}`)]);
  return readFileSync(await download.path());
}

function edit(file: string, old: string, text: string) {
  const was = readFileSync(join(project, file), 'utf8');
  expect(was).toContain(old);
  writeFileSync(join(project, file), was.replace(old, text));
}

// One worker, so one build.
test.describe.configure({ mode: 'default' });

/** How the commit that is compared with differs: in a hint, a field message, a colour, a style and an arrow. */
const EARLIER = [
  ['domain/loan/start.ts', 'As your bank has it.', 'Spell it in full.'],
  ['domain/rules.ts', 'Minimum duration is', 'Least duration is'],
  ['lender.config.ts', '#0b4a36', '#402060'],
  ['src/loan/screens/Offer.module.css', 'column-gap: var(--space-3)', 'column-gap: 40px'],
  [
    'machines/investment/machine.ts',
    'on: { BACK, CONTINUE:',
    "on: { BACK, CANCEL: { target: '#details', description: 'Gives up' }, CONTINUE:",
  ],
] as const;

const counted = (code: string | null, reached: number) => ({
  code,
  steps: [
    { step: 'personal', reached, left: 10 },
    { step: 'submitted', reached: reached - 10, left: 0 },
  ],
});

test.beforeAll(async ({ browser }) => {
  test.setTimeout(300_000);
  project = await copyProject();
  folder = join(project, 'dist/flow');
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: project, env: { ...process.env, INIT_CWD: project } });
  cpSync(join(ROOT, 'test/paths/listing.txt'), join(project, 'test/paths/listing.txt'));
  for (const [file, now, then] of EARLIER) edit(file, now, then);
  run('git', 'init', '--quiet');
  run('git', 'add', '.', ':!node_modules');
  run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'Earlier');
  for (const [file, now, then] of EARLIER) edit(file, then, now);
  writeFileSync(join(project, 'funnel.json'), JSON.stringify([counted('662E41', 40), counted(null, 160)]));
  run(process.execPath, ...CLI, 'build', '--against', 'HEAD', '--funnel', 'funnel.json');

  const baseURL = pathToFileURL(join(folder, 'index.html')).href;
  page = await (await browser.newContext({ viewport: { width: 1440, height: 900 }, baseURL })).newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.route(/^http/, (route) => {
    faults.push(`Asked for ${route.request().url()}`);
    return route.abort();
  });
  await page.clock.install();
});
test.afterAll(async () => {
  await page.context().close();
  await removeDir(project);
});
test.afterEach(() => expect(faults.splice(0)).toEqual([]));

test('the storyboard pictures and numbers each screen, and shows how many reached and left it', async () => {
  await page.goto('#/loan');
  await expect(card('personal')).toContainText('200 reached20 left here (10%)');
  await expect(page.locator('[data-state-id] image')).toHaveCount(
    await page.locator('[data-state-id]').count(),
  );
  for (const state of ['start', 'submitted', 'status.shown.current.offered']) await expectWhollyInView(state);
  const sources = await page
    .locator('image')
    .evaluateAll((all) => all.map((one) => one.getAttribute('href')));
  expect(new Set(sources).size).toBe(sources.length);

  await page.getByLabel('Drop-off for').selectOption('Code 662E41');
  await expect(card('personal')).toContainText('40 reached10 left here (25%)');
  await expect(card('start')).not.toContainText('reached');

  const title = await card('offer').locator('text').first().textContent();
  await card('offer').click();
  await expectScreen('offer.shown.ready');
  await expect(page).toHaveURL(/code=662E41/);
  const [, number] = /Step (\d+) of/.exec(
    await screen().getByRole('navigation', { name: 'Steps' }).innerText(),
  )!;
  expect(title).toMatch(new RegExp(`^(\\d+ or )?${number}[. ]`));
});

test('a diagram opens whole with its legend, zooms in on a picked card, and pans', async () => {
  await page.goto('#/loan/offer');
  const loading = card('offer.loading');
  await loading.waitFor();
  expect(
    await region('Diagram').evaluate((port) => [
      port.scrollWidth - port.clientWidth,
      port.scrollHeight - port.clientHeight,
    ]),
  ).toEqual([0, 0]);
  await expect(page.getByLabel('Legend').getByRole('listitem').last()).toBeInViewport();
  // No tag covers its words, even in a wider font than the layout was made for.
  const covered = await page.locator('[data-transitions]:has(> text + a)').evaluateAll((rows) =>
    rows.map((row) => {
      row.setAttribute('font-family', 'monospace');
      const [words, tag] = ['text:last-of-type', 'a rect'].map((part) =>
        row.querySelector(`:scope > ${part}`)!.getBoundingClientRect(),
      );
      return tag!.top < words!.top + words!.height / 2 && tag!.left < words!.right;
    }),
  );
  expect(new Set(covered)).toEqual(new Set([false]));

  const fitted = (await loading.boundingBox())!;
  await page.keyboard.press('+');
  await press('Zoom in');
  expect((await loading.boundingBox())!.width / fitted.width).toBeCloseTo(1.25 ** 2, 1);
  await loading.hover();
  const { x, y } = (await loading.boundingBox())!;
  await page.mouse.move(x + 20, y + 10);
  await page.mouse.down();
  await page.mouse.move(x - 10, y + 10, { steps: 3 });
  await page.mouse.up();
  expect((await loading.boundingBox())!.x).toBeCloseTo(x - 30, -1);
  await expect(page).toHaveURL(/\/offer(\?|$)/);
  await page.keyboard.press('0');
  expect(await loading.boundingBox()).toEqual(fitted);

  await card('offer.notQualified').locator('text').first().click();
  await expectScreen('offer.notQualified');
  await expect(card('offer.notQualified')).toHaveAttribute('data-light', 'now');
  expect((await loading.boundingBox())!.width).toBeGreaterThan(190);
  await expectWhollyInView('offer.notQualified');
});

test('a state shows its screen, its ways in and out, and its mail, and holds its timers still', async () => {
  await open('offer.couldNotLoad');
  await page.clock.fastForward(10_000);
  await expect(screen().getByRole('alert')).toContainText('check your internet');
  await expect(region('Ways in')).toContainText('No answer from the server');
  await expect(region('Ways out').getByRole('listitem').first()).toContainText(/Presses “(Back|Try again)”/);
  const path = region('Way here').getByRole('listitem');
  await expect(path.first()).toContainText('Arrive at the start page');
  const usual = await path.count();
  await press('Shortest');
  expect(await path.count()).toBeLessThan(usual);
  await page.goto('#/loan/offer.deciding');
  await expectScreen('offer.loading');
  await expect(page.getByText('Nobody sees this')).toBeVisible();

  await open('status.shown.current.offered');
  await screen().getByRole('link', { name: 'Key facts' }).click();
  await expectScreen('status.loading');

  await open('submitted');
  await page.clock.fastForward(10_000);
  await expect(screen().getByRole('timer')).toHaveText('5 seconds');
  await expect(region('Submitted').getByText('Mail:')).toHaveCount(1);
});

test('a link keeps the device, the failures, the code’s names and the filters, and a diagram exports', async () => {
  const width = () =>
    screen()
      .locator('body')
      .evaluate(() => innerWidth);
  async function followLink() {
    const link = page.url();
    await page.goto('#/investment/done');
    await page.goto(link);
  }
  await open('signIn.checking');
  expect(await width()).toBe(360);
  await expect(screen().locator('[name="pin"]')).not.toHaveValue('');
  await expect(page.locator('[data-look="failure"]')).not.toHaveCount(0);
  await press('Desktop');
  await page.getByLabel('Failures').uncheck();
  await page.getByLabel('Code names').check();
  await card('signIn.wrong').locator('text').first().click();
  await followLink();
  await expectScreen('signIn.wrong');
  expect(await width()).toBe(1280);
  await expect(region('Diagram')).toContainText('remember');
  await expect(page.getByRole('definition').last()).toHaveText('signIn.wrong');
  await expect(page.locator('[data-look="failure"]')).toHaveCount(0);

  const svg = String(await exported('SVG'));
  expect(svg).toContain('>Presses “Cancel”</text>');
  const png = await exported('PNG');
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * Number(/width="(\d+)"/.exec(svg)?.[1]),
  ]);
  expect(String(await exported('Mermaid'))).toContain('s_signIn_checking');

  await page.goto('#/investment?view=wording');
  await page.getByLabel('Kind').selectOption('Hint');
  await page.getByLabel('Filter the wording').pressSequentially('n/');
  await page.getByLabel('Screen', { exact: true }).selectOption('account');
  await followLink();
  await expect(page.getByLabel('Filter the wording')).toHaveValue('n/');
  await expect(page.getByLabel('Kind')).toHaveValue('Hint');
  await expect(page.getByLabel('Screen', { exact: true })).toHaveValue('account');
});

test('the keyboard alone searches, picks and goes back, and a dialog does not take its focus', async () => {
  await page.goto('#/investment/done');
  await page.keyboard.press('/');
  await page.keyboard.insertText('sign in why the answer was refused');
  await page.keyboard.press('Enter');
  await expectScreen('signIn.wrong');
  await expect(page.getByRole('searchbox')).toBeFocused();

  await card('signIn.asking').locator('> a').press('Enter');
  await expectScreen('signIn.asking');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'Overview' })).toBeFocused();

  await page.getByRole('searchbox').fill('A BVN has 11');
  await page.locator('nav a', { hasText: /^A BVN has 11 digits.*Investment/ }).click();
  await expect(screen().locator('[data-field=bvn] [data-found]')).toHaveText('A BVN has 11 digits');
  await expect(screen().locator('[data-found]')).toBeInViewport();
});

test('a simulation follows the live screen, asks there for the server’s answer, steps back and resets', async () => {
  const answer = (name: string | RegExp) => region('Screen').getByRole('button', { name });
  await open('start.form.editing');
  await screen().getByLabel('First name').fill('Tunde');
  await screen().getByRole('button', { name: 'CONTINUE' }).click();
  await expect(region('So far')).toContainText('answers missing or wrong');
  await expectScreen('start.form.invalid');
  await expect(screen().getByLabel('First name')).toHaveValue('Tunde');

  await press('Presses “Continue”');
  await expect(answer(/The email is new$/)).toBeFocused();
  await expect(answer(/The email is new$/)).toBeInViewport();
  await answer('The network is down').click();
  await expectScreen('start.form.editing');
  await expect(screen().getByRole('alert')).toContainText('check your internet');
  await expect(screen().getByText('There is a problem')).toBeHidden();
  await press('Step back');
  await expectScreen('start.creatingAccount');

  await press('Reset');
  await expect(region('So far').getByRole('listitem')).toHaveCount(1);
  await expect(screen().getByLabel('First name')).toHaveValue('');
});

test('a test path lights up and plays, and each transition shows its coverage', async () => {
  await page.goto('#/investment?view=paths');
  const declared = FLOWS[1]!.chart.transitions.length;
  await expect(page.locator('h2', { hasText: `${declared} of ${declared} transitions` })).toBeVisible();
  await expect(page.locator('[data-coverage]')).not.toHaveCount(0);
  await page.getByText('investment-usual').click();
  await expect(card('summary')).toHaveAttribute('data-light', 'path');
  await expect(card('findingOut')).toHaveAttribute('data-light', 'off');
  await page.getByText('Play', { exact: true }).click();
  await page.clock.fastForward(1500);
  await expect(page.locator('h2', { hasText: /^Step [2-9] of/ })).toBeVisible();

  await page.goto('#/investment?view=paths&path=investment-usual&at=1&diagram=step');
  await page.locator('li', { hasText: 'answers missing or wrong' }).locator('button').click();
  await expectScreen('details.invalid');
  await expect(page.locator('[data-transitions][data-light="now"]')).toContainText('missing');
});

test('the gallery has every screen of a flow, exports each whole as a PNG, and prints them all', async () => {
  const { states, initial } = FLOWS[1]!.chart;
  const seen = states
    .filter((one) => !one.initial && !one.isTransient && one.id !== initial)
    .map(({ id }) => id);
  await page.goto('#/investment?view=screens');
  await expect(page.getByText(`${seen.length} screens`)).toBeVisible();
  const files = unzipSync(await exported('PNG'));
  expect(Object.keys(files).sort()).toEqual(seen.map((id) => `investment/phone/${id}.png`).sort());
  const picture = Buffer.from(files['investment/phone/account.form.editing.png']!);
  expect(picture.readUInt32BE(16)).toBe(360);
  expect(picture.readUInt32BE(20)).toBeGreaterThan(1500);
  expect(picture.length).toBeGreaterThan(50_000);

  const printed = page.evaluate(
    () =>
      new Promise((resolve) => {
        window.print = () =>
          resolve(
            Array.from(document.querySelectorAll<HTMLIFrameElement>('figure iframe'), ({ contentDocument }) =>
              contentDocument?.querySelector('[data-state]')?.getAttribute('data-state'),
            ),
          );
      }),
  );
  await press('Print');
  expect(await printed).toEqual(expect.arrayContaining(seen));
  await expect(
    page.frameLocator('[title="investment account.saving.slow"]').locator('[name="bvn"]'),
  ).not.toHaveValue('');
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button', { name: 'Print' })).toBeHidden();
  await page.emulateMedia({ media: null });
});

type Row = Record<'Flow' | 'Kind' | 'Text' | 'Where' | 'Link', string>;
const wording = (): Row[] => parse(readFileSync(join(folder, 'wording.csv')), { bom: true, columns: true });

/** No screen of ours shows these with the default config. They are listed all the same. */
const NEVER_SHOWN = [
  'Choose a bank from the list',
  'Done',
  'Interest is …% a month on what you still owe, and the repayments are equal.',
  'Please sign in to continue',
  'Preview of …',
  'we cannot make you an offer',
];

test('wording.csv has every message in the source, each seen on a screen, and nobody else’s', () => {
  const rows = wording();
  const texts = rows.map(({ Text }) => Text);
  expect(rows.length).toBeGreaterThan(500);
  const unseen = rows.flatMap(({ Kind, Text }) => (Kind === 'Not pictured' ? Text : []));
  expect(unseen.sort(), 'Add a sample that brings it out, or a moment in flow/samples/moments.ts').toEqual(
    NEVER_SHOWN,
  );
  expect(texts).toContain('That code is over … minutes old. Ask for a new one.');
  expect(texts.filter((text) => Object.values(NOT_OURS).some((theirs) => text.includes(theirs)))).toEqual([]);
  expect(rows.filter(({ Where, Text }) => !Where || /it\?Email|ReceivedOnce/.test(Text))).toEqual([]);
  expect(rows).toContainEqual(expect.objectContaining({ Kind: 'Button', Text: 'Email me a code' }));
  expect(rows.find(({ Text }) => Text.startsWith('Dial *565*0#')).File).toBe('domain/fields.ts');
});

test('each link in wording.csv shows its words in place', async () => {
  if (process.env.ALL_WORDING) test.setTimeout(600_000);
  // Otherwise, the last of each kind.
  const all = wording().filter(({ Kind }) => Kind !== 'Not pictured');
  const rows = process.env.ALL_WORDING ? all : new Map(all.map((row) => [row.Kind, row])).values();
  const unseen = [];
  for (const { Kind, Text, Link } of rows) {
    const [first = ''] = Text.split('\n');
    await page.goto(Link);
    await page.locator('tr[aria-current=true]', { hasText: first }).waitFor();
    const shown =
      Kind === 'Mail'
        ? page.locator('article h2', { hasText: first })
        : screen().locator('body:not([aria-busy]) [data-found]');
    await shown.waitFor({ state: 'attached', timeout: 10_000 }).catch(() => unseen.push(Text));
  }
  expect(unseen).toEqual([]);
});

test('changes show the wording first, a colour once, and screens before and after, as changes.md says', async () => {
  await page.goto('#/loan?view=changes');
  const words = page.getByRole('group', { name: 'Wording' }).getByRole('listitem');
  await expect(words).toHaveCount(2);
  await expect(words.first()).toContainText(/Spell.*Hint, in Start Application/);
  await expect(words.last().locator('del, ins')).toHaveText(['Least', 'Minimum']);
  await expect(page.getByRole('group', { name: 'Colours' }).getByRole('listitem')).toHaveText([
    'Brand colour: #402060 is now #0b4a36',
  ]);
  await expect(page.locator('article h3')).toHaveText([
    /^Loan › Start Application.*wording$/,
    /^Loan › Loan Offer.*style$/,
  ]);

  await expect(page.locator('article p').first()).toContainText(
    'The same change is on Loan › Start Application (Form ›',
  );

  const offer = page.getByRole('article', { name: /Loan Offer/ });
  await offer.scrollIntoViewIfNeeded();
  for (const [when, gap] of Object.entries({ Before: '40px', After: '12px' }))
    for (const device of ['phone', 'desktop'])
      await expect(offer.frameLocator(`[title="${when}, ${device}"]`).locator('form')).toHaveCSS(
        'column-gap',
        gap,
      );

  const markdown = readFileSync(join(folder, 'changes.md'), 'utf8');
  for (const part of [
    '- Spell it in full.\n+ As your bank has it.',
    'Brand colour',
    'column-gap: 40px',
    'Removed: Gives up',
  ])
    expect(markdown).toContain(part);
  expect(String(await exported('Markdown'))).toBe(markdown);

  await page.getByRole('link', { name: /^Gives up, from Investment/ }).click();
  await expect(page.locator('[data-transitions="summary:CANCEL"]')).toHaveAttribute('data-change', 'removed');
});

test('every state has been played on its real screen, and one with mistakes shows them', async () => {
  await page.goto('#/investment/done');
  const played = await page.waitForFunction(() => {
    const { screens } = { ...(Reflect.get(window, 'explorerData') as Partial<Data>).earlier };
    return typeof screens === 'object' && screens.staticScreens;
  });
  const screens = (await played.jsonValue()) || {};
  for (const { id: flow, chart } of FLOWS)
    for (const { id, initial, isTransient } of chart.states) {
      if (initial || isTransient || id === chart.initial) continue;
      const html = screens[flow]?.[id] ?? '';
      expect(/data-state="(.*?)"/.exec(html)?.[1]).toBe(id);
      if (id.endsWith('.invalid')) expect(html, id).toContain('data-invalid');
    }
});

test('an address that has gone out of date says so', async () => {
  for (const [address, complaint] of [
    ['#/investment/gone', 'has no state “gone”'],
    ['#/investment?view=wording&words=gone', 'have been changed or removed'],
    ['#/mortgage/submitted', 'no flow named “mortgage”'],
    ['#/investment?view=paths&path=gone', 'no test path “gone”'],
    ['#/investment?view=simulate&moves=OPEN.arrive,GONE', 'as far as the address goes'],
  ] as const) {
    await page.goto(address);
    await expect(page.locator('p[role=alert]')).toContainText(complaint);
  }
});

test('no view has text set under 11 px, or anything that axe finds', async () => {
  for (const [view, part] of [
    ['/findingOut.asking', 'svg text'],
    ['?view=wording&kind=Toast', 'td'],
    ['?view=changes', 'article'],
  ]) {
    await page.goto(`#/investment${view}`);
    await page.locator(`main ${part}`).first().waitFor();
    const sizes = await page
      .locator('body *')
      .evaluateAll((all) =>
        all
          .filter((one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim()))
          .map((one) => parseFloat(getComputedStyle(one).fontSize)),
      );
    expect(Math.min(...sizes), view).toBeGreaterThanOrEqual(11);
    expect(await axeFaults(page), view).toEqual([]);
  }
});

test('served, it says what is wrong with a saved file, shows a saved colour, and tells how far the wording is', async ({
  browser,
}) => {
  const server = spawn(process.execPath, [...CLI, '--port', '4450'], { cwd: project });
  const served = await browser.newPage();
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    const sheet = async () => (await served.request.get(`${url}screens.css`)).text();
    expect(await sheet()).toContain('#0b4a36');
    edit('lender.config.ts', '#0b4a36', 'green?');
    await expect.poll(sheet).toContain('brandColour');
    await served.goto(`${url}#/investment/summary`);
    await expect(served.getByRole('alert')).toContainText('brandColour');
    edit('lender.config.ts', 'green?', '#102080');
    await expect(screen(served).getByRole('button', { name: 'CONTINUE' })).toHaveCSS(
      'background-color',
      'rgb(16, 32, 128)',
    );

    await served.goto(`${url}#/loan?view=wording&kind=Hint`);
    await expect(served.locator('header output')).toContainText('Reading the wording');
    await expect(served.locator('tbody tr').first()).toBeVisible();
  } finally {
    server.kill();
    await served.close();
  }
});
