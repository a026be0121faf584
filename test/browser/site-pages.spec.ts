import { PAGES } from '../../tools/qa/player/pages.ts';
import { expect, test } from './fixtures.ts';
import { heading, openApp } from './site-support.ts';

test('every page has its own title, logs no error and asks no other origin', async ({ page, baseURL }) => {
  const titles = new Set<string>();
  const origins = new Set<string>();
  const errors: string[] = [];
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));

  await openApp(page);
  for (const [path, name] of Object.entries(PAGES)) {
    await page.goto(`/#${path}`);
    await expect(heading(page)).toHaveText(name);
    await expect.poll(async () => titles.has(await page.title())).toBe(false);
    titles.add(await page.title());
  }
  expect([...origins]).toEqual([new URL(baseURL!).origin]);
  expect(errors).toEqual([]);
});

test('Back returns to where the visitor had scrolled, and a new page starts at its top', async ({ page }) => {
  const scrolled = () => page.evaluate(() => Math.round(scrollY));
  await openApp(page);
  const link = page.getByRole('link', { name: 'CONTACT US', exact: true });
  await link.scrollIntoViewIfNeeded();
  const before = await scrolled();
  expect(before).toBeGreaterThan(1000);

  await link.click();
  await expect(heading(page)).toHaveText('Contact us');
  await expect.poll(scrolled).toBe(0);
  await page.goBack();
  await expect.poll(scrolled).toBe(before);
});

test('a footer link to the page that is open goes to its top', async ({ page }) => {
  for (const [path, name] of [
    ['/#/FAQs?code=662E41', 'FAQs'],
    ['/', 'Lagoon Finance home'],
  ]) {
    await openApp(page, path);
    await page.locator('footer').getByRole('link', { name }).click();
    await expect(heading(page)).toBeFocused();
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    expect(await page.evaluate(() => scrollY)).toBe(0);
  }
});

test('a hero’s buttons are of one size', async ({ page }) => {
  await openApp(page);
  for (const width of [320, 360, 1440]) {
    await page.setViewportSize({ width, height: 800 });
    const sizes = await heading(page)
      .locator('..')
      .getByRole('link')
      .evaluateAll((links) => links.map((link) => `${link.clientWidth} x ${link.clientHeight}`));
    expect([...new Set(sizes)], `at ${width} px`).toHaveLength(1);
  }
});

test('the FAQs print with their answers, and are then as they were', async ({ page }) => {
  await openApp(page, '/FAQs');
  await page.locator('summary').first().click();
  await page.evaluate(() =>
    addEventListener('beforeprint', () => {
      document.body.dataset.closedInPrint = String(document.querySelectorAll('details:not([open])').length);
    }),
  );
  await page.pdf();
  await expect(page.locator('body')).toHaveAttribute('data-closed-in-print', '0');
  await expect(page.locator('details[open]')).toHaveCount(1);
});

test('the products switch on hover and by arrow key', async ({ page }) => {
  await openApp(page);
  const panel = page.getByRole('tabpanel');
  await expect(panel).toContainText('No cheques required');
  await page.getByRole('tab', { name: 'INVESTMENTS' }).hover();
  await expect(panel).toContainText('Competitive interest rate');

  await page.mouse.move(0, 0);
  await page.getByRole('tab', { name: 'LOANS' }).focus();
  await expect(panel).toContainText('No cheques required');
  await page.keyboard.press('ArrowRight');
  await expect(panel).toContainText('Competitive interest rate');
});

test('the keyboard alone reaches an answer in the FAQs', async ({ page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.setViewportSize({ width: 1440, height: 800 });
  await openApp(page);
  await expect(page.locator('body')).toBeFocused();

  const about = page.getByRole('button', { name: 'About Us' });
  await press(...Array(7).fill('Tab'), 'Enter', 'Tab', 'Escape');
  await expect(about).toBeFocused();
  await expect(about).toHaveAttribute('aria-expanded', 'false');

  await press('Enter', ...Array(6).fill('Tab'), 'Enter');
  await expect(heading(page)).toHaveText('Frequently asked questions');
  await expect(heading(page)).toBeFocused();
  await press('Tab', 'End', 'Tab', 'Enter');
  await expect(page.getByText('You choose from 2 to 18 months')).toBeVisible();
});

test('the keyboard skips the header, and works the calculator with the caret kept', async ({ page }) => {
  await openApp(page);
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expect(page.getByRole('link', { name: 'GET A LOAN' })).toBeFocused();

  const amount = page.getByRole('textbox', { name: 'Amount' });
  await amount.fill('125000');
  for (const key of ['Home', 'ArrowRight', '0', '0', 'Backspace']) await page.keyboard.press(key);
  await expect(amount).toHaveValue('1,025,000');
  for (const key of ['Tab', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(amount).toHaveValue('1,020,000');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test('taps switch the products and work the menu, which closes behind the visitor', async ({ page }) => {
    await openApp(page);
    await page.getByRole('tab', { name: 'INVESTMENTS' }).tap();
    await expect(page.getByRole('tabpanel')).toContainText('Competitive interest rate');

    const menu = page.getByRole('navigation', { name: 'Main' });
    await page.getByRole('button', { name: 'Menu' }).tap();
    await expect(menu.getByRole('link', { name: 'WALLET' })).toHaveAttribute(
      'href',
      'https://wallet.example.com',
    );
    await menu.getByRole('button', { name: 'About Us' }).tap();
    await menu.getByRole('link', { name: 'Our Company' }).tap();
    await expect(heading(page)).toHaveText('About us');
    await expect(menu).toBeHidden();
  });
});
