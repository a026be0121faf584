/** What is in the window of a small phone. */
import { PAGES } from '../../tools/qa/player/pages.ts';
import { ByTouch } from './by-touch.ts';
import { isInView, PHONE, tapAt } from './phone.ts';
import { heading, openApp } from './site-support.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

test('a new screen at the same address opens at its heading, clear of the toast', async ({
  applicant,
  network,
  page,
}) => {
  network.spoil('POST /user/account/payment/create', { status: 500, body: '{}' });
  await applicant.open('start-application');
  await applicant.start();
  await applicant.isAt('start.paymentAccountFailed');
  await isInView(heading(page));
  const [toast, title] = [(await applicant.toasts.boundingBox())!, (await heading(page).boundingBox())!];
  expect(toast.y + toast.height).toBeLessThanOrEqual(title.y);

  await applicant.press('TRY AGAIN');
  await applicant.choosePin();
  await applicant.isAt('personal.form');
  await applicant.press('BACK');
  await applicant.press('Not you? Start again');
  await isInView(heading(page));
});

test('a tap lands although leaving the box above shows a mistake', async ({ applicant, arriveAt, page }) => {
  await arriveAt('account');
  await applicant.control('income_account_number').pressSequentially('00000');
  await applicant.control('same_account').scrollIntoViewIfNeeded();
  const box = (await applicant.control('same_account').boundingBox())!;
  // Near its top edge, which is the first to move away.
  await page.touchscreen.tap(box.x + 10, box.y + 2);
  await applicant.sees('An account number has 10 digits');
  await expect(applicant.control('same_account')).toBeChecked();
});

test('Back finds the calculator, the home toggle and the FAQs as they were left', async ({ page }) => {
  const tab = (name: string) => page.getByRole('tab', { name, exact: true });
  await openApp(page);
  await tab('INVESTMENTS').tap();
  await page.getByRole('textbox', { name: 'Amount' }).fill('750,000');
  await page.getByRole('link', { name: 'FAQs', exact: true }).tap();
  await tab('Loans').tap();
  await page.locator('summary').nth(1).tap();
  await page.getByRole('link', { name: 'CONTACT US', exact: true }).tap();
  await expect(heading(page)).toHaveText('Contact us');

  await page.goBack();
  await expect(tab('Loans')).toHaveAttribute('aria-selected', 'true');
  await expect(page.locator('details').nth(1)).toHaveAttribute('open');
  await expect(page.locator('details[open]')).toHaveCount(1);
  await page.goBack();
  await expect(tab('INVESTMENTS')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('textbox', { name: 'Amount' })).toHaveValue('750,000');
});

test('a loan is applied for by touch, and Back then leaves the wizard in one step', async ({ page }) => {
  const applicant = new ByTouch(page);
  await page.addInitScript(() => (window.open = () => null));
  await openApp(page, '/#/loans');
  await page.getByRole('link', { name: 'APPLY NOW' }).first().tap();
  await applicant.continueTo('submitted');
  await tapAt(applicant.button('Go to your documents'));
  await isInView(page.getByRole('heading', { name: 'Application received' }));
  await page.goBack();
  await expect(heading(page)).toHaveText(PAGES['/loans']);
});
