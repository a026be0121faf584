/** What a server answers. It is either ours, or a basic one with no revisions and none of the optional calls. */
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import type * as Reply from '../../domain/contract/replies.ts';
import { toKobo, toNaira } from '../../domain/money.ts';
import { DOCUMENT_KINDS } from '../../domain/options.ts';
import { instalmentFor } from '../../domain/pricing.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { LoanCalls } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples, Position, Sample } from '../flow.ts';
import { applicantOf, DOCUMENTS_TOKEN, LOAN_ID } from './loan-events.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { ACCOUNTS, EMPLOYMENT, FILES, PERSONAL, SECRETS } from './people.ts';

type At = Position<LoanContext>;
type Answer<Value> = Sample<Outcome<Value>, LoanContext>;

const REFERENCE = 'LF-7K2M-9QXD';
const DOCUMENTS_URL = `https://www.example.com/#/loan-application/documents?token=${DOCUMENTS_TOKEN}`;

function mayBeOurs({ context: { canEmailCodes, application } }: At): boolean {
  return canEmailCodes && (application.loanId === null || application.revision !== null);
}

function mayBeBasic({ context }: At): boolean {
  return context.application.revision === null && !context.needsDetails;
}

/** Our server says nothing about an application without a token, nor opens one for a blank account. */
function isOursSignedIn(at: At): boolean {
  return mayBeOurs(at) && at.context.session !== null && !at.context.needsDetails;
}

function quote(loan_amount: number, loan_tenor: number): Reply.Quote {
  return {
    loan_amount,
    loan_tenor,
    monthly_repayment: toNaira(instalmentFor(toKobo(loan_amount), loan_tenor)),
  };
}

function done(label: string, message: string): Answer<Reply.Done> {
  return { label, data: () => ok({ status: 'success', message }) };
}

function started(label: string, reply: Partial<Reply.Started>): Answer<Reply.Started> {
  return { label, data: () => ok({ loan_id: LOAN_ID, submitted: [], ...reply }), when: isOursSignedIn };
}

function details(label: string, saved: Partial<Reply.Details>): Answer<Reply.Details> {
  const documents = { id: FILES.id.name, work_id: saved.employment ? FILES.workId.name : null };
  const steps = { personal: PERSONAL, employment: null, accepted: null, account: null, ...saved };
  return {
    label,
    data: ({ context }) =>
      ok({ loan_id: LOAN_ID, revision: (context.application.revision ?? 0) + 4, documents, ...steps }),
    when: isOursSignedIn,
  };
}

function missing(label: string, kinds: Reply.Documents['missing']): Answer<Reply.Documents> {
  return { label, data: () => ok({ reference: REFERENCE, missing: kinds }) };
}

function signedIn({ context }: At): Outcome<Reply.SignedIn> {
  return ok({
    token: context.session ? `${context.session.token}-again` : 'pin-token',
    details: applicantOf(context),
  });
}

const expired = unauthorised('The sign-in has expired', 'Your session has ended. Please sign in again.');
const wrongCode = unauthorised('The code is refused', 'That code is wrong or has expired.');
const linkExpired = unauthorised('The link has expired', 'This link has expired.');
const tooMany = refusal('The server refuses', 403, 'This request is not allowed.', { code: 'forbidden' });
const FAILURES = { expired, ...NO_ANSWERS };

const alreadySubmitted = {
  ...refusal('It was submitted in another tab', 409, 'This application has already been submitted.', {
    code: FLOW_CODES.alreadySubmitted,
  }),
  when: isOursSignedIn,
};

const stale = {
  ...refusal('Another tab has saved newer answers', 409, 'Newer answers were saved elsewhere.', {
    code: FLOW_CODES.stale,
  }),
  when: isOursSignedIn,
};

const saved: Answer<Reply.Saved> = {
  label: 'The server saves it',
  isUsual: true,
  data: ({
    context: {
      application: { revision },
    },
  }) => ok({ status: 'success', message: 'Saved', revision: revision === null ? undefined : revision + 1 }),
};

const SAVES = { saved, declined, stale, alreadySubmitted, ...FAILURES };

export const loanOutcomes: OutcomeSamples<LoanCalls, LoanContext> = {
  createAccount: {
    new: {
      label: 'The email is new',
      isUsual: true,
      data: () => ok({ auth_method: 'NONE', access_token: 'new-token' }),
    },
    known: { label: 'The email has an account', data: () => ok({ auth_method: 'LOGIN' }) },
    invalid: invalidField('bvn', 'This BVN does not match your name.'),
    ...NO_ANSWERS,
  },
  createPaymentAccount: {
    made: { ...done('The payment account is made', 'Your account has been created.'), isUsual: true },
    declined,
    ...FAILURES,
  },
  correctAccount: {
    saved: { ...done('The server saves it', 'Saved'), when: mayBeOurs },
    unsupported: { ...unsupported, when: mayBeBasic },
    invalid: invalidField('telephone', 'This phone number cannot be used.'),
    ...FAILURES,
  },
  signIn: {
    accepted: {
      label: 'The PIN is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.pin === SECRETS.pin,
    },
    refused: {
      ...unauthorised('The PIN is refused', 'That email or PIN is not right.'),
      when: ({ input }) => input.answers.pin !== SECRETS.pin,
    },
    ...NO_ANSWERS,
  },
  emailCode: {
    sent: { ...done('The code is sent', 'We have emailed you a code.'), when: mayBeOurs },
    unsupported: { ...unsupported, when: mayBeBasic },
    refused: tooMany,
    ...NO_ANSWERS,
  },
  verifyCode: {
    accepted: {
      label: 'The code is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.otp === SECRETS.code,
    },
    mismatch: {
      ...refusal('The account has another date of birth', 409, 'That date of birth does not match.', {
        code: FLOW_CODES.canStartAfresh,
      }),
      when: ({ input }) => input.answers.otp === SECRETS.code && !input.startAfresh,
    },
    refused: { ...wrongCode, when: ({ input }) => input.answers.otp !== SECRETS.code },
    ...NO_ANSWERS,
  },
  startApplication: {
    fresh: { ...started('A new application is started', { revision: 0 }), isUsual: true },
    unfinished: started('An unfinished application is found', { revision: 1 }),
    appliedBefore: started('An earlier application is found', {
      revision: 0,
      submitted: [{ reference: REFERENCE, submitted_on: '2026-03-02', documents_url: DOCUMENTS_URL }],
    }),
    basic: { ...started('A basic server starts an application', {}), when: mayBeBasic },
    blank: {
      ...refusal('The account has no details yet', 409, 'We need your details first.', {
        code: FLOW_CODES.detailsNeeded,
      }),
      when: mayBeOurs,
    },
    refused: tooMany,
    ...FAILURES,
  },
  fetchDetails: {
    begun: details('Only personal details were saved', {}),
    complete: details('Every step was saved', {
      employment: EMPLOYMENT,
      accepted: quote(500_000, 12),
      account: ACCOUNTS,
    }),
    unknown: {
      ...refusal('The application is not theirs, or is gone', 404, 'We cannot find that application.', {
        code: FLOW_CODES.unknownLoan,
      }),
      when: isOursSignedIn,
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    ...FAILURES,
  },
  savePersonal: { ...SAVES, invalid: invalidField('house_address', 'Give the street and the number.') },
  saveEmployment: { ...SAVES, invalid: invalidField('official_email', 'Use your work address.') },
  fetchOffer: {
    offered: {
      label: 'A loan is offered',
      isUsual: true,
      data: ({ context }) =>
        ok({ ...quote(623_000, 12), accepted: context.application.accepted, shortest_tenor: 3 }),
    },
    notQualified: refusal('No loan is affordable', 422, 'There is no offer.', {
      code: FLOW_CODES.notQualified,
      reason: 'The smallest loan would take more than a third of your income.',
    }),
    alreadySubmitted,
    ...FAILURES,
  },
  recalculate: {
    priced: {
      label: 'The lender prices it',
      data: ({ input: { asked } }) => ok(quote(asked.loan_amount, asked.loan_tenor)),
    },
    lowered: {
      label: 'The lender allows less over that tenor',
      data: ({ input: { asked } }) => ok(quote(asked.loan_amount - 10_000, asked.loan_tenor)),
      when: ({ input, context }) => input.asked.loan_tenor !== context.application.quote?.loan_tenor,
    },
    refused: tooMany,
    ...FAILURES,
  },
  acceptOffer: {
    ...SAVES,
    changed: refusal('The offer is no longer the same', 409, 'Your offer has changed.', {
      code: FLOW_CODES.offerChanged,
    }),
  },
  saveAccount: {
    ...SAVES,
    invalid: invalidField('income_account_number', 'The bank does not know this account.'),
  },
  submit: {
    taken: {
      label: 'The server takes the application',
      isUsual: true,
      data: () =>
        ok({
          reference: REFERENCE,
          redirect_url: 'https://statements.example.com/link',
          redirect_name: 'Example Statements',
          documents_url: DOCUMENTS_URL,
        }),
    },
    declined,
    stale,
    ...FAILURES,
  },
  fetchDocuments: {
    some: missing('Three documents are missing', [...DOCUMENT_KINDS]),
    none: missing('No document is missing', []),
    linkExpired,
    ...NO_ANSWERS,
  },
  uploadDocument: {
    some: missing('It is stored, and one is still missing', ['utility_bill']),
    none: missing('It is stored, and it was the last', []),
    refused: refusal('The file is refused', 415, 'This file is not a PNG, JPG or PDF.', {
      code: 'unsupported_file',
    }),
    linkExpired,
    ...NO_ANSWERS,
  },
};
