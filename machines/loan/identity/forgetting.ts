/** Signing out, the lock, "Not you?" and another person's sign-in all end in `forgetPerson`. */
import { assertEvent, assign, enqueueActions } from 'xstate';
import { LOCK_MINUTES, LOCK_WARNING_MS } from '../../../domain/idle.ts';
import { say } from '../../form-step.ts';
import { chart, goTo, implement, type Now } from '../chart.ts';
import { NEW_VISITOR, type LoanContext, type ResumeKey } from '../context.ts';

function sharedKey({ event }: Now): ResumeKey | null {
  assertEvent(event, 'KEY_CHANGED');
  return event.resumeKey;
}

export function nothingUnderWay({ resumeKey }: LoanContext): Pick<LoanContext, 'resumeKey'> {
  return { resumeKey: resumeKey && { ...resumeKey, isUnderWay: false } };
}

/** What the person who is signing in has just typed or followed. */
function newcomersOwn({
  applicant,
  signInEmail,
  emailedLink,
  session,
  requestedLoan,
}: LoanContext): Partial<LoanContext> {
  return { signInEmail, emailedLink, ...(!session && { applicant, requestedLoan }) };
}

const OWN_TO_THIS_TAB = ['FORGET', 'KEY_CHANGED', 'ABANDON'];

export const forForgetting = implement({
  guards: {
    showsSomeone: ({ context }) => (context.session ?? context.receipt) !== null,
    canLock: ({ context }) => context.session !== null && context.resumeKey?.hasPin === true,
    // A server without resume keys gives no way back in, so there a sign-in is left alone.
    hasSomethingToHide: ({ context: { session, resumeKey, receipt, documentsToken, emailedLink } }) =>
      (session ? resumeKey : (receipt ?? documentsToken ?? emailedLink)) !== null,
    hasNoAccount: ({ context }) => !context.session && !context.application.loanId,
    // Someone who came by a link has answers here and no key.
    isAnotherKey: (now) =>
      (now.context.resumeKey ?? now.context.application.loanId) !== null &&
      sharedKey(now)?.key !== now.context.resumeKey?.key,
  },
  actions: {
    forgetPerson: enqueueActions(({ context, event, enqueue }, sparing?: 'exceptNewcomer') => {
      const { session, typingKey, destination, referralCode, resumeKey, setAside } = context;
      if (session) enqueue.emit({ type: 'revokeToken', token: session.token });
      if (typingKey) enqueue.emit({ type: 'sealTyping', typingKey });
      enqueue.emit({ type: 'forgetEverythingTyped' });
      enqueue.emit({ type: 'forgetVisitor', inEveryTab: !OWN_TO_THIS_TAB.includes(event.type) });
      enqueue.emit({ type: 'blankScreen' });
      const nobodys = { destination, referralCode, resumeKey, setAside };
      enqueue.assign({ ...NEW_VISITOR, ...nobodys, ...(sparing && newcomersOwn(context)) });
    }),
    setAsideForOwner: assign(({ context }) => {
      const { resumeKey, picks, edited, requestedLoan, changingFrom, isApplyingAgain, needsDetails } =
        context;
      const unsaved = { picks, edited, requestedLoan, changingFrom, isApplyingAgain, needsDetails };
      return { setAside: resumeKey && { key: resumeKey.key, unsaved } };
    }),
    endKey: enqueueActions(({ context: { session, resumeKey }, enqueue }) => {
      if (session ?? resumeKey)
        enqueue.emit({ type: 'revokeToken', token: session?.token ?? null, resumeKey: resumeKey?.key });
      enqueue.assign({ session: null, resumeKey: null, setAside: null });
    }),
    // The receipt stays, and so does the key, for "My application".
    endSession: enqueueActions(({ context, enqueue }) => {
      const { session, referralCode, receipt } = context;
      if (session) enqueue.emit({ type: 'revokeToken', token: session.token });
      enqueue.assign({ ...NEW_VISITOR, referralCode, receipt, ...nothingUnderWay(context) });
    }),
    takeKeyFromOtherTab: assign((now) => ({ resumeKey: sharedKey(now) })),
    warnOfLock: enqueueActions(({ enqueue }) => {
      const message = 'This page will lock in a minute, in case the phone is shared.';
      enqueue.emit({
        type: 'toast',
        toast: { tone: 'warning', message, stay: { button: 'Stay', ms: LOCK_WARNING_MS } },
      });
    }),
  },
});

export const forgetTheLastPerson = { type: 'forgetPerson', params: 'exceptNewcomer' } as const;

export const START_AGAIN = {
  target: '#who.nobody',
  actions: ['endKey', 'forgetPerson', goTo('start')],
  description: 'Presses “Not you?”',
} as const;

export const signingOut = chart.extend(forForgetting).createStateConfig({
  id: 'signingOut',
  meta: { page: 'nothing', title: 'Sign out?' },
  description: 'A dialog asks whether to sign out, and says how to come back.',
  on: {
    CONFIRM: {
      ...START_AGAIN,
      actions: [...START_AGAIN.actions, say('success', 'You are signed out.')],
      description: 'Presses “Yes, sign out”',
    },
    CANCEL: { target: '#routing', description: 'Presses “Stay”' },
  },
});

const lock = {
  guard: 'canLock',
  target: '#who.locked',
  actions: ['setAsideForOwner', 'forgetPerson'],
} as const;
const forget = { target: '#who.nobody', actions: 'forgetPerson' } as const;

/** The app sends the idle events by the clock, since a chart's timer would not outlast a reload or a sleep. */
export const leaving = {
  SIGN_OUT: { guard: 'showsSomeone', target: '#signingOut', description: 'Presses “Sign out”' },
  NEARLY_IDLE: {
    guard: 'hasSomethingToHide',
    actions: 'warnOfLock',
    description: 'Is a minute from locking',
  },
  IDLE: [
    { ...lock, description: `Is left for ${LOCK_MINUTES} minutes, and locks` },
    {
      ...forget,
      guard: 'hasSomethingToHide',
      description: 'Is left alone with nothing to lock, so the person is forgotten',
    },
  ],
  ABANDON: {
    ...forget,
    guard: 'hasNoAccount',
    target: '#routing',
    description: 'Is left for an hour with no account',
  },
  FORGET: [
    { ...lock, description: 'Another tab forgets them, and this one locks' },
    { ...forget, description: 'Another tab forgets them' },
  ],
  KEY_CHANGED: [
    {
      ...forget,
      guard: 'isAnotherKey',
      actions: ['forgetPerson', 'takeKeyFromOtherTab', goTo('start')],
      description: 'In another tab, they sign out or someone else signs in',
    },
    { actions: 'takeKeyFromOtherTab', description: 'The same person signs in on another tab' },
  ],
} as const;
