/** A lender's system that holds only the API key and the webhook secret, while a browser shows each change. */
import type { Page } from '@playwright/test';
import { type Lender } from '../../tools/qa/real/lender.ts';
import { apiClient, newApplicant, succeeds } from '../support/applicant.ts';
import { pdf, PIN, type Applicant } from './applicant.ts';
import { isInView } from './phone.ts';
import { expect, test } from './paths-fixtures.ts';

const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event('focus')));

/** Ends the tab's token, and not its resume key. */
async function expire(page: Page, { url }: Lender) {
  const token = await page.evaluate(() => JSON.parse(sessionStorage.getItem('loan.draft')!).session.token);
  await succeeds(apiClient(url, token).post('/user/account/logout'));
}

/** Their application is submitted already. */
async function apply(applicant: Applicant, lender: Lender) {
  const member = await newApplicant(lender.url, 'account', applicant.person);
  await succeeds(member.api.post('/user/account/pin', { pin: PIN }));
  const { reference } = await succeeds(member.submit());
  return {
    reference,
    answer: (change: Record<string, unknown>) => lender.inbox!.setStage(reference, change),
    openStatus: async () => {
      await applicant.open('status');
      await applicant.answer({ email: applicant.person.email, pin: PIN }, 'Continue');
      await applicant.isAt('status.shown');
    },
  };
}

test('the lender receives an application, asks for a new ID, gets it, approves and pays out', async ({
  applicant,
  page,
  lender,
}) => {
  await page.clock.install();
  const { reference, answer, openStatus } = await apply(applicant, lender);
  const shows = (words: string) => isInView(page.getByRole('main').getByText(words, { exact: true }));
  await openStatus();
  await shows('Received');

  await answer({ stage: 'needs_documents', documents: ['id'], message: '<img src=x> Your ID is blurred.' });
  await page.clock.fastForward(30_000);
  await shows('Our message to you: <img src=x> Your ID is blurred.');
  await page.getByRole('link', { name: 'SEND DOCUMENTS' }).tap();
  await applicant.fill({ id: pdf('clearer.pdf') });
  await applicant.sees('Your ID received');
  await expect(page.getByRole('main')).toContainText('It stands at: Being checked.');
  await applicant.reload();
  await expect(applicant.control('id')).toHaveAccessibleDescription(/Your ID is blurred/);
  await expect.poll(async () => (await lender.inbox!.recordOf(reference)).stage).toBe('in_review');
  const newId = (await lender.inbox!.recordOf(reference)).documents.at(-1);
  expect(await lender.inbox!.download(newId)).toContain('clearer.pdf');

  await page.goBack();
  await shows('Being checked');
  await expect(page.getByRole('list', { name: 'History' })).toContainText(
    /Documents needed.*We asked for: Your ID.*Your ID is blurred/,
  );
  for (const [stage, words, step] of [
    ['approved', 'Approved', ['3Receive Loan']],
    ['paid_out', 'Paid out', []],
  ] as const) {
    await answer({ stage });
    await comeBack(page);
    await shows(words);
    await expect(page.locator('main [aria-current=step]')).toHaveText([...step]);
    await lender.inbox!.mailTo(applicant.person.email, new RegExp(`^${words}`));
  }
  await expect(applicant.button('Withdraw')).toBeHidden();
});

test('what the lender asks for, and its decision, come to an open documents page', async ({
  applicant,
  page,
  lender,
}) => {
  await page.clock.install();
  const { answer, openStatus } = await apply(applicant, lender);
  await openStatus();
  await page.getByRole('link', { name: 'SEND DOCUMENTS' }).tap();
  await applicant.isAt('documents.choosing');
  await answer({ stage: 'needs_documents', documents: ['work_id', 'other'], message: 'Both sides, please.' });
  await page.clock.fastForward(30_000);
  await expect(applicant.control('work_id')).toHaveAccessibleDescription(/Both sides, please/);
  await expect(applicant.control('other')).toHaveAccessibleDescription(/Both sides, please/);
  await expect(page.getByRole('status').filter({ hasText: 'We need these' })).toContainText(/work ID/i);

  await applicant.isAt('documents.choosing');
  await answer({ stage: 'declined' });
  await comeBack(page);
  await applicant.seesHeading('We need no more documents');
  await expect(page.getByRole('main').getByRole('link', { name: /\+234/ })).toBeVisible();
});

test('the lender declines, and the applicant is told how to ask a person to look again', async ({
  applicant,
  page,
  lender,
}) => {
  const { answer, openStatus } = await apply(applicant, lender);
  await openStatus();
  const documents = await page.getByRole('link', { name: 'SEND DOCUMENTS' }).getAttribute('href');
  await answer({ stage: 'declined', message: 'We could not confirm your employer.' });
  await comeBack(page);
  await expect(page.getByRole('main').getByRole('status').last()).toContainText(
    /Not approved.*could not confirm your employer.*ask a person to look again, call \+234/,
  );
  await page.goto(documents!);
  await applicant.seesHeading('We need no more documents');
  await expect(page.getByRole('main')).not.toContainText(/received|Bank statement/);
});

for (const [offer, button, yes, stage] of [
  [false, 'Withdraw', 'Yes, withdraw', 'withdrawn'],
  [true, 'ACCEPT', 'Yes, accept', 'approved'],
  [true, 'DECLINE', 'Yes, decline', 'withdrawn'],
] as const) {
  test(`${button} with an expired sign-in comes back to its question after the PIN`, async ({
    applicant,
    page,
    lender,
  }) => {
    const { reference, answer, openStatus } = await apply(applicant, lender);
    if (offer) await answer({ stage: 'offered', loan_amount: 400_000 });
    await openStatus();
    await applicant.press(button);
    await expire(page, lender);
    await applicant.press(yes);
    await applicant.answer({ pin: PIN }, 'Continue');
    await applicant.press(yes);
    await expect.poll(async () => (await lender.inbox!.recordOf(reference)).stage).toBe(stage);
  });
}

test('an offer that is replaced while it is being accepted is not, and the new one shows', async ({
  applicant,
  page,
  lender,
}) => {
  const { answer, openStatus } = await apply(applicant, lender);
  await answer({ stage: 'offered', loan_amount: 400_000 });
  await openStatus();
  await applicant.press('ACCEPT');
  await answer({ stage: 'offered', loan_amount: 300_000 });
  await applicant.press('Yes, accept');
  await applicant.isTold('That offer is no longer open');
  await applicant.seesHeading('₦300,000 over 12 months');

  await applicant.press('ACCEPT');
  await answer({ stage: 'offered', loan_amount: 200_000 });
  await expire(page, lender);
  await applicant.press('Yes, accept');
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.isAt('status.shown.current.offered');
  await applicant.seesHeading('₦200,000 over 12 months');
});
