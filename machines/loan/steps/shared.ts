/** The guards, actions and transitions that more than one part of the chart uses. */
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { when } from '../../actions.ts';
import { refusedWith, type Ended } from '../../calls.ts';
import { blankScreen, forgetEverythingTyped, keepProblem, report } from '../../form-step.ts';
import type { Done, SignedIn } from '../calls.ts';
import { effect, guard, update } from '../chart.ts';
import { NEW_VISITOR, type LoanContext, type ResumeKey } from '../context.ts';
import { tokenIn } from '../progress.ts';

const { stale, outOfOrder, alreadySubmitted, unknownLoan } = ERROR_CODES;

export const isSignedIn = guard('isSignedIn', (context) => context.session !== null);
export const hasReceipt = guard('hasReceipt', (context) => context.receipt !== null);

export const canCheckReceipt = guard(
  'canCheckReceipt',
  ({ receipt }) => tokenIn(receipt?.documents_url) !== undefined,
);

export const announceSuccess = effect(
  (_, { output }: Ended<Done>) =>
    output.kind === 'ok' && {
      type: 'toast',
      toast: {
        tone: output.value.is_limited ? 'warning' : 'success',
        message: output.value.message || 'Done',
      },
    },
);

export const noteBaseApi = update(() => ({ hasAddedCalls: false }));

export function nothingUnderWay({ resumeKey }: LoanContext): Pick<LoanContext, 'resumeKey'> {
  return { resumeKey: resumeKey && { ...resumeKey, isUnderWay: false } };
}

export function signedOut(context: LoanContext): LoanContext {
  const { referralCode, receipt } = context;
  return { ...NEW_VISITOR, referralCode, receipt, ...nothingUnderWay(context) };
}

export const revokeToken = effect(({ session }) => session && { type: 'revokeToken', token: session.token });

/** The key stays, for "My application". */
export const signOut = [revokeToken, update(signedOut)] as const;

/** Leaves the tab as if nobody had used it. */
export const forgetPerson = [
  update((context) => ({ ...signedOut(context), receipt: null })),
  forgetEverythingTyped,
  effect(() => ({ type: 'forgetVisitor', andInvestment: true })),
  blankScreen,
] as const;

export const signOutForGood = [
  effect(
    ({ session, resumeKey }) =>
      (session ?? resumeKey) && {
        type: 'revokeToken',
        token: session?.token ?? null,
        resumeKey: resumeKey?.key,
      },
  ),
  ...forgetPerson,
  update(() => ({ resumeKey: null })),
] as const;

export const START_AGAIN = {
  target: '#start',
  actions: signOutForGood,
  description: 'Signs out and starts again',
} as const;

/** A server without resume keys sends none. */
export function keyIn({
  resume_key,
  auth_method,
}: Pick<SignedIn, 'resume_key' | 'auth_method'>): ResumeKey | null {
  return resume_key
    ? { key: resume_key, asks: auth_method === 'NONE' ? 'dob' : 'pin', isUnderWay: true }
    : null;
}

export const whenSignedOut = when('isSignedOut', '#signIn', 'The sign-in has expired', report);

export const whenOutOfDate = when(
  guard('isOutOfDate', (_, event: Ended) =>
    refusedWith(event, stale, outOfOrder, alreadySubmitted, unknownLoan),
  ),
  '#conflict',
  'The application has changed elsewhere',
  keepProblem,
);
