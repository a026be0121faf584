/** What an applicant does. */
import type { Offer } from '../../domain/contract/application.ts';
import { sideOf } from '../../domain/files.ts';
import type { Answers } from '../../domain/form.ts';
import { ADDRESSES, type Page } from '../../domain/loan/addresses.ts';
import { applies, eachFormStep, FORM_STEPS, isSaved, placeOf } from '../../domain/loan/progress.ts';
import { startFields, type StartAnswers } from '../../domain/loan/start.ts';
import { STEPS, type FormStep, type Step } from '../../domain/loan/steps.ts';
import type { Quote } from '../../domain/offer.ts';
import { lender } from '../../lender.config.ts';
import type { PickFile } from '../../machines/files.ts';
import type { LoanContext, Question, RequestedLoan } from '../../machines/loan/context.ts';
import { saveEvent, type LoanEvent, type Opened } from '../../machines/loan/events.ts';
import { firstEdited } from '../../machines/loan/progress.ts';
import type { EventSamples, Position, Sample } from '../flow.ts';
import { isPreparing, NOT_A_DOCUMENT, pdf, picks } from './files.ts';
import { comingBackEvents, isSigningIn } from './loan-coming-back.ts';
import { documentEvents } from './loan-documents.ts';
import { maySlip } from './loan-server.ts';
import { DOCUMENTS_TOKEN, FINAL_OFFER, hasFinalOffer, isOpenToChange, REFERENCE } from './loan-submitted.ts';
import {
  ANSWERS,
  APPLICANT,
  CAMPAIGN_CODE,
  correctableIn,
  ONE_ACCOUNT,
  OTHER_ANSWERS,
  secondThought,
  SECRETS,
  isDoubting,
  slipIn,
} from './people.ts';

type At = Position<LoanContext>;
type Address = Omit<Opened, 'type'>;

/** Too long for a JavaScript number, so it shows if it is ever read as one. */
export const LOAN_ID = '723421968459640832';

const { minAmount, minMonths, amountStep } = lender.loan;

function mayOpen({ state, context }: At, page: Page): boolean {
  // Unsent documents bear only on their own page, and carried to the others they would multiply each.
  if (context.outbox.length > 0 && page !== 'documents') return false;
  return state === 'arriving' || ADDRESSES[context.destination] !== ADDRESSES[page];
}

function open(label: string, address: Address): Sample<Address, LoanContext> {
  return {
    label,
    // The campaign code is on the first address only, so the app has to carry it from there.
    data: ({ state }) => (state === 'arriving' ? { ...address, referralCode: CAMPAIGN_CODE } : address),
    when: (at) => mayOpen(at, address.page),
  };
}

function fromCalculator(
  label: string,
  changes: Partial<RequestedLoan>,
  from = 'account.form.editing',
): Sample<Address, LoanContext> {
  const { loan_amount, loan_tenor } = ANSWERS.employment;
  const requestedLoan = { amount: Number(loan_amount), months: Number(loan_tenor), ...changes };
  return {
    label,
    data: () => ({ page: 'start', requestedLoan }),
    when: ({ state }) => state === from,
    isVariant: true,
  };
}

const emailedLink = (email: string): Address => ({
  page: 'verify',
  emailedLink: { email, otp: SECRETS.code },
});

function change({ id, title }: Step): Sample<{ page: Page }, LoanContext> {
  return {
    label: `Change the ${title.toLowerCase()}`,
    data: () => ({ page: id }),
    when: ({ state, context }) => state.startsWith('preview') && applies(id, context.application),
  };
}

export function applicantOf({ applicant }: LoanContext): StartAnswers {
  return { ...APPLICANT, telephone: applicant.telephone ?? APPLICANT.telephone };
}

function hasFile({ id, document = '' }: FormStep, { picks, application }: LoanContext): boolean {
  return Boolean(picks[id]?.file ?? application.documents[document]);
}

function lacksFile(step: FormStep, context: LoanContext): boolean {
  return (
    step.document !== undefined && (!hasFile(step, context) || context.picks[step.id]?.advice !== undefined)
  );
}

/** On the form that is shown: a back is being prepared, or was refused. A good one is a variant. */
function hasBackInHand({ picks, destination }: LoanContext): boolean {
  const back = picks[sideOf(destination, 'file_back')];
  return Boolean(back?.raw ?? back?.advice);
}

function pickBack(label: string, file: (kind: string) => File): Sample<Omit<PickFile, 'type'>, LoanContext> {
  return {
    label,
    data: ({ context }) => ({
      field: 'file_back',
      file: file(stepShown(context)?.fields.file_back?.document?.kind ?? ''),
    }),
    when(at) {
      const [step, { context }] = [stepShown(at.context), at];
      const isOffered = step?.fields.file_back !== undefined && context.hasAddedCalls;
      return (
        isOffered &&
        !isPreparing(at) &&
        mayType(context) &&
        !lacksFile(step, context) &&
        !hasBackInHand(context)
      );
    },
  };
}

function stepShown({ destination }: LoanContext): FormStep | undefined {
  return FORM_STEPS.find(({ id }) => id === destination);
}

/** Changing a form that has been saved, or that had no answer, begins with EDIT. */
function mayType(context: LoanContext): boolean {
  const { destination, needsDetails, application, edited, unanswered } = context;
  if (unanswered?.page === destination && unanswered.since !== 'typed') return false;
  const step = stepShown(context);
  const isSaved = step ? Boolean(application[step.id]) : destination === 'startDetails' && !needsDetails;
  return !isSaved || edited.some((page) => page === destination);
}

function savesOf(step: FormStep): Record<string, Sample<{ answers: Answers }, LoanContext>> {
  const held = ({ context }: At): Answers => context.application[step.id] ?? ANSWERS[step.id];
  const data = (at: At): { answers: Answers } => ({ answers: held(at) });
  const isReady = (at: At): boolean =>
    !isPreparing(at) && !lacksFile(step, at.context) && !hasBackInHand(at.context);
  const early = { label: 'Fill in the form while its file is prepared', data, when: isPreparing };
  const income = {
    label: 'Change the income',
    data: (at: At) => ({
      answers: { ...held(at), net_monthly_income: other(held(at).net_monthly_income, 360_000, 330_000) },
    }),
    when: (at: At) => isReady(at) && mayType(at.context) && at.context.application.accepted !== null,
  };
  const corrected = {
    label: 'Correct a saved answer',
    data: (at: At) => ({ answers: { ...held(at), ...secondThought(step.fields, held(at)) } }),
    when: (at: At) =>
      isReady(at) && at.context.edited.includes(step.id) && isSaved(step.id, at.context.application),
  };
  const slipOf = ({ context }: At): Answers => slipIn(step.fields, context.applicant);
  const slip = {
    label: 'Fill in the form, with an answer that looks mistyped',
    data: (at: At) => ({ answers: { ...held(at), ...slipOf(at) } }),
    when: (at: At) =>
      isReady(at) && !isSaved(step.id, at.context.application) && maySlip(at.context, slipOf(at)),
  };
  const kept = { ...slip, label: 'Press “Keep what I typed”', when: isDoubting };
  const firstTime = (
    label: string,
    answers: Answers,
    isVariant = true,
  ): Sample<{ answers: Answers }, LoanContext> => ({
    label,
    isVariant,
    data: (at) => ({ answers: { ...held(at), ...answers } }),
    when: (at) => isReady(at) && !isSaved(step.id, at.context.application),
  });
  return {
    filled: { label: `Fill in the ${step.title.toLowerCase()}`, isUsual: true, data, when: isReady },
    ...(correctableIn(step.fields) && { corrected }),
    ...(Object.values(step.fields).some(({ doubt }) => doubt) && { slip, kept }),
    ...(step.document && { early }),
    ...Object.fromEntries(
      Object.entries(OTHER_ANSWERS[step.id] ?? {}).map(([name, [label, answers]]) => [
        name,
        firstTime(label, answers),
      ]),
    ),
    ...(step.id === 'account' && { same: firstTime('Tick “Same as my salary account”', ONE_ACCOUNT, false) }),
    ...(step.id === 'employment' && { income }),
  };
}

/** A sample whose data is the same wherever it is sent. */
function given<const Data>(label: string, data: Data): Sample<Data> {
  return { label, data: () => data };
}

/** The offer's controls, with one of them changed. */
function adjust(
  label: string,
  change: (shown: RequestedLoan, ceiling: Offer) => Partial<RequestedLoan>,
): Sample<{ requestedLoan: RequestedLoan }, LoanContext> {
  return {
    label,
    data({ state, context }) {
      const { loan_amount, loan_tenor } = quoteOf(context);
      const isAsked = /belowMinimum|aboveOffer|recalculating/.test(state);
      const shown = (isAsked && context.adjustment) || { amount: loan_amount, months: loan_tenor };
      return { requestedLoan: { ...shown, ...change(shown, ceilingOf(context)) } };
    },
  };
}

const isPriced = ({ state }: At): boolean => /ready|lowered|unchanged|unanswered/.test(state);

function ceilingOf({ application: { ceiling } }: LoanContext): Offer {
  if (!ceiling) throw new Error('The offer is shown without its ceiling');
  return ceiling;
}

function quoteOf({ application: { quote } }: LoanContext): Quote {
  if (!quote) throw new Error('The offer is shown without a quote');
  return quote;
}

/** Whichever of the two is not the current one. */
function other<Value>(current: Value, one: Value, another: Value): Value {
  return current === one ? another : one;
}

function offersDraft({ state, context }: At): boolean {
  return state.startsWith('status') && context.submitted?.has_draft === true;
}

function hasSideNavigation({ state, context }: At): boolean {
  const [part = ''] = state.split('.');
  if (state.includes('choosingPin')) return false;
  return (part === 'opening' && placeOf(context.destination) >= 0) || placeOf(part) >= 0;
}

function smaller({ amount }: RequestedLoan, { loan_tenor }: Offer): RequestedLoan {
  return { amount: other(amount, minAmount * 2, minAmount * 1.75), months: loan_tenor };
}

function pickInNavigation({ id, title }: Step): Sample<Address, LoanContext> {
  return {
    label: `Pick ${title} in the side navigation`,
    data: () => ({ page: id, isRevisit: true }),
    when: ({ state, context }) => state === 'preview.checking' && applies(id, context.application),
  };
}

function answerOffer(label: string): Sample<Omit<Question, 'type'>, LoanContext> {
  return {
    ...given(label, { reference: REFERENCE, offerId: FINAL_OFFER.id }),
    when: ({ context }) => hasFinalOffer(context),
  };
}

const mistypedStart: Sample<{ answers: StartAnswers }, LoanContext> = {
  ...given('Mistype the email', { answers: { ...APPLICANT, ...slipIn(startFields) } }),
  when: ({ context }) => mayType(context) && !context.doubts.email,
};

export const loanEvents: EventSamples<LoanEvent, LoanContext> = {
  OPEN: {
    arrive: {
      ...open('Arrive at the start page', { page: 'start' }),
      when: (at) => at.state === 'arriving' && mayOpen(at, 'start'),
      isUsual: true,
    },
    start: {
      ...open('Open the address of the start page', { page: 'start' }),
      when: (at) => at.state !== 'arriving' && mayOpen(at, 'start'),
    },
    entry: open('Open the entry form', { page: 'entry' }),
    personal: open('Open the address of personal details', { page: 'personal' }),
    offer: open('Open the address of the offer', { page: 'offer' }),
    preview: open('Open the address of “Check and submit”', { page: 'preview' }),
    verify: open('Follow the link in the verification email', emailedLink(APPLICANT.email)),
    verifyAnother: {
      ...open('Follow the link in someone else’s verification email', emailedLink('tunde@example.com')),
      when: ({ state }) => state === 'preview.checking',
    },
    confirm: {
      ...open('Follow “confirm your email”', { page: 'verify' }),
      when: ({ state, context }) =>
        state.startsWith('personal.form') && context.session?.isEmailConfirmed === false,
    },
    documents: open('Follow the documents link', { page: 'documents', documentsToken: DOCUMENTS_TOKEN }),
    link: open('Follow a returning customer’s link', { page: 'personal', returnCustomer: LOAN_ID }),
    calculator: fromCalculator(
      'Follow APPLY NOW from a calculator',
      { amount: 650_000, months: 9 },
      'start.form.editing',
    ),
    sameLoan: fromCalculator('Come from a calculator with the loan that was asked for', {}),
    otherAmount: fromCalculator('Come from a calculator with another amount', { amount: 650_000 }),
    otherTenor: fromCalculator('Come from a calculator with another tenor', { months: 9 }),
    sideNavigation: {
      label: 'Pick Start Application in the side navigation',
      data: () => ({ page: 'start', isRevisit: true }),
      when: hasSideNavigation,
    },
    ...Object.fromEntries(STEPS.map((step) => [`${step.id}InNavigation`, pickInNavigation(step)])),
    signIn: {
      ...open('Follow “Sign in”', { page: 'status' }),
      when: (at) => at.state === 'documents.linkExpired' && mayOpen(at, 'status'),
    },
    status: open('Open “My application”', { page: 'status' }),
    standing: {
      ...open('Follow “See where it stands”', { page: 'status' }),
      when: ({ state, context }) =>
        state === 'start.form.receipt'
          ? Boolean(context.receipt?.documents_url)
          : /^(opening\.alreadyApplied|documents\.(complete|choosing))$/.test(state) &&
            mayOpen({ state, context, input: null }, 'status'),
    },
    keyFacts: {
      ...open('Follow “Key facts”', { page: 'keyFacts', reference: REFERENCE }),
      when: ({ state }) => state.startsWith('status.shown.current'),
    },
    sendDocuments: {
      ...open('Follow “Send documents”', { page: 'documents', documentsToken: DOCUMENTS_TOKEN }),
      when: (at) => /^status.shown.current.(received|inReview|needsDocuments)/.test(at.state),
    },
  },
  APPLY: {
    filled: given('Apply for ₦750,000 over 180 days', { requestedLoan: { amount: 750_000, months: 6 } }),
  },
  START: {
    filled: { ...given('Fill in the start form', { answers: APPLICANT }), isUsual: true },
    slip: mistypedStart,
    mended: { ...given('Take the suggested email', { answers: APPLICANT }), when: isDoubting },
  },
  CORRECT: {
    unchanged: {
      label: 'Continue with the same details',
      data: ({ context }) => ({ answers: applicantOf(context) }),
    },
    slip: mistypedStart,
    phone: {
      label: 'Correct the phone number',
      when: ({ context }) => mayType(context),
      data: ({ context }) => ({
        answers: {
          ...APPLICANT,
          telephone: other(applicantOf(context).telephone, '08035550199', '08035550188'),
        },
      }),
    },
  },
  ...comingBackEvents,
  EDIT: {
    begin: { label: 'Empty a box of the saved form', when: ({ context }) => !firstEdited(context) },
    again: {
      label: 'Empty a box of the form that had no answer',
      when: ({ context }) => context.unanswered !== null,
    },
  },
  PICK_FILE: {
    ...picks<LoanContext>(
      (context) => {
        const step = stepShown(context);
        return step && mayType(context) && lacksFile(step, context) ? step.document : undefined;
      },
      ({ context }) => mayType(context) && !hasBackInHand(context),
    ),
    back: { ...pickBack('Pick the back of the ID', pdf), isVariant: true },
    replacement: {
      label: 'Pick another file in place of the saved one',
      when: (at) =>
        !isPreparing(at) && Boolean(at.context.application.documents[stepShown(at.context)?.document ?? '']),
      data: () => ({ file: pdf('replacement') }),
      isVariant: true,
    },
    wrongBack: pickBack('Pick a back that is no document', () => NOT_A_DOCUMENT),
  },
  REMOVE_BACK: { press: { label: 'Remove the back', when: ({ context }) => hasBackInHand(context) } },
  KEEP_FILE: {
    press: {
      label: 'Keep the earlier file',
      when: ({ context }) =>
        FORM_STEPS.some(
          (step) => step.id === context.destination && hasFile(step, context) && lacksFile(step, context),
        ),
    },
  },
  ...eachFormStep(savesOf, saveEvent),
  ADJUST: {
    amount: adjust('Ask for a smaller amount', smaller),
    slider: {
      ...adjust('Drag the slider to the smallest loan', ({ amount }) => ({
        amount: other(amount, minAmount, minAmount + amountStep),
      })),
      when: isPriced,
    },
    tenor: {
      ...adjust(
        'Ask for the most over the shortest tenor',
        (_, { loan_amount, shortest_tenor = minMonths }) => ({
          amount: loan_amount,
          months: shortest_tenor,
        }),
      ),
      when: ({ state }) => state !== 'offer.recalculating',
    },
    longer: {
      ...adjust('Go back to the longer tenor', (_, { loan_tenor }) => ({ months: loan_tenor })),
      when: ({ state }) => state === 'offer.shown.lowered',
    },
    more: {
      ...adjust('Take more over a longer tenor', (shown, { longer }) =>
        longer ? { amount: longer.loan_amount, months: longer.loan_tenor } : shown,
      ),
      when: ({ state, context }) =>
        state === 'offer.shown.ready' && Boolean(context.application.ceiling?.longer),
    },
    tooLittle: {
      ...adjust('Ask for less than the smallest loan', () => ({ amount: minAmount / 2 })),
      when: ({ state }) => state !== 'offer.shown.belowMinimum',
    },
    tooMuch: {
      ...adjust('Ask for more than is offered', (_, { loan_amount }) => ({
        amount: loan_amount + amountStep,
      })),
      when: isPriced,
    },
  },
  ACCEPT: {
    press: { ...adjust('Accept the offer', () => ({})), isUsual: true, when: isPriced },
    unpriced: {
      ...adjust('Type a smaller amount, and continue at once', (shown, ceiling) => ({
        amount: smaller(shown, ceiling).amount,
      })),
      when: ({ state }) => state === 'offer.shown.ready',
    },
  },
  CHANGE: {
    ...Object.fromEntries(STEPS.map((step) => [step.id, change(step)])),
    startDetails: {
      ...given('Change the start details', { page: 'startDetails' }),
      when: ({ state, context }) => state.startsWith('preview') && context.session !== null,
    },
    ownDetails: {
      ...given('Change their own details', { page: 'startDetails' }),
      when: ({ state }) => state.startsWith('status'),
    },
  },
  WITHDRAW: {
    press: {
      ...given('Ask to withdraw the application', { reference: REFERENCE }),
      when: ({ context }) => isOpenToChange(context),
    },
  },
  ACCEPT_OFFER: { press: answerOffer('Ask to accept the final offer') },
  DECLINE_OFFER: { press: answerOffer('Ask to decline the final offer') },
  CONFIRM: { press: { label: 'Answer yes in the dialog' } },
  PRINT: { press: { label: 'Print' } },
  SUBMIT: { press: { label: 'Submit the application', isUsual: true } },
  ...documentEvents,
  BACK: {
    press: { label: 'Press BACK' },
    correct: {
      label: 'Choose “Correct these details”',
      when: ({ context }) => context.destination === 'personal' && context.session !== null,
    },
  },
  CANCEL: {
    press: { label: 'Cancel', when: ({ state }) => !state.startsWith('findingOut') },
    back: { label: 'Go back to the answers', when: ({ state }) => state.startsWith('findingOut') },
  },
  CONTINUE: {
    press: { label: 'Continue', when: (at) => !offersDraft(at) },
    draft: { label: 'Continue the unfinished application', when: offersDraft },
  },
  DISCARD: { press: { label: 'Undo the changes' } },
  DISMISS: { press: { label: 'Dismiss the receipt' } },
  INVALID: {
    blank: {
      label: 'Continue with a box left empty',
      when: (at) => isSigningIn(at) || (!at.state.startsWith('recovering') && mayType(at.context)),
    },
  },
  KEEP_MINE: { press: { label: 'Keep the answers typed here' } },
  RESUME: { press: { label: 'Continue where you left off' } },
  RETRY: { press: { label: 'Try again' } },
  USE_NEWER: { press: { label: 'Take the newer answers' } },
};
