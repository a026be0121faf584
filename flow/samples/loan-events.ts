/** What an applicant does. */
import type { Quote } from '../../domain/contract/replies.ts';
import type { CodeAnswers, EmploymentAnswers, StartAnswers } from '../../domain/forms.ts';
import { lender } from '../../lender.config.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { LoanIntent, Opened } from '../../machines/loan/events.ts';
import { ROUTES, type Page } from '../../machines/loan/pages.ts';
import type { EventSamples, Position, Sample } from '../flow.ts';
import { ACCOUNTS, APPLICANT, CAMPAIGN_CODE, EMPLOYMENT, FILES, pdf, PERSONAL, SECRETS } from './people.ts';

type At = Position<LoanContext>;
type Address = Omit<Opened, 'type'>;

/** Too long for a JavaScript number, so it shows if it is ever read as one. */
export const LOAN_ID = '723421968459640832';
export const DOCUMENTS_TOKEN = 'documents-token';

const { minAmount, minMonths } = lender.loan;

function open(label: string, address: Address): Sample<Address, LoanContext> {
  return {
    label,
    // The campaign code is on the first address only, so the app has to carry it from there.
    data: ({ state }) => (state === 'arriving' ? { ...address, code: CAMPAIGN_CODE } : address),
    when: ({ state, context }) => state === 'arriving' || ROUTES[context.page] !== ROUTES[address.page],
  };
}

function change(label: string, page: Page): Sample<{ page: Page }> {
  return { label, data: () => ({ page }) };
}

export function applicantOf({ applicant }: LoanContext): StartAnswers {
  return { ...APPLICANT, telephone: applicant.telephone ?? APPLICANT.telephone };
}

function employmentOf({ application }: LoanContext): EmploymentAnswers {
  return application.employment ?? EMPLOYMENT;
}

function quoteOf({ application: { quote } }: LoanContext): Quote {
  if (!quote) throw new Error('The offer is shown without a quote');
  return quote;
}

/** Whichever of the two is not the current one. */
function other<Value>(current: Value, one: Value, another: Value): Value {
  return current === one ? another : one;
}

function codeAnswers(otp: string): { answers: CodeAnswers } {
  return { answers: { email: APPLICANT.email, otp, dob: APPLICANT.dob, pin: SECRETS.pin } };
}

function hasSideNavigation({ state }: At): boolean {
  return /^(opening|personal|employment|offer|account|preview)\./.test(state);
}

export const loanEvents: EventSamples<LoanIntent, LoanContext> = {
  OPEN: {
    arrive: {
      ...open('Arrive at the start page', { page: 'start' }),
      when: ({ state }) => state === 'arriving',
      isUsual: true,
    },
    start: {
      ...open('Open the address of the start page', { page: 'start' }),
      when: ({ state, context }) => state !== 'arriving' && ROUTES[context.page] !== ROUTES.start,
    },
    entry: open('Open the entry form', { page: 'entry' }),
    personal: open('Open the address of personal details', { page: 'personal' }),
    offer: open('Open the address of the offer', { page: 'offer' }),
    preview: open('Open the address of the preview', { page: 'preview' }),
    verify: open('Follow the link in the verification email', { page: 'verify' }),
    documents: open('Follow the documents link', { page: 'documents', documentsToken: DOCUMENTS_TOKEN }),
    link: open('Follow a returning customer’s link', { page: 'personal', returnCustomer: LOAN_ID }),
    sideNavigation: {
      label: 'Pick Start Application in the side navigation',
      data: () => ({ page: 'start', isRevisit: true }),
      when: hasSideNavigation,
    },
  },
  APPLY: {
    filled: {
      label: 'Apply for ₦750,000 over 180 days',
      data: () => ({ wish: { amount: 750_000, months: 6 } }),
    },
  },
  START: { filled: { label: 'Fill in the start form', isUsual: true, data: () => ({ answers: APPLICANT }) } },
  CORRECT: {
    unchanged: {
      label: 'Continue with the same details',
      data: ({ context }) => ({ answers: applicantOf(context) }),
    },
    phone: {
      label: 'Correct the phone number',
      data: ({ context }) => ({
        answers: {
          ...APPLICANT,
          telephone: other(applicantOf(context).telephone, '08035550199', '08035550188'),
        },
      }),
    },
  },
  SIGN_IN: {
    right: {
      label: 'Enter the right PIN',
      data: () => ({ answers: { email: APPLICANT.email, pin: SECRETS.pin } }),
    },
    wrong: {
      label: 'Enter a wrong PIN',
      data: () => ({ answers: { email: APPLICANT.email, pin: SECRETS.wrongPin } }),
    },
  },
  EMAIL_CODE: { ask: { label: 'Ask for a code by email', data: () => ({ email: APPLICANT.email }) } },
  HAVE_CODE: {
    press: { label: 'Say that a code has already come', data: () => ({ email: APPLICANT.email }) },
  },
  VERIFY: {
    right: { label: 'Enter the emailed code and a new PIN', data: () => codeAnswers(SECRETS.code) },
    wrong: { label: 'Enter a wrong code', data: () => codeAnswers(SECRETS.wrongCode) },
  },
  START_AFRESH: { confirm: { label: 'Choose to start afresh', data: () => codeAnswers(SECRETS.code) } },
  SAVE_PERSONAL: {
    filled: {
      label: 'Fill in personal details, with an ID',
      isUsual: true,
      data: () => ({ answers: PERSONAL, file: FILES.id }),
    },
    saved: {
      label: 'Continue with the ID that is already stored',
      data: () => ({ answers: PERSONAL, file: null }),
      when: ({ context }) => context.application.idFile !== null,
    },
  },
  SAVE_EMPLOYMENT: {
    filled: {
      label: 'Fill in employment details, with a work ID',
      isUsual: true,
      data: ({ context }) => ({ answers: employmentOf(context), file: FILES.workId }),
    },
    income: {
      label: 'Change the income',
      data: ({ context }) => {
        const net_monthly_income = other(employmentOf(context).net_monthly_income, 360_000, 330_000);
        return { answers: { ...EMPLOYMENT, net_monthly_income }, file: FILES.workId };
      },
      when: ({ context }) => context.application.accepted !== null,
    },
  },
  ADJUST: {
    amount: {
      label: 'Ask for a smaller amount',
      data: ({ context }) => {
        const { loan_amount, loan_tenor } = quoteOf(context);
        return { wish: { amount: other(loan_amount, minAmount * 2, minAmount * 1.75), months: loan_tenor } };
      },
    },
    tenor: {
      label: 'Choose a shorter tenor',
      data: ({ context }) => {
        const { loan_amount, loan_tenor } = quoteOf(context);
        return { wish: { amount: loan_amount, months: loan_tenor - 1 } };
      },
      when: ({ state, context }) =>
        state !== 'offer.shown.belowMinimum' &&
        quoteOf(context).loan_tenor > (context.application.ceiling?.shortest_tenor ?? minMonths),
    },
    tooLittle: {
      label: 'Ask for less than the smallest loan',
      data: ({ context }) => ({ wish: { amount: minAmount / 2, months: quoteOf(context).loan_tenor } }),
      when: ({ state }) => state !== 'offer.shown.belowMinimum',
    },
  },
  ACCEPT: { press: { label: 'Accept the offer', isUsual: true } },
  SAVE_ACCOUNT: {
    filled: { label: 'Fill in the bank accounts', isUsual: true, data: () => ({ answers: ACCOUNTS }) },
  },
  CHANGE: {
    personal: change('Change the personal details', 'personal'),
    employment: change('Change the employment details', 'employment'),
    offer: change('Change the offer', 'offer'),
    account: change('Change the bank accounts', 'account'),
  },
  SUBMIT: { press: { label: 'Submit the application', isUsual: true } },
  UPLOAD: {
    next: {
      label: 'Pick a file for a missing document',
      data: ({ context }) => {
        const kind = context.documents?.missing[0] ?? 'bank_statement';
        return { kind, file: pdf(`${kind}.pdf`) };
      },
    },
  },
  BACK: { press: { label: 'Press BACK' } },
  CANCEL: { press: { label: 'Cancel' } },
  CONTINUE: { press: { label: 'Continue' } },
  DISMISS: { press: { label: 'Dismiss the receipt' } },
  INVALID: { blank: { label: 'Continue with a box left empty' } },
  KEEP_MINE: { press: { label: 'Keep the answers typed here' } },
  RESUME: { press: { label: 'Continue where you left off' } },
  RETRY: { press: { label: 'Try again' } },
  START_AGAIN: { press: { label: 'Choose “Not you? Start again”' } },
  USE_NEWER: { press: { label: 'Take the newer answers' } },
  USE_PIN: { press: { label: 'Use the PIN instead' } },
};
