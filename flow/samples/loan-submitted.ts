/** How the calls about a submitted application can end. */
import { ERROR_CODES } from '../../domain/contract/error-codes.ts';
import type { AgreedTerms, StageChange, Submitted } from '../../domain/contract/submitted.ts';
import { addDays, todayInLagos } from '../../domain/dates.ts';
import type { Quote } from '../../domain/offer.ts';
import { DOCUMENT_KINDS } from '../../domain/options.ts';
import { isUndecided, OFFER_GONE, TOO_LATE_TO_WITHDRAW } from '../../domain/stages.ts';
import { termsOf } from '../../domain/terms.ts';
import { lender } from '../../lender.config.ts';
import type { LoanCalls } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples } from '../flow.ts';
import {
  CHANGE_FAILURES,
  FAILURES,
  isOursSignedIn,
  mayBeBasic,
  type Answer,
  type At,
} from './loan-server.ts';
import { NOT_OURS, ok, refusal, unsupported } from './outcomes.ts';
import { ANSWERS, APPLICANT } from './people.ts';
import { quote } from './sums.ts';

export const REFERENCE = 'LN-7K2M9-QXD4H';
export const DOCUMENTS_TOKEN = 'documents-token';
export const DOCUMENTS_URL = `https://www.example.com/#/loan-application/documents?token=${DOCUMENTS_TOKEN}`;
export const SUBMITTED_ON = todayInLagos();
export const EARLIER_LOAN = quote(lender.loan.minAmount, lender.loan.defaultMonths);
const OFFERED_LOAN = quote(lender.loan.minAmount, lender.loan.maxMonths);

type Change = Pick<StageChange, 'stage'> & Partial<StageChange>;

const ASK_FOR_ID: Change = {
  stage: 'needs_documents',
  message: NOT_OURS.askForId,
  documents: ['id'],
};

function termsFor(loan: Quote, payDay = ANSWERS.employment.pay_date): AgreedTerms {
  const terms = termsOf(loan, Number(payDay), SUBMITTED_ON);
  return { ...terms, policy_version: lender.policy.version };
}

export const FINAL_OFFER = {
  id: 'final-offer',
  terms: termsFor(OFFERED_LOAN),
  expires_at: `${addDays(SUBMITTED_ON, lender.loan.offerValidDays ?? 7)}T11:05:00.000Z`,
};

const OFFER: Change = {
  stage: 'offered',
  message: NOT_OURS.whyLess,
  offer: FINAL_OFFER,
};
const PAY_OUT: Change[] = [{ stage: 'in_review' }, { stage: 'approved' }, { stage: 'paid_out' }];

/** Of the application that this path submitted. On a path that has submitted none, it is an earlier one. */
function after({ done }: At, changes: Change[], { has_draft = false, hasLapsed = false } = {}): Submitted {
  const { application: sent, applicant } = { ...done?.submit };
  const offer = { ...FINAL_OFFER, terms: termsFor(OFFERED_LOAN, sent?.employment?.pay_date) };
  const history = [{ stage: 'received', by: 'applicant' } as const, ...changes].map(
    (change: Change, hours): StageChange => ({
      at: `${SUBMITTED_ON}T1${hours}:05:00.000Z`,
      by: 'lender',
      message: null,
      documents: [],
      ...change,
      ...(change.offer && { offer }),
    }),
  );
  const { stage, documents: asked = [] } = changes.at(-1) ?? { stage: 'received' };
  const wasAccepted =
    changes.some((one) => one.stage === 'approved' && one.by === 'applicant') ||
    (sent && done?.answerOffer?.question?.type === 'ACCEPT_OFFER');
  const terms = {
    ...(wasAccepted ? offer.terms : termsFor(sent?.accepted ?? EARLIER_LOAN, sent?.employment?.pay_date)),
    paid_on: changes.some((one) => one.stage === 'paid_out') ? SUBMITTED_ON : null,
  };
  const name = `${applicant?.firstname ?? APPLICANT.firstname} ${applicant?.lastname ?? APPLICANT.lastname}`;
  const application = {
    reference: REFERENCE,
    submitted_on: SUBMITTED_ON,
    name,
    stage,
    history,
    terms,
    final_offer: stage === 'offered' && !hasLapsed ? offer : null,
    account_ending: String((sent?.account ?? ANSWERS.account).preferred_account_number).slice(-4),
    asked,
    file_names: {},
  };
  return {
    submitted: [{ ...application, missing: [...DOCUMENT_KINDS], documents_url: DOCUMENTS_URL }],
    has_draft,
  };
}

function standing(label: string, changes: Change[], more?: Parameters<typeof after>[2]): Answer<Submitted> {
  return { label, data: (at) => ok(after(at, changes, more)), when: isOursSignedIn };
}

/** An answer that only the status page shows in a way of its own. */
function answered(...found: Parameters<typeof standing>): Answer<Submitted> {
  return { ...standing(...found), when: (at) => isOursSignedIn(at) && at.state.startsWith('status.') };
}

export function hasFinalOffer({ submitted }: LoanContext): boolean {
  return submitted?.submitted.some(({ final_offer }) => final_offer) ?? false;
}

/** It can be withdrawn, and takes documents. */
export function isOpenToChange({ submitted }: LoanContext): boolean {
  return submitted?.submitted.some(({ stage, final_offer }) => isUndecided(stage) && !final_offer) ?? false;
}

type Calls = Pick<LoanCalls, 'fetchSubmitted' | 'withdraw' | 'answerOffer'>;

export const submittedOutcomes: OutcomeSamples<Calls, LoanContext> = {
  fetchSubmitted: {
    none: {
      label: 'Nothing has been submitted',
      data: () => ok({ submitted: [], has_draft: false }),
      when: ({ state, context }) =>
        state === 'status.loading' && (context.earlier.length === 0 || context.needsDetails),
    },
    received: standing('The application has been received', []),
    asked: standing('The lender has asked for a new ID, and another application is begun', [ASK_FOR_ID], {
      has_draft: true,
    }),
    inReview: answered('The lender is checking it', [{ stage: 'in_review' }]),
    offered: answered('The lender has made a final offer', [OFFER]),
    lapsed: answered('The final offer has lapsed', [OFFER], { hasLapsed: true }),
    approved: answered('The loan has been approved', [{ stage: 'approved' }]),
    paidOut: standing('The loan has been approved and paid out', PAY_OUT),
    repaid: answered('The loan has been repaid', [...PAY_OUT, { stage: 'repaid' }]),
    declined: standing('The lender has declined', [{ stage: 'declined', message: NOT_OURS.whyNot }]),
    offeredAgain: {
      ...answered('After an offer was accepted, the lender has made another', [
        OFFER,
        { stage: 'approved', by: 'applicant' },
        OFFER,
      ]),
      isVariant: true,
    },
    askedForStatement: {
      ...answered('The lender has asked for a bank statement', [
        { ...ASK_FOR_ID, message: NOT_OURS.askForStatement, documents: ['bank_statement'] },
      ]),
      isVariant: true,
    },
    unsupported: { ...unsupported, when: (at) => at.state === 'status.loading' && mayBeBasic(at) },
    ...FAILURES,
  },
  answerOffer: {
    accepted: {
      ...standing('The offer is accepted', [OFFER, { stage: 'approved', by: 'applicant' }]),
      when: ({ input }) => input.accept,
    },
    declined: {
      ...standing('The offer is declined', [OFFER, { stage: 'withdrawn', by: 'applicant' }]),
      when: ({ input }) => !input.accept,
    },
    gone: refusal('The lender has replaced the offer meanwhile', 409, ERROR_CODES.offerChanged, OFFER_GONE),
    ...CHANGE_FAILURES,
  },
  withdraw: {
    withdrawn: standing('It is withdrawn', [{ stage: 'withdrawn', by: 'applicant' }]),
    tooLate: refusal(
      'It has been approved meanwhile',
      409,
      'stage_not_allowed',
      `We have already decided on this application. ${TOO_LATE_TO_WITHDRAW}`,
    ),
    ...CHANGE_FAILURES,
  },
};
