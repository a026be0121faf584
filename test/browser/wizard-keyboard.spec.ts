import type { Locator } from '@playwright/test';
import { ACCOUNT, DATES, EMPLOYMENT, pdf, PERSONAL, PIN, type Answers, type Applicant } from './applicant.ts';
import { expect, test } from './fixtures.ts';
import { PHONE, setFontSize } from './phone.ts';

test.use({ viewport: PHONE.viewport });

/** Tabs forwards only, so a control that is out of order or out of reach fails the test. */
async function tabTo(control: Locator) {
  await control.waitFor();
  for (let presses = 0; presses < 12; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) break;
    await control.page().keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
  await expect(control).toBeInViewport();
}

async function keyIn(applicant: Applicant, state: string, answers: Answers, button = 'CONTINUE') {
  const { page } = applicant;
  // Listening from the start, since Playwright takes a moment to begin catching file choosers.
  page.on('filechooser', () => {});
  await applicant.isAt(state);
  for (const [name, value] of Object.entries(answers)) {
    const isDate = DATES.includes(name);
    await tabTo(applicant.control(isDate ? `${name}_day` : name));
    if (isDate) await page.keyboard.type((value as string).split('-').map(Number).reverse().join('/'));
    else if (typeof value === 'string') await page.keyboard.type(value);
    else if (typeof value === 'boolean') await page.keyboard.press('Space');
    else {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Space')]);
      await chooser.setFiles(value);
    }
  }
  await tabTo(applicant.button(button));
  await page.keyboard.press('Enter');
}

test('the loan wizard works by keyboard alone at 200% font size', async ({ applicant, page }) => {
  await setFontSize(page, 200);
  await applicant.open('start-application');
  await keyIn(applicant, 'start', { ...applicant.person, consent: true });
  await expect(page.getByRole('heading', { name: 'Choose a PIN' })).toBeFocused();
  await keyIn(applicant, 'personal.choosingPin', { pin: PIN, pin_again: PIN }, 'Continue');

  await applicant.isAt('personal.form');
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await tabTo(applicant.control('title'));
  await keyIn(applicant, 'personal.form', { house_address: '' });
  await expect(page.getByRole('region', { name: 'There is a problem' })).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(applicant.control('title')).toBeFocused();
  await keyIn(applicant, 'personal.form', PERSONAL);

  await keyIn(applicant, 'employment', EMPLOYMENT);
  await keyIn(applicant, 'offer.shown', {});
  await keyIn(applicant, 'account', { ...ACCOUNT, income_account_bankcode: 'First' });
  await keyIn(applicant, 'preview', {}, 'SUBMIT');
  await keyIn(applicant, 'submitted', {}, 'Go to your documents');
  await keyIn(applicant, 'start.form.receipt', {}, 'Dismiss');
  await applicant.isAt('start.form.editing');
  await expect(page.locator('html')).toHaveCSS('font-size', '32px');
});

test('the PIN prompt takes the focus, keeps the page behind it out of reach, and gives the focus back', async ({
  applicant,
  page,
}) => {
  await page.request.post('/api/user/account/create', { data: applicant.person });
  await applicant.open('start-application');
  await applicant.start();
  await expect(applicant.control('pin')).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await expect(page.locator('main :focus, footer :focus')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await applicant.isAt('start.form');
  await expect(applicant.button('CONTINUE')).toBeFocused();
});

test('the investment flow works by keyboard alone at 200% font size', async ({ applicant, page }) => {
  await setFontSize(page, 200);
  const { firstname, lastname, email, telephone, bvn } = applicant.person;
  await page.goto('/#/investments/investment-details');
  await keyIn(applicant, 'details', {
    investment_type: 'Fix',
    amount: '500000',
    duration: '365',
    repayment_type: 'Q',
  });
  await keyIn(applicant, 'summary', {});
  const bank = { bankcode: 'First', accountnumber: '0000014579', bvn };
  await keyIn(applicant, 'account', {
    title: 'Dr',
    gender: 'F',
    firstname,
    lastname,
    email,
    telephone,
    ...bank,
    valid_id_type: 'V',
    file: pdf('id.pdf'),
    consent: true,
  });
  await applicant.isAt('done.sent');
  await expect(page.locator('html')).toHaveCSS('font-size', '32px');
});

test('at 200% font size, a long list of mistakes shows its first line, clear of the toast', async ({
  applicant,
  page,
}) => {
  await applicant.reach('personal');
  await setFontSize(page, 200);
  await applicant.press('CONTINUE');
  const first = applicant.button('Title is missing');
  await expect(first).toBeInViewport({ ratio: 1 });
  const [line, toast] = [await first.boundingBox(), await applicant.toasts.boundingBox()];
  expect(toast!.y + toast!.height).toBeLessThan(line!.y);
});
