/** How a person performs each event of the loan chart. */
import type { CodeAnswers } from '../../../domain/forms.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import type { LoanIntent } from '../../../machines/loan/events.ts';
import { addressOf } from '../support/addresses.ts';
import { dateBoxes, leaveBlank } from '../support/forms.ts';
import type { Person } from '../support/person.ts';
import type { Drivers } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './forms.ts';

const TYPING_PAUSE_MS = 700;

const SECTIONS: Record<string, string> = {
  review: 'your details',
  personal: 'personal information',
  employment: 'employment information',
  offer: 'loan offer',
  account: 'account details',
};

async function giveEmailIfAsked(person: Person, email: string) {
  if (await person.sees('Email')) await person.fill({ Email: email });
}

async function fillCode(person: Person, { email, otp, dob, pin }: CodeAnswers) {
  await giveEmailIfAsked(person, email);
  await person.fill({ Code: otp, ...dateBoxes('Date of birth', dob), 'New PIN': pin });
}

export const drivers: Drivers<LoanIntent, LoanContext> = {
  OPEN(person, { page, isRevisit, code, returnCustomer, documentsToken }) {
    if (isRevisit) return person.press('Start Application');
    const query = { code, returncustomer: returnCustomer, token: documentsToken };
    return person.visit(addressOf({ route: ADDRESSES[page], query }));
  },
  async APPLY(person, { wish }) {
    await person.fill(forms.entryBoxes(wish));
    await person.press('APPLY');
  },
  async START(person, { answers }) {
    await person.fill({ ...forms.startBoxes(answers), [forms.CONSENT]: 'yes' });
    await person.press('CONTINUE');
  },
  async CORRECT(person, { answers }, { context }) {
    await person.fill({
      ...forms.startBoxes(answers),
      ...(context.needsDetails && { [forms.CONSENT]: 'yes' }),
    });
    await person.press('CONTINUE');
  },
  async SIGN_IN(person, { answers }) {
    await giveEmailIfAsked(person, answers.email);
    await person.fill({ PIN: answers.pin });
    await person.press('Continue');
  },
  async EMAIL_CODE(person, { email }, { state }) {
    await giveEmailIfAsked(person, email);
    await person.press(state.startsWith('signIn.pin') ? 'Email me a code' : 'Email me a new code');
  },
  async HAVE_CODE(person, { email }) {
    await giveEmailIfAsked(person, email);
    await person.press('I already have a code');
  },
  async VERIFY(person, { answers }) {
    await fillCode(person, answers);
    await person.press('Continue');
  },
  async START_AFRESH(person, { answers }) {
    await fillCode(person, answers);
    await person.press('Start afresh');
  },
  async SAVE_PERSONAL(person, { answers, file }) {
    await person.fill(forms.personalBoxes(answers));
    if (file) await person.pick('Your ID', file);
    await person.press('CONTINUE');
  },
  async SAVE_EMPLOYMENT(person, { answers, file }) {
    await person.fill(forms.employmentBoxes(answers));
    if (file) await person.pick('Work ID', file);
    await person.press('CONTINUE');
  },
  async ADJUST(person, { wish }, { context }) {
    await person.fill(forms.offerBoxes(wish));
    if (wish.months === context.application.quote?.loan_tenor) await person.wait(TYPING_PAUSE_MS);
  },
  async SAVE_ACCOUNT(person, { answers }) {
    await person.fill(forms.accountBoxes(answers));
    await person.press('CONTINUE');
  },
  CONTINUE(person, _, { state, context }) {
    if (state === 'submitted') return person.press(`Go to ${context.receipt?.redirect_name}`);
    return person.press(state === 'opening.alreadyApplied' ? 'Start another application' : 'CONTINUE');
  },
  CANCEL: (person, _, { state }) => person.press(state.endsWith('.slow') ? 'Cancel upload' : 'Cancel'),
  CHANGE: (person, { page }) => person.press(`Change ${SECTIONS[page]}`),
  UPLOAD: (person, { kind, file }) => person.pick(forms.DOCUMENTS[kind], file),
  INVALID: leaveBlank,
  ACCEPT: (person) => person.press('CONTINUE'),
  BACK: (person) => person.press('BACK'),
  DISMISS: (person) => person.press('Dismiss'),
  KEEP_MINE: (person) => person.press('Keep what I typed here'),
  RESUME: (person) => person.press('Continue where you left off'),
  RETRY: (person) => person.press('TRY AGAIN'),
  START_AGAIN: (person) => person.press('Not you? Start again'),
  SUBMIT: (person) => person.press('SUBMIT'),
  USE_NEWER: (person) => person.press('Use the newer answers'),
  USE_PIN: (person) => person.press('Use my PIN'),
};
