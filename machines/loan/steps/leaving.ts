/** What can happen on any page: signing out, being left alone, and news from another tab. */
import { LOCK_MINUTES } from '../../../domain/idle.ts';
import { when } from '../../actions.ts';
import { atRestIn } from '../../at-rest.ts';
import { blankScreen, forgetEverythingTyped, say } from '../../form-step.ts';
import { effect, guard, update } from '../chart.ts';
import { NEW_VISITOR, type LoanContext } from '../context.ts';
import type { Sent } from '../events.ts';
import { currentPage } from '../progress.ts';
import { forgetPerson, revokeToken, signedOut, signOutForGood } from './shared.ts';

type KeyNews = Sent<'KEY_CHANGED'>;

function showsSomeone({ session, receipt }: LoanContext): boolean {
  return session !== null || receipt !== null;
}

/** Nothing that a screen could show is kept. What only this tab holds waits for its owner. */
const lock = [
  revokeToken,
  effect(({ session }) => session && { type: 'forgetTyped', page: 'start' }),
  effect(() => ({ type: 'forgetVisitor', andInvestment: false })),
  update((context) => {
    const { session, referralCode, resumeKey, documentsToken, emailedLink, reference } = context;
    const { picks, edited, requestedLoan, isChangingFromPreview, isApplyingAgain } = context;
    const waiting = session && {
      lockedFor: session.email,
      picks,
      edited,
      requestedLoan,
      isChangingFromPreview,
      isApplyingAgain,
    };
    const address = { askedFor: currentPage(context), referralCode, documentsToken, emailedLink, reference };
    return { ...NEW_VISITOR, ...address, ...waiting, resumeKey };
  }),
  blankScreen,
] as const;

const empty = [
  update((context) => {
    const { documentsToken, returnCustomer } = context;
    const askedFor = context.returnTo === 'verify' ? 'start' : currentPage(context);
    return {
      ...signedOut(context),
      receipt: null,
      resumeKey: context.resumeKey,
      askedFor,
      documentsToken,
      returnCustomer,
    };
  }),
  forgetEverythingTyped,
  blankScreen,
] as const;

const takeKey = update((_, { resumeKey }: KeyNews) => ({ resumeKey }));

const canSignOut = guard('canSignOut', showsSomeone);
const canLock = guard('canLock', (context) => context.resumeKey !== null && showsSomeone(context));
const hasNoAccount = guard(
  'hasNoAccount',
  ({ session, lockedFor, application }) => !session && !lockedFor && !application.loanId,
);
const wasSignedOutElsewhere = guard(
  'wasSignedOutElsewhere',
  (context, { resumeKey }: KeyNews) => !resumeKey && (showsSomeone(context) || context.lockedFor !== null),
);
const wasReplaced = guard(
  'wasReplaced',
  (context, { resumeKey }: KeyNews) => resumeKey?.key !== context.resumeKey?.key && showsSomeone(context),
);
const isAtRest = guard('isAtRest', () => true);

const SIGNED_OUT = say('success', 'You are signed out.');

export const leaving = (atRest: ReturnType<typeof atRestIn>) =>
  ({
    SIGN_OUT: when(atRest(canSignOut), '.start', 'Signs out', [...signOutForGood, SIGNED_OUT]),
    IDLE: when(atRest(canLock), '.routing', `Is left for ${LOCK_MINUTES} minutes, and locks`, lock),
    ABANDON: when(
      atRest(hasNoAccount),
      '.routing',
      'Is left for an hour with no account, and emptied',
      empty,
    ),
    KEY_CHANGED: [
      when(atRest(wasSignedOutElsewhere), '.start', 'Another tab signs out', [
        revokeToken,
        ...forgetPerson,
        takeKey,
        SIGNED_OUT,
      ]),
      when(atRest(wasReplaced), '.routing', 'Another tab signs in anew', [...lock, takeKey]),
      { guard: atRest(isAtRest), actions: takeKey, description: 'Another tab changes the key' },
    ],
  }) as const;
