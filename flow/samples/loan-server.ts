/** The server is either ours, or a basic one with no revisions and none of the optional calls. */
import { ERROR_CODES } from '../../domain/contract/error-codes.ts';
import type { Side } from '../../domain/contract/values.ts';
import { questionsOf, someOf, type Answers } from '../../domain/form.ts';
import { startFields } from '../../domain/loan/start.ts';
import type { FormStep } from '../../domain/loan/steps.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { Position, Sample } from '../flow.ts';
import { exampleOf } from './examples.ts';
import { NO_ANSWERS, NOT_OURS, refusal, replyLost, unauthorised } from './outcomes.ts';
import { correctableIn, secondThought } from './people.ts';

export type At = Position<LoanContext>;
export type Answer<Value> = Sample<Outcome<Value>, LoanContext>;

export function mayBeOurs({ context }: At): boolean {
  return context.hasAddedCalls;
}

/** Our server has shown itself once it has opened an application, or asked for a PIN or details. */
export function mayBeBasic({
  context: { hasAddedCalls, application, needsDetails, resumeKey },
}: At): boolean {
  return !hasAddedCalls || (application.loanId === null && !needsDetails && resumeKey?.hasPin !== false);
}

/** Our server says nothing about an application without a token, nor opens one for a blank account. */
export function isOursSignedIn(at: At): boolean {
  return mayBeOurs(at) && at.context.session !== null && !at.context.needsDetails;
}

/** How the save in flight settles a conflict, if it does. */
export function sideChosen({ input }: At): Side | null {
  return Object(input).keep ?? null;
}

/** There is such a slip, and it has not been queried yet. */
export function maySlip({ doubts }: LoanContext, slip: Answers): boolean {
  return Object.keys(slip).some((name) => !doubts[name]);
}

export const STALE_MESSAGE = 'This application has newer answers, saved from another tab or device.';

/** Another device has changed what this one has. Once the applicant has chosen, the server asks no more. */
export function conflict(conflictsAt: (context: LoanContext) => Answers | null): Answer<never> {
  const toast = { tone: 'error', message: STALE_MESSAGE } as const;
  return {
    label: 'Another device has changed the same answer',
    status: 409,
    data: ({ context }) => ({
      kind: 'refused',
      toast,
      errorCode: ERROR_CODES.stale,
      conflicts: conflictsAt(context) ?? {},
    }),
    when: (at) => isOursSignedIn(at) && !sideChosen(at) && conflictsAt(at.context) !== null,
  };
}

/** What the other device made of the answer that this save changes, if it changes that one. */
export function rivalAnswers(
  { id, fields }: FormStep,
  { application, answers: mine }: LoanContext,
): Answers | null {
  const held: Answers | null | undefined = application[id];
  const name = correctableIn(fields);
  if (!name || held?.[name] === mine[name]) return null;
  const partners = questionsOf(fields).flatMap(([other, { bankField }]) => (bankField === name ? other : []));
  return { ...secondThought(fields, held, mine), ...someOf(mine, partners) };
}

export function rivalDetails({ applicant, answers, needsDetails }: LoanContext): Answers | null {
  const [held, mine] = [applicant.telephone, answers.telephone];
  return needsDetails || held === mine ? null : { telephone: exampleOf(startFields.telephone, held, mine) };
}

const expired = unauthorised(
  'The sign-in has expired',
  'signed_out',
  'Please sign in to carry on. Your answers are safe.',
);

export const forbidden = refusal('The server refuses', 403, 'forbidden', NOT_OURS.forbidden);
export const FAILURES = { expired, ...NO_ANSWERS };
/** Of a call that changes something. */
export const CHANGE_FAILURES = { replyLost, ...FAILURES };
