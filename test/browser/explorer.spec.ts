import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';
import { build, mergeConfig } from 'vite';
import type { Chart } from '../../flow/chart.ts';
import { FLOWS } from '../../flow/flows.ts';
import { removeDir } from '../support/data-dir.ts';
import { copyProject } from '../support/project-copy.ts';

/** No server listens here: each request is answered from the built folder, as any static host would. */
const HOST = 'http://127.0.0.1:4400/some/folder/';

/** An earlier investment chart: it had a `welcome` state, no `done.notSent`, and its summary led straight to `done`. */
function earlierVersion(chart: Chart): Chart {
  if (chart.id !== 'investment') return chart;
  const welcome = { ...chart.states[0]!, id: 'welcome', description: 'Said hello.' };
  return {
    ...chart,
    states: [...chart.states.filter(({ id }) => id !== 'done.notSent'), welcome],
    transitions: chart.transitions
      .filter(({ target }) => target !== 'done.notSent')
      .map((each) => (each.id === 'summary:CONTINUE' ? { ...each, target: 'done' } : each)),
  };
}

const leavesOf = ({ states }: Chart) => states.filter(({ initial }) => !initial);
const screen = (page: Page) => page.frameLocator('iframe[title="The screen"]');
const card = (page: Page, state: string) => page.locator(`[data-state-id="${state}"]`);
const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

async function expectScreen(page: Page, state: string) {
  await screen(page).locator(`body:not([aria-busy]) [data-state="${state}"]`).waitFor({ timeout: 10_000 });
}

async function open(page: Page, flow: string, state: string) {
  await page.goto(`#/${flow}/${state}`);
  await expectScreen(page, state);
}

let project: string;
let folder: string;
let faults: string[];

// One worker, so one build.
test.describe.configure({ mode: 'default' });
test.use({ viewport: { width: 1366, height: 768 }, baseURL: HOST });

test.beforeAll(async () => {
  project = await copyProject();
  folder = join(project, 'dist/flow');
  const { explorerConfig } = await import(pathToFileURL(join(project, 'flow/explorer/vite-config.ts')).href);
  const earlier = { ref: 'v1', charts: FLOWS.map(({ chart }) => earlierVersion(chart)) };
  await build(mergeConfig(explorerConfig(earlier), { build: { outDir: folder, emptyOutDir: true } }));
});
test.afterAll(() => removeDir(project));

test.beforeEach(async ({ page }) => {
  faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.route(/^http/, (route) => {
    const [url = ''] = route.request().url().split('?');
    if (url.startsWith(HOST))
      return route.fulfill({ path: join(folder, url.slice(HOST.length) || 'index.html') });
    faults.push(`Asked for ${url}`);
    return route.abort();
  });
});
test.afterEach(() => expect(faults).toEqual([]));

for (const { id: flow, chart } of FLOWS) {
  test(`every leaf state of the ${flow} chart opens on its real screen`, async ({ page }) => {
    for (const { id, description } of leavesOf(chart)) {
      await open(page, flow, id);
      expect(await card(page, id).getAttribute('data-light'), id).toBe('now');
      expect(await page.locator('p[aria-live]').textContent()).toBe(description);
      if (id.endsWith('.invalid'))
        expect(await screen(page).locator('[data-invalid]').count(), id).toBeGreaterThan(0);
    }
  });
}

test('a step expands to its states, and a state shows its screen and its details', async ({ page }) => {
  await page.goto('');
  await expect(card(page, 'documents')).toBeInViewport({ ratio: 1 });
  await card(page, 'personal').getByText('3. Personal').click();
  await card(page, 'personal.saving.slow').getByText('Slow', { exact: true }).click();
  await expect(page).toHaveURL(/#\/loan\/personal\.saving\.slow$/);
  await expectScreen(page, 'personal.saving.slow');
  await expect(screen(page).locator('[name="marital_status"]')).toHaveValue('Widow');
  await expect(screen(page).getByText('id.pdf')).toBeVisible();
  await expect(page.getByRole('definition')).toContainText([
    '/loan-application/personal-information',
    'savePersonal',
  ]);
  await expect(page.getByRole('region', { name: 'Ways in' })).toContainText('Still going after 3 seconds');
  await expect(page.getByRole('region', { name: 'Ways out' })).toContainText('Cancels the upload');
  const story = page.getByRole('region', { name: 'Way here' }).getByRole('listitem');
  await expect(story.last()).toContainText('Wait 3 seconds');
  const shortest = await story.count();
  await press(page, 'Usual');
  await expect(story.first()).toContainText('Arrive at the start page');
  expect(await story.count()).toBeGreaterThan(shortest);

  const width = () =>
    screen(page)
      .locator('body')
      .evaluate(() => innerWidth);
  expect(await width()).toBe(360);
  await press(page, 'Desktop');
  await expect.poll(width).toBe(1280);
});

test('the countdown and a toast stand still, and a passing state says that it passes', async ({ page }) => {
  await page.clock.install();
  await open(page, 'loan', 'submitted');
  await page.clock.runFor(10_000);
  await expect(screen(page).getByRole('timer')).toHaveText('5 seconds');
  await open(page, 'loan', 'offer.couldNotLoad');
  await page.clock.runFor(10_000);
  await expect(screen(page).getByRole('alert')).toContainText('check your internet');
  await open(page, 'loan', 'offer.deciding');
  await expect(page.getByText('The chart passes straight through.')).toBeVisible();
});

test('the diagram zooms, pans, fits and hides its failures', async ({ page }) => {
  await page.goto('#/loan/offer');
  const loading = card(page, 'offer.loading');
  const fitted = (await loading.boundingBox())!;
  await press(page, 'Zoom in');
  const zoomed = (await loading.boundingBox())!;
  expect(zoomed.width / fitted.width).toBeCloseTo(1.25, 1);
  await page.mouse.move(zoomed.x + 20, zoomed.y + 10);
  await page.mouse.down();
  await page.mouse.move(zoomed.x - 40, zoomed.y + 10, { steps: 3 });
  await page.mouse.up();
  expect((await loading.boundingBox())!.x).toBeCloseTo(zoomed.x - 60, -1);
  await expect(page).toHaveURL(/offer$/);
  await press(page, 'Fit');
  expect(await loading.boundingBox()).toEqual(fitted);

  await expect(page.locator('[data-look="failure"]')).not.toHaveCount(0);
  await page.getByLabel('Failures').uncheck();
  await expect(page.locator('[data-look="failure"]')).toHaveCount(0);
});

test('the keyboard alone searches, picks and goes back, and a dialog does not take its focus', async ({
  page,
}) => {
  await page.goto('');
  await page.getByRole('searchbox').waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('after a wrong pin');
  await page.keyboard.press('Enter');
  await expectScreen(page, 'signIn.pin.wrong');
  await expect(page.getByRole('searchbox')).toBeFocused();

  const link = card(page, 'signIn.checkingPin').locator('> a');
  for (
    let presses = 0;
    presses < 30 && !(await link.evaluate((a) => a === document.activeElement));
    presses++
  )
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expectScreen(page, 'signIn.checkingPin');
  await expect(screen(page).locator('[name="pin"]')).not.toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'Overview' })).toBeFocused();
  await expect(card(page, 'submitted')).toBeVisible();
});

test('a simulation follows the live screen and the chosen outcomes, steps back and resets', async ({
  page,
}) => {
  await open(page, 'loan', 'start.form.editing');
  await screen(page).getByLabel('First name').fill('Tunde');
  await screen(page).getByRole('button', { name: 'CONTINUE' }).click();
  await expect(page.getByRole('region', { name: 'So far' })).toContainText('answers missing or wrong');
  await expectScreen(page, 'start.form.invalid');
  await expect(screen(page).getByLabel('First name')).toHaveValue('Tunde');

  await press(page, 'Fill in the start form');
  await press(page, 'The network is down');
  await expectScreen(page, 'start.form.editing');
  await expect(screen(page).getByRole('alert')).toContainText('check your internet');
  await expect(screen(page).getByText('There is a problem')).toBeHidden();
  await press(page, 'Step back');
  await expectScreen(page, 'start.creatingAccount');
  await press(page, 'The email has an account');
  await expect(card(page, 'signIn.pin.asking')).toHaveAttribute('data-light', 'now');
  await screen(page).getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expectScreen(page, 'start.form.editing');

  await press(page, 'Reset');
  await expect(page.getByRole('region', { name: 'So far' }).getByRole('listitem')).toHaveCount(1);
  await expect(screen(page).getByLabel('First name')).toHaveValue('');
});

test('a test path lights up and plays, and each transition shows its coverage', async ({ page }) => {
  await page.goto('#/loan?view=paths');
  const declared = FLOWS[0]!.chart.transitions.length;
  await expect(page.getByRole('heading', { name: `${declared} of ${declared} transitions` })).toBeVisible();
  await expect(page.locator('[data-coverage]')).not.toHaveCount(0);
  await page.getByRole('link', { name: 'loan-usual' }).click();
  await expect(card(page, 'offer')).toHaveAttribute('data-light', 'trail');
  await expect(card(page, 'signIn')).toHaveAttribute('data-light', 'off');
  await press(page, 'Play');
  await expect(page.getByRole('heading', { name: /^Step [2-9] of/ })).toBeVisible();
  await press(page, 'Pause');

  await page.goto('#/loan?view=paths&path=loan-usual&at=15');
  await page.getByRole('listitem').filter({ hasText: 'No affordable loan' }).getByRole('button').click();
  await expectScreen(page, 'offer.notQualified');
  await expect(page.locator('[data-transitions][data-light="now"]')).toContainText('No affordable loan');
});

test('the gallery has every screen of both flows, and prints without its controls', async ({ page }) => {
  const titles = FLOWS.flatMap(({ id, chart }) => leavesOf(chart).map((state) => `${id} ${state.id}`));
  await page.goto('#/loan?view=screens');
  await expect(page.getByText(`${titles.length} screens`)).toBeVisible({ timeout: 80_000 });
  const shown = () =>
    page
      .locator('figure iframe')
      .evaluateAll((frames: HTMLIFrameElement[]) =>
        frames.map(
          ({ title, contentDocument }) =>
            `${title.split(' ')[0]} ${contentDocument?.querySelector('[data-state]')?.getAttribute('data-state')}`,
        ),
      );
  await expect.poll(shown).toEqual(titles);
  await expect(page.frameLocator('[title="loan start.pausing"]').locator('[name="firstname"]')).toHaveValue(
    'Adaeze',
  );
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button', { name: 'Print' })).toBeHidden();
});

test('changes are listed and marked on the diagram', async ({ page }) => {
  await page.goto('#/investment?view=changes');
  await expect(card(page, 'welcome')).toHaveAttribute('data-change', 'removed');
  await expect(page.locator('[data-transitions="summary:CONTINUE"]')).toHaveAttribute(
    'data-change',
    'rerouted',
  );
  await expect(page.getByRole('region', { name: 'Transitions changed since v1' })).toContainText(
    'no longer to Done',
  );
  await page.getByRole('region', { name: 'States changed' }).getByRole('link', { name: 'Not sent' }).click();
  await expect(card(page, 'done.notSent')).toHaveAttribute('data-change', 'added');
  await expectScreen(page, 'done.notSent');
});

test('opened from disk, it shows screens and exports SVG, PNG and Mermaid', async ({ page }) => {
  await page.goto(`${pathToFileURL(join(folder, 'index.html')).href}#/loan/offer.loading`);
  await expectScreen(page, 'offer.loading');
  async function exported(format: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, `Export ${format}`)]);
    expect(download.suggestedFilename()).toMatch(/^loan-offer\.\w{3}$/);
    return readFileSync(await download.path());
  }
  const svg = String(await exported('SVG'));
  expect(svg).toContain('>Pre-approved</text>');
  const png = await exported('PNG');
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * Number(/width="(\d+)"/.exec(svg)?.[1]),
  ]);
  expect(String(await exported('Mermaid'))).toContain('s_offer_loading ==>|"Pre-approved"| s_offer_shown');
});

test('an address that has gone out of date says so', async ({ page }) => {
  for (const [address, complaint] of [
    ['#/loan/offer.gone', 'has no state “offer.gone”'],
    ['#/mortgage/offer', 'no flow named “mortgage”'],
    ['#/loan?view=paths&path=gone', 'no test path “gone”'],
    ['#/loan?view=simulate&moves=OPEN.arrive,GONE', 'as far as the address goes'],
  ] as const) {
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText(complaint);
  }
});

test('axe finds nothing in the explorer itself', async ({ page }) => {
  for (const address of ['#/investment/account.saving.slow', '#/investment?view=simulate']) {
    await page.goto(address);
    const { violations } = await new AxeBuilder({ page })
      .options({ iframes: false })
      .setLegacyMode()
      .analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
  }
});
