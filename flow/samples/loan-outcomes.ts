/** How each call of the loan chart can end. */
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import type * as Reply from '../../domain/contract/replies.ts';
import { toKobo, toNaira } from '../../domain/money.ts';
import { DOCUMENT_KINDS } from '../../domain/options.ts';
import { instalmentFor } from '../../domain/pricing.ts';
import type { LoanCalls } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples } from '../flow.ts';
import { accountOutcomes } from './loan-account-outcomes.ts';
import { DOCUMENTS_TOKEN, LOAN_ID } from './loan-events.ts';
import { FAILURES, forbidden, isOursSignedIn, mayBeBasic, mayBeOurs, type Answer } from './loan-server.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { ACCOUNTS, EMPLOYMENT, FILES, PERSONAL } from './people.ts';

const REFERENCE = 'LF-7K2M-9QXD';
const DOCUMENTS_URL = `https://www.example.com/#/loan-application/documents?token=${DOCUMENTS_TOKEN}`;

function quote(loan_amount: number, loan_tenor: number): Reply.Quote {
  return {
    loan_amount,
    loan_tenor,
    monthly_repayment: toNaira(instalmentFor(toKobo(loan_amount), loan_tenor)),
  };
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

const linkExpired = unauthorised('The link has expired', 'This link has expired.');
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

const changed = refusal('The offer is no longer the same', 409, 'Your offer has changed.', {
  code: FLOW_CODES.offerChanged,
});

const saved: Answer<Reply.Saved> = {
  label: 'The server saves it',
  isUsual: true,
  data({ context }) {
    const { revision } = context.application;
    return ok({
      status: 'success',
      message: 'Saved',
      revision: revision === null ? undefined : revision + 1,
    });
  },
};

const SAVES = { saved, declined, stale, alreadySubmitted, ...FAILURES };

export const loanOutcomes: OutcomeSamples<LoanCalls, LoanContext> = {
  ...accountOutcomes,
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
    refused: forbidden,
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
    refused: forbidden,
    ...FAILURES,
  },
  acceptOffer: { ...SAVES, changed },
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
    changed,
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
