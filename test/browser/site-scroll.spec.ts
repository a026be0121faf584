/** Where the window is after a tap. Playwright scrolls to whatever it clicks, so no other test would notice. */
import type { Locator, Page } from '@playwright/test';
import { PAGES } from '../../tools/qa/player/pages.ts';
import { expect, test } from './fixtures.ts';
import { heading, holdBack, openApp } from './site-support.ts';
import { PHONE } from './phone.ts';

test.use(PHONE);

const FLOW_LINKS = 'a:is([href*="loan-application"], [href*="investment-details"]):visible';
const FLOW_CODE = /\/flow-[^/]*\.js$/;

const scrolled = (page: Page) => page.evaluate(() => Math.round(scrollY));

/** Puts the link at the top of the window, as far down the page as it can be tapped from. */
async function scrollTo(link: Locator) {
  await link.evaluate((element) => element.scrollIntoView());
  // The router hears of a scroll only at the next frame.
  await link.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return scrolled(link.page());
}

/** A new document, in which neither flow has started. */
async function openAfresh(page: Page, path: string) {
  await page.goto('about:blank');
  await openApp(page, `/#${path}`);
  await expect(heading(page)).toHaveText(PAGES[path]);
}

async function expectTopOfFlow(page: Page) {
  await expect(page.locator('main form')).toBeVisible();
  await expect(heading(page)).toBeInViewport({ ratio: 1 });
  await expect.poll(() => scrolled(page)).toBe(0);
}

test('every link into a flow opens it at the top, and Back returns to the link', async ({ page }) => {
  const tapped = new Set<string>();
  for (const [path, name] of Object.entries(PAGES)) {
    // The last link has the furthest to go, so it gets the visit on which the flow's code is still to come.
    await openAfresh(page, path);
    for (const link of (await page.locator(FLOW_LINKS).all()).reverse()) {
      const label = (await link.innerText()).trim();
      await test.step(`${label} on ${path}`, async () => {
        const place = await scrollTo(link);
        await link.tap();
        await expectTopOfFlow(page);

        await page.goBack();
        await expect(heading(page)).toHaveText(name);
        await expect.poll(() => scrolled(page)).toBe(place);
      });
      tapped.add(label);
    }
  }
  expect([...tapped]).toEqual(expect.arrayContaining(['APPLY NOW', 'START INVESTING']));
});

for (const path of ['/loans', '/investments']) {
  test(`the last link on ${path} opens its flow at the top when the code comes after the tap`, async ({
    page,
  }) => {
    const release = await holdBack(page, FLOW_CODE);
    const asked = page.waitForRequest(FLOW_CODE);
    await openApp(page, `/#${path}`);
    const link = page.locator(FLOW_LINKS).last();
    await scrollTo(link);
    await link.tap();
    await asked;
    release();
    await expectTopOfFlow(page);
  });

  test(`the flow behind ${path} keeps its place through Back, Forward and a reload`, async ({ page }) => {
    await openApp(page, `/#${path}`);
    await page.locator(FLOW_LINKS).first().tap();
    await expectTopOfFlow(page);
    const place = await scrollTo(page.locator('main form input').nth(1));
    expect(place).toBeGreaterThan(0);

    await page.goBack();
    await expect(heading(page)).toHaveText(PAGES[path]);
    await page.goForward();
    await expect(page.locator('main form')).toBeVisible();
    await expect.poll(() => scrolled(page)).toBe(place);

    await page.reload();
    await expect(page.locator('main form')).toBeVisible();
    await expect.poll(() => scrolled(page)).toBe(place);
  });
}
