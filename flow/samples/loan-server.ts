/** The server is either ours, or a basic one with no revisions and none of the optional calls. */
import { ERROR_CODES } from '../../domain/contract/error-codes.ts';
import type { Answers } from '../../domain/form.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { Position, Sample } from '../flow.ts';
import { NO_ANSWERS, refusal, unauthorised } from './outcomes.ts';

export type At = Position<LoanContext>;
export type Answer<Value> = Sample<Outcome<Value>, LoanContext>;

export function mayBeOurs({ context }: At): boolean {
  return context.hasAddedCalls;
}

/** Our server has shown itself once it has opened an application, or asked for details. */
export function mayBeBasic({ context: { hasAddedCalls, application, needsDetails } }: At): boolean {
  return !hasAddedCalls || (application.loanId === null && !needsDetails);
}

/** Our server says nothing about an application without a token, nor opens one for a blank account. */
export function isOursSignedIn(at: At): boolean {
  return mayBeOurs(at) && at.context.session !== null && !at.context.needsDetails;
}

export const STALE_MESSAGE = 'This application has newer answers, saved from another tab or device.';

/** Another device has changed the same answers. Once the applicant has chosen, the server asks no more. */
export function conflict(conflicts: Answers): Answer<never> {
  return {
    ...refusal('Another device has changed the same answer', 409, ERROR_CODES.stale, STALE_MESSAGE, {
      conflicts,
    }),
    when: (at) => isOursSignedIn(at) && at.context.keep === null,
  };
}

const expired = unauthorised('The sign-in has expired', 'Your session has ended. Please sign in again.');

export const forbidden = refusal('The server refuses', 403, 'forbidden', 'This request is not allowed.');
export const FAILURES = { expired, ...NO_ANSWERS };
