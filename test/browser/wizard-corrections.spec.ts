/** What the applicant last typed, picked or chose is what is stored. */
import { succeeds } from '../support/applicant.ts';
import { ACCOUNT, pdf } from './applicant.ts';
import { PHONE } from './phone.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

test.describe('from the preview', () => {
  test.use({ startAt: 'preview' });

  test('the other answers, once chosen, stay chosen through a failed save', async ({
    applicant,
    owner,
    network,
  }) => {
    await applicant.press('Change personal information');
    await succeeds(owner.personal({ house_address: '1 There Street' }));
    await applicant.answer({ house_address: '2 Here Street' });
    await applicant.isAt('personal.conflict');
    network.spoil('POST /application/details/personal', 'loseRequest');
    await applicant.press('Use the newer answers');
    await applicant.isTold('Unknown Error!');
    await applicant.holds({ house_address: '1 There Street' });
    await applicant.press('CONTINUE');
    await applicant.seesRows('House address 1 There Street');
  });

  test('an edit that is left by the browser’s Back is shown again', async ({ applicant, page }) => {
    await applicant.press('Change account details');
    await applicant.fill({ income_account_number: '0000014578' });
    await page.goBack();
    await applicant.isTold('not saved yet');
    await applicant.holds({ income_account_number: '0000014578' });
    await applicant.press('CONTINUE');
    await applicant.seesRows('Salary account number 0000014578');
  });

  test('an edit can be undone, and an offer that was changed and not accepted is said to stand', async ({
    applicant,
    page,
  }) => {
    await applicant.press('Change personal information');
    await applicant.fill({ house_address: '1 Abandoned Way', file: pdf('other.pdf') });
    await applicant.isAt('personal.form');
    await applicant.press('Undo my changes');
    await applicant.seesRows('House address 12 Example Close, Ikeja');

    await applicant.press('Change loan offer');
    await applicant.ask('250,000');
    await applicant.sees('CONTINUE accepts ₦250,000');
    await page.goBack();
    await applicant.isTold('your loan is still ₦623,000 over 12 months');
  });

  test('education level changed from the preview is one answer', async ({ applicant, owner, page }) => {
    await applicant.press('Change personal information');
    await applicant.answer({ education_level: 'HND' });
    await expect(page.getByRole('row', { name: 'Education level' })).toHaveText(['Education levelHND']);
    expect((await owner.held()).employment.education_level).toBe('HND');
  });

  test('a reload during a change still leads back to the preview', async ({ applicant }) => {
    await applicant.press('Change personal information');
    await applicant.reload();
    await applicant.answer({ dependants: '3' });
    await applicant.seesRows('Number of dependants 3');
  });
});

test('an account number corrected after a lost reply and a reload is saved', async ({
  applicant,
  arriveAt,
  network,
}) => {
  const member = await arriveAt('account');
  network.spoil('POST /application/details/account', 'loseReply');
  await applicant.answer({ ...ACCOUNT, income_account_number: '0000014578' });
  await applicant.isTold('Unknown Error!');
  await applicant.reload();
  await applicant.isTold('We did get your answers.');
  await applicant.answer({ income_account_number: '0000014579' });
  await applicant.seesRows('Preferred account number 0000014579');
  expect((await member.held()).account.preferred_account_number).toBe('0000014579');
});

test('a calculator’s amount replaces one typed earlier in the entry form', async ({ applicant, page }) => {
  await page.goto('/#/loans/loan-application');
  await applicant.answer({ loanAmount: '400,000', tenor: '180' }, 'APPLY');
  await applicant.isAt('start');
  await page.getByRole('link', { name: 'Loans', exact: true }).tap();
  await page.getByRole('textbox', { name: 'Amount' }).fill('900,000');
  await page.locator('a[href*="amount=900000"]').tap();
  await applicant.press('BACK');
  await applicant.holds({ loanAmount: '900,000' });
});
