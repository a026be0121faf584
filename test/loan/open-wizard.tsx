/** The real app in jsdom, on a scripted network and a stopped clock, for tests written from the product's rules. */
import '../support/dom.ts';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createMemoryHistory, RouterProvider } from '@tanstack/react-router';
import { act, cleanup, fireEvent, render } from '@testing-library/react';
import { StrictMode } from 'react';
import { toast } from 'react-hot-toast/headless';
import { onTestFinished, vi } from 'vitest';
import { createAppRouter } from '../../src/routes/router.ts';
import { BANK_ACCOUNTS, EMPLOYMENT, newPerson, OFFER, PERSONAL } from '../support/applicant.ts';

export const PERSON = newPerson({ email: 'ada@example.com', bvn: '22255501420' });
export const DONE = { status: 'success', message: 'Saved' };
export const SESSION = { token: 'token-1', email: PERSON.email };

/** A body, a status with a body, no network, or no answer yet. */
type Answer = object | [status: number, body: unknown] | 'offline' | Promise<object>;

const USUAL: Record<string, Answer> = {
  '/user/account/create': { auth_method: 'NONE', access_token: SESSION.token },
  '/user/account/payment/create': { status: 'success', message: 'Account created' },
  '/user/account/login': { authenticated: true, access_token: 'token-2' },
  '/application/start': { loan_id: 'loan-1' },
  '/application/details/personal': DONE,
  '/application/details/employment': DONE,
  '/application/details/loan/offer': OFFER,
  '/application/details/loan/offer/accept': DONE,
  '/application/details/account': DONE,
  '/application/submit': { ...DONE, redirect_url: 'https://link.example.com/statement' },
};

const SAVED = {
  'start-application': null,
  'personal-information': {},
  'employment-details': { personal: PERSONAL },
  'loan-offer': { personal: PERSONAL, employment: EMPLOYMENT },
  'account-details': { personal: PERSONAL, employment: EMPLOYMENT, accepted: OFFER },
  'form-preview': { personal: PERSONAL, employment: EMPLOYMENT, accepted: OFFER, account: BANK_ACCOUNTS },
};

export type StepAddress = keyof typeof SAVED;

export const file = (name = 'id.pdf', content = '%PDF-1.7') =>
  new File([Buffer.from(content, 'latin1')], name);

const { marital_status_label, ...personal } = PERSONAL;
const { education_level: _askedOnce, ...employment } = EMPLOYMENT;
export const ANSWERS = {
  'start-application': { ...PERSON, consent: true },
  'personal-information': { ...personal, marital_status: marital_status_label, file: file() },
  'employment-details': { ...employment, file: file() },
  'loan-offer': {},
  'account-details': BANK_ACCOUNTS,
  'form-preview': {},
};

/** Lets promises, React and the scripted network run dry, then moves the clock on by `ms`. */
async function settle(ms = 0) {
  await act(() => vi.advanceTimersByTimeAsync(ms));
  for (let turn = 0; turn < 6; turn++) await act(() => nextTurn());
}

export async function openAddress(address: string, answers: Record<string, Answer> = {}) {
  const script = { ...USUAL, ...answers };
  const requests: { path: string; request: Request }[] = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  vi.stubGlobal('scrollTo', () => {});
  vi.stubGlobal('open', vi.fn());
  vi.stubGlobal('fetch', async (request: Request) => {
    const path = new URL(request.url).pathname.replace('/api', '');
    requests.push({ path, request: request.clone() });
    const answer = await (script[path] ?? [404, {}]);
    if (answer === 'offline') throw new TypeError('Failed to fetch');
    return Array.isArray(answer) ? Response.json(answer[1], { status: answer[0] }) : Response.json(answer);
  });
  onTestFinished(() => {
    cleanup();
    toast.remove();
    sessionStorage.clear();
    localStorage.clear();
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });

  cleanup();
  const router = createAppRouter(createMemoryHistory({ initialEntries: [address] }));
  await router.load();
  render(
    <StrictMode>
      <RouterProvider router={router} />
    </StrictMode>,
  );
  await settle();

  const front = () => document.querySelector('dialog') ?? document.querySelector('main')!;
  const control = (name: string) => front().querySelector<HTMLInputElement>(`[name="${name}"]`)!;
  const buttons = () => [...front().querySelectorAll('button')];

  function enter(name: string, value: unknown) {
    if (!control(name)) {
      const [year = '', month = '', day = ''] = String(value).split('-');
      for (const [part, text] of Object.entries({ day, month, year })) enter(`${name}_${part}`, text);
    } else if (typeof value === 'boolean') fireEvent.click(control(name));
    else if (value instanceof File) fireEvent.change(control(name), { target: { files: [value] } });
    else fireEvent.change(control(name), { target: { value: String(value) } });
  }

  const app = {
    script,
    control,
    buttons,
    wait: settle,
    address: () => router.history.location.href,
    text: () => front().textContent,
    stored: () => JSON.parse(sessionStorage.getItem('loan.draft')!),
    sent: (path: string) => requests.filter((one) => one.path === path).map(({ request }) => request),
    toasts: () =>
      [...document.querySelectorAll<HTMLElement>('[data-tone][role]')].map(
        (one) => `${one.dataset.tone}: ${one.textContent}`,
      ),
    /** The message beside a field, if it shows one. */
    errorOf: (name: string) =>
      front().querySelector(`[data-field="${name}"][data-invalid] [id$="-about"] > :last-child`)?.textContent,
    async fill(values: Record<string, unknown>) {
      for (const [name, value] of Object.entries(values)) enter(name, value);
      await settle();
    },
    async leave(name: string) {
      fireEvent.blur(control(name));
      await settle(1);
    },
    async press(name: string) {
      fireEvent.click(buttons().find((button) => button.textContent === name)!);
      await settle();
    },
    async complete(step: StepAddress, changes: Record<string, unknown> = {}) {
      await app.fill({ ...ANSWERS[step], ...changes });
      await app.press(step === 'form-preview' ? 'SUBMIT' : 'CONTINUE');
    },
  };
  return app;
}

/** Opens a step with the ones before it saved. */
export function openStep(step: StepAddress, answers: Record<string, Answer> = {}, query = '') {
  const saved = SAVED[step];
  const application = { loanId: 'loan-1', revision: null, isBehind: false, ...saved };
  if (saved)
    sessionStorage.setItem(
      'loan.draft',
      JSON.stringify({ version: 1, session: SESSION, applicant: PERSON, application }),
    );
  return openAddress(`/loan-application/${step}${query}`, answers);
}

export function later() {
  let answer = (_body: object) => {};
  const promise = new Promise<object>((resolve) => (answer = resolve));
  return { promise, answer };
}
