import { type FaultyNetwork } from '../support/faulty-network.ts';
import { type Applicant } from './applicant.ts';
import { expect, test } from './wizard-fixtures.ts';

test('a calculator’s choice is waiting on the employment step', async ({ applicant, arriveAt }) => {
  await arriveAt('employment');
  await applicant.fill({ loan_amount: '900,000', employer_city: 'Yaba' });
  await applicant.open('start-application?amount=750000&months=9');
  await applicant.isAt('personal');
  await applicant.press('CONTINUE');
  await applicant.holds({ loan_amount: '750,000', loan_tenor: '9', employer_city: 'Yaba' });
});

test('aliases and guards keep the query, and an unknown step is not found', async ({ applicant, page }) => {
  for (const path of [
    '/loan-application',
    '/application/loan-offer',
    '/loans/loan-application/form-preview',
    '/Loan-Application/Account-Details/',
  ]) {
    await page.goto(`/#${path}?code=A%26B`);
    await expect(page).toHaveURL(/#\/loan-application\/start-application\?code=A%26B$/);
    await applicant.isAt('start.form');
  }
  await applicant.open('no-such-step');
  await expect(page).toHaveTitle(/not found/i);
  await expect(page.getByRole('link', { name: 'Lagoon Finance home' })).toHaveCount(2);
});

test('browser Back walks out of the wizard, Forward walks in again, and each step opens at its top', async ({
  applicant,
  page,
}) => {
  await page.goto('/#/loans');
  await page.getByRole('link', { name: 'APPLY NOW' }).first().click();
  await applicant.continueTo('employment');
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await expect(page).toHaveTitle(/^Employment details/);
  for (const state of ['personal', 'startDetails']) {
    await page.goBack();
    await applicant.isAt(state);
  }
  await page.goBack();
  await expect(page).toHaveURL(/#\/loans$/);
  for (const state of ['startDetails', 'personal', 'employment']) {
    await page.goForward();
    await applicant.isAt(state);
  }
});

test.describe('browser Back during a save', () => {
  test.use({ startAt: 'preview' });
  test.beforeEach(async ({ applicant }) => {
    await applicant.press('BACK');
    await applicant.press('CONTINUE');
  });

  async function submitAndGoBack(applicant: Applicant, network: FaultyNetwork) {
    const release = network.hold('POST /application/submit');
    await applicant.press('SUBMIT');
    await applicant.isAt('preview.submitting');
    const entry = () => applicant.page.evaluate('navigation.currentEntry.key');
    const before = await entry();
    await applicant.page.goBack();
    // The same entry, not a new one: Android's Back button would skip one that was pushed without a tap.
    await expect.poll(entry).toBe(before);
    await expect(applicant.page).toHaveURL(/form-preview$/);
    release();
    await applicant.isAt('submitted');
  }

  test('does not interrupt it, and afterwards shows only the receipt', async ({
    applicant,
    page,
    network,
  }) => {
    await submitAndGoBack(applicant, network);
    await page.goBack();
    await expect(page).toHaveURL(/start-application$/);
    await applicant.isAt('start.form.receipt');
    await page.goBack();
    await expect(page).toHaveURL('about:blank');
    expect(network.bodiesOf('POST /application/submit')).toHaveLength(1);
  });

  test('is undone after a link was opened in the same tab', async ({ applicant, page, network }) => {
    await applicant.press('BACK');
    await applicant.isAt('account');
    await page.evaluate(() => (location.hash = '/loan-application/form-preview'));
    await submitAndGoBack(applicant, network);
  });
});
