/** What each page of the loan wizard shows, whichever of its states the chart is in. */
import type { Quote } from '../../../domain/contract/replies.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import type { Page } from '../../../machines/loan/pages.ts';
import { figure, required } from '../support/forms.ts';
import type { Look } from '../support/screens.ts';
import type { Screen } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './forms.ts';

type Content = Omit<Screen, 'route' | 'query'>;
type LoanLook = Look<LoanContext>;

const STEP_BUTTONS = ['BACK', 'CONTINUE'];
export const START_AGAIN = 'Not you? Start again';

/** With no page named, the address stays that of the page underneath. */
export function at(page: Page | null, content: Content | ((context: LoanContext) => Content)): LoanLook {
  return (context) => ({
    route: ADDRESSES[page ?? context.page],
    query: {
      code: context.code,
      returncustomer: context.returnCustomer,
      token: page === 'documents' ? context.documentsToken : null,
    },
    ...(typeof content === 'function' ? content(context) : content),
  });
}

export function loanOf(quote: Quote | null) {
  return `₦${figure(quote?.loan_amount)} over ${quote?.loan_tenor} months`;
}

export const entry = at('entry', ({ wish }) => ({
  heading: 'How much would you like to borrow?',
  offers: ['APPLY'],
  form: { keptAs: 'entry', holds: forms.entryBoxes(wish), blank: required('Loan Amount', 'APPLY') },
}));

export const start = at('start', ({ applicant, receipt }) => ({
  heading: "Let's get you started",
  offers: receipt ? [...STEP_BUTTONS, 'Dismiss'] : STEP_BUTTONS,
  says: receipt ? [`Your reference is ${receipt.reference}`, `Go to ${receipt.redirect_name}`] : [],
  neverSays: receipt ? [] : ['Application received'],
  form: { keptAs: 'start', holds: forms.startBoxes(applicant), blank: required('Last name') },
}));

export const review = at('review', ({ applicant, needsDetails }) => ({
  heading: "Let's get you started",
  offers: [START_AGAIN, 'CONTINUE'],
  form: {
    keptAs: 'review',
    holds: forms.startBoxes(applicant),
    omits: needsDetails ? [] : [forms.CONSENT],
    blank: required('Last name'),
  },
}));

export const personal = at('personal', ({ applicant, application: { personal, idFile } }) => ({
  heading: 'Personal details',
  offers: applicant.email ? ['Not you?', ...STEP_BUTTONS] : STEP_BUTTONS,
  says: idFile ? [idFile] : [],
  form: { keptAs: 'personal', holds: forms.personalBoxes(personal ?? {}), blank: required('House address') },
}));

export const employment = at('employment', ({ wish, application: { personal, employment, workIdFile } }) => ({
  heading: 'Employment details',
  offers: STEP_BUTTONS,
  says: workIdFile ? [workIdFile] : [],
  form: {
    keptAs: 'employment',
    // Nothing is asked twice.
    holds: forms.employmentBoxes({
      education_level: personal?.education_level,
      ...(wish && { loan_amount: wish.amount, loan_tenor: wish.months }),
      ...employment,
    }),
    blank: required('Employer city'),
  },
}));

export const offer = at('offer', ({ application: { ceiling, quote } }) => ({
  heading: 'Congratulations, You have been pre-approved for a loan.',
  offers: STEP_BUTTONS,
  says: [`up to ${loanOf(ceiling)}`, loanOf(quote), `₦${figure(quote?.monthly_repayment)}`, 'APR'],
  form: { holds: forms.offerBoxes({ amount: quote!.loan_amount, months: quote!.loan_tenor }) },
}));

export const account = at('account', ({ application }) => ({
  heading: 'Account details',
  offers: STEP_BUTTONS,
  form: {
    keptAs: 'account',
    holds: forms.accountBoxes(application.account ?? application.clearedAccount ?? {}),
    blank: required('Salary account number'),
  },
}));

export const preview = at('preview', ({ application: { personal, employment, accepted, account } }) => ({
  heading: 'LOAN APPLICATION BREAKDOWN',
  offers: ['BACK', 'SUBMIT'],
  // A table's row reads as its label and then its value.
  says: [
    ...Object.entries(forms.personalBoxes(personal!)).map((row) => row.join('')),
    `Employer name${employment?.employer_name}`,
    `Net monthly income₦${figure(employment?.net_monthly_income)}`,
    `Loan amount₦${figure(accepted?.loan_amount)}`,
    `Loan tenor${accepted?.loan_tenor} months`,
    `Monthly repayment₦${figure(accepted?.monthly_repayment)}`,
    ...Object.entries(forms.accountBoxes(account!)).map((row) => row.join('')),
  ],
}));

export const documents = at('documents', ({ documents }) => ({
  heading: 'Your documents',
  says: Object.entries(forms.DOCUMENTS).map(([kind, label]) =>
    documents?.missing.some((missing) => missing === kind) ? label : `${label} received`,
  ),
}));

/** The prompt is a page of its own at the emailed link, and a dialog anywhere else. */
function prompt(title: string, content: (context: LoanContext) => Content) {
  return at(null, (context) => ({
    [context.page === 'verify' ? 'heading' : 'dialog']: title,
    ...content(context),
  }));
}

export const pinPrompt = prompt('Pin Required', ({ canEmailCodes }) => ({
  says: ['Enter your pin to continue!'],
  offers: ['Cancel', 'Continue', ...(canEmailCodes ? ['Email me a code', 'I already have a code'] : [])],
  neverSays: canEmailCodes ? [] : ['Email me a code'],
  form: { blank: { label: 'PIN', submit: 'Continue', message: 'You need to write something!' } },
}));

export const codePrompt = prompt('Verify your email', () => ({
  offers: ['Use my PIN', 'Continue', 'Email me a new code'],
  form: { blank: required('Code', 'Continue') },
}));

export function waiting(page: Page | null) {
  return at(page, { heading: 'Please wait...', isBusy: true });
}
