import { NOTE, type Applicant } from './applicant.ts';
import { ByTouch } from './by-touch.ts';
import { isInView, PHONE } from './phone.ts';
import { openApp } from './site-support.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

async function fillBothForms(applicant: Applicant) {
  await applicant.page.goto('/#/investments');
  await applicant.page.getByRole('link', { name: 'START INVESTING' }).first().tap();
  await applicant.answer(NOTE);
  await applicant.isAt('summary');
  await applicant.press('CONTINUE');
  await applicant.fill({ ...applicant.asInvestor, accountnumber: '0000014578' });
}

test('an investment is asked for by touch, from the calculator’s choice to the last page', async ({
  page,
}) => {
  const applicant = new ByTouch(page);
  await openApp(page, '/investments');
  const calculator = page.getByRole('group', { name: 'Investment calculator' }).locator('..');
  await calculator.getByRole('textbox', { name: 'Amount' }).fill('1.5m');
  await calculator.getByLabel('Interest payment').selectOption('Quarterly');
  await expect(calculator).toContainText('Interest at 18% a year₦270,000.00');
  await calculator.getByRole('link', { name: 'START INVESTING' }).tap();
  await applicant.holds({ amount: '1,500,000' });
  await applicant.press('CONTINUE');
  await applicant.isAt('summary');
  await applicant.press('CONTINUE');
  await applicant.answer({ ...applicant.asInvestor, accountnumber: '0000014579', consent: true });
  await applicant.isAt('done.sent');
  await applicant.seesRows('Amount invested NGN 1,500,000.00', 'Interest payment Quarterly');
  await isInView(page.getByText('Pay nothing until then'));
});

test('the request needs consent, and repeats the note above CONTINUE', async ({ applicant, page }) => {
  await fillBothForms(applicant);
  await applicant.button('CONTINUE').scrollIntoViewIfNeeded();
  await isInView(page.getByRole('row', { name: 'Amount invested NGN 500,000.00' }));
  await isInView(page.getByRole('row', { name: 'End date' }));
  await applicant.press('CONTINUE');
  await isInView(page.getByRole('button', { name: 'Consent: Tick this box to continue' }));
});

test('an amount that was changed and left by the browser’s Back goes by way of the summary', async ({
  applicant,
  page,
}) => {
  await fillBothForms(applicant);
  await applicant.fill({ consent: true });
  await applicant.press('BACK');
  await applicant.fill({ amount: '900,000' });
  await page.goBack();
  await applicant.press('CONTINUE');
  await applicant.isAt('summary');
  await applicant.seesRows('Amount invested NGN 900,000.00');
});

test('Back after “All done!” shows the empty form once', async ({ applicant, page }) => {
  await fillBothForms(applicant);
  await applicant.fill({ consent: true });
  await applicant.press('CONTINUE');
  await applicant.isAt('done.sent');
  await page.goBack();
  await applicant.isAt('details');
  await page.goBack();
  await expect(page).toHaveURL(/#\/investments$/);
});

for (const [investment_type, amount, question] of [
  ['Fixed', '$250,000', 'Did you mean dollars?'],
  ['Dollar', '₦500,000', 'Did you mean naira?'],
] as const) {
  test(`${amount} on a ${investment_type} note is asked about`, async ({ applicant, page }) => {
    await page.goto('/#/investments/investment-details');
    await applicant.answer({ ...NOTE, investment_type, amount });
    await expect(page.locator('[data-field=amount]')).toContainText(question);
  });
}
