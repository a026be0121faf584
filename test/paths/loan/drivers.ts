/** How a person performs each event of the loan chart. */
import { eachFormStep, FORM_STEPS } from '../../../domain/loan/progress.ts';
import { codeFields, startFields, type CodeAnswers } from '../../../domain/loan/start.ts';
import { STEPS, type FormStep } from '../../../domain/loan/steps.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { saveEvent, type LoanEvent, type SaveEvent, type Sent } from '../../../machines/loan/events.ts';
import { addressOf } from '../support/addresses.ts';
import { boxes, emptyABox, leaveBlank } from '../support/forms.ts';
import type { Person } from '../support/person.ts';
import type { Drivers } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './boxes.ts';

async function giveEmailIfAsked(person: Person, email: string) {
  if (await person.sees('Email')) await person.fill({ Email: email });
}

async function fillCode(person: Person, answers: CodeAnswers) {
  const { Email, ...others } = boxes(codeFields, answers);
  await giveEmailIfAsked(person, Email!);
  await person.fill(others);
}

function saverOf({ fields }: FormStep) {
  return async (person: Person, { answers }: Sent<SaveEvent>) => {
    await person.fill(boxes(fields, answers));
    await person.press('CONTINUE');
  };
}

export const drivers: Drivers<LoanEvent, LoanContext> = {
  OPEN(person, { page, isRevisit, referralCode: code, returnCustomer, documentsToken }) {
    if (isRevisit) return person.press('Start Application');
    const query = { code, returncustomer: returnCustomer, token: documentsToken };
    return person.visit(addressOf({ route: ADDRESSES[page], query }));
  },
  async APPLY(person, { requestedLoan }) {
    await person.fill(forms.entryBoxes(requestedLoan));
    await person.press('APPLY');
  },
  async START(person, { answers }) {
    await person.fill({ ...boxes(startFields, answers), [forms.CONSENT]: 'yes' });
    await person.press('CONTINUE');
  },
  async CORRECT(person, { answers }, { context }) {
    await person.fill({
      ...boxes(startFields, answers),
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
  PICK_FILE: (person, { file }, { context }) =>
    person.pick(FORM_STEPS.find(({ id }) => id === context.returnTo)!.fields.file!.label, file),
  ...eachFormStep(saverOf, saveEvent),
  async ADJUST(person, { requestedLoan }) {
    await person.fill(forms.offerBoxes(requestedLoan));
    await person.pressEnter('Loan amount');
  },
  KEEP_FILE(person, _, { context: { returnTo, picks, application } }) {
    const { document } = FORM_STEPS.find(({ id }) => id === returnTo)!;
    return person.press(`Keep ${picks[returnTo]?.file?.name ?? application.documents[document!]}`);
  },
  EDIT: emptyABox,
  CONTINUE(person, _, { state, context }) {
    if (state === 'submitted') return person.press(`Go to ${context.receipt?.redirect_name}`);
    return person.press(state === 'opening.alreadyApplied' ? 'Start another application' : 'CONTINUE');
  },
  CANCEL: (person, _, { state }) => person.press(state.endsWith('.slow') ? 'Cancel upload' : 'Cancel'),
  CHANGE: (person, { page }) =>
    person.press(`Change ${STEPS.find(({ id }) => id === page)?.heading.toLowerCase() ?? 'your details'}`),
  UPLOAD: (person, { kind, file }) => person.pick(forms.DOCUMENTS[kind], file),
  INVALID: leaveBlank,
  ACCEPT: (person) => person.press('CONTINUE'),
  BACK: (person) => person.press('BACK'),
  DISCARD: (person) => person.press('Undo my changes'),
  DISMISS: (person) => person.press('Dismiss'),
  KEEP_MINE: (person) => person.press('Keep what I typed here'),
  RESUME: (person) => person.press('Continue where you left off'),
  RETRY: (person) => person.press('TRY AGAIN'),
  START_AGAIN: (person) => person.press('Not you? Start again'),
  SUBMIT: (person) => person.press('SUBMIT'),
  USE_NEWER: (person) => person.press('Use the newer answers'),
  USE_PIN: (person) => person.press('Use my PIN'),
};
