/** What a code leaves behind once it has set a PIN, and what too many guesses at either lead to. */
import { expect } from '@playwright/test';
import { APPLICANT, OTHER_BIRTHDAY, SECRETS } from '../../../flow/samples/people.ts';
import { must } from '../../must.ts';
import { apiClient, succeeds, type Fields } from '../../test-server/api-client.ts';
import { TestAccount } from './account.ts';
import { sendTo } from './call.ts';
import { MINUTE, TRIES } from './forgeries.ts';
import type { Lender } from './lender.ts';
import type { ArrangingProxy } from './proxy.ts';

const statusOf = async ({ url }: Lender, path: string, fields: Fields, laterByMs = 0) =>
  (await sendTo(url, { method: 'POST', path, fields, laterByMs })).status;

export async function checkCodeIsSpent(
  proxy: ArrangingProxy,
  oldToken: string | undefined,
  isLive: boolean,
): Promise<void> {
  const [{ email, codes }, sent, { server }] = [must(proxy.her), must(proxy.sent), proxy];
  const again = { ...sent, email, otp: codes.at(-1), request_id: undefined };
  expect(await statusOf(server, '/verifyEmail', again), 'The same code again').toBe(401);
  // Only a browser that showed its key keeps its other tabs signed in.
  const older = await apiClient(server.url, oldToken).get('/application/submitted');
  expect(older.status, 'An older token').toBe(sent.resume_key && isLive && !sent.start_afresh ? 200 : 401);
  expect(await statusOf(server, '/user/account/login', { email, pin: SECRETS.pin }), 'The new PIN').toBe(200);
}

/** On an account of its own, since it would leave the path's locked out. */
export async function checkGuessing(server: Lender): Promise<void> {
  const her = await new TestAccount(server).open();
  const { email } = her;
  await her.choosePin();
  for (const [path, who] of [
    ['/user/account/login', { email }],
    ['/user/account/resume', { resume_key: her.resumeKey }],
  ] as const) {
    const tryPin = (pin: string, minutes = 0) => statusOf(server, path, { ...who, pin }, minutes * MINUTE);
    for (let tries = 1; tries < TRIES; tries++) await tryPin(SECRETS.wrongPin);
    for (const _ of ['ends the count', 'again']) {
      expect(await tryPin(SECRETS.pin), `${path} on the last try`).toBe(200);
      await tryPin(SECRETS.wrongPin);
    }
    for (let tries = 1; tries < TRIES; tries++) await tryPin(SECRETS.wrongPin);
    expect(await tryPin(SECRETS.pin, 4), `${path} during the first wait`).toBe(401);
    await tryPin(SECRETS.wrongPin, 6);
    expect(await tryPin(SECRETS.pin, 20), `${path} during the second wait`).toBe(401);
    if ('resume_key' in who) expect(await tryPin(SECRETS.pin, 22), `${path} after it`).toBe(200);
  }

  const tryCode = (otp: string, dob = APPLICANT.dob) =>
    statusOf(server, '/verifyEmail', { email, otp, dob, pin: SECRETS.pin });
  async function newCode() {
    await succeeds(her.api.post('/user/account/reset', { email }));
    await her.receiveCode();
    return her.goodCode();
  }
  const [first, second] = [await her.goodCode(), await newCode()];
  expect(await tryCode(first), 'A code that a newer one has replaced').toBe(401);
  // Each kind of guess must count, or the tries would not run out.
  for (let tries = 1; tries < TRIES; tries++) await tryCode(second === '000000' ? '000001' : '000000');
  await tryCode(second, OTHER_BIRTHDAY);
  expect(await tryCode(second), 'A code after too many guesses').toBe(401);
  expect(await tryCode(await newCode()), 'A new code').toBe(200);
  expect(
    await statusOf(server, '/user/account/login', { email, pin: SECRETS.pin }),
    'A PIN that a code has set again',
  ).toBe(200);
}
