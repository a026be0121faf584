import { setTimeout as pause } from 'node:timers/promises';
import { EMPLOYMENT, PERSONAL } from './applicant.ts';
import { isInView, PHONE, swipe, tapAt } from './phone.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

const CALCULATE = 'POST /application/calculate';

test.describe('the offer', () => {
  test.use({ startAt: 'offer' });

  test('a slow typist on a slow network gets the amount typed, and sees it before accepting', async ({
    applicant,
    owner,
    network,
    page,
  }) => {
    await applicant.press('BACK');
    await applicant.answer({ net_monthly_income: '2,000,000', loan_amount: '3,000,000' });
    await applicant.isAt('offer.shown');
    const release = network.hold(CALCULATE);
    await applicant.control('loan_amount').clear();
    await page.keyboard.type('2500000', { delay: 850 });
    await applicant.holds({ loan_amount: '2,500,000' });
    await applicant.button('CONTINUE').tap();
    release();
    await applicant.seesHeading('₦2,500,000 over 12 months');
    expect((await owner.held()).accepted).toBeNull();
  });

  test('the first digits can be replaced at leisure', async ({ applicant, page }) => {
    await applicant.control('loan_amount').press('Home');
    for (let key = 0; key < 3; key++) await page.keyboard.press('Delete');
    await pause(1000);
    await page.keyboard.type('450');
    await page.getByRole('heading', { level: 1 }).tap();
    await applicant.seesHeading('₦450,000 over 12 months');
  });

  test('an amount typed while another is priced replaces it', async ({ applicant, network }) => {
    const release = network.hold(CALCULATE);
    await applicant.ask('300,000');
    await applicant.isAt('offer.recalculating');
    await applicant.ask('400,000');
    await applicant.seesHeading('₦400,000 over 12 months');
    release();
    await applicant.press('CONTINUE');
    await applicant.isAt('account');
  });

  test('a longer tenor brings back the amount that a shorter one lowered', async ({ applicant }) => {
    await applicant.ask('600,000');
    await applicant.fill({ loan_tenor: '6' });
    await applicant.seesHeading('₦377,500 over 6 months');
    await applicant.fill({ loan_tenor: '12' });
    await applicant.seesHeading('₦600,000 over 12 months');
  });

  test('a lowered amount is still there after BACK and CONTINUE, until the pay changes', async ({
    applicant,
  }) => {
    await applicant.ask('400,000');
    await applicant.seesHeading('₦400,000 over 12 months');
    await applicant.press('BACK');
    await applicant.answer({ employer_city: 'Ikeja' });
    await applicant.seesHeading('₦400,000 over 12 months');
    await applicant.press('BACK');
    await applicant.answer({ other_obligation: '0' });
    await applicant.seesHeading('₦779,000 over 12 months');
  });

  test('a longer offer that was accepted is still the offer on coming back', async ({ applicant }) => {
    await applicant.press('take ₦795,500 over 18 months');
    await applicant.seesHeading('₦795,500 over 18 months');
    await applicant.press('CONTINUE');
    await applicant.isAt('account');
    await applicant.press('BACK');
    await applicant.press('BACK');
    await applicant.answer({ employer_city: 'Ikeja' });
    await applicant.sees('We can offer you up to ₦795,500 over 18 months');
    await applicant.fill({ loan_tenor: '12' });
    await applicant.seesHeading('₦623,000 over 12 months');
  });

  test('a calculator’s figures are set against the saved ones, and the choice stands', async ({
    applicant,
    page,
  }) => {
    async function useCalculator(choice: string) {
      await page.goto('/#/loans');
      await page.locator('[name="loans amount"]').fill('300,000');
      await page.locator('a[href*="amount=300000"]').tap();
      await applicant.sees(/asks for ₦2,000,000 over 12 months.*looked at ₦300,000 over 12 months/);
      await applicant.press(choice);
    }
    await useCalculator('Keep my application');
    await applicant.seesHeading('₦623,000 over 12 months');
    await applicant.press('BACK');
    await applicant.fill({ employer_city: 'Half typed' });
    await useCalculator('Use the new figures');
    await applicant.reload();
    await applicant.holds({ employer_city: 'Half typed', loan_amount: '300,000' });
    await applicant.press('CONTINUE');
    await applicant.seesHeading('₦300,000 over 12 months');
  });

  test('why CONTINUE is disabled, or accepts the old figure, is beside it', async ({
    applicant,
    network,
  }) => {
    const button = applicant.button('CONTINUE');
    await applicant.ask('100,000');
    await button.scrollIntoViewIfNeeded();
    await tapAt(button);
    await applicant.seesInView('Loans start at ₦200,000');

    network.spoil(CALCULATE, 'loseRequest');
    await applicant.control('loan_amount').fill('300,000');
    await button.scrollIntoViewIfNeeded();
    await tapAt(button);
    await applicant.seesInView('Still ₦623,000 over 12 months');
    await isInView(button);
  });

  test('a refusal says that a third of pay counts, and names the pay that qualifies', async ({
    applicant,
  }) => {
    for (const net_monthly_income of ['50,000', '60,333']) {
      await applicant.press('BACK');
      await applicant.answer({ net_monthly_income, other_obligation: '0' });
      await applicant.seesInView(/a third of your pay.*qualify with net pay of ₦60,334 a month/);
    }
    await applicant.press('BACK');
    await applicant.answer({ net_monthly_income: '60,334' });
    await applicant.isAt('offer.shown');
  });
});

for (const where of ['offer', 'calculator']) {
  test(`the ${where}’s slider moves for a drag or a tap, and not for a scroll`, async ({
    applicant,
    arriveAt,
    page,
  }) => {
    if (where === 'offer') await arriveAt('offer');
    else await page.goto('/#/loans');
    const slider = page.getByRole('slider').first();
    const box = page.locator('[name$=amount]');
    const centre = () => slider.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await centre();
    const [before, top] = [await box.inputValue(), await page.evaluate(() => scrollY)];
    await swipe(slider, { x: 4, y: -120 });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
    await expect(box).toHaveValue(before);
    expect(applicant.calls).not.toContain(CALCULATE);

    await pause(1000);
    await centre();
    await swipe(slider, { x: 90, y: 4 });
    await expect(box).not.toHaveValue(before);
    const dragged = await box.inputValue();
    if (where === 'offer') await applicant.seesHeading(`₦${dragged} over 12 months`);
    await tapAt(slider);
    await expect(box).not.toHaveValue(dragged);
    if (where === 'offer') await applicant.seesHeading(`₦${await box.inputValue()} over 12 months`);
  });
}

test('a 404 from the offer call is no refusal', async ({ applicant, arriveAt, network }) => {
  await arriveAt('account');
  const body = JSON.stringify({
    status: 'error',
    message: 'There is no such call.',
    error_code: 'not_found',
  });
  network.spoil('POST /application/details/loan/offer', { status: 404, body });
  await applicant.press('BACK');
  await applicant.press('TRY AGAIN');
  await applicant.isAt('offer.shown');
});

test('“How much can I borrow?” agrees with the offer, and its pay is in no address', async ({
  applicant,
  page,
}) => {
  const addresses: string[] = [];
  page.on('framenavigated', (frame) => addresses.push(frame.url()));
  await page.goto('/#/loans');
  await page.getByLabel('Net monthly pay').pressSequentially('317000');
  await page.getByLabel('Other monthly repayments').pressSequentially('21000');
  const section = page.locator('section', { hasText: 'How much can I borrow?' });
  await expect(section).toContainText('You could borrow up to ₦659,500 over 12 months.');
  expect(applicant.calls).toEqual([]);
  await section.getByRole('link', { name: 'APPLY NOW' }).tap();
  await applicant.continueTo('personal');
  await applicant.reload();
  await applicant.answer(PERSONAL);
  const filledIn = {
    net_monthly_income: '317,000',
    other_obligation: '21,000',
    loan_amount: '659,500',
    loan_tenor: '12',
  };
  await applicant.holds(filledIn);
  await applicant.answer({ ...EMPLOYMENT, ...filledIn });
  await applicant.seesHeading('₦659,500 over 12 months');
  expect(addresses.join()).not.toMatch(/317,?000|21,?000/);
});
