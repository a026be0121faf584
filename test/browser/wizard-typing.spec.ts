import { addDays, todayInLagos } from '../../domain/dates.ts';
import { ADDRESSES as INVESTMENT } from '../../domain/investment/addresses.ts';
import { ACCOUNT, EMPLOYMENT, PERSONAL } from './applicant.ts';
import { compose, isInView } from './phone.ts';
import { openApp } from './site-support.ts';
import { expect, test } from './wizard-fixtures.ts';

test.describe('west of Greenwich', () => {
  test.use({ timezoneId: 'America/Toronto' });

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
    await applicant.signUp({ ...typed, lastname: 'Sa’adu', dob: '1990-May-1' });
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

    for (const row of [
      'Date of birth 1 May 1990',
      'Last name Sa’adu',
      'Employer name <b>x</b>',
      'Employer city =SUM(A1)',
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

test.describe('east of it', () => {
  test.use({ timezoneId: 'Africa/Lagos' });

  test('a birthday stays on its day too', async ({ applicant, arriveAt }) => {
    const member = await arriveAt('preview');
    await applicant.press('Change your details');
    await applicant.answer({ dob: '1991-June-1' });
    await applicant.seesRows('Date of birth 1 June 1991');
    expect((await member.held()).applicant.dob).toBe('1991-06-01');
  });
});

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
  await applicant.sees('does not look like an account number at First Bank');
  await applicant.press('CONTINUE');

  const suggested = () =>
    page.locator('datalist option').evaluateAll((all) => all.map((one) => one.getAttribute('value')));
  await applicant.press('Change personal information');
  await applicant.fill({ local_government: '', state_of_residence: 'Bayelsa' });
  await expect.poll(suggested).toHaveLength(8);
  await applicant.sees('We serve people who live in Lagos');
  await applicant.press('Undo my changes');
  await applicant.press('Change employment information');
  await applicant.fill({ employer_name: 'dangote' });
  await expect.poll(suggested).toContainEqual(expect.stringMatching(/^Dangote Cement/));
});

test('a keyboard that composes gives what was typed, with suggestions on the way', async ({
  applicant,
  page,
  arriveAt,
}) => {
  await arriveAt('employment');
  await compose(applicant.control('employer_name'), 'Zenith', () =>
    expect(page.locator('datalist option[value^="Zenith Bank"]')).toBeAttached(),
  );
  await compose(applicant.control('net_monthly_income'), '5000');
  await applicant.holds({ employer_name: 'Zenith', net_monthly_income: '5,000' });

  await applicant.control('other_obligation').pressSequentially('250000,50');
  await page.keyboard.press('Tab');
  await applicant.seesBeside('other_obligation', /or 250,000.50\?/);

  await applicant.press('BACK');
  await applicant.fill({ state_of_residence: 'Kano', local_government: '' });
  await compose(applicant.control('local_government'), 'Nasa');
  await applicant.holds({ local_government: 'Nasa' });

  await openApp(page, '/#/loans');
  const amount = page.getByRole('textbox', { name: 'Amount' });
  await amount.clear();
  await compose(amount, '500000');
  await expect(amount).toHaveValue('500,000');
});

test('likely slips are asked about once, and never refused', async ({ applicant, page, server }) => {
  const name = `sa'ad.${applicant.person.bvn}`;
  await openApp(page, '/apply');
  await applicant.start({ email: `${name.replace("'", '’')}@example.con` });
  await isInView(page.getByText(`Did you mean ${name}@example.com?`));
  expect(applicant.calls).toEqual([]);
  await applicant.press('Yes, use that');
  await applicant.press('CONTINUE');
  await applicant.choosePin();
  await applicant.isAt('personal.form');
  expect(await server.codeFor(`${name}@example.com`)).toMatch(/^\d{6}$/);

  // Autofill fills one section at a time.
  for (const kin of ['next_kin_name', 'next_kin_telephone'])
    await expect(applicant.control(kin)).toHaveAttribute('autocomplete', /^section-kin /);
  await applicant.answer({ ...PERSONAL, next_kin_telephone: '+234 803 555 0142' });
  await applicant.seesInView('This is your own number');
  await applicant.press('Keep what I typed');
  await applicant.isAt('employment.form');

  await applicant.answer({ ...EMPLOYMENT, employment_start_date: '1975-1-1' });
  await applicant.seesInView('Did you really start this job in 1975?');
  await applicant.press('CONTINUE');
  await applicant.isAt('offer');
});

test('on a phone whose clock is 400 days slow, today is the server’s', async ({
  unlockAt,
  applicant,
  page,
}) => {
  const today = todayInLagos();
  await page.clock.setSystemTime(Date.now() - 400 * 86_400_000);
  await openApp(page, `/#${INVESTMENT.details}`);
  await expect(applicant.control('startdate_year')).toHaveValue(today.slice(0, 4));

  await unlockAt('employment');
  await applicant.answer({ ...EMPLOYMENT, employment_start_date: addDays(today, -30) });
  await applicant.isAt('offer.shown');
  const [firstDue] = (await page.getByRole('main').textContent())!.match(/\d+ [A-Z][a-z]+ 20\d\d/)!;
  expect(Date.parse(firstDue)).toBeGreaterThan(Date.now());
});

test('a translated page keeps working, and its figures stay current', async ({ applicant, page }) => {
  // As Chrome does it, to all text as it appears.
  await page.addInitScript(() =>
    new MutationObserver(() => {
      const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
      const all: Text[] = [];
      while (texts.nextNode()) all.push(texts.currentNode as Text);
      for (const text of all.filter((one) => !one.parentElement!.closest('font, script, head, svg')))
        text.replaceWith(Object.assign(document.createElement('font'), { textContent: text.data }));
    }).observe(document, { subtree: true, childList: true }),
  );
  await openApp(page);
  await page.getByRole('textbox', { name: 'Amount' }).fill('600000');
  await page.getByRole('textbox', { name: 'Duration' }).fill('12');
  await applicant.reads('77,000');

  await applicant.reach('offer');
  await applicant.fill({ loan_tenor: '6' });
  await applicant.reads('₦377,500 over 6 months');
  await expect(page.getByRole('main')).not.toContainText('79,951.67');
  await applicant.press('CONTINUE');
  await applicant.answer(ACCOUNT);
  await applicant.press('SUBMIT');
  await applicant.isAt('submitted');
});

test('the start step says what lies ahead, takes a date of eight digits, and asks once about an odd phone', async ({
  applicant,
  page,
}) => {
  await openApp(page, '/apply');
  await applicant.sees('about 10 minutes');
  await applicant.sees('After you submit, we ask for');
  const { firstname, lastname, email, bvn } = applicant.person;
  await applicant.fill({ firstname, lastname, email, bvn, telephone: '08835550142', consent: true });
  await page.locator('[name=dob_day]').fill('27031990');
  await expect(page.locator('[name=dob_year]')).toHaveValue('1990');
  await applicant.press('CONTINUE');
  await applicant.sees('no Nigerian number that starts with 088');
  await applicant.press('CONTINUE');
  await applicant.isAt('personal');
});

test('blank obligations are told to type 0', async ({ applicant, arriveAt }) => {
  await arriveAt('employment');
  await applicant.press('CONTINUE');
  await applicant.seesBeside('other_obligation', /Please fill out this field!/);
  await expect(applicant.control('other_obligation')).toHaveAccessibleDescription(/Enter 0 if nothing/);
});
