/** A person at the wizard. Controls are found by their wire names, which are a promise to QA's tools. */
import { expect, type Page } from '@playwright/test';
import type { Fields } from '../../domain/form.ts';
import { account } from '../../domain/loan/account.ts';
import { employment } from '../../domain/loan/employment.ts';
import { personal } from '../../domain/loan/personal.ts';
import { FORM_STEPS } from '../../domain/loan/progress.ts';
import { pdfSaying } from '../../flow/samples/files.ts';
import * as sample from '../support/applicant.ts';
import { isInView } from './phone.ts';

export type Answers = Record<string, string | boolean | Upload>;
export type Upload = { name: string; mimeType: string; buffer: Buffer };

export const pdf = (name: string, content = name): Upload => ({
  name,
  mimeType: 'application/pdf',
  buffer: Buffer.from(pdfSaying(content)),
});

/** The API's sample as it is typed, in the order of the form. What the form fills in by itself is undefined. */
function typed(
  fields: Fields,
  answers: Record<string, string | number | undefined>,
  otherwise: Partial<Answers>,
): Answers {
  const inBoxes = Object.entries(fields).map(([name, { kind, controlName = name }]) => [
    controlName,
    answers[name] === undefined ? undefined : kind === 'tickBox' || String(answers[name]),
  ]);
  const all = Object.entries<Answers[string]>({ ...Object.fromEntries(inBoxes), ...otherwise });
  return Object.fromEntries(all.filter(([, answer]) => answer !== undefined));
}

export const PERSONAL = typed(personal.fields, sample.PERSONAL, {
  marital_status: 'Widow',
  education_level: 'HND',
  next_kin_telephone: '0803-555-0143',
  file: pdf('id.pdf'),
});

/** These are offered 623,000 over 12 months. */
export const EMPLOYMENT = typed(employment.fields, sample.EMPLOYMENT, {
  employment_start_date: '2019-2-1',
  education_level: undefined,
  file: pdf('work-id.pdf'),
  net_monthly_income: '300,000',
  other_obligation: '20,000',
  loan_amount: '2,000,000',
});

export const ACCOUNT = typed(account.fields, sample.BANK_ACCOUNTS, {
  same_account: true,
  preffered_account_bankcode: undefined,
  preferred_account_number: undefined,
});

export const NOTE = {
  investment_type: 'Fixed',
  amount: '500,000',
  duration: '180',
  repayment_type: 'At Maturity',
};

export const PIN = '2580';

export const DATES = [
  'dob',
  'startdate',
  ...FORM_STEPS.flatMap(({ fields }) => Object.keys(fields).filter((name) => fields[name]!.kind === 'date')),
];
const STEPS = ['personal', 'employment', 'offer', 'account', 'preview', 'submitted'] as const;

export class Applicant {
  page: Page;
  readonly person: ReturnType<typeof sample.newPerson>;
  /** Every API call that the page has begun, as `POST /path`. */
  readonly calls: string[] = [];

  constructor(page: Page, person = sample.newPerson()) {
    this.page = page;
    this.person = person;
    page.on('request', (request) => {
      const { pathname } = new URL(request.url());
      if (pathname.startsWith('/api/')) this.calls.push(`${request.method()} ${pathname.slice(4)}`);
    });
  }

  /** The dialog when one is open, since the page behind it is inert. Playwright is slow with CSS's `:has`. */
  get #front() {
    return this.page.locator('//dialog | //*[@data-state][not(.//dialog)]//main');
  }

  control(name: string) {
    return this.#front.locator(`[name="${name}"]`);
  }

  button(name: string) {
    return this.#front.getByRole('button', { name, exact: true });
  }

  get toasts() {
    return this.page.getByRole('region', { name: 'Notifications' });
  }

  press(name: string) {
    return this.button(name).click();
  }

  open(step: string) {
    return this.page.goto(`/#/loan-application/${step}`);
  }

  reload() {
    return this.page.reload();
  }

  /** Waits for a state of the chart, or for any state inside it. */
  isAt(state: string, timeout?: number) {
    return expect(this.page.locator('[data-state]')).toHaveAttribute(
      'data-state',
      new RegExp(`^${state}(\\.|$)`),
      { timeout },
    );
  }

  async holds(values: Record<string, string>) {
    for (const [name, value] of Object.entries(values)) await expect(this.control(name)).toHaveValue(value);
  }

  sees(text: string | RegExp) {
    return expect(this.page.getByText(text)).toBeVisible();
  }

  /** Without scrolling. */
  seesInView(text: string | RegExp) {
    return isInView(this.page.getByText(text));
  }

  reads(text: string | RegExp) {
    return expect(this.page.getByRole('main')).toContainText(text);
  }

  isTold(text: string) {
    return expect(this.toasts).toContainText(text);
  }

  seesBeside(name: string, text: RegExp) {
    return expect(this.control(name)).toHaveAccessibleDescription(text);
  }

  reference() {
    return this.page.locator('p', { hasText: 'Your reference is' }).locator('strong').innerText();
  }

  seesHeading(name: string | RegExp) {
    return expect(this.page.getByRole('heading', { name })).toBeVisible();
  }

  async seesRows(...names: (string | RegExp)[]) {
    for (const name of names) await expect(this.page.getByRole('row', { name })).toBeVisible();
  }

  async fill(answers: Answers) {
    const boxes = Object.entries(answers).flatMap(([name, value]) =>
      DATES.includes(name)
        ? (value as string)
            .split('-')
            .map((part, at) => [`${name}_${['year', 'month', 'day'][at]}`, part] as const)
            .reverse()
        : [[name, value] as const],
    );
    if (boxes.length === 0) return;
    await this.control(boxes[0]![0]).waitFor({ state: 'attached' });
    const lists = await this.page.evaluate(() =>
      Array.from(document.querySelectorAll('select'), ({ name }) => name),
    );
    for (const [name, value] of boxes) {
      const control = this.control(name);
      if (typeof value === 'boolean') await control.setChecked(value);
      else if (typeof value === 'object') await control.setInputFiles(value);
      else if (lists.includes(name)) await control.selectOption(value);
      else await control.fill(value);
    }
  }

  async answer(answers: Answers, button = 'CONTINUE') {
    await this.fill(answers);
    await this.press(button);
  }

  /** Types an amount on the offer, and presses Enter. */
  async ask(loan_amount: string) {
    await this.fill({ loan_amount });
    await this.control('loan_amount').press('Enter');
  }

  /** A copy of this tab, as the browser's "Duplicate" makes. */
  async duplicate() {
    const stored = await this.page.evaluate(() => Object.entries(sessionStorage));
    const page = await this.page.context().newPage();
    await page.addInitScript((entries) => {
      // The browser's own error page has no storage.
      if (location.protocol === 'http:' && sessionStorage.length === 0)
        for (const [key, text] of entries) sessionStorage.setItem(key, text);
    }, stored);
    await expect(() => page.goto(this.page.url())).toPass({ intervals: [100] });
    return new Applicant(page, this.person);
  }

  start(changes: Answers = {}) {
    return this.answer({ ...this.person, consent: true, ...changes });
  }

  async choosePin() {
    await this.isAt('personal.choosingPin', 30_000);
    await this.answer({ pin: PIN, pin_again: PIN }, 'Continue');
  }

  /** A new applicant's way from the start form to personal details. */
  async signUp(changes: Answers = {}) {
    await this.start(changes);
    await this.isAt('personal', 30_000);
    // A server with only the base calls has no PIN to choose.
    if (await this.control('pin').isVisible()) await this.choosePin();
    await this.isAt('personal.form');
  }

  /** The answers to the investor's form, but for consent. */
  get asInvestor() {
    const { dob: _, ...person } = this.person;
    const bank = { bankcode: '011', accountnumber: '0000014579' };
    return {
      title: 'Dr',
      gender: 'female',
      ...person,
      ...bank,
      valid_id_type: "Voter's Card",
      file: pdf('id.pdf'),
    };
  }

  /** From the start form, which must be open, to the given step. */
  async continueTo(last: (typeof STEPS)[number]) {
    const moves = [
      [() => this.signUp(), 'personal.form'],
      [() => this.answer(PERSONAL), 'employment.form'],
      [() => this.answer(EMPLOYMENT), 'offer.shown'],
      [() => this.press('CONTINUE'), 'account.form'],
      [() => this.answer(ACCOUNT), 'preview.checking'],
      [() => this.press('SUBMIT'), 'submitted'],
    ] as const;
    for (const [move, state] of moves.slice(0, STEPS.indexOf(last) + 1)) {
      await move();
      await this.isAt(state, 30_000);
    }
  }

  /** A new application, as far as the given step. `arriveAt` and `unlockAt` get there in a third of the time. */
  async reach(last: (typeof STEPS)[number]) {
    await this.open('start-application');
    await this.continueTo(last);
  }
}
