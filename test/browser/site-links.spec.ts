/** Plain paths, and the start form before its scripts have arrived. */
import type { Page } from '@playwright/test';
import { PAGES } from '../../tools/qa/player/pages.ts';
import { expect, test } from './fixtures.ts';
import { compose } from './phone.ts';
import { heading, openApp, openSlowly } from './site-support.ts';

const START = '/#/loan-application/start-application';
const contentOf = (page: Page, selector: string) => page.locator(`meta[${selector}]`).getAttribute('content');

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('each page is whole at its plain path, with words of its own, and is in the sitemap', async ({
    page,
    request,
  }) => {
    const sitemap = await (await request.get('/sitemap.xml')).text();
    const pages = Object.entries({ ...PAGES, '/apply': "Let's get you started" });
    const words = new Set();
    for (const [path, title] of pages) {
      const isMissing = title === 'Page not found';
      expect((await page.goto(path))!.status()).toBe(isMissing ? 404 : 200);
      await expect(heading(page)).toHaveText(title);
      const description = await contentOf(page, 'name=description');
      expect(description!.length).toBeGreaterThan(30);
      expect(await contentOf(page, 'property="og:description"')).toBe(description);
      expect(await contentOf(page, 'property="og:title"')).toBe(await page.title());
      words.add(description).add(await page.title());
      expect(sitemap.includes(`example.com${path}</loc>`)).toBe(!isMissing);
    }
    expect(words.size).toBe(2 * pages.length);
    expect(await (await request.get('/robots.txt')).text()).toMatch(/Sitemap: https:.*\/sitemap\.xml/);

    await page.getByRole('link', { name: 'privacy policy', exact: true }).click();
    await expect(page).toHaveURL('/privacy-policy');
  });

  test('CONTINUE puts no answer in the address', async ({ page, applicant }) => {
    await page.goto('/apply');
    await applicant.answer({ bvn: '22255501420' });
    await expect(heading(page)).toBeVisible();
    await expect(page).toHaveURL('/apply');
  });
});

test('a link ends at its hash address with its query, whatever chat apps did to it', async ({ page }) => {
  for (const [link, hash, title = PAGES['/loans']] of [
    ['/loans/?code=662E41', '/#/loans?code=662E41'],
    ['/faqs', '/#/faqs', PAGES['/FAQs']],
    ['/leadership-team/about-us', '/#/about-us', 'About us'],
    ['/Apply?code=7&amp;fbclid=1', `${START}?code=7&fbclid=1`, "Let's get you started"],
    ['/apply#/loans', '/#/loans'],
    ['/nothing/here', '/#/nothing/here', 'Page not found'],
    ['/?code=ABC#/loans', '/#/loans?code=ABC'],
    ['/?code=OLD&returncustomer=007#/loans?code=NEW', '/#/loans?code=NEW&returncustomer=007'],
    ['/#/loans?token=a.b.c?status=linked&reason=x', '/#/loans?token=a.b.c&status=linked&reason=x'],
    ['/#/loans?code=ABC?fbclid=1', '/#/loans?code=ABC&fbclid=1'],
    ['/#/loans?code=ABC&amp;returncustomer=7', '/#/loans?code=ABC&returncustomer=7'],
    ['/#loans).', '/#/loans'],
  ] as const) {
    await page.goto('about:blank');
    await openApp(page, link);
    await expect(page).toHaveURL(hash);
    await expect(heading(page)).toHaveText(title);
  }
});

for (const link of ['/apply', START]) {
  test(`what is typed at ${link} before the scripts arrive is kept, with the focus, caret and scroll`, async ({
    page,
    applicant,
  }) => {
    const startApp = await openSlowly(page, link);
    await applicant.fill({ firstname: 'Ada', dob_day: '1/5/1990', consent: true, telephone: '0803555142' });
    await applicant.control('telephone').evaluate((box: HTMLInputElement) => box.setSelectionRange(7, 7));
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(100);
    await startApp();
    await applicant.isAt('start.form');
    await page.waitForTimeout(300);
    expect(await page.evaluate(() => scrollY)).toBe(top);
    await page.keyboard.type('0');
    await page.reload();
    await applicant.isAt('start.form');
    await applicant.holds({ firstname: 'Ada', dob_year: '1990', telephone: '08035550142' });
    await expect(applicant.control('consent')).toBeChecked();
  });

  test(`an early CONTINUE at ${link} is honoured, and no answer is ever in the address`, async ({
    page,
    applicant,
  }) => {
    const addresses: string[] = [];
    page.on('request', (request) => addresses.push(request.url()));
    const startApp = await openSlowly(page, `${link}?code=ABC`);
    await applicant.start();
    await expect(page).toHaveURL(`${START}?code=ABC`);
    await startApp();
    await applicant.isAt('personal.choosingPin');
    expect(addresses.join()).not.toContain(applicant.person.bvn);
    expect(applicant.calls.filter((call) => call.endsWith('/account/create'))).toHaveLength(1);
  });
}

test('what is typed in “How much can I borrow?” before the scripts arrive is kept', async ({ page }) => {
  const letScriptsIn = await openSlowly(page, '/loans');
  const pay = page.getByRole('textbox', { name: 'Net monthly pay' });
  await page.getByRole('textbox', { name: 'Repay over' }).fill('18');
  await page.getByRole('textbox', { name: 'Other monthly repayments' }).fill('20000');
  await pay.fill('30000');
  await letScriptsIn();
  await expect(pay).toBeFocused();
  await page.keyboard.type('0');
  await expect(page.getByText('You could borrow up to ₦795,500 over 18 months.')).toBeVisible();
});

test('so is what is put in any other box of a public page, whose old figures do not show meanwhile', async ({
  page,
}) => {
  const boxes = page.locator('main :is(input[type=text], select):visible');
  const values = () => boxes.evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value));
  const tried = [];
  for (const path of Object.keys(PAGES)) {
    if (!/<(input|select)/.test(await (await page.request.get(path)).text())) continue;
    await page.goto('about:blank');
    const letScriptsIn = await openSlowly(page, path);
    for (const [at, box] of (await boxes.all()).entries())
      await ((await box.evaluate((one) => one.matches('select')))
        ? box.selectOption({ index: 0 })
        : box.fill(`${at + 3}`));
    await expect(
      page.locator('#page').getByText(/^(Estimated monthly repayment|You earn, after tax)$/),
    ).toBeHidden();
    const typed = await values();
    await letScriptsIn();
    await expect.poll(values, path).toEqual(typed);
    tried.push(path);
  }
  expect(tried).toEqual(expect.arrayContaining(['/', '/loans', '/investments']));
});

test('a word that is being composed as the scripts arrive is typed once', async ({ page, applicant }) => {
  const startApp = await openSlowly(page, '/apply');
  let started: Promise<void> | undefined;
  await compose(applicant.control('firstname'), 'Ada', async () => {
    started = startApp();
    await page.waitForLoadState();
    await page.waitForTimeout(1000);
  });
  await started;
  await applicant.holds({ firstname: 'Ada' });
});

test('early typing outlasts a reload, and a look at the privacy policy', async ({ page, applicant }) => {
  const startApp = await openSlowly(page, '/apply');
  await applicant.fill({ lastname: 'Eze' });
  await page.getByRole('link', { name: 'privacy policy', exact: true }).click();
  await page.reload({ waitUntil: 'commit' });
  await startApp();
  await expect(heading(page)).toHaveText('Privacy policy');
  await page.goBack();
  await applicant.holds({ lastname: 'Eze' });
});

test('someone who is signed in is not shown an empty start form', async ({ page, applicant }) => {
  await applicant.reach('personal');
  const startApp = await openSlowly(page, '/apply');
  await expect(applicant.control('bvn')).toBeHidden();
  await startApp();
  await applicant.isAt('personal');
});

test('a browser that is too old is told so, with the lender’s number', async ({ page, applicant }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Promise, 'any'));
  for (const link of ['/apply', '/#/loan-application/status', '/loans']) {
    await page.goto(link);
    await expect(
      page.getByText(/too old to apply with.*call 0700|too old to apply with.*call \+234/),
    ).toBeVisible();
    await expect(page.getByText('Loading…')).toBeHidden();
    await expect(applicant.control('bvn')).toBeHidden();
  }
});
