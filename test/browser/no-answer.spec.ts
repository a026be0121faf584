/** The server did the work and the browser heard nothing. The screen then says only what it knows. */
import { mailbox } from '../../tools/test-server/mail.ts';
import { succeeds } from '../support/applicant.ts';
import { Applicant, NOTE, pdf, PIN } from './applicant.ts';
import { PHONE } from './phone.ts';
import { expect, test } from './wizard-fixtures.ts';

test.use(PHONE);

const [SUBMIT, FIND_OUT] = ['POST /application/submit', 'POST /find-out'];
const rowsOf = ({ page }: Applicant) => page.getByRole('row').allInnerTexts();

test.describe('from the preview', () => {
  test.use({ startAt: 'preview' });

  test('a change is undone at the server too, file and all, and one tap submits', async ({
    applicant,
    owner,
    network,
  }) => {
    const [shown, { revision: _, ...held }] = [await rowsOf(applicant), await owner.held()];
    await applicant.press('Change personal information');
    network.spoil('POST /application/details/personal', 'loseReply');
    await applicant.answer({ house_address: '1 Wrong Road', file: pdf('wrong.pdf') });
    await applicant.seesInView('We cannot tell yet whether that reached us');
    expect(await owner.held()).not.toMatchObject(held);

    await applicant.press('Undo my changes');
    await applicant.isAt('preview.checking');
    expect(await rowsOf(applicant)).toEqual(shown);
    expect(await owner.held()).toMatchObject(held);
    await applicant.press('SUBMIT');
    await applicant.isAt('submitted');
  });

  test('an Undo that could not be passed on still stands after going back to the answers', async ({
    applicant,
    network,
  }) => {
    const shown = await rowsOf(applicant);
    await applicant.press('Change your details');
    network.spoil('PUT /user/account', 'loseReply');
    network.spoil(FIND_OUT, 'loseRequest');
    await applicant.answer({ bvn: '22255509999' });
    await applicant.isAt('startDetails.form.unanswered');
    await applicant.press('Undo my changes');
    await applicant.press('Back to my answers');
    await applicant.press('CONTINUE');
    await applicant.isAt('preview.checking');
    expect(await rowsOf(applicant)).toEqual(shown);
  });

  test('going back from a loan that was accepted unheard keeps it', async ({ applicant, page, network }) => {
    await applicant.press('Change loan offer');
    await applicant.ask('250,000');
    await applicant.sees('CONTINUE accepts ₦250,000');
    network.spoil('POST /application/details/loan/offer/accept', 'loseReply');
    await applicant.press('CONTINUE');
    await applicant.isAt('offer.shown.unanswered');
    await page.goBack();
    await applicant.isTold('We did get your choice of loan.');
    await applicant.seesRows('Loan amount ₦250,000');
  });

  for (const [way, leave] of [
    ['a reload', (applicant: Applicant) => applicant.reload()],
    [
      'setting out to correct the BVN',
      async (applicant: Applicant) => {
        await applicant.press('Back to my answers');
        await expect(applicant.page.getByRole('main')).not.toContainText('Nothing is final');
        await applicant.press('Change your details');
      },
    ],
  ] as const) {
    test(`a submit that went through leads to the receipt after ${way}`, async ({ applicant, network }) => {
      network.spoil(SUBMIT, 'loseReply');
      network.spoil(FIND_OUT, 'loseRequest');
      await applicant.press('SUBMIT');
      await applicant.seesHeading('We cannot tell yet');
      await leave(applicant);
      await applicant.isAt('submitted');
      await applicant.page.evaluate(() => (window.open = () => null));
      await applicant.reload();
      await applicant.seesHeading('Application received');
      expect(applicant.calls.filter((call) => call === 'GET /application/start')).toHaveLength(1);
    });
  }

  test('a submit that was found not to have arrived never does', async ({ applicant, owner, network }) => {
    network.spoil(SUBMIT, { lateBy: 1 });
    await applicant.press('SUBMIT');
    await expect.poll(() => applicant.calls).toContain(FIND_OUT);
    await applicant.seesInView('Not submitted yet');
    expect((await owner.details()).status).toBe(200);
  });

  test('a correction to what was submitted elsewhere is named on the receipt', async ({
    applicant,
    owner,
  }) => {
    await succeeds(owner.submit());
    await applicant.press('Change your details');
    await applicant.answer({ bvn: '22255509999' });
    await applicant.press('SUBMIT');
    await applicant.seesInView(/It had already been submitted.*: Bank Verification Number\./);
  });
});

test('typing left on one phone yields to what another has saved since', async ({
  unlockAt,
  applicant,
  page,
  browser,
  baseURL,
}) => {
  await page.clock.install();
  await unlockAt('preview');
  await applicant.press('Change employment information');
  await applicant.fill({ net_monthly_income: '100,000', employer_city: 'Ikoyi' });
  await page.clock.fastForward('16:00');
  await applicant.isAt('locked');

  const other = new Applicant(await browser.newPage({ baseURL }), applicant.person);
  await other.open('status');
  await other.answer({ email: other.person.email, pin: PIN }, 'Continue');
  await other.isAt('(status|employment|preview|personal)');
  await other.open('employment-details');
  await other.answer({ net_monthly_income: '400,000', employer_city: 'Yaba' });
  await other.isAt('offer.shown');
  await other.press('CONTINUE');
  await other.isAt('(account|preview)');
  await other.page.close();

  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.holds({ net_monthly_income: '400,000', employer_city: 'Yaba' });
  await applicant.press('CONTINUE');
  await applicant.isAt('preview');
});

test.describe('an investment request', () => {
  const REQUEST = 'POST /investment/request';

  async function request(applicant: Applicant) {
    await applicant.page.goto('/#/investments/investment-details');
    await applicant.answer(NOTE);
    await applicant.isAt('summary');
    await applicant.press('CONTINUE');
    await applicant.answer({ ...applicant.asInvestor, consent: true });
  }

  test('that arrived is said to have, though the upload was cancelled', async ({
    applicant,
    network,
    server,
  }) => {
    network.spoil(REQUEST, 'neverReply');
    await request(applicant);
    const [reference] = /IN-\S+/.exec((await server.mailTo(applicant.person.email)).subject)!;
    await applicant.press('Cancel upload');
    await applicant.sees(`Your reference is ${reference}`);
  });

  test('that had not arrived can be corrected, and the first try is then ignored', async ({
    applicant,
    network,
    server,
  }) => {
    network.spoil(REQUEST, 'arriveLate');
    await request(applicant);
    await expect.poll(() => applicant.calls).toContain(FIND_OUT);
    await applicant.answer({ email: `right.${applicant.person.email}` });
    await applicant.isAt('done.sent');
    await applicant.sees(/IN-\S+/.exec((await server.mailTo(`right.${applicant.person.email}`)).subject)![0]);
    expect(await mailbox(server.dataDir, applicant.person.email)).toEqual([]);
  });
});
