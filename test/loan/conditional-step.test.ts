// @vitest-environment jsdom
import { SMALL_LOAN } from '../support/conditional-step.ts';
import { expect, test } from 'vitest';
import { openAddress, openStep } from './open-wizard.tsx';

const listed = () => document.querySelector('nav[aria-label=Steps]')!.textContent;

test('someone to whom the step applies meets it on the way, on the way back and in the preview', async () => {
  const app = await openStep('loan-offer');
  await app.press('CONTINUE');
  expect(app.address()).toBe('/loan-application/account-details');
  expect(listed()).toContain('Account Details');
  await app.complete('account-details');
  expect(app.text()).toContain('Salary bank');
  await app.press('BACK');
  expect(app.address()).toBe('/loan-application/account-details');
});

test('anyone else passes it by, even with its address', async () => {
  const offer = { '/application/details/loan/offer': SMALL_LOAN };
  const app = await openStep('loan-offer', offer);
  await app.press('CONTINUE');
  expect(app.address()).toBe('/loan-application/form-preview');
  expect(listed()).not.toContain('Account Details');
  expect(app.text()).not.toContain('Account details');
  await app.press('BACK');
  expect(app.address()).toBe('/loan-application/loan-offer');
  expect((await openAddress('/loan-application/account-details', offer)).address()).toBe(
    '/loan-application/loan-offer',
  );
});
