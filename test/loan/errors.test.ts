// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { DONE, openStep } from './open-wizard.tsx';

const SAVE = '/application/details/account';
const GENERIC =
  'error: Something went wrong! This is likely from us, we will fix it soon. Please try again later';

test.each([
  [[401, { message: 'Session over' }], 'warning: Session over'],
  [[401, {}], 'warning: Please sign in to continue'],
  [[500, { message: 'NullPointerException' }], GENERIC],
  ['offline', 'error: Unknown Error! Please check your internet and try again later'],
  [[400, { message: 'Bad bank' }], 'error: Bad bank'],
  [[503, { message: 'Back soon' }], 'error: Back soon'],
  [[404, {}], GENERIC],
  [[502, '<html>'], GENERIC],
  [[200, { unexpected: true }], GENERIC],
  [[200, { status: 'error', message: '<b>No</b>' }], 'warning: <b>No</b>'],
])('the reply %j shows “%s”, and keeps the step and its answers', async (reply, toast) => {
  const app = await openStep('account-details', { [SAVE]: reply });
  await app.complete('account-details');
  expect(app.toasts()).toEqual([toast]);
  expect(app.address()).toBe('/loan-application/account-details');
  expect(document.querySelector<HTMLInputElement>('[name=income_account_number]')!.value).toBe('0000014579');
  expect(app.sent(SAVE)).toHaveLength(1);
});

test.each([
  ['start-application', '/user/account/payment/create'],
  ['form-preview', '/application/submit'],
] as const)('on %s, a status other than success from %s warns and stays', async (step, path) => {
  const app = await openStep(step, { [path]: { status: 'error', message: 'Not today' } });
  await app.complete(step);
  await app.wait(1000);
  expect(app.toasts()).toEqual(['warning: Not today']);
  expect(app.address()).toBe(`/loan-application/${step}`);
});

test('the server’s field errors appear beside their fields', async () => {
  const errors = { preferred_account_number: 'That account is closed' };
  const app = await openStep('account-details', { [SAVE]: [422, { message: 'Check the form', errors }] });
  await app.complete('account-details');
  expect(app.errorOf('preferred_account_number')).toBe('That account is closed');
  expect(document.activeElement!.textContent).toContain('Preferred account number: That account is closed');
});

test('they do not come back once the answer has been corrected and saved', async () => {
  const errors = { preferred_account_number: 'That account is closed' };
  const app = await openStep('account-details', { [SAVE]: [422, { message: 'Check the form', errors }] });
  await app.complete('account-details');
  app.script[SAVE] = DONE;
  await app.press('CONTINUE');
  await app.press('BACK');
  expect(app.text()).toContain('Account details');
  expect(app.text()).not.toContain('That account is closed');
});

test('a failed calculation shows no toast, and enables the form on the last figures', async () => {
  const app = await openStep('loan-offer', { '/application/calculate': [500, {}] });
  await app.fill({ loan_tenor: 6 });
  expect(app.toasts()).toEqual([]);
  expect(app.text()).toContain('Still ₦623,000 over 12 months');
  expect(app.control('loan_tenor')).toMatchObject({ value: '12', ariaDisabled: null });
});

test('a toast stays for 5 seconds', async () => {
  const app = await openStep('account-details');
  await app.press('CONTINUE');
  await app.wait(4999);
  expect(app.toasts()).toHaveLength(1);
  await app.wait(1);
  expect(app.toasts()).toEqual([]);
});
