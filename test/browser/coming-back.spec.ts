import type { Page } from '@playwright/test';
import { ADDRESSES } from '../../domain/loan/addresses.ts';
import { apiClient, newPerson } from '../support/applicant.ts';
import { ACCOUNT, Applicant, EMPLOYMENT, PERSONAL } from './applicant.ts';
import { isInView, PHONE } from './phone.ts';
import { expect, PIN, test } from './wizard-fixtures.ts';

test.use(PHONE);

const PAGES = [...new Set(Object.values(ADDRESSES)), '/loans', '/investments/investment-details'];
const { file: _file, ...TYPED } = EMPLOYMENT;

const unsentArrives = (page: Page) =>
  page.waitForResponse((reply) => reply.url().endsWith('/unsent') && reply.ok());

async function expectNothingOf({ page, person }: Applicant, ...more: string[]) {
  for (const address of PAGES) {
    await page.goto(`/#${address}`);
    await expect(page.locator('h1')).not.toHaveText('Please wait...');
    const shown = await page.evaluate(
      () =>
        document.body.innerText + [...document.querySelectorAll('input')].map(({ value }) => value).join(),
    );
    for (const secret of [
      person.bvn,
      person.email,
      person.lastname,
      '0000014579',
      'Example Foods',
      '345,678',
      'LN-',
      ...more,
    ])
      expect(shown, address).not.toContain(secret);
  }
}

async function statePay(page: Page) {
  await page.goto('/#/loans');
  await page.locator('[name=net_monthly_income]').fill('345,678');
}

test('a browser that is killed with the file picker open comes back, by the PIN, with every answer as typed', async ({
  applicant,
  page,
  context,
}) => {
  // No pause can pass, so only the picker's opening sends them.
  await page.clock.install();
  await applicant.reach('employment');
  await page.clock.pauseAt(Date.now() + 60_000);
  await applicant.fill({ ...TYPED, employer_city: 'half typ' });
  await Promise.all([unsentArrives(page), page.waitForEvent('filechooser'), applicant.control('file').tap()]);
  await page.clock.resume();

  const again = new Applicant(await context.newPage(), applicant.person);
  await again.page.goto(page.url());
  await again.isAt('locked');
  await again.answer({ pin: '1990' }, 'Continue');
  await isInView(again.page.getByText('That PIN did not work.'));
  await again.answer({ pin: PIN }, 'Continue');
  await again.isAt('employment.form');
  const { employment_start_date: _date, ...boxes } = {
    ...TYPED,
    employer_city: 'half typ',
    employment_start_date_year: '2019',
  };
  for (const [name, value] of Object.entries(boxes)) await expect(again.control(name)).toHaveValue(value);
  expect(await again.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toEqual({
    'loan.resumeKey': expect.stringMatching(/^\{"key":"[\w-]{43}","hasPin":true,"isUnderWay":true\}$/),
    'tabs.activeAt': expect.stringMatching(/^\d+$/),
  });
});

test('a failure to keep unsent answers is silent, and holds nothing up', async ({
  unlockAt,
  applicant,
  page,
  network,
}) => {
  await unlockAt('personal');
  network.hold('PUT /application/unsent');
  await Promise.all([page.waitForRequest('**/unsent'), applicant.fill({ house_address: 'Somewhere' })]);
  network.spoil('PUT /application/unsent', { status: 500, body: '' });
  await applicant.answer(PERSONAL);
  await applicant.isAt('employment.form');
  await expect(applicant.toasts).toBeEmpty();
});

test('a tab that is left for 15 minutes, even offline, shows nothing at any address, and unlocks with nothing lost', async ({
  unlockAt,
  applicant,
  page,
  context,
}) => {
  await page.clock.install();
  await statePay(page);
  await unlockAt('account');
  await context.setOffline(true);
  await applicant.fill(ACCOUNT);
  await page.clock.fastForward('14:30');
  await applicant.isAt('account.form');
  await page.clock.fastForward('00:31');
  await applicant.isAt('locked');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(
    /0000014579|example\.com|token\\":\\"/,
  );
  await context.setOffline(false);
  await page.reload();
  await expectNothingOf(applicant);

  await applicant.open('account-details');
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.holds({ income_account_number: '0000014579' });
});

test('the lock holds when the page is only loaded again a day later, and "Not you?" gives an empty form', async ({
  unlockAt,
  applicant,
  page,
  server,
}) => {
  await page.clock.install();
  await unlockAt('preview');
  const token = await page.evaluate(() => JSON.parse(sessionStorage.getItem('loan.draft')!).session.token);
  await page.goto('about:blank');
  await page.clock.setSystemTime(Date.now() + 24 * 3_600_000);
  await page.goto('/#/loans');
  await page.getByRole('link', { name: 'APPLY NOW' }).first().tap();
  await applicant.isAt('locked');
  await expect
    .poll(async () => (await apiClient(server.url, token).get('/application/start')).status)
    .toBe(401);
  await applicant.press('Not you?');
  await applicant.isAt('start.form');
  await expectNothingOf(applicant);
});

test('the lock waits for an upload to end', async ({ applicant, page, network }) => {
  await applicant.reach('personal');
  const release = network.hold('POST /application/details/personal');
  await applicant.answer(PERSONAL);
  await applicant.isAt('personal.saving');
  await page.evaluate(() => sessionStorage.setItem('loan.activeAt', String(Date.now() - 16 * 60_000)));
  await applicant.isAt('personal.saving.slow');
  release();
  await applicant.isAt('locked');
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.isAt('employment.form');
});

test('a receipt goes after 15 minutes, and forms with no account after an hour', async ({
  unlockAt,
  applicant,
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => (window.open = () => null));
  await unlockAt('preview');
  await applicant.press('SUBMIT');
  await applicant.press('Go to your documents');
  await applicant.sees(`We are emailing a copy to ${applicant.person.email}`);
  await page.clock.fastForward('15:01');
  await applicant.isAt('start.form.editing');
  await expectNothingOf(applicant);

  await statePay(page);
  await page.goto('/#/investments/investment-details');
  await applicant.fill({ amount: '777,000' });
  await applicant.open('start-application');
  await applicant.fill(applicant.person);
  await page.clock.runFor(2000);
  await page.clock.fastForward('59:00');
  await applicant.holds({ bvn: applicant.person.bvn });
  await page.clock.fastForward('01:01');
  await applicant.holds({ bvn: '' });
  await expectNothingOf(applicant, '777,000');
});

test('"Sign out" leaves nothing in any tab, awake or asleep', async ({ unlockAt, applicant, page }) => {
  await statePay(page);
  await page.goto('/#/investments/investment-details');
  await applicant.fill({ amount: '777,000' });
  await unlockAt('preview');
  const [awake, asleep] = [await applicant.duplicate(), await applicant.duplicate()];
  await asleep.isAt('preview');
  await asleep.page.goto('about:blank');
  await awake.isAt('preview');

  await page.getByRole('button', { name: 'Sign out' }).tap();
  await applicant.press('Stay');
  await applicant.isAt('preview');
  await page.getByRole('button', { name: 'Sign out' }).tap();
  await applicant.press('Yes, sign out');
  await awake.isAt('start.form');
  for (const tab of [applicant, awake, asleep]) await expectNothingOf(tab, '777,000');
  expect(await page.evaluate(() => localStorage.getItem('loan.resumeKey'))).toBeNull();
});

test('a second application opens with the first one’s answers, and takes the new phone once it is confirmed', async ({
  applicant,
  page,
  member,
}) => {
  const { person } = await member('submit');
  await applicant.open('start-application');
  await applicant.start({ ...person, telephone: '08035550199' });
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.isAt('opening.alreadyApplied');
  await page.reload();
  await applicant.isAt('opening.alreadyApplied');
  await applicant.press('Start another application');
  await applicant.isAt('startDetails.form');
  await applicant.holds({ telephone: '08035550199' });
  await applicant.press('CONTINUE');
  await applicant.answer({ file: PERSONAL.file });
  await applicant.isAt('employment.form');
  await applicant.answer({ file: EMPLOYMENT.file });
  await applicant.isAt('offer.shown');
  await applicant.press('CONTINUE');
  await applicant.isAt('account.form');
  await applicant.press('CONTINUE');
  await expect(page.getByRole('row', { name: 'Phone number 08035550199', exact: true })).toBeVisible();
});

test('a minute before the lock a notice offers to stay, and scrolling or use of another tab counts too', async ({
  applicant,
  page,
  context,
}) => {
  await context.clock.install();
  await applicant.reach('personal');
  const other = await context.newPage();
  await other.goto('/#/FAQs');
  for (const stay of [
    () => applicant.toasts.getByRole('button', { name: 'Stay' }).tap(),
    () => page.evaluate(() => (scrollBy(0, 200), new Promise(requestAnimationFrame))),
    () => other.keyboard.press('Tab'),
  ]) {
    await context.clock.fastForward('14:05');
    await applicant.isTold('will lock in a minute');
    const leftAt = await page.evaluate(() => sessionStorage['loan.activeAt']);
    await stay();
    await expect.poll(() => page.evaluate(() => sessionStorage['loan.activeAt'])).not.toBe(leftAt);
  }
  await context.clock.fastForward('01:00');
  await applicant.isAt('personal.form');
});

test('the PIN dialog gives the reason for a weak PIN, cannot be passed, and says when it has worked', async ({
  applicant,
  page,
}) => {
  await applicant.open('start-application');
  await applicant.start();
  await applicant.isAt('personal.choosingPin');
  for (const [pin, pin_again, box, reason] of [
    ['1111', '1111', 'pin', /One digit repeated/],
    ['1234', '1234', 'pin', /run of digits/],
    ['1990', '1990', 'pin', /year of birth/],
    [PIN, '2581', 'pin_again', /not the same/],
  ] as const) {
    await applicant.answer({ pin, pin_again }, 'Continue');
    await applicant.seesBeside(box, reason);
  }
  for (const leave of [
    () => page.keyboard.press('Escape'),
    () => page.goBack(),
    () => applicant.open('status'),
  ]) {
    await leave();
    await applicant.isAt('personal.choosingPin');
  }
  await expect(page.locator('dialog [autocomplete=username]')).toHaveValue(applicant.person.email);
  await applicant.fill({ pin: PIN, pin_again: PIN });
  await page.keyboard.press('Enter');
  await applicant.isTold('Your PIN is set');
});

test('a mistyped email is mended two days later with the PIN alone, and then confirmed by its code', async ({
  applicant,
  page,
  context,
  server,
}) => {
  await applicant.reach('personal');
  await Promise.all([unsentArrives(page), applicant.fill({ house_address: 'Half typed' })]);
  await page.close();
  await context.clock.install({ time: Date.now() + 48 * 3_600_000 });
  const later = new Applicant(await context.newPage());
  await later.open('start-application');
  await later.answer({ pin: PIN }, 'Continue');
  const correct = (await later.button('Correct these details').boundingBox())!;
  const notYou = (await later.button('Not you?').boundingBox())!;
  expect(notYou.y).toBeLessThanOrEqual(correct.y + correct.height);
  await later.press('Correct these details');
  const { email } = newPerson();
  await later.answer({ email });
  await later.holds({ house_address: 'Half typed' });
  await later.page.getByRole('link', { name: 'confirm your email' }).tap();
  await later.answer({ otp: await server.codeFor(email) }, 'Continue');
  await later.isTold('Your email is confirmed');
  await expect(later.page.getByText('We emailed you a code')).toBeHidden();
});

test('a locked tab forgets its owner when someone else signs in, so their tries are not spent there', async ({
  applicant,
  page,
  context,
  member,
}) => {
  const { person } = await member('start');
  await applicant.reach('personal');
  await page.evaluate(() => (sessionStorage['loan.activeAt'] = Date.now() - 16 * 60_000));
  await applicant.isAt('locked');
  const next = new Applicant(await context.newPage());
  await next.open('status');
  await next.sees('This page is for loans. To ask about an investment, call an advisor');
  await next.press('Sign in with your email');
  await next.answer({ email: person.email, pin: PIN }, 'Continue');
  await applicant.isAt('start.form');
});

test('verifying in a new tab leaves one SUBMIT to do in the first', async ({
  unlockAt,
  applicant,
  context,
  server,
}) => {
  await unlockAt('preview');
  const other = new Applicant(await context.newPage());
  await other.page.goto(new URL((await server.mailTo(applicant.person.email)).link!).hash.replace('#', '/#'));
  await other.answer({ pin: PIN }, 'Continue');
  await other.isTold('Your email is confirmed');
  await expect(other.page).not.toHaveURL(/otp|email=/);
  await applicant.press('SUBMIT');
  await applicant.isAt('submitted');
});
