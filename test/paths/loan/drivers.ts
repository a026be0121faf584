/** How a person performs each event of the loan chart. */
import { eachFormStep, FORM_STEPS } from '../../../domain/loan/progress.ts';
import { codeFields, type CodeAnswers } from '../../../domain/loan/sign-in.ts';
import { startFields } from '../../../domain/loan/start.ts';
import { STEPS, type FormStep } from '../../../domain/loan/steps.ts';
import { asksEmail } from '../../../flow/samples/loan-coming-back.ts';
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { saveEvent, type LoanEvent, type SaveEvent, type Sent } from '../../../machines/loan/events.ts';
import { addressOf } from '../../../tools/qa/player/addresses.ts';
import { boxes, beginEdit, leaveBlank, sendingButton } from '../../../tools/qa/player/forms.ts';
import type { Link } from '../../../tools/qa/player/tab.ts';
import type { Drivers, From, UserActions } from '../../../tools/qa/player/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './boxes.ts';
import { loanOf } from './pages.ts';

type At = From<LoanContext>;

const NAVIGATION = Object.fromEntries([
  ['start', 'Start Application'],
  ...STEPS.map(({ id, title }) => [id, title]),
]);

/** The site's own links to the two forms that it has links to. */
const LINKS: Record<string, Link[]> = {
  start: [['GET A LOAN'], ['APPLY NOW']],
  entry: [['GET A LOAN'], ['APPLY NOW', 'last']],
};

const FOLLOWED: Record<string, string> = {
  'OPEN.signIn': 'SIGN IN',
  'OPEN.standing': 'See where it stands',
  'OPEN.confirm': 'confirm your email',
  'OPEN.keyFacts': 'Key facts',
  'OPEN.sendDocuments': 'SEND DOCUMENTS',
};

/** By the last part of the state. */
const CANCELS: Record<string, string> = {
  confirming: 'Keep it',
  confirmingAcceptance: 'Not yet',
  confirmingDecline: 'Not yet',
  afresh: 'Go back',
  signingOut: 'Stay',
  unknown: 'Back to my answers',
  slow: 'Cancel upload',
};

const CONFIRMS: Record<string, string> = {
  signingOut: 'Yes, sign out',
  'status.confirming': 'Yes, withdraw',
  'status.confirmingAcceptance': 'Yes, accept',
  'status.confirmingDecline': 'Yes, decline',
};

async function giveEmailIfAsked(person: UserActions, Email: string | undefined, at: At) {
  if (asksEmail(at)) await person.fill({ Email: Email! });
}

function fillCode(person: UserActions, answers: Partial<CodeAnswers>) {
  return person.fill(answers.pin ? boxes(codeFields, answers) : { Code: answers.otp! });
}

function saverOf({ id, fields }: FormStep) {
  return async (person: UserActions, { answers }: Sent<SaveEvent>, { sample }: At) => {
    await person.fill(
      id === 'account' ? forms.toFillIn(forms.accountBoxes(answers)) : boxes(fields, answers),
    );
    await person.press(sendingButton(sample));
  };
}

export const drivers: Drivers<LoanEvent, LoanContext> = {
  OPEN(
    person,
    { page, isRevisit, referralCode: code, returnCustomer, documentsToken, emailedLink, requestedLoan },
    { state, sample, screen, context },
  ) {
    if (sample === 'OPEN.status' && screen?.heading) return person.follow('My application');
    if (isRevisit) return person.press(NAVIGATION[page]);
    if (sample === 'OPEN.standing' && state.startsWith('documents') && !context.session)
      return person.follow('Sign in to see where it stands');
    if (sample in FOLLOWED && state !== 'arriving') return person.follow(FOLLOWED[sample]!);
    const loan = requestedLoan && { amount: `${requestedLoan.amount}`, months: `${requestedLoan.months}` };
    const query = { ...emailedLink, ...loan, token: documentsToken, code, returncustomer: returnCustomer };
    const address = addressOf({ route: ADDRESSES[page], query });
    return state === 'arriving' && LINKS[page] ? person.enter(LINKS[page], address) : person.visit(address);
  },
  async APPLY(person, { requestedLoan }) {
    await person.fill(forms.entryBoxes(requestedLoan));
    await person.press('APPLY');
  },
  async START(person, { answers }, { sample }) {
    if (sample === 'START.mended') await person.pressToFill('Yes, use that', 'Email', answers.email);
    else await person.fill({ ...boxes(startFields, answers), [forms.CONSENT]: 'yes' });
    await person.press('CONTINUE');
  },
  async CORRECT(person, { answers }, { context }) {
    await person.fill({
      ...boxes(startFields, answers),
      ...(context.needsDetails && { [forms.CONSENT]: 'yes' }),
    });
    await person.press('CONTINUE');
  },
  async CHOOSE_PIN(person, { pin }) {
    await person.fill({ PIN: pin, 'PIN again': pin });
    await person.press('Continue');
  },
  async SIGN_IN(person, { answers }, at) {
    await giveEmailIfAsked(person, answers.email, at);
    await person.fill({ PIN: answers.pin });
    await person.press('Continue');
  },
  async EMAIL_CODE(person, { email }, at) {
    await giveEmailIfAsked(person, email, at);
    await person.press(at.state.startsWith('signIn') ? 'Email me a code' : 'Email me a new code');
  },
  async HAVE_CODE(person, { email }, at) {
    await giveEmailIfAsked(person, email, at);
    await person.press(at.context.emailedLink?.otp ? 'Choose a new PIN' : 'I already have a code');
  },
  async VERIFY(person, { answers }) {
    await fillCode(person, answers);
    await person.press('Continue');
  },
  async ASK_AFRESH(person, _, at) {
    if (at.state.endsWith('askingOwner')) return person.press('No, it is not');
    await fillCode(person, { ...APPLICANT, otp: SECRETS.code, pin: SECRETS.pin });
    return person.press(at.sample === 'ASK_AFRESH.press' ? 'Start afresh' : 'Someone else used my email');
  },
  START_AFRESH: (person) => person.press('Yes, start afresh'),
  CONFIRM_MINE: (person) => person.press('Yes, it is mine'),
  USE_EMAIL: (person) => person.press('Sign in with your email'),
  SIGN_OUT: (person) => person.press('Sign out'),
  NEARLY_IDLE: (person) => person.meanwhile({ leftForMs: 14 * 60_000 }),
  FORGET: (person) => person.meanwhile('forgotten'),
  IDLE: (person) => person.meanwhile({ leftForMs: 15 * 60_000 }),
  ABANDON: (person) => person.meanwhile({ leftForMs: 60 * 60_000 }),
  KEY_CHANGED: (person, { resumeKey }) => person.meanwhile({ sharedKey: resumeKey }),
  RETURN: (person) => person.meanwhile('return'),
  WITHDRAW: (person) => person.press('Withdraw'),
  ACCEPT_OFFER: (person) => person.press('ACCEPT'),
  DECLINE_OFFER: (person) => person.press('DECLINE'),
  CONFIRM: (person, _, { state }) => person.press(CONFIRMS[state]!),
  PRINT: (person) => person.press('PRINT'),
  PICK_FILE: (person, { file, field = 'file' }, { context }) =>
    person.pick(FORM_STEPS.find(({ id }) => id === context.destination)!.fields[field]!.label, file),
  REMOVE_BACK: (person) => person.press('Remove the back'),
  ...eachFormStep(saverOf, saveEvent),
  async ADJUST(person, { requestedLoan }, { sample, context }) {
    if (sample === 'ADJUST.more') return person.press(`take ${loanOf(context.application.ceiling!.longer!)}`);
    if (sample === 'ADJUST.slider') return person.slide('Loan amount slider', requestedLoan.amount);
    await person.fill(forms.offerBoxes(requestedLoan));
    return person.pressEnter('Loan amount');
  },
  KEEP_FILE(person, _, { context: { destination, picks, application } }) {
    const { document } = FORM_STEPS.find(({ id }) => id === destination)!;
    return person.press(`Keep ${picks[destination]?.file?.name ?? application.documents[document!]}`);
  },
  EDIT: beginEdit,
  CONTINUE(person, _, { state, context }) {
    if (state === 'submitted') return person.press(`Go to ${context.receipt?.redirect_name ?? 'Okra'}`);
    if (state.startsWith('status'))
      return person.press(context.submitted?.has_draft ? 'Continue' : 'Start another application');
    return person.press(state === 'opening.alreadyApplied' ? 'Start another application' : 'CONTINUE');
  },
  CANCEL: (person, _, { state }) =>
    person.press(
      state.startsWith('confirmingEmail') ? 'Not now' : (CANCELS[state.split('.').at(-1)!] ?? 'Cancel'),
    ),
  CHANGE: (person, { page }) =>
    person.press(`Change ${STEPS.find(({ id }) => id === page)?.heading.toLowerCase() ?? 'your details'}`),
  UPLOAD: (person, { kind, files }) => person.pick(forms.DOCUMENTS[kind], ...files),
  RESEND: (person) => person.press('Try again'),
  LEAVE_OUT: (person) => person.press('Leave it out'),
  TAKE_BACK: (person, { id }, { context }) => person.press(`Take back ${context.sentFiles[id]!.name}`),
  async GIVE_PASSWORD(person, { password }) {
    await person.fill({ 'PDF password': password });
    await person.press('Check password');
  },
  INVALID: leaveBlank,
  async ACCEPT(person, { requestedLoan }) {
    await person.fill(forms.offerBoxes(requestedLoan));
    await person.press('CONTINUE');
  },
  BACK: (person, _, { sample }) => person.press(sample === 'BACK.correct' ? 'Correct these details' : 'BACK'),
  DISCARD: (person) => person.press('Undo my changes'),
  DISMISS: (person) => person.press('Dismiss'),
  KEEP_MINE: (person, _, { state }) =>
    person.press(state === 'whichLoan' ? 'Keep my application' : 'Keep what I typed here'),
  RESUME: (person) => person.press('Continue where you left off'),
  RETRY: (person, _, { state }) => person.press(state === 'opening.outdated' ? 'RELOAD' : 'TRY AGAIN'),
  START_AGAIN: (person, _, { sample }) =>
    person.press(sample.endsWith('notYou') ? 'Not you?' : 'Not you? Start again'),
  SUBMIT: (person) => person.press('SUBMIT'),
  USE_NEWER: (person, _, { state }) =>
    person.press(state === 'whichLoan' ? 'Use the new figures' : 'Use the newer answers'),
  USE_PIN: (person) => person.press('I remember my PIN'),
};
