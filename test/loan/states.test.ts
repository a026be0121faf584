// @vitest-environment jsdom
import { describe, expect, test } from 'vitest';
import { OFFER } from '../support/applicant.ts';
import { DONE, later, openAddress, openStep, PERSON, SESSION } from './open-wizard.tsx';

const START = '/loan-application/start-application';
const PERSONAL = '/loan-application/personal-information';
const KNOWN = { '/user/account/create': { auth_method: 'LOGIN', message: 'Welcome back' } };

describe('Authentication and the stored application', () => {
  test('a visitor starts signed out, and sends no token', async () => {
    const app = await openStep('start-application');
    expect(app.stored().session).toBeNull();
    await app.complete('start-application');
    expect(app.sent('/user/account/create')[0]!.headers.has('authorization')).toBe(false);
  });

  test('both are kept in session storage alone, and are restored on the next start', async () => {
    const app = await openStep('start-application');
    await app.complete('start-application');
    await app.wait(700);
    await app.complete('personal-information');
    expect(app.stored()).toMatchObject({ session: SESSION, application: { loanId: 'loan-1' } });
    expect(Object.keys(localStorage)).toEqual(['tabs.activeAt']);

    const reloaded = await openAddress('/loan-application/employment-details');
    await reloaded.complete('employment-details');
    const [request] = reloaded.sent('/application/details/employment');
    expect(request!.headers.get('authorization')).toBe('Bearer token-1');
    expect((await request!.formData()).get('loan_id')).toBe('loan-1');
    expect(reloaded.sent('/application/start')).toEqual([]);
  });

  test('the reset returns both to their beginning, and logs out', async () => {
    const app = await openStep('personal-information');
    await app.press('BACK');
    await app.press('Not you? Start again');
    expect(app.stored()).toMatchObject({ session: null, applicant: {}, application: { loanId: null } });
    expect(app.sent('/user/account/logout')[0]!.headers.get('authorization')).toBe('Bearer token-1');
  });
});

describe('Guards', () => {
  test.each(['personal-information', 'employment-details', 'loan-offer', 'account-details', 'form-preview'])(
    'a visitor who opens %s goes to the start, with the query',
    async (step) => {
      const app = await openAddress(`/loan-application/${step}?code=662E41`);
      expect(app.address()).toBe(`${START}?code=662E41`);
    },
  );

  test('a returncustomer link admits a visitor', async () => {
    const app = await openAddress(`${PERSONAL}?returncustomer=0071`);
    expect(app.address()).toBe(`${PERSONAL}?returncustomer=0071`);
    expect(app.text()).toContain('Personal details');
  });

  test('a signed-in applicant who opens the start goes to personal details, with the query', async () => {
    await openStep('form-preview');
    const app = await openAddress(`${START}?code=ABC`);
    expect(app.address()).toBe(`${PERSONAL}?code=ABC`);
  });
});

describe('Starting', () => {
  test('NONE makes a payment account, shows its message once, and moves on after 700 ms with the code', async () => {
    const app = await openStep('start-application', {}, '?code=ABC');
    await app.complete('start-application');
    expect(await app.sent('/user/account/create')[0]!.json()).toMatchObject(PERSON);
    const { firstname, lastname, bvn, email } = PERSON;
    expect(await app.sent('/user/account/payment/create')[0]!.json()).toEqual({
      first_name: firstname,
      last_name: lastname,
      bvn,
      email,
    });
    expect(app.toasts()).toEqual(['success: Account created']);
    expect(app.stored().session).toMatchObject(SESSION);

    await app.wait(699);
    expect(app.address()).toBe(`${START}?code=ABC`);
    await app.wait(1);
    expect(app.address()).toBe(`${PERSONAL}?code=ABC`);
    expect(app.sent('/application/start')).toHaveLength(1);
  });

  test('LOGIN opens the PIN prompt, which can be cancelled', async () => {
    const app = await openStep('start-application', KNOWN);
    await app.complete('start-application');
    expect(app.text()).toMatch(/^Pin RequiredEnter your pin to continue!/);
    await app.press('Cancel');
    expect(app.control('bvn').value).toBe(PERSON.bvn);
    expect(app.stored().session).toBeNull();
  });

  test('a wrong PIN prompts again; the right one is signed in and goes to personal details with the code', async () => {
    const app = await openStep(
      'start-application',
      { ...KNOWN, '/user/account/login': [401, { message: 'Wrong PIN' }] },
      '?code=ABC',
    );
    await app.complete('start-application');
    await app.fill({ pin: '1111' });
    await app.press('Continue');
    expect(app.text()).toContain('Pin Required');

    app.script['/user/account/login'] = { authenticated: true, access_token: 'token-2' };
    await app.fill({ pin: '0420' });
    await app.press('Continue');
    expect(await app.sent('/user/account/login')[1]!.json()).toEqual({ email: PERSON.email, pin: '0420' });
    expect(app.stored().session.token).toBe('token-2');
    expect(app.address()).toBe(`${PERSONAL}?code=ABC`);
  });

  test('with returncustomer no application is started, and that loan id is used', async () => {
    const app = await openStep('start-application', {}, '?returncustomer=0071');
    await app.complete('start-application');
    await app.wait(700);
    await app.complete('personal-information');
    expect(app.sent('/application/start')).toEqual([]);
    expect((await app.sent('/application/details/personal')[0]!.formData()).get('loan_id')).toBe('0071');
    expect(app.address()).toBe('/loan-application/employment-details?returncustomer=0071');
  });

  test('a refused start resets everything and returns to the start with the code', async () => {
    const app = await openStep(
      'start-application',
      { '/application/start': [403, { status: 'error', message: 'No' }] },
      '?code=ABC',
    );
    await app.complete('start-application');
    await app.wait(700);
    expect(app.address()).toBe(`${START}?code=ABC`);
    expect(app.stored()).toMatchObject({ session: null, application: { loanId: null } });
  });

  test('a start that gets no answer keeps the token and repeats only that call', async () => {
    const app = await openStep('start-application', { '/application/start': [500, {}] });
    await app.complete('start-application');
    await app.wait(700);
    await app.press('TRY AGAIN');
    expect(app.stored().session).toMatchObject(SESSION);
    expect(app.sent('/application/start')).toHaveLength(2);
    expect(app.sent('/user/account/create')).toHaveLength(1);
  });
});

describe.each([
  ['personal-information', '/application/details/personal', 'employment-details'],
  ['employment-details', '/application/details/employment', 'loan-offer'],
  ['loan-offer', '/application/details/loan/offer/accept', 'account-details'],
  ['account-details', '/application/details/account', 'form-preview'],
] as const)('The step %s', (step, path, next) => {
  test(`waits with its buttons disabled, stays with a warning unless saved, and then goes to ${next}`, async () => {
    const reply = later();
    const app = await openStep(step, { [path]: reply.promise });
    const disabled = () => [...new Set(app.buttons().map((button) => button.getAttribute('aria-disabled')))];
    await app.complete(step);
    expect(disabled()).toEqual(['true']);

    reply.answer({ status: 'failed', message: 'Not today' });
    await app.wait();
    expect(disabled()).toEqual([null]);
    expect(app.toasts()).toEqual(['warning: Not today']);
    expect(app.address()).toBe(`/loan-application/${step}`);

    app.script[path] = DONE;
    await app.press('CONTINUE');
    expect(app.address()).toBe(`/loan-application/${next}`);
  });
});

test('a calculator’s figures replace a saved request only when they are chosen', async () => {
  await openStep('form-preview');
  const app = await openAddress('/loan-application/employment-details?amount=500000&months=6');
  expect(app.text()).toMatch(/asks for ₦2,000,000 over 12 months.*looked at ₦500,000 over 6 months/);
  await app.press('Use the new figures');
  expect([app.control('loan_amount').value, app.control('loan_tenor').value]).toEqual(['500,000', '6']);
});

test.each([
  ['a step', 'loan-offer', '/application/details/loan/offer', [409, { error_code: 'out_of_order' }]],
  [
    'a field',
    'account-details',
    '/application/details/account',
    [422, { error_code: 'invalid', errors: { branch: 'Needed' } }],
  ],
] as const)(
  'a tab whose code lacks %s that the server wants asks once, and stops for the new code',
  async (_, step, path, refusal) => {
    await openStep(step, { [path]: later().promise });
    const draft = JSON.parse(sessionStorage.getItem('loan.draft')!);
    const application = { ...draft.application, revision: 3 };
    sessionStorage.setItem('loan.draft', JSON.stringify({ ...draft, hasAddedCalls: true, application }));
    const app = await openAddress(`/loan-application/${step}`, {
      [path]: [...refusal],
      '/application/details': { ...application, loan_id: 'loan-1' },
    });
    if (step !== 'loan-offer') await app.complete(step);
    await app.wait(5000);
    expect(app.text()).toContain('We have updated this form');
    expect(app.sent(path)).toHaveLength(1);
  },
);

describe('The offer', () => {
  test('says to wait, and then congratulates', async () => {
    const reply = later();
    const app = await openStep('loan-offer', { '/application/details/loan/offer': reply.promise });
    expect(app.text()).toContain('Please wait...');
    reply.answer(OFFER);
    await app.wait();
    expect(app.text()).toContain('Congratulations, You have been pre-approved for a loan.');
  });

  test('a refusal says sorry with no toast, and BACK leaves no offer behind', async () => {
    const app = await openStep('loan-offer', {
      '/application/details/loan/offer': [400, { message: 'Low income' }],
    });
    expect(app.text()).toContain('We are sorry but you do not qualify for a loan offer right nowLow income');
    expect(app.toasts()).toEqual([]);
    await app.press('BACK');
    expect(app.address()).toBe('/loan-application/employment-details');
    expect(app.stored().application).toMatchObject({ ceiling: null, quote: null, accepted: null });
  });

  test.each([
    [429, { message: 'Slow down' }],
    [503, {}],
    [403, 'A firewall’s page'],
  ] as const)('a %i is not a refusal', async (status, body) => {
    const app = await openStep('loan-offer', { '/application/details/loan/offer': [status, body] });
    expect(app.text()).toContain('We could not load your offer');
  });

  test.each([
    [{ loan_tenor: 9 }, { loan_amount: 623_000, loan_tenor: 9 }],
    [{ loan_amount: '400,000.1' }, { loan_amount: 400_000.1, loan_tenor: 12 }],
  ])('changing %o recalculates, with all but the box disabled meanwhile', async (change, asked) => {
    const reply = later();
    const app = await openStep('loan-offer', { '/application/calculate': reply.promise });
    const disabled = () =>
      [...document.querySelectorAll('main :is(input, select, button)')].map((one) =>
        one.getAttribute('aria-disabled'),
      );
    await app.fill(change);
    await app.leave('loan_amount');
    expect(await app.sent('/application/calculate')[0]!.json()).toEqual({
      ...asked,
      monthly_repayment: OFFER.monthly_repayment,
    });
    expect(disabled()).toEqual([null, ...Array(4).fill('true')]);

    reply.answer({ result: { ...asked, monthly_repayment: 90_000 } });
    await app.wait();
    expect(disabled()).toEqual(Array(5).fill(null));
    await app.press('CONTINUE');
    expect(await app.sent('/application/details/loan/offer/accept')[0]!.json()).toEqual({
      ...asked,
      monthly_repayment: 90_000,
      loan_id: 'loan-1',
      writer: expect.any(String),
      attempt: 1,
    });
  });

  test('CONTINUE straight after typing an amount prices it, and accepts nothing unseen', async () => {
    const app = await openStep('loan-offer', { '/application/calculate': later().promise });
    await app.complete('loan-offer', { loan_amount: '300,000' });
    expect(app.sent('/application/calculate')).toHaveLength(1);
    expect(app.sent('/application/details/loan/offer/accept')).toEqual([]);
  });
});

describe('Submitting', () => {
  test('when the lender’s terms have changed since accepting, the new offer is shown and nothing is accepted', async () => {
    const app = await openStep('form-preview', {
      '/application/submit': [409, { message: 'Changed', error_code: 'offer_changed' }],
      '/application/details/loan/offer': { ...OFFER, loan_amount: 600_000 },
    });
    await app.press('SUBMIT');
    expect(app.text()).toContain('₦600,000 over 12 months');
    expect(app.stored().application.accepted).toBeNull();
  });

  test.each(['5 seconds', 'a click'])(
    'after %s the application is cleared, the link opens and the start returns',
    async (cue) => {
      const app = await openStep('form-preview');
      await app.press('SUBMIT');
      expect(app.text()).toMatch(/^Application successful!.*redirected.*bank statement.*Go to Okra$/);
      await app.wait(4999);
      expect(window.open).not.toHaveBeenCalled();

      await (cue === 'a click' ? app.press('Go to Okra') : app.wait(1));
      expect(app.address()).toBe(START);
      expect(document.body.textContent).not.toContain('Step 1 of');
      const held = Object.entries(app.stored()).filter(([, value]) => value !== null);
      expect(held.map(([key]) => key)).toEqual(['version', 'sentFiles', 'receipt']);
      await app.wait(5000);
      expect(window.open).toHaveBeenCalledExactlyOnceWith(
        'https://link.example.com/statement',
        '_blank',
        'noopener,noreferrer',
      );
    },
  );

  test.each(['javascript:alert(1)', ' JavaScript:alert(1)', 'data:text/html,x', '//example.com'])(
    'the redirect %s is neither opened nor linked',
    async (redirect_url) => {
      const app = await openStep('form-preview', { '/application/submit': { ...DONE, redirect_url } });
      await app.press('SUBMIT');
      await app.wait(5000);
      expect(app.text()).toContain('Application received');
      expect(window.open).not.toHaveBeenCalled();
      expect(document.querySelector('main a[target]')).toBeNull();
    },
  );
});
