/** Every screen of the charts and every public page, for someone with a small phone, a large font, a keyboard or a screen reader. */
import type { Page } from '@playwright/test';
import { extractText } from 'unpdf';
import { chromiumTab } from '../../tools/qa/player/chromium-tab.ts';
import { PAGES } from '../../tools/qa/player/pages.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { axeFaults } from './axe.ts';
import { expect, test } from './fixtures.ts';
import { PHONE, pressTab, setFontSize } from './phone.ts';
import { decisionFaults, layoutFaults, linesToPrint, speechFaults, watchTabs } from './screen-probes.ts';
import { toursOf } from './screen-tour.ts';
import { heading, openApp } from './site-support.ts';

const WIDE = { width: 1440, height: 900 };
/** 1280 x 1024 at 400%. */
const ZOOMED = { width: 320, height: 256 };
/** These ask for one decision and nothing else. */
const AT_ONCE = /^(offer\.(?!conflict)|whichLoan|status\.confirming)/;
/** The public pages, the key facts, and whatever else has a schedule. */
const PRINTED = /^(\/|keyFacts|offer\.shown\.ready|status\.shown\.current\.paidOut|summary|done\.sent)/;

test.use({ viewport: PHONE.viewport, actionTimeout: 10_000 });

async function tabFaults(page: Page, isWholePage: boolean) {
  const walk = await page.evaluateHandle(watchTabs, isWholePage);
  await pressTab(page, await walk.evaluate(({ presses }) => presses));
  return walk.evaluate(({ end }) => end());
}

/** Compares the screen's words with those of a real A4 print, which has no backgrounds. */
async function printFaults(page: Page) {
  const bare = (text: string) => text.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  const onScreen = await page.evaluate(linesToPrint);
  await page.emulateMedia({ media: 'print' });
  const pale = (await page.evaluate(linesToPrint)).filter(({ isPale }) => isPale);
  await page.emulateMedia({ media: null });
  const pdf = await page.pdf({ format: 'A4' });
  const printed = bare((await extractText(new Uint8Array(pdf))).text.join(''));
  return [
    ...onScreen.filter(({ text }) => !printed.includes(bare(text))).map(({ text }) => `"${text}" is missing`),
    ...pale.map(({ text }) => `"${text}" is too pale`),
  ];
}

/** Leaves the page as it found it. A wide window changes only the frame, so one screen under each heading gets that. */
async function audit(page: Page, name: string, isNewPage: boolean) {
  const faults: string[] = [];
  const note = (where: string, found: string[]) => faults.push(...found.map((fault) => `${where}: ${fault}`));
  const scrolled = await page.evaluate(() => scrollY);
  const layout = () => page.evaluate(layoutFaults);

  note('360 x 640', await page.evaluate(decisionFaults, AT_ONCE.test(name)));
  note('360 x 640', await axeFaults(page, isNewPage ? 'footer' : 'header, footer'));
  await setFontSize(page, 200);
  note('200% font size', await layout());
  await setFontSize(page, 100);
  await page.setViewportSize(ZOOMED);
  note('400% zoom', [...(await layout()), ...(await tabFaults(page, false))]);
  if (isNewPage) {
    await page.setViewportSize(WIDE);
    note('1440 px', [...(await layout()), ...(await axeFaults(page)), ...(await tabFaults(page, true))]);
  }
  await page.setViewportSize(PHONE.viewport);
  if (PRINTED.test(name)) note('Print', await printFaults(page));
  await page.evaluate((top) => scrollTo(0, top), scrolled);
  expect.soft(faults, name).toEqual([]);
}

for (const script of SCRIPTS) {
  for (const [at, stops] of toursOf(script).entries()) {
    test(`${script.flow.id} tour ${at + 1}, to ${stops.at(-1)!.state}, is accessible`, async ({ page }) => {
      test.slow();
      const run = new Run(script, await chromiumTab(page, { isPhone: false }));
      for (const { move, state, snapshot, isNew, isNewPage } of stops) {
        await run.play(move.id);
        const isResult = move.kind === 'timer' || (move.kind === 'outcome' && !snapshot.hasTag('busy'));
        expect.soft(await page.evaluate(speechFaults, isResult), `${move.id} to ${state}`).toEqual([]);
        if (isNew) await audit(page, state, isNewPage);
      }
    });
  }
}

test('every public page is accessible, and so are the menu and a calculator’s note', async ({ page }) => {
  test.slow();
  await openApp(page);
  for (const [path, name] of Object.entries(PAGES)) {
    await page.goto(`/#${path}`);
    await expect(heading(page)).toHaveText(name);
    expect.soft(await page.evaluate(speechFaults, true), path).toEqual([]);
    await page.locator('details').evaluateAll((all) => all.forEach((one) => one.setAttribute('open', '')));
    await audit(page, path, true);
  }

  await page.goto('/#/');
  await page.getByRole('textbox', { name: 'Amount' }).fill('7');
  await page.getByRole('tab', { name: 'INVESTMENTS' }).click();
  await audit(page, 'the other product', false);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('button', { name: 'About Us' }).click();
  await audit(page, 'the menu', true);
});
