import { apiClient, succeeds } from '../support/applicant.ts';
import { ACCOUNT, PERSONAL } from './applicant.ts';
import { expect, test } from './wizard-fixtures.ts';

const NO_NETWORK = 'Unknown Error! Please check your internet and try again later';

test('five clicks and Enter make one request, and every button waits for it', async ({
  applicant,
  page,
  arriveAt,
  network,
}) => {
  await arriveAt('account');
  await applicant.fill(ACCOUNT);
  for (const [button, call, next] of [
    ['CONTINUE', 'POST /application/details/account', 'preview'],
    ['SUBMIT', 'POST /application/submit', 'submitted'],
  ] as const) {
    const release = network.hold(call);
    for (let click = 0; click < 5; click++) await applicant.button(button).click({ force: true });
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { disabled: false })).toHaveCount(0);
    await expect(applicant.button(button)).toBeFocused();
    release();
    await applicant.isAt(next);
    expect(network.bodiesOf(call)).toHaveLength(1);
  }
});

test('being offline is said, and a stalled call times out into a retry', async ({
  applicant,
  page,
  arriveAt,
  network,
  context,
}) => {
  await page.clock.install();
  await arriveAt('account');
  await context.setOffline(true);
  await applicant.sees('You are offline');
  await applicant.answer(ACCOUNT);
  await expect(applicant.toasts).toHaveText(NO_NETWORK);
  await context.setOffline(false);
  await expect(page.getByText('You are offline')).toBeHidden();

  network.hold('POST /application/details/account');
  await applicant.press('CONTINUE');
  await expect.poll(() => network.bodiesOf('POST /application/details/account')).toHaveLength(1);
  await page.clock.fastForward(30_000);
  await applicant.isAt('account.form');
  await applicant.press('CONTINUE');
  await applicant.isAt('preview');
});

test('a slow upload says that it is working, can be cancelled, and completes after a minute', async ({
  applicant,
  page,
  arriveAt,
  network,
}) => {
  await page.clock.install();
  const member = await arriveAt('personal');
  network.hold('POST /application/details/personal');
  await applicant.answer(PERSONAL);
  await applicant.isAt('personal.saving');
  await page.clock.fastForward(3000);
  await expect(page.getByText('Still sending your file')).toBeInViewport();
  const aborted = page.waitForEvent('requestfailed');
  await applicant.press('Cancel upload');
  expect((await aborted).url()).toContain('/details/personal');
  await applicant.sees('id.pdf');

  const release = network.hold('POST /application/details/personal');
  await applicant.press('CONTINUE');
  await applicant.isAt('personal.saving');
  await page.clock.fastForward(60_000);
  release();
  await applicant.isAt('employment');
  expect((await member.held()).documents.id).toBe('id.pdf');
});

test('a new applicant who has forgotten the PIN when the token expires gets in by code, and is shown the bank accounts to confirm', async ({
  unlockAt,
  applicant,
  page,
  server,
}) => {
  await unlockAt('preview');
  const token = await page.evaluate(() => JSON.parse(sessionStorage.getItem('loan.draft')!).session.token);
  await succeeds(apiClient(server.url, token).post('/user/account/logout'));
  await applicant.press('SUBMIT');
  await applicant.press('I already have a code');
  await applicant.answer({ otp: await server.codeFor(applicant.person.email), pin: '1379' }, 'Continue');
  await applicant.isAt('account');
  await applicant.reload();
  await applicant.press('CONTINUE');
  await applicant.seesRows('Salary account number 0000014579');
});
