/** What each page of the loan wizard shows, whichever of its states the chart is in. */
import * as v from 'valibot';
import { questionsOf, type Answers, type Fields } from '../../../domain/form.ts';
import type { Page } from '../../../domain/loan/addresses.ts';
import { applies, FORM_STEPS } from '../../../domain/loan/progress.ts';
import { startFields } from '../../../domain/loan/start.ts';
import type { FormStep } from '../../../domain/loan/steps.ts';
import type { Quote } from '../../../domain/offer.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { currentPage } from '../../../machines/loan/progress.ts';
import { boxes, figure, required, rows } from '../support/forms.ts';
import { fileWords, type Look } from '../support/screens.ts';
import type { Screen } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './boxes.ts';

type Content = Omit<Screen, 'route' | 'query'>;
type LoanLook = Look<LoanContext>;

const STEP_BUTTONS = ['BACK', 'CONTINUE'];
export const START_AGAIN = 'Not you? Start again';

/** With no page named, the address stays that of the page underneath. */
export function at(page: Page | null, content: Content | ((context: LoanContext) => Content)): LoanLook {
  return (context) => ({
    route: ADDRESSES[page ?? currentPage(context)],
    query: {
      code: context.referralCode,
      returncustomer: context.returnCustomer,
      token: page === 'documents' ? context.documentsToken : null,
    },
    ...(typeof content === 'function' ? content(context) : content),
  });
}

export function loanOf(quote: Quote | null) {
  return `₦${figure(quote?.loan_amount)} over ${quote?.loan_tenor} months`;
}

export const entry = at('entry', ({ requestedLoan }) => ({
  heading: 'How much would you like to borrow?',
  offers: ['APPLY'],
  form: { keptAs: 'entry', holds: forms.entryBoxes(requestedLoan), blank: required('Loan Amount', 'APPLY') },
}));

export const start = at('start', ({ applicant, receipt }) => ({
  heading: "Let's get you started",
  offers: receipt ? [...STEP_BUTTONS, 'Dismiss'] : STEP_BUTTONS,
  says: receipt ? [`Your reference is ${receipt.reference}`, `Go to ${receipt.redirect_name}`] : [],
  neverSays: receipt ? [] : ['Application received'],
  form: { keptAs: 'start', holds: boxes(startFields, applicant), blank: required('Last name') },
}));

export const review = at('review', ({ applicant, needsDetails }) => ({
  heading: "Let's get you started",
  offers: [START_AGAIN, 'CONTINUE'],
  form: {
    keptAs: 'review',
    holds: boxes(startFields, applicant),
    omits: needsDetails ? [] : [forms.CONSENT],
    blank: required('Last name'),
  },
}));

/** Nothing is asked twice. */
const PREFILLED: Record<string, (context: LoanContext) => Answers | null | undefined> = {
  employment: ({ application, requestedLoan }) => ({
    education_level: application.personal?.education_level,
    loan_amount: requestedLoan?.amount,
    loan_tenor: requestedLoan?.months,
  }),
  account: ({ application }) => application.clearedAccount,
};

/** A step's heading is its title as a sentence. */
export function formStep({ id, title, fields, document = '' }: FormStep) {
  const typedIn = questionsOf(fields).find(
    ([, { kind, options, rule }]) =>
      !options && !['bank', 'date', 'tickBox'].includes(kind) && !v.is(rule, ''),
  );
  return at(id, (context) => ({
    heading: title.charAt(0) + title.slice(1).toLowerCase(),
    offers: id === 'personal' && context.applicant.email ? ['Not you?', ...STEP_BUTTONS] : STEP_BUTTONS,
    says: fileWords(context.picks[id], context.application.documents[document]),
    form: {
      keptAs: id,
      holds: boxes(fields, { ...PREFILLED[id]?.(context), ...context.application[id] }),
      blank: typedIn && required(typedIn[1].label),
    },
  }));
}

export const offer = at('offer', ({ application: { ceiling, quote } }) => ({
  heading: 'Congratulations, You have been pre-approved for a loan.',
  offers: STEP_BUTTONS,
  says: [`up to ${loanOf(ceiling)}`, loanOf(quote), `₦${figure(quote?.monthly_repayment)}`, 'APR'],
  form: { holds: forms.offerBoxes({ amount: quote!.loan_amount, months: quote!.loan_tenor }) },
}));

export function fieldsBehind({ returnTo }: LoanContext): Fields {
  return returnTo === 'review' ? startFields : (FORM_STEPS.find(({ id }) => id === returnTo)?.fields ?? {});
}

/** Each answer's label, then this tab's, then the other's. */
export function differences(context: LoanContext) {
  const { returnTo, pending, corrections, problem } = context;
  const theirs = problem!.conflicts!;
  if (returnTo === 'offer') return [`Loan${loanOf(pending.accepted!)}${loanOf(theirs as unknown as Quote)}`];
  return Object.keys(theirs).map((name) => {
    const field = { [name]: fieldsBehind(context)[name]! };
    const other = rows(field, theirs)[0]!.slice(field[name]!.label.length);
    return `${rows(field, returnTo === 'review' ? corrections : pending[returnTo])[0]}${other}`;
  });
}

export const preview = at('preview', ({ wasSubmitHeld, application, application: { accepted } }) => ({
  heading: 'LOAN APPLICATION BREAKDOWN',
  offers: ['BACK', 'SUBMIT'],
  says: [
    ...FORM_STEPS.flatMap(({ id, fields }) =>
      applies(id, application) ? rows(fields, application[id]!) : [],
    ),
    ...(wasSubmitHeld ? ['Not submitted yet'] : []),
    `Loan amount₦${figure(accepted?.loan_amount)}`,
    `Loan tenor${accepted?.loan_tenor} months`,
    `Monthly repayment₦${figure(accepted?.monthly_repayment)}`,
  ],
  neverSays: FORM_STEPS.flatMap(({ id, heading }) => (applies(id, application) ? [] : heading)),
}));

export const documents = at('documents', ({ documents, picks, uploadKind }) => ({
  heading: 'Your documents',
  says: Object.entries(forms.DOCUMENTS)
    .map(([kind, label]) =>
      documents?.missing.some((missing) => missing === kind) ? label : `${label} received`,
    )
    .concat(picks[uploadKind]?.advice ?? []),
}));

/** The prompt is a page of its own at the emailed link, and a dialog anywhere else. */
function prompt(title: string, content: (context: LoanContext) => Content) {
  return at(null, (context) => ({
    [context.returnTo === 'verify' ? 'heading' : 'dialog']: title,
    ...content(context),
  }));
}

export const pinPrompt = prompt('Pin Required', ({ hasAddedCalls }) => ({
  says: ['Enter your pin to continue!'],
  offers: ['Cancel', 'Continue', ...(hasAddedCalls ? ['Email me a code', 'I already have a code'] : [])],
  neverSays: hasAddedCalls ? [] : ['Email me a code'],
  form: { blank: { label: 'PIN', submit: 'Continue', message: 'You need to write something!' } },
}));

export const codePrompt = prompt('Verify your email', () => ({
  offers: ['Use my PIN', 'Continue', 'Email me a new code'],
  form: { blank: required('Code', 'Continue') },
}));

export function waiting(page: Page | null) {
  return at(page, { heading: 'Please wait...', isBusy: true });
}
