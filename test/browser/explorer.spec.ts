/** What needs no browser is in test/explorer. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { expect as slowExpect, test, type Browser, type Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { FLOWS } from '../../flow/flows.ts';
import { NOT_OURS } from '../../flow/samples/outcomes.ts';
import { removeDir, ROOT } from '../../tools/test-server/data-dir.ts';
import { copyProject } from '../../tools/test-server/project-copy.ts';

const expect = slowExpect.configure({ timeout: 30_000 });

/** No server listens here: each request is answered from the built folder, as any static host would. */
const HOST = 'http://127.0.0.1:4400/some/folder/';
const CLI = ['--import', 'tsx', 'tools/explorer/cli.ts'];

let project: string;
let folder: string;
/** The tests share it, since all that it shows is in its address. */
let page: Page;
const faults: string[] = [];

const screen = (on = page) => on.frameLocator('iframe[title="The screen"]');
const card = (state: string) => page.locator(`[data-state-id="${state}"]`);
const press = (name: string, on = page) => on.getByRole('button', { name }).click();
const region = (name: string) => page.getByRole('region', { name });

const expectScreen = (state: string, on = page) =>
  screen(on).locator(`body:not([aria-busy]) [data-state="${state}"]`).waitFor({ timeout: 30_000 });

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

async function exported(format: string, on = page) {
  const [download] = await Promise.all([on.waitForEvent('download'), press(`Export ${format}`, on)]);
  return readFileSync(await download.path());
}

async function newPage(browser: Browser) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, baseURL: HOST });
  const opened = await context.newPage();
  opened.on('pageerror', (error) => faults.push(error.message));
  opened.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return opened;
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

  page = await newPage(browser);
  await page.route(/^http/, (route) => {
    const url = route.request().url();
    if (url.startsWith(HOST))
      return route.fulfill({ path: join(folder, url.slice(HOST.length) || 'index.html') });
    faults.push(`Asked for ${url}`);
    return route.abort();
  });
});
test.afterAll(async () => {
  await page.context().close();
  await removeDir(project);
});
test.afterEach(() => expect(faults.splice(0)).toEqual([]));

test('the storyboard pictures each screen, numbered as that screen numbers itself', async () => {
  await page.goto('#/loan');
  await card('start').waitFor();
  await expect(page.locator('[data-state-id] image')).toHaveCount(
    await page.locator('[data-state-id]').count(),
  );
  for (const state of ['start', 'submitted', 'status.shown.current.offered']) await expectWhollyInView(state);
  await press('Fit');
  for (const state of ['offer.notQualified', 'whichLoan']) await expectWhollyInView(state);
  const sources = await page
    .locator('image')
    .evaluateAll((all) => all.map((one) => one.getAttribute('href')));
  expect(new Set(sources).size).toBe(sources.length);

  const title = await card('offer').locator('text').first().textContent();
  await card('offer').click();
  await expectScreen('offer.shown.ready');
  const [, number] = /Step (\d+) of/.exec(
    await screen().getByRole('navigation', { name: 'Steps' }).innerText(),
  )!;
  expect(title).toMatch(new RegExp(`^(\\d+ or )?${number}[. ]`));
});

test('the storyboard shows how many reached and left, for everyone or for one code', async () => {
  await page.goto('#/loan');
  await expect(card('personal')).toContainText('200 reached20 left here (10%)');
  await page.getByLabel('Drop-off for').selectOption('Code 662E41');
  await expect(card('personal')).toContainText('40 reached10 left here (25%)');
  await expect(card('start')).not.toContainText('reached');
  await card('offer').click();
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.locator('svg text', { hasText: 'Drop-off for code 662E41' })).toBeVisible();
});

test('a search leads to what someone sees after a refusal, a final offer and a forgotten PIN', async () => {
  for (const [asked, name, words, mail] of [
    ['declined', 'Not approved', 'We cannot lend to you', 1],
    ['final offer', 'Final offer', 'Nothing is paid until you accept', 1],
    ['forgot pin', 'Forgotten PIN', 'Enter the code from our email', 1],
    ['refusal', 'No offer', 'you do not qualify', 0],
  ] as const) {
    await page.getByRole('searchbox').fill(asked);
    await page.keyboard.press('Enter');
    await expect(screen().getByText(words)).toBeVisible();
    await expect(region(name).getByText('Mail:')).toHaveCount(mail);
  }
});

test('a state shows its screen, its ways in and out, and its names in the code if asked', async () => {
  await page.goto('#/loan/personal');
  await card('personal.saving.slow').getByText('Slow', { exact: true }).click();
  await expect(page).toHaveURL(/#\/loan\/personal\.saving\.slow$/);
  await expectScreen('personal.saving.slow');
  await expect(card('personal.saving.slow')).toHaveAttribute('data-light', 'now');
  await expect(page.locator('p[aria-live]')).toHaveText(
    'The upload is taking a while, and can be cancelled.',
  );
  await expect(screen().locator('[name="marital_status"]')).toHaveValue('Widow');
  await expect(screen().getByText('id.pdf')).toBeVisible();
  await expect(region('Ways in')).toContainText('Still going after 3 seconds');
  await expect(region('Ways out')).toContainText('Cancels the upload');
  const path = region('Way here').getByRole('listitem');
  await expect(path.last()).toContainText('Wait 3 seconds');
  await expect(path.first()).toContainText('Arrive at the start page');
  const usual = await path.count();
  await press('Shortest');
  expect(await path.count()).toBeLessThan(usual);

  await expect(region('Diagram')).not.toContainText('remember save');
  await page.getByLabel('Code names').check();
  await expect(region('Diagram')).toContainText('remember');
  await expect(page.getByRole('definition')).toContainText([
    '/loan-application/personal-information',
    'savePersonal',
  ]);
});

test('a link keeps the device, the hidden failures and the filters', async () => {
  const width = () =>
    screen()
      .locator('body')
      .evaluate(() => innerWidth);
  async function followLink() {
    const link = page.url();
    await page.goto('#/investment?view=changes');
    await page.goto(link);
  }
  await open('offer.loading');
  expect(await width()).toBe(360);
  await expect(page.locator('[data-look="failure"]')).not.toHaveCount(0);
  await press('Desktop');
  await page.getByLabel('Failures').uncheck();
  await card('offer.notQualified').locator('text').first().click();
  await followLink();
  await expectScreen('offer.notQualified');
  expect(await width()).toBe(1280);
  await expect(page.locator('[data-transitions]', { hasText: 'No affordable loan' })).toBeAttached();
  await expect(page.locator('[data-look="failure"]')).toHaveCount(0);

  await page.getByRole('link', { name: 'Wording' }).click();
  await page.getByLabel('Filter the wording').pressSequentially('pin/');
  await page.getByLabel('Kind').selectOption('Hint');
  await page.getByLabel('Screen', { exact: true }).selectOption('Forgotten PIN');
  await followLink();
  await expect(page.getByLabel('Filter the wording')).toHaveValue('pin/');
  await expect(page.getByLabel('Kind')).toHaveValue('Hint');
  await expect(page.getByLabel('Screen', { exact: true })).toHaveValue('recovering');
});

test('the diagram zooms, pans and fits, and its keys work with nothing focused', async () => {
  await page.goto('#/loan/offer');
  const loading = card('offer.loading');
  await loading.waitFor();
  await page.keyboard.press('0');
  const fitted = (await loading.boundingBox())!;
  await page.keyboard.press('+');
  await press('Zoom in');
  const zoomed = (await loading.boundingBox())!;
  expect(zoomed.width / fitted.width).toBeCloseTo(1.25 ** 2, 1);
  await loading.hover();
  const { x, y } = (await loading.boundingBox())!;
  await page.mouse.move(x + 20, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 20, y - 20, { steps: 3 });
  await page.mouse.up();
  expect((await loading.boundingBox())!.y).toBeCloseTo(y - 30, -1);
  await expect(page).toHaveURL(/offer$/);
  await press('Fit');
  expect(await loading.boundingBox()).toEqual(fitted);
  await page.getByRole('button', { name: 'Fit' }).blur();
  await page.keyboard.press('Escape');
  await expect(card('submitted')).toBeVisible();
});

test('the keyboard alone searches, picks and goes back, and a dialog does not take its focus', async () => {
  await page.goto('#/loan');
  await page.keyboard.press('/');
  await page.keyboard.insertText('sign in why the answer was refused');
  await page.keyboard.press('Enter');
  await expectScreen('signIn.wrong');
  await expect(page.getByRole('searchbox')).toBeFocused();

  const link = card('signIn.checking').locator('> a');
  for (
    let presses = 0;
    presses < 30 && !(await link.evaluate((a) => a === document.activeElement));
    presses++
  )
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expectScreen('signIn.checking');
  await expect(screen().locator('[name="pin"]')).not.toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'Overview' })).toBeFocused();
});

test('a simulation follows the live screen and the chosen outcomes, steps back and resets', async () => {
  await open('start.form.editing');
  await screen().getByLabel('First name').fill('Tunde');
  await screen().getByRole('button', { name: 'CONTINUE' }).click();
  await expect(region('So far')).toContainText('answers missing or wrong');
  await expectScreen('start.form.invalid');
  await expect(screen().getByLabel('First name')).toHaveValue('Tunde');

  await press('Fill in the start form');
  await press('The network is down');
  await expectScreen('start.form.editing');
  await expect(screen().getByRole('alert')).toContainText('check your internet');
  await expect(screen().getByText('There is a problem')).toBeHidden();
  await press('Step back');
  await expectScreen('start.creatingAccount');
  await press('The email has an account');
  await expect(card('signIn.asking')).toHaveAttribute('data-light', 'now');
  await screen().getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expectScreen('start.form.editing');

  await press('Reset');
  await expect(region('So far').getByRole('listitem')).toHaveCount(1);
  await expect(screen().getByLabel('First name')).toHaveValue('');
});

test('a test path lights up and plays, and each transition shows its coverage', async () => {
  await page.goto('#/loan?view=paths');
  const declared = FLOWS[0]!.chart.transitions.length;
  await expect(page.locator('h2', { hasText: `${declared} of ${declared} transitions` })).toBeVisible();
  await expect(page.locator('[data-coverage]')).not.toHaveCount(0);
  await page.getByText('loan-usual').click();
  await expect(card('offer')).toHaveAttribute('data-light', 'path');
  await expect(card('signIn')).toHaveAttribute('data-light', 'off');
  await page.getByText('Play', { exact: true }).click();
  await expect(page.locator('h2', { hasText: /^Step [2-9] of/ })).toBeVisible();
  await page.getByText('Pause', { exact: true }).click();

  await page.goto('#/loan?view=paths&path=loan-usual&at=17');
  await page.locator('li', { hasText: 'No affordable loan' }).locator('button').click();
  await expectScreen('offer.notQualified');
  await expect(page.locator('[data-transitions][data-light="now"]')).toContainText('No affordable loan');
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
});

test('each link in wording.csv shows its words in place', async () => {
  if (process.env.ALL_WORDING) test.setTimeout(600_000);
  // Otherwise, the first and the last of each kind.
  const all = wording().filter(({ Kind }) => Kind !== 'Not pictured');
  const ends = (row: Row) =>
    all
      .filter(({ Kind }) => Kind === row.Kind)
      .toSpliced(
        1,
        Infinity,
        all.findLast(({ Kind }) => Kind === row.Kind)!,
      );
  const unseen = [];
  for (const { Kind, Text, Link } of all.filter(
    (row) => process.env.ALL_WORDING || ends(row).includes(row),
  )) {
    const [first = ''] = Text.split('\n');
    await page.goto(Link.replace('index.html', ''));
    await page.locator('tr[aria-current=true]', { hasText: first }).waitFor();
    const shown =
      Kind === 'Mail'
        ? page.locator('article h2', { hasText: first })
        : screen().locator('body:not([aria-busy]) [data-found]');
    await shown.waitFor({ state: 'attached', timeout: 10_000 }).catch(() => unseen.push(Text));
  }
  expect(unseen).toEqual([]);
});

test('search finds field messages and mail, and shows them', async () => {
  await page.goto('#/loan');
  await page.getByRole('searchbox').fill('bvn');
  await page.locator('nav a', { hasText: /^A BVN has 11 digits.*Loan/ }).click();
  await expect(screen().locator('[data-field=bvn] [data-found]')).toHaveText('A BVN has 11 digits');
  await expect(screen().locator('[data-found]')).toBeInViewport();
  await page.locator('[type=search]').fill('never ask you for it');
  await page.keyboard.press('Enter');
  await expect(page.locator('article')).toContainText('It works once, for 15 minutes');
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

test('an address that has gone out of date says so', async () => {
  for (const [address, complaint] of [
    ['#/loan/offer.gone', 'has no state “offer.gone”'],
    ['#/investment?view=wording&words=gone', 'have been changed or removed'],
    ['#/mortgage/offer', 'no flow named “mortgage”'],
    ['#/investment?view=paths&path=gone', 'no test path “gone”'],
    ['#/loan?view=simulate&moves=OPEN.arrive,GONE', 'as far as the address goes'],
  ] as const) {
    await page.goto(address);
    await expect(page.locator('p[role=alert]')).toContainText(complaint);
  }
});

test('no view has text under 11 px, or anything that axe finds', async () => {
  const views = ['simulate', 'screens', 'wording&kind=Heading', 'paths', 'changes'].map(
    (view) => `?view=${view}`,
  );
  for (const view of ['', '/account.saving.slow', ...views]) {
    await page.goto(`#/investment${view}`);
    await page
      .locator(/screens|wording|changes/.test(view) ? 'main td, main h2' : 'main svg text')
      .first()
      .waitFor();
    const sizes = await page
      .locator('body *')
      .evaluateAll((all) =>
        all
          .filter(
            (one) =>
              [...one.childNodes].some((node) => node instanceof Text && node.data.trim()) &&
              one.checkVisibility(),
          )
          .map(
            (one) =>
              parseFloat(getComputedStyle(one).fontSize) *
              (one instanceof SVGTextElement ? one.getScreenCTM()!.a : 1),
          ),
      );
    expect(Math.min(...sizes), view).toBeGreaterThan(10.99);
    if (!/slow|simulate|wording|changes/.test(view)) continue;
    const { violations } = await new AxeBuilder({ page })
      .options({ iframes: false })
      .setLegacyMode()
      .analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
  }
});

test('opened from disk, it holds a countdown and a toast still, and exports SVG, PNG and Mermaid', async ({
  browser,
}) => {
  const disk = await newPage(browser);
  await disk.clock.install();
  async function wait(state: string) {
    await disk.goto(`${pathToFileURL(join(folder, 'index.html')).href}#/loan/${state}?names=code`);
    await expectScreen(state, disk);
    await disk.clock.fastForward(10_000);
  }
  await wait('submitted');
  await expect(screen(disk).getByRole('timer')).toHaveText('5 seconds');
  await wait('offer.couldNotLoad');
  await expect(screen(disk).getByRole('alert')).toContainText('check your internet');
  await wait('offer.deciding');
  await expect(disk.getByText('Nobody sees this')).toBeVisible();

  const svg = String(await exported('SVG', disk));
  expect(svg).toMatch(/>Pre-approved[^<]*<\/text>/);
  const png = await exported('PNG', disk);
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * Number(/width="(\d+)"/.exec(svg)?.[1]),
  ]);
  expect(String(await exported('Mermaid', disk))).toContain(
    's_offer_loading ==>|"Pre-approved / remember offer"| s_offer_shown',
  );
  await disk.context().close();
});

test('served, it says what is wrong with a saved file, shows a saved colour, and tells how far the wording is', async ({
  browser,
}) => {
  edit('lender.config.ts', '#0b4a36', 'green?');
  const server = spawn(process.execPath, [...CLI, '--port', '4450'], { cwd: project });
  const served = await browser.newPage();
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    await served.goto(`${url}#/investment/summary`);
    await expect(served.getByRole('alert')).toContainText('brandColour');
    edit('lender.config.ts', 'green?', '#102080');
    await expect(screen(served).getByRole('button', { name: 'CONTINUE' })).toHaveCSS(
      'background-color',
      'rgb(16, 32, 128)',
    );
    edit('lender.config.ts', '#102080', '#601020');
    await expect(screen(served).getByRole('button', { name: 'CONTINUE' })).toHaveCSS(
      'background-color',
      'rgb(96, 16, 32)',
    );

    await served.goto(`${url}#/loan?view=wording&kind=Hint`);
    await expect(served.locator('header output')).toContainText('Reading the wording');
    await expect(served.getByText('As your bank has it.')).toBeVisible();
  } finally {
    server.kill();
    await served.close();
  }
});
