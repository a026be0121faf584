import { EMPLOYMENT, PERSONAL } from './applicant.ts';
import { expect, test } from './wizard-fixtures.ts';

for (const timezoneId of ['Africa/Lagos', 'America/Toronto']) {
  test.describe(`in ${timezoneId}`, () => {
    test.use({ timezoneId });

    test('pasted details are cleaned, names stay whole, and a birthday stays on its day', async ({
      applicant,
      page,
      network,
    }) => {
      const { email } = applicant.person;
      await applicant.open('start-application');
      await expect(page.locator('[maxlength]')).toHaveCount(0);
      const typed = {
        telephone: '\u202a+234 803 555 0142\u202c',
        bvn: '222 5550 1420',
        email: ` ${email.toUpperCase()} `,
      };
      await applicant.start({ ...typed, lastname: 'Sa’adu', dob: '1990-May-1' });
      await applicant.answer(PERSONAL);
      await applicant.isAt('employment');
      await applicant.answer({
        ...EMPLOYMENT,
        employer_name: '<b>x</b>',
        employer_city: '=SUM(A1)',
        other_obligation: '0',
      });
      await applicant.isAt('offer.shown');
      await applicant.press('CONTINUE');
      await applicant.answer({
        income_account_bankcode: '011',
        income_account_number: '000 001 4579',
        preffered_account_bankcode: 'OPay',
        preferred_account_number: '0803 555 0142',
      });

      const rows = [
        'Date of birth 1 May 1990',
        'Last name Sa’adu',
        'Employer name <b>x</b>',
        'Employer city =SUM(A1)',
      ];
      for (const row of [
        ...rows,
        'Number of dependants 0',
        'Other monthly obligations ₦0',
        'Preferred account number 8035550142',
      ]) {
        await expect(page.getByRole('row', { name: row, exact: true })).toBeVisible();
      }
      expect(JSON.parse(String(network.bodiesOf('POST /user/account/create')))).toMatchObject({
        firstname: 'Ọlọ́run',
        telephone: '08035550142',
        bvn: '22255501420',
        dob: '1990-05-01',
        email,
      });
    });
  });
}

test('a whole date pasted or typed into one box fills all three', async ({ applicant }) => {
  await applicant.open('start-application');
  const boxes = () =>
    Promise.all(['day', 'month', 'year'].map((part) => applicant.control(`dob_${part}`).inputValue()));
  for (const [text, parts] of [
    ['01/05/1990', ['01', '05', '1990']],
    ['1985-12-25', ['25', '12', '1985']],
    ['3rd March, 1979', ['3rd', 'March', '1979']],
  ] as const) {
    await applicant.fill({ dob_day: text });
    expect(await boxes()).toEqual(parts);
  }
  await applicant.control('dob_day').clear();
  await applicant.control('dob_day').pressSequentially('1992-11-23');
  expect(await boxes()).toEqual(['23', '11', '1992']);
});

test('an amount keeps its caret while it is regrouped, and an ambiguous one is asked about', async ({
  applicant,
  page,
}) => {
  await page.goto('/#/loans/loan-application');
  const amount = applicant.control('loanAmount');
  await amount.pressSequentially('1250000');
  await amount.evaluate((input: HTMLInputElement) => input.setSelectionRange(3, 3));
  await page.keyboard.type('9');
  await expect(amount).toHaveValue('12,950,000');
  expect(await amount.evaluate((input: HTMLInputElement) => input.selectionStart)).toBe(4);

  await applicant.answer({ loanAmount: '250.000', tenor: '90' }, 'APPLY');
  await expect(amount).toHaveAccessibleDescription(/Did you mean 250,000 or 250\?/);
  await expect(amount).toHaveValue('250.000');
});

test('suggestions follow the chosen state and the typed letters, and a doubtful account number only warns', async ({
  applicant,
  page,
  arriveAt,
}) => {
  await arriveAt('account');
  await applicant.fill({
    income_account_bankcode: '011',
    income_account_number: '0000014578',
    same_account: true,
  });
  await expect(page.getByText('does not look like an account number at First Bank')).toBeVisible();
  await applicant.press('CONTINUE');

  const suggested = () => page.locator('datalist option').allTextContents();
  await applicant.press('Change personal information');
  await applicant.fill({ local_government: '', state_of_residence: 'Bayelsa' });
  await expect.poll(suggested).toHaveLength(8);
  await expect(page.getByText('We serve people who live in Lagos')).toBeVisible();
  await applicant.press('Undo my changes');
  await applicant.press('Change employment information');
  await applicant.fill({ employer_name: 'dangote' });
  await expect.poll(suggested).toContainEqual(expect.stringMatching(/^Dangote Cement/));
});
