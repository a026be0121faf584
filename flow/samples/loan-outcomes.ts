/** How each call of the loan chart can end. */
import { ERROR_CODES as CODES } from '../../domain/contract/error-codes.ts';
import type * as Reply from '../../domain/contract/application.ts';
import { questionsOf, type Answers } from '../../domain/form.ts';
import { eachFormStep, FORM_STEPS, stepsFor } from '../../domain/loan/progress.ts';
import type { FormStep } from '../../domain/loan/steps.ts';
import { toKobo, toNaira } from '../../domain/money.ts';
import type { Quote } from '../../domain/offer.ts';
import { DOCUMENT_KINDS } from '../../domain/options.ts';
import { instalmentFor } from '../../domain/pricing.ts';
import { saveCall, type LoanCalls, type Started } from '../../machines/loan/calls.ts';
import type { Application, LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples } from '../flow.ts';
import { accountOutcomes } from './loan-account-outcomes.ts';
import { prepareFile } from './files.ts';
import { DOCUMENTS_TOKEN, LOAN_ID } from './loan-events.ts';
import {
  conflict,
  FAILURES,
  forbidden,
  isOursSignedIn,
  mayBeBasic,
  mayBeOurs,
  STALE_MESSAGE,
  type Answer,
} from './loan-server.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { ANSWERS, ELSEWHERE } from './people.ts';

const REFERENCE = 'LF-7K2M-9QXD';
const DOCUMENTS_URL = `https://www.example.com/#/loan-application/documents?token=${DOCUMENTS_TOKEN}`;

const RECEIPT = {
  reference: REFERENCE,
  redirect_url: 'https://statements.example.com/link',
  redirect_name: 'Example Statements',
  documents_url: DOCUMENTS_URL,
};

function quote(loan_amount: number, loan_tenor: number): Quote {
  const monthly_repayment = toNaira(instalmentFor(toKobo(loan_amount), loan_tenor));
  return { loan_amount, loan_tenor, monthly_repayment };
}

function started(label: string, reply: Partial<Started>): Answer<Started> {
  return { label, data: () => ok({ loan_id: LOAN_ID, hasAddedCalls: true, ...reply }), when: isOursSignedIn };
}

/** The first `count` of the applicant's steps are saved. */
function details(label: string, count: number): Answer<Reply.Details> {
  const accepted = quote(500_000, 12);
  const done = stepsFor({ ...ANSWERS, accepted }).slice(0, count);
  const has = (step: string): boolean => done.some(({ id }) => id === step);
  const kinds = FORM_STEPS.flatMap(({ id, document }) => (has(id) && document) || []);
  const saved = {
    ...eachFormStep(({ id }) => (has(id) ? ANSWERS[id] : null)),
    accepted: has('offer') ? accepted : null,
    documents: Object.fromEntries(kinds.map((kind) => [kind, `${kind}.pdf`])),
  };
  return {
    label,
    data: ({ context }) =>
      ok({ loan_id: LOAN_ID, revision: (context.application.revision ?? 0) + 4, ...saved }),
    when: isOursSignedIn,
  };
}

function offered(label: string, amount: number): Answer<Reply.Offer> {
  const ceiling = { ...quote(amount, 12), shortest_tenor: 3 };
  return { label, data: ({ context }) => ok({ ...ceiling, accepted: context.application.accepted }) };
}

function missing(label: string, kinds: Reply.Documents['missing']): Answer<Reply.Documents> {
  return { label, data: () => ok({ reference: REFERENCE, missing: kinds }) };
}

const linkExpired = unauthorised('The link has expired', 'This link has expired.');
const alreadySubmitted = {
  ...refusal(
    'It was submitted in another tab',
    409,
    CODES.alreadySubmitted,
    'This application has already been submitted.',
  ),
  when: isOursSignedIn,
};

const stale = {
  ...refusal('Another tab has saved newer answers', 409, CODES.stale, STALE_MESSAGE),
  when: isOursSignedIn,
};

const changed = refusal(
  'The offer is no longer the same',
  409,
  CODES.offerChanged,
  'Your offer has changed.',
);

const saved: Answer<Reply.Saved> = {
  label: 'The server saves it',
  isUsual: true,
  when: ({ context }) => context.keep === null,
  data({ context }) {
    const revision = context.hasAddedCalls ? (context.application.revision ?? 0) + 1 : undefined;
    return ok({ status: 'success', message: 'Saved', revision });
  },
};

/** The reply brings all that the server holds, with the other device's answers if those were chosen. */
function caughtUp(theirs: (held: Application) => Partial<Application>): Answer<Reply.Saved> {
  return {
    label: 'The server saves it, and sends what was changed elsewhere',
    when: isOursSignedIn,
    data({ context: { application, pending, keep, picks, returnTo } }) {
      const mine = { ...application, ...pending };
      const held = { ...mine, ...(keep === 'theirs' && theirs(mine)) };
      const revision = (application.revision ?? 0) + 2;
      const kind = FORM_STEPS.find(({ id }) => id === returnTo)?.document;
      const name = picks[returnTo]?.file?.name;
      const documents = { ...held.documents, ...(kind && name && { [kind]: name }) };
      const forms = eachFormStep(({ id }) => held[id] ?? null);
      const details = { loan_id: LOAN_ID, revision, ...forms, accepted: held.accepted, documents };
      return ok({ status: 'success', message: 'Saved', revision, details });
    },
  };
}

const OTHER_LOAN = quote(300_000, 12);

function saves(
  conflicts: Answers,
  theirs: Parameters<typeof caughtUp>[0],
): Record<string, Answer<Reply.Saved>> {
  return {
    saved,
    caughtUp: caughtUp(theirs),
    declined,
    stale: conflict(conflicts),
    alreadySubmitted,
    ...FAILURES,
  };
}

function savesOf({ id, fields }: FormStep): Record<string, Answer<Reply.Saved>> {
  const [name = ''] = questionsOf(fields).at(-1) ?? [];
  return {
    ...saves(ELSEWHERE[id], (held) => ({ [id]: { ...held[id], ...ELSEWHERE[id] } })),
    invalid: invalidField(fields[name]?.controlName ?? name, 'We could not confirm this answer.'),
  };
}

export const loanOutcomes: OutcomeSamples<LoanCalls, LoanContext> = {
  ...accountOutcomes,
  startApplication: {
    fresh: { ...started('A new application is started', { revision: 0 }), isUsual: true },
    unfinished: started('An unfinished application is found', { revision: 1 }),
    appliedBefore: started('An earlier application is found', {
      revision: 0,
      submitted: [{ reference: REFERENCE, submitted_on: '2026-03-02', documents_url: DOCUMENTS_URL }],
    }),
    basic: { ...started('A basic server starts an application', { hasAddedCalls: false }), when: mayBeBasic },
    blank: {
      ...refusal('The account has no details yet', 409, CODES.detailsNeeded, 'We need your details first.'),
      when: mayBeOurs,
    },
    refused: forbidden,
    ...FAILURES,
  },
  fetchDetails: {
    begun: details('Only the first step was saved', 1),
    complete: details('Every step was saved', Infinity),
    unknown: {
      ...refusal(
        'The application is not theirs, or is gone',
        404,
        CODES.unknownLoan,
        'We cannot find that application.',
      ),
      when: isOursSignedIn,
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    ...FAILURES,
  },
  prepareFile,
  ...eachFormStep(savesOf, saveCall),
  fetchOffer: {
    offered: { ...offered('A loan is offered', 623_000), isUsual: true },
    notQualified: refusal('No loan is affordable', 422, CODES.notQualified, 'There is no offer.', {
      reason: 'The smallest loan would take more than a third of your income.',
    }),
    alreadySubmitted,
    ...FAILURES,
  },
  recalculate: {
    priced: {
      label: 'The lender prices it',
      data: ({ input: { asked } }) => ok({ result: quote(asked.loan_amount, asked.loan_tenor) }),
    },
    lowered: {
      label: 'The lender allows less over that tenor',
      data: ({ input: { asked } }) => ok({ result: quote(asked.loan_amount - 10_000, asked.loan_tenor) }),
      when: ({ input, context }) => input.asked.loan_tenor !== context.application.quote?.loan_tenor,
    },
    refused: forbidden,
    ...FAILURES,
  },
  acceptOffer: { ...saves({ ...OTHER_LOAN }, () => ({ accepted: OTHER_LOAN })), changed },
  submit: {
    taken: { label: 'The server takes the application', isUsual: true, data: () => ok(RECEIPT) },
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
    refused: refusal('The file is refused', 415, 'unsupported_file', 'This file is not a PNG, JPG or PDF.'),
    linkExpired,
    ...NO_ANSWERS,
  },
};
