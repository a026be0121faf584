/** The guards, actions and transitions that more than one part of the chart uses. */
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { when } from '../../actions.ts';
import { refusedWith, type Ended } from '../../calls.ts';
import { forgetEverythingTyped, keepProblem, report } from '../../form-step.ts';
import type { Done } from '../calls.ts';
import { effect, guard, update } from '../chart.ts';
import { NEW_VISITOR, type LoanContext } from '../context.ts';

const { stale, outOfOrder, alreadySubmitted, unknownLoan } = ERROR_CODES;

export const isSignedIn = guard('isSignedIn', (context) => context.session !== null);
export const hasReceipt = guard('hasReceipt', (context) => context.receipt !== null);

export const announceSuccess = effect(
  (_, { output }: Ended<Done>) =>
    output.kind === 'ok' && {
      type: 'toast',
      toast: { tone: 'success', message: output.value.message || 'Done' },
    },
);

export const noteBaseApi = update(() => ({ hasAddedCalls: false }));

export function signedOut({ referralCode, receipt }: LoanContext): LoanContext {
  return { ...NEW_VISITOR, referralCode, receipt };
}

export const signOut = [
  effect(({ session }) => session && { type: 'revokeToken', token: session.token }),
  update(signedOut),
] as const;

export const START_AGAIN = {
  target: '#start',
  actions: [...signOut, forgetEverythingTyped],
  description: 'Signs out and starts again',
} as const;

export const whenSignedOut = when('isSignedOut', '#signIn', 'The sign-in has expired', report);

export const whenOutOfDate = when(
  guard('isOutOfDate', (_, event: Ended) =>
    refusedWith(event, stale, outOfOrder, alreadySubmitted, unknownLoan),
  ),
  '#conflict',
  'The application has changed elsewhere',
  keepProblem,
);
