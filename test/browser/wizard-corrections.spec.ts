/** What the applicant last typed, picked or chose is what is stored. */
import { succeeds } from '../support/applicant.ts';
import { ACCOUNT, pdf, type Applicant } from './applicant.ts';
import { PHONE } from './phone.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

test.describe('from the preview', () => {
  test.use({ startAt: 'preview' });

  test('a detail put back after a lost reply is put back at the server too', async ({
    applicant,
    owner,
    network,
  }) => {
    await applicant.press('Change your details');
    network.spoil('PUT /user/account', 'loseReply');
    await applicant.answer({ bvn: '22255509999' });
    await applicant.isTold('Unknown Error!');
    await applicant.answer({ bvn: owner.person.bvn });
    await applicant.isAt('preview');
    expect((await owner.held()).applicant.bvn).toBe(owner.person.bvn);
  });

  test('one device’s BVN and another’s phone number both hold', async ({ applicant, owner }) => {
    const other = await applicant.duplicate();
    for (const [tab, change] of [
      [applicant, { bvn: '22255509999' }],
      [other, { telephone: '08035550199' }],
    ] as const) {
      await tab.press('Change your details');
      await tab.answer(change);
      await tab.isAt('preview');
    }
    await other.seesRows('Bank Verification Number 22255509999');
    expect((await owner.held()).applicant).toMatchObject({
      bvn: '22255509999',
      telephone: '08035550199',
    });
  });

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

  test('nothing is submitted that the preview did not show', async ({ applicant, owner }) => {
    await succeeds(owner.account({ preferred_account_number: '0000014578' }));
    await applicant.press('SUBMIT');
    await applicant.seesInView(/Not submitted yet.*Preferred account number/);
    await applicant.seesRows('Preferred account number 0000014578 Changed');
    await applicant.press('SUBMIT');
    await applicant.isAt('submitted');
  });

  const WAYS_PAST = {
    async 'BACK and CONTINUE'(applicant: Applicant) {
      await applicant.press('BACK');
      await applicant.isAt('offer.shown');
      await applicant.press('CONTINUE');
    },
    'the browser’s Back': ({ page }: Applicant) => page.goBack(),
    async 'a reload and an address'(applicant: Applicant) {
      await applicant.page.reload();
      await applicant.isAt('account');
      await applicant.open('form-preview');
    },
  };

  for (const [way, leave] of Object.entries(WAYS_PAST)) {
    test(`an edit that is left by ${way} is shown again`, async ({ applicant }) => {
      await applicant.press('Change account details');
      await applicant.fill({ income_account_number: '0000014578' });
      await leave(applicant);
      if (way !== 'BACK and CONTINUE') await applicant.isTold('not saved yet');
      await applicant.holds({ income_account_number: '0000014578' });
      await applicant.press('CONTINUE');
      await applicant.seesRows('Salary account number 0000014578');
    });
  }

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

  test('a new pay day shows in the preview’s first and last due dates', async ({ applicant, page }) => {
    await applicant.press('Change employment information');
    await applicant.answer({ pay_date: '7' });
    await expect(
      page.getByRole('row', { name: /^(First|Last) repayment 7 \w+ \d{4} \(expected\)$/ }),
    ).toHaveCount(2);
  });

  test('a reload during a change still leads back to the preview', async ({ applicant }) => {
    await applicant.press('Change personal information');
    await applicant.reload();
    await applicant.answer({ dependants: '3' });
    await applicant.seesRows('Number of dependants 3');
  });
});

for (const fault of ['loseReply', 'arriveLate'] as const) {
  test(`a loan lowered after a failed accept is the one accepted (${fault})`, async ({
    applicant,
    arriveAt,
    network,
  }) => {
    const member = await arriveAt('offer');
    network.spoil('POST /application/details/loan/offer/accept', fault);
    await applicant.press('CONTINUE');
    await applicant.isTold('Unknown Error!');
    await applicant.ask('250,000');
    await applicant.press('CONTINUE');
    await applicant.isAt('account');
    await expect(applicant.toasts).toBeEmpty();
    expect((await member.held()).accepted.loan_amount).toBe(250_000);
  });

  test(`the phone corrected after a failed start is the one kept (${fault})`, async ({
    applicant,
    network,
  }) => {
    network.spoil('POST /user/account/create', fault);
    await applicant.open('start-application');
    await applicant.start();
    await applicant.isTold('Unknown Error!');
    await applicant.reload();
    await applicant.answer({ telephone: '08035550199' });
    await applicant.choosePin();
    await applicant.press('BACK');
    await applicant.holds({ telephone: '08035550199' });
  });
}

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
