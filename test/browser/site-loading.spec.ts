import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.ts';
import { denyStorage, heading, holdBack, openApp, openSlowly } from './site-support.ts';

const PAGES_CODE = '**/assets/pages-*.js';

function countLoads(page: Page) {
  const loads = { count: 0 };
  page.on('request', (request) => request.isNavigationRequest() && loads.count++);
  return loads;
}

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the home page shows how to reach the lender, and its link preview has a picture', async ({
    page,
    request,
  }) => {
    await page.goto('/');
    await expect(heading(page)).toHaveText('Grow Your Wealth');
    await expect(page.locator('footer a[href="tel:+2347000000000"]')).toBeVisible();
    await expect(page.locator('footer a[href="mailto:hello@example.com"]')).toBeVisible();
    await expect(page.locator('[style]')).toHaveCount(0);
    await expect(page.getByRole('slider', { name: 'Amount' })).toBeDisabled();

    await expect(page.locator('meta[name=description]')).toHaveAttribute('content', /salary earners/);
    const preview = await page.locator('meta[property="og:image"]').getAttribute('content');
    const icon = await page.locator('link[rel=icon]').getAttribute('href');
    expect((await request.get(new URL(preview!).pathname)).headers()['content-type']).toBe('image/png');
    expect(await (await fetch(icon!)).text()).toMatch(/^<svg.*<\/svg>$/);
  });
});

test('scripts arrive precompressed, hashed and cached for good', async ({ page }) => {
  const script = page.waitForResponse(/\/assets\/index-[\w-]{8}\.js$/);
  await page.goto('/');
  expect((await script).headers()).toMatchObject({
    'content-encoding': 'br',
    'cache-control': expect.stringContaining('immutable'),
  });
});

test('a deep link never shows the home page', async ({ page }) => {
  const startApp = await openSlowly(page, '/#/FAQs');
  await expect(page.getByText('Grow Your Wealth')).toBeHidden();
  await expect(page.locator('#splash svg')).toBeVisible();
  await startApp();
  await expect(heading(page)).toHaveText('Frequently asked questions');
});

for (const address of ['/?code=662E41', '/#/?code=662E41']) {
  test(`a tap before the scripts arrive keeps the code of ${address}`, async ({ page }) => {
    const startApp = await openSlowly(page, address);
    await page.getByRole('link', { name: 'GET A LOAN' }).click();
    await startApp();
    await expect(heading(page)).toHaveText('A loan that fits your pay day');
    await expect(page).toHaveURL('/#/loans?code=662E41');
    await page.goBack();
    await expect(heading(page)).toHaveText('Grow Your Wealth');
  });
}

test('the app takes over without moving the scroll or the focus', async ({ page }) => {
  const startApp = await openSlowly(page, '/');
  const link = page.getByRole('link', { name: 'CONTACT US', exact: true });
  await link.focus();
  const top = await page.evaluate(() => scrollY);
  expect(top).toBeGreaterThan(1000);
  await startApp();
  await expect(link).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test('code that a deployment removed costs one reload, and the visitor lands where they meant to', async ({
  page,
}) => {
  const loads = countLoads(page);
  await page.route(PAGES_CODE, (route) =>
    loads.count > 1 ? route.continue() : route.fulfill({ status: 404 }),
  );
  await openApp(page, '/#/?code=ABC');
  await page.getByRole('link', { name: 'GET A LOAN' }).click();
  await expect(heading(page)).toHaveText('A loan that fits your pay day');
  await expect(page).toHaveURL('/#/loans?code=ABC');
  expect(loads.count).toBe(2);
});

test('code that stays missing gives a retry and no reload loop, even with storage denied', async ({
  page,
}) => {
  await page.addInitScript(denyStorage);
  const loads = countLoads(page);
  await page.route(PAGES_CODE, (route) => route.fulfill({ status: 404 }));
  await page.goto('/#/loans');
  await expect.poll(() => loads.count).toBe(2);
  await page.waitForTimeout(1500);
  await expect(heading(page)).toHaveText('This page did not load');
  expect(loads.count).toBe(2);
});

for (const [what, code] of [
  ['a page', PAGES_CODE],
  ['all code', /\/assets\/(?!index-).*\.js$/],
] as const) {
  test(`a failed preload of ${what} and being offline never reload, and the retry works once back online`, async ({
    page,
    context,
  }) => {
    const loads = countLoads(page);
    await page.route(code, (route) => (loads.count > 1 ? route.continue() : route.abort()));
    const preloadFailed = page.waitForEvent('requestfailed');
    const probeCodeEnded = page.waitForEvent(
      code === PAGES_CODE ? 'requestfinished' : 'requestfailed',
      (request) => request.url().includes('/http-'),
    );
    await openApp(page);
    await Promise.all([preloadFailed, probeCodeEnded]);
    await context.setOffline(true);

    await page.getByRole('link', { name: 'GET A LOAN' }).click();
    await page.getByRole('button', { name: 'TRY AGAIN' }).click();
    await expect(page.getByText('It has still not loaded.')).toBeVisible();
    expect(loads.count).toBe(1);

    // Some browsers never ask again for code that failed, and only a reload helps.
    if (code === PAGES_CODE) await page.unroute(code);
    await context.setOffline(false);
    await page.getByRole('button', { name: 'TRY AGAIN' }).click();
    await expect(heading(page)).toHaveText('A loan that fits your pay day');
  });
}

test('a page whose code is slow to arrive says that it is loading', async ({ page }) => {
  const release = await holdBack(page, PAGES_CODE);
  await openApp(page);
  await page.getByRole('link', { name: 'GET A LOAN' }).click();
  await expect(page.getByText('Loading…')).toBeVisible();
  release();
  await expect(heading(page)).toHaveText('A loan that fits your pay day');
});

test('once home has been read, no step of an application waits for code', async ({ page, applicant }) => {
  await openApp(page);
  const flowsFetched = () =>
    page.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/flow-')).length,
    );
  // The investment flow is asked for once the loan wizard has arrived.
  await expect.poll(flowsFetched).toBe(2);
  await page.route('**/assets/**', () => {});
  await page.getByRole('link', { name: 'APPLY NOW' }).click();
  await applicant.continueTo('submitted');
});
