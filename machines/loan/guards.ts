import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import type { Quote, Started } from '../../domain/contract/replies.ts';
import { endedAs, refusedWith } from '../calls.ts';
import type { LoanContext } from './context.ts';
import { expectEvent, type Now } from './events.ts';
import type { Page, Step } from './pages.ts';
import { furthestStep, hasUncheckedLink, isAtOrPast, isOpen, lowestAmount, mayVisit } from './progress.ts';

const { stale, outOfOrder, alreadySubmitted, unknownLoan } = FLOW_CODES;

function started({ event }: Now): Started | null {
  const { output } = expectEvent(event, 'xstate.done.actor.startApplication');
  return output.kind === 'ok' ? output.value : null;
}

function usableQuote({ context, event }: Now): Quote | null {
  const { output } = expectEvent(event, 'xstate.done.actor.recalculate');
  return output.kind === 'ok' && output.value.loan_amount >= lowestAmount(context.application)
    ? output.value
    : null;
}

function isNextAfterPreviewChange({ returnToPreview, application, pending }: LoanContext): boolean {
  return returnToPreview && furthestStep({ ...application, ...pending }) === 'preview';
}

const outcomes = {
  isOk: ({ event }: Now): boolean => endedAs(event, 'ok'),
  isRefused: ({ event }: Now): boolean => endedAs(event, 'refused'),
  isSignedOut: ({ event }: Now): boolean => endedAs(event, 'signedOut'),
  isUnsupported: ({ event }: Now): boolean => endedAs(event, 'unsupported'),
  hasFailed: ({ event }: Now): boolean => endedAs(event, 'failed'),
  isOutOfDate: ({ event }: Now): boolean =>
    refusedWith(event, stale, outOfOrder, alreadySubmitted, unknownLoan),
  isClosed: ({ event }: Now): boolean => refusedWith(event, alreadySubmitted, unknownLoan),
  hasOfferChanged: ({ event }: Now): boolean => refusedWith(event, FLOW_CODES.offerChanged),
  canStartAfresh: ({ event }: Now): boolean => refusedWith(event, FLOW_CODES.canStartAfresh),
  needsDetails: ({ event }: Now): boolean => refusedWith(event, FLOW_CODES.detailsNeeded),
  isKnownEmail: ({ event }: Now): boolean => {
    const { output } = expectEvent(event, 'xstate.done.actor.createAccount');
    return output.kind === 'ok' && output.value.auth_method === 'LOGIN';
  },
  hasSavedSteps: (now: Now): boolean => Boolean(started(now)?.revision),
  hasAppliedBefore: (now: Now): boolean => Boolean(started(now)?.submitted.length),
  isSavedFromPreview: ({ context, event }: Now): boolean =>
    endedAs(event, 'ok') && isNextAfterPreviewChange(context),
  isQuoted: (now: Now): boolean => usableQuote(now) !== null,
  isQuotedLower: (now: Now): boolean =>
    (usableQuote(now)?.loan_amount ?? Infinity) < (now.context.adjustment?.amount ?? 0),
  hasAllDocuments: ({ event }: Now): boolean => {
    const { output } = expectEvent(
      event,
      'xstate.done.actor.fetchDocuments',
      'xstate.done.actor.uploadDocument',
    );
    return output.kind === 'ok' && output.value.missing.length === 0;
  },
};

const position = {
  wants: ({ context }: Now, page: Page): boolean => context.page === page,
  mayShow: ({ context }: Now, step: Step): boolean =>
    isAtOrPast(context.page, step) && mayVisit(context, step),
  /** A `returncustomer` link admits a visitor to the steps, though not past the start form itself. */
  isVisitor: ({ context: { session, returnCustomer, page } }: Now): boolean =>
    !session && (returnCustomer === null || page === 'start' || page === 'review'),
  isSignedIn: ({ context }: Now): boolean => context.session !== null,
  isNotOpenYet: ({ context }: Now): boolean => !isOpen(context),
  hasUncheckedLink: ({ context }: Now): boolean => hasUncheckedLink(context),
  isBehind: ({ context }: Now): boolean => context.application.isBehind,
  canResume: ({ context }: Now): boolean =>
    context.page === 'personal' && context.application.personal !== null,
  canEmailCodes: ({ context }: Now): boolean => context.canEmailCodes,
  hasOffer: ({ context }: Now): boolean => context.application.ceiling !== null,
  hasReceipt: ({ context }: Now): boolean => context.receipt !== null,
  cannotCorrect: ({ context: { application, earlier } }: Now): boolean =>
    earlier.length > 0 || (application.loanId !== null && application.revision === null),
  wasOvertaken: ({ context }: Now): boolean => context.problem?.code === stale,
  hasTypedAnswers: ({ context }: Now): boolean =>
    ['personal', 'employment', 'account'].includes(context.page),
  hasNothingBehindPrompt: ({ context }: Now): boolean =>
    context.page === 'verify' || (!context.session && !isOpen(context)),
  wasOpening: ({ context }: Now): boolean => context.page !== 'review' && !isOpen(context),
  wasLoadingOffer: ({ context }: Now): boolean => context.page === 'offer' && !context.application.ceiling,
};

const answers = {
  isUnchanged: ({ context, event }: Now): boolean =>
    !context.needsDetails &&
    Object.entries(expectEvent(event, 'CORRECT').answers).every(
      ([name, value]) => Reflect.get(context.applicant, name) === value,
    ),
  isBelowMinimum: ({ context, event }: Now): boolean =>
    expectEvent(event, 'ADJUST').wish.amount < lowestAmount(context.application),
};

export const guards = { ...outcomes, ...position, ...answers };
