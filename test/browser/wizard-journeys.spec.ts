import { newApplicant } from '../support/applicant.ts';
import { fieldsOf } from '../support/faulty-network.ts';
import { NOTE, pdf } from './applicant.ts';
import { expect, PIN, test } from './wizard-fixtures.ts';

test('the receipt opens the documents page in a new window, and the application outlasts a restart', async ({
  applicant,
  page,
  server,
  context,
  unlockAt,
}) => {
  await unlockAt('preview');
  await applicant.press('SUBMIT');
  const opened = context.waitForEvent('page');
  await applicant.press('Go to your documents');
  await expect((await opened).getByRole('heading', { name: 'Your documents' })).toBeVisible();
  await applicant.isAt('start.form.receipt');
  const reference = await applicant.reference();
  expect((await server.mailTo(applicant.person.email, new RegExp(reference))).text).toContain('₦623,000');

  await server.kill('SIGTERM');
  await server.restart();
  await page.goto((await server.mailTo(applicant.person.email, /code/i)).link!);
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.isAt('opening.alreadyApplied');
  await applicant.reads(`You submitted application ${reference}`);
});

test('a forgotten PIN is replaced with an emailed code, even when the reply to it is lost', async ({
  applicant,
  member,
  server,
  network,
}) => {
  const { person } = await member('start');
  const usedCode = await server.codeFor(person.email);
  await applicant.open('start-application');
  await applicant.start(person);
  await applicant.press('Email me a code');
  await applicant.isAt('recovering.asking');
  await applicant.answer({ otp: usedCode, pin: '135790' }, 'Continue');
  await applicant.isAt('recovering.wrong');

  network.spoil('POST /verifyEmail', 'loseReply');
  await applicant.answer({ otp: await server.codeFor(person.email, usedCode) }, 'Continue');
  await applicant.isTold('Unknown Error!');
  await applicant.press('Continue');
  await applicant.isAt('personal.form');
});

test('the offer is recalculated from the box, the slider and the tenor, and keeps the focus', async ({
  applicant,
  page,
  arriveAt,
  network,
}) => {
  await arriveAt('offer');
  const calculations = () => network.bodiesOf('POST /application/calculate').length;

  await applicant.ask('100,000');
  await applicant.isAt('offer.shown.belowMinimum');
  await applicant.sees('Loans start at ₦200,000');
  await expect(applicant.button('CONTINUE')).toBeDisabled();
  await applicant.fill({ loan_amount: '700k' });
  await applicant.sees('The most we can offer you is ₦623,000');
  expect(calculations()).toBe(0);

  await applicant.ask('500,000.1');
  await applicant.seesHeading('₦500,000.10 over 12 months');
  const slider = page.getByRole('slider');
  await slider.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await applicant.seesHeading('₦501,000 over 12 months');
  await expect(slider).toBeFocused();

  const before = calculations();
  const box = (await slider.boundingBox())!;
  await page.mouse.move(box.x + box.width * 0.5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 5 });
  await page.mouse.up();
  await applicant.seesHeading('₦623,000 over 12 months');
  expect(calculations()).toBe(before + 1);

  await applicant.fill({ loan_tenor: '6' });
  await applicant.seesHeading('₦377,500 over 6 months');
  await applicant.sees('Lowered to the most for that tenor');
  await expect(slider).toHaveAttribute('max', '623000');

  network.spoil('POST /application/calculate', 'loseRequest');
  await applicant.fill({ loan_tenor: '18' });
  await applicant.sees('Still ₦377,500 over 6 months');
  await applicant.holds({ loan_tenor: '6' });
  await expect(applicant.toasts).toBeEmpty();
});

test('the countdown ends by itself, and when its window is blocked the receipt leads to the document upload', async ({
  applicant,
  page,
  arriveAt,
  context,
}) => {
  await page.addInitScript(() => (window.open = () => null));
  const member = await arriveAt('preview');
  await applicant.press('SUBMIT');
  await expect(page.getByRole('dialog', { name: 'Application successful!' }).getByRole('timer')).toHaveText(
    /[1-4] second/,
  );
  await applicant.isAt('start.form.receipt');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(member.person.bvn);
  await expect.poll(async () => (await member.details()).status).toBe(401);

  await applicant.sees('Next, we need: Bank statement, Passport photograph, Utility bill.');
  const opened = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Go to your documents' }).click();
  const documents = await opened;
  for (const label of ['Bank statement', 'Passport photograph', 'Utility bill']) {
    await documents.getByLabel(label).setInputFiles(pdf(`${label}.pdf`));
    await expect(documents.getByText(`${label} received`)).toBeVisible();
  }
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByText('Next, we need')).toBeHidden();
  await documents.reload();
  await expect(documents.getByRole('heading', { name: 'We have all your documents' })).toBeVisible();
  await expect(documents).toHaveURL(/documents$/);
});

test('an investor sees the computed summary, sends a request, and is mailed its reference', async ({
  applicant,
  page,
  server,
  network,
}) => {
  await page.goto('/#/investments/create-account?code=662E41');
  await applicant.isAt('details');
  await applicant.answer({ ...NOTE, amount: '200k' });
  await applicant.seesRows(
    'Interest NGN 17,753.42',
    'Amount on maturity NGN 217,753.42',
    'You receive after tax NGN 215,978.08',
  );
  await applicant.reload();
  await applicant.isAt('summary');
  await applicant.press('CONTINUE');
  network.spoil('POST /investment/request', 'loseReply');
  await applicant.answer({ ...applicant.asInvestor, accountnumber: '000 001 4579', consent: true });

  await applicant.seesHeading('All done!');
  const reference = await applicant.reference();
  const sent = await Promise.all(network.bodiesOf('POST /investment/request').map(fieldsOf));
  expect(sent.map((fields) => fields.get('referral'))).toEqual(['662E41']);
  expect((await server.mailTo(applicant.person.email)).text).toContain(reference);
});

test('an account with no PIN comes back by code, and is told why the bank accounts are asked for again', async ({
  applicant,
  page,
  server,
}) => {
  const { person } = await newApplicant(server.url, 'account');
  const link = (await server.mailTo(person.email)).link!;
  await page.goto(link.replace(/otp=\d+/, 'otp=000000'));
  await applicant.press('Choose a new PIN');
  await applicant.holds({ otp: '000000' });
  await page.goto(link);
  await applicant.press('Choose a new PIN');
  await expect(applicant.control('otp')).not.toHaveValue('000000');
  await applicant.answer({ dob: person.dob, pin: PIN }, 'Continue');
  await applicant.sees(`Applying as Ọlọ́run Eze-Bello, ${person.email}`);
  await applicant.press('Continue where you left off');
  await applicant.sees('please enter your bank accounts again');
});
