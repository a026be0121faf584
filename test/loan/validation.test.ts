// @vitest-environment jsdom
import { describe, expect, test } from 'vitest';
import { addDays, addMonths, todayInLagos } from '../../domain/dates.ts';
import { ANSWERS, file, openAddress, openStep } from './open-wizard.tsx';
import { HEADS } from '../support/applicant.ts';

const REQUIRED = 'Please fill out this field!';
const ENTRY = '/loans/loan-application';
const eighteenToday = addMonths(todayInLagos(), -18 * 12);

const optionsOf = (select: Element) => [...select.querySelectorAll('option')];

describe('The entry form', () => {
  test('offers four tenors under a placeholder that cannot be chosen', async () => {
    const app = await openAddress(ENTRY);
    const [placeholder, ...tenors] = optionsOf(app.control('tenor'));
    expect(placeholder).toMatchObject({ text: 'Select duration of loan', disabled: true });
    expect(tenors.map(({ value }) => value)).toEqual(['90', '180', '270', '365']);
  });

  test('asks for a field once it is touched, or emptied', async () => {
    const app = await openAddress(ENTRY);
    expect(app.text()).not.toContain(REQUIRED);
    await app.leave('tenor');
    expect(app.errorOf('tenor')).toBe(REQUIRED);
    await app.fill({ loanAmount: '5' });
    await app.fill({ loanAmount: '' });
    await app.wait(1000);
    expect(app.errorOf('loanAmount')).toBe(REQUIRED);
  });

  test('formats the amount, and goes on only when valid', async () => {
    const app = await openAddress(ENTRY);
    await app.fill({ loanAmount: 'plenty', tenor: '270' });
    await app.press('APPLY');
    expect(app.errorOf('loanAmount')).toBe('Enter an amount in figures, like 250,000');
    expect(app.address()).toBe(ENTRY);
    await app.fill({ loanAmount: '250000' });
    expect(app.control('loanAmount').value).toBe('250,000');
    await app.press('APPLY');
    expect(app.address()).toBe('/loan-application/start-application');
    expect(app.stored().requestedLoan).toEqual({ amount: 250_000, months: 9 });
  });
});

test.each([
  ['start-application', '/user/account/create', { consent: 'Tick this box to continue' }],
  ['personal-information', '/application/details/personal', { file: 'Please upload your ID' }],
  ['employment-details', '/application/details/employment', { file: 'Please upload your work ID' }],
  ['account-details', '/application/details/account', {}],
] as const)(
  'on %s every field is required, and an empty form warns and sends nothing',
  async (step, path, special) => {
    const app = await openStep(step);
    const names = Object.keys(ANSWERS[step]);
    expect(names.filter(app.errorOf)).toEqual([]);
    await app.press('CONTINUE');
    expect(Object.fromEntries(names.map((name) => [name, app.errorOf(name)]))).toEqual({
      ...Object.fromEntries(names.map((name) => [name, REQUIRED])),
      ...special,
    });
    expect(app.toasts()).toEqual(['warning: INVALID FORMPlease fill the form correctly!']);
    expect(app.sent(path)).toEqual([]);
  },
);

test('a wizard field shows its error once touched, and a start field once typed in', async () => {
  const start = await openStep('start-application');
  await start.fill({ bvn: '222' });
  await start.wait(1000);
  expect(start.errorOf('bvn')).toBe('A BVN has 11 digits');

  const personal = await openStep('personal-information');
  await personal.leave('house_address');
  expect(personal.errorOf('house_address')).toBe(REQUIRED);
  expect(personal.errorOf('next_kin_name')).toBeUndefined();
});

const PHONE = 'Enter an 11-digit phone number, like 0803 555 0142';
const PAY_DAY = 'Enter a day of the month, from 1 to 31';

test.each([
  [
    'start-application',
    'email',
    'Invalid email address!',
    ['ada', 'ada@example', 'a!b@example.com', 'ada@example.c', `a@b.${'c'.repeat(65)}`],
    ['a.b_c%d+e-f@example.com', `a@b.${'c'.repeat(64)}`],
  ],
  [
    'start-application',
    'email',
    'Use 100 characters or fewer',
    [`${'a'.repeat(89)}@example.com`],
    [`${'a'.repeat(88)}@example.com`],
  ],
  [
    'start-application',
    'telephone',
    PHONE,
    ['0803555014', '080355501422', '18035550142', '0803555014x'],
    ['08035550142'],
  ],
  [
    'start-application',
    'bvn',
    'A BVN has 11 digits',
    ['2225550142', '222555014201', '2225550142x'],
    ['02255501420'],
  ],
  [
    'start-application',
    'dob',
    'You must be 18 or older to apply',
    [addDays(eighteenToday, 1)],
    [eighteenToday],
  ],
  ['employment-details', 'official_email', 'Invalid email address!', ['work'], ['work@example.com']],
  ['employment-details', 'loan_tenor', 'Maximum duration is 18 months', ['19'], ['10', '18']],
  ['employment-details', 'pay_date', PAY_DAY, ['0', '32'], ['1', '31']],
  ['employment-details', 'loan_amount', 'Enter an amount in steps of ₦500', ['200,250'], ['200,500']],
  [
    'account-details',
    'income_account_number',
    'An account number has 10 digits',
    ['000001457'],
    ['0000014579'],
  ],
  [
    'account-details',
    'preferred_account_number',
    'An account number has 10 digits',
    ['000001457901'],
    ['0000014579'],
  ],
] as const)(
  'on %s, %s says “%s” for what is outside its rule',
  async (step, name, message, refused, accepted) => {
    const app = await openStep(step);
    await app.press('CONTINUE');
    for (const value of [...refused, ...accepted]) {
      await app.fill({ [name]: value });
      await app.wait(1000);
      expect(app.errorOf(name), value).toBe(refused.includes(value) ? message : undefined);
    }
  },
);

test('an empty PIN is asked for, and not sent', async () => {
  const app = await openStep('start-application', { '/user/account/create': { auth_method: 'LOGIN' } });
  await app.complete('start-application');
  await app.press('Continue');
  expect(app.errorOf('pin')).toBe('You need to write something!');
  expect(app.sent('/user/account/login')).toEqual([]);
});

test.each([
  ['id.png', HEADS.png, 1],
  ['id.jpg', HEADS.jpg, 1],
  ['id.jpeg', HEADS.jpg, 1],
  ['id.pdf', '%PDF-', 1],
  ['id.gif', 'GIF89a', 0],
])('the upload %s is sent only if it is a PNG, a JPEG or a PDF', async (name, content, times) => {
  const app = await openStep('personal-information');
  await app.complete('personal-information', { file: file(name, content) });
  expect(app.sent('/application/details/personal')).toHaveLength(times);
});

test('the offer always has a tenor, from 2 to 18 months', async () => {
  const app = await openStep('loan-offer');
  expect(app.control('loan_tenor').value).toBe('12');
  expect(optionsOf(app.control('loan_tenor')).map(({ value }) => Number(value))).toEqual(
    Array.from({ length: 17 }, (_, index) => index + 2),
  );
});

test('the investment form names an amount under the minimum and a start date in the past', async () => {
  const app = await openAddress('/investments/investment-details');
  await app.fill({ investment_type: '2', amount: '199,999', startdate: addDays(todayInLagos(), -1) });
  await app.press('CONTINUE');
  expect(optionsOf(app.control('duration'))[0]).toMatchObject({
    text: 'Select duration of investment',
    disabled: true,
  });
  expect(['amount', 'startdate', 'duration'].map(app.errorOf)).toEqual([
    'Investments start at ₦200,000',
    'The start date cannot be in the past',
    REQUIRED,
  ]);
});
