/** Signing in with the PIN: in a dialog over the page that needs it, at the lock, or with the email too. */
import { assertEvent, assign } from 'xstate';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { calling, endedWith, waiting } from '../../calls.ts';
import { doubting, whenDoubtful } from '../../doubts.ts';
import { keysOf } from '../calls.ts';
import { chart, goTo, implement, type Now } from '../chart.ts';
import type { LoanContext } from '../context.ts';
import { forForgetting, START_AGAIN } from './forgetting.ts';
import { forSessions, PROMPT_INVALID, promptStates, whenNotProved, whenProved } from './session.ts';

function knownEmail({ session, applicant }: LoanContext): string | null {
  return session?.email ?? applicant.email ?? null;
}

export const forSigningIn = implement({
  guards: { knowsEmail: ({ context }) => knownEmail(context) !== null },
  actions: {
    recallEmail: assign(({ context }) => ({ signInEmail: knownEmail(context) })),
    dropKey: assign({ resumeKey: null }),
    // A link or a sign-in that was given up may have been anyone's.
    nameNobody: assign({ signInEmail: null, emailedLink: null }),
  },
});

const identity = chart.extend(forSigningIn).extend(forSessions).extend(forForgetting);

/** Leaving the chart's root is what makes XState note the page in `pageBehind`. */
export const SIGN_IN_NEEDED = [
  { guard: 'knowsEmail', target: '.signIn', reenter: true, description: 'The page needs a sign-in' },
  { target: '.signInPage', description: 'It needs one, and they came by a link' },
] as const;

export const pageBehind = {
  id: 'pageBehind',
  meta: { label: 'The page behind the dialog' },
  description: 'The page that the dialog stood over, just as it was.',
  type: 'history',
  history: 'deep',
} as const;

function pinIn({ event }: Now): string {
  assertEvent(event, 'SIGN_IN');
  return event.answers.pin;
}

const checking = { description: 'The server checks the PIN.', ...waiting } as const;

const withEmail = {
  ...calling('signIn'),
  input: (now: Now) => ({
    ...keysOf(now.context),
    answers: { email: now.context.signInEmail ?? '', pin: pinIn(now) },
  }),
} as const;

const whenProvedOnPage = { ...whenProved, actions: 'headForWhereTheyLeftOff' } as const;
const SIGN_IN = { target: '.checking', actions: 'rememberEmail', description: 'Enters a PIN' } as const;
const byCode = { guard: 'hasAddedCalls', actions: 'rememberEmail' } as const;

const withoutThePin = {
  EMAIL_CODE: {
    ...byCode,
    target: '#recovering.sendingCode',
    description: 'Has forgotten the PIN, and presses “Email me a code”',
  },
  HAVE_CODE: {
    ...byCode,
    target: '#recovering',
    description: 'Presses “I already have a code” or “Choose a new PIN”',
  },
} as const;

export const signIn = identity.createStateConfig({
  id: 'signIn',
  meta: { title: 'Sign in' },
  description: 'Signing in: a dialog asks for the PIN, over the page.',
  entry: 'recallEmail',
  initial: 'asking',
  states: {
    ...promptStates,
    checking: { ...checking, invoke: { ...withEmail, onDone: [whenProved, ...whenNotProved] } },
  },
  on: {
    INVALID: PROMPT_INVALID,
    SIGN_IN,
    ...withoutThePin,
    CANCEL: { target: '#pageBehind', description: 'Presses “Cancel”' },
  },
});

const FORGET = { actions: 'forgetPerson', description: 'Another tab locks too' } as const;

export const locked = identity.createStateConfig({
  id: 'locked',
  meta: { page: 'signIn', title: 'Welcome back' },
  description:
    'Signing in with the PIN alone, on a browser that remembers the applicant. It shows nothing of anyone.',
  entry: 'nameNobody',
  initial: 'asking',
  states: {
    ...promptStates,
    wrong: { ...promptStates.wrong, on: { FORGET: { ...FORGET, target: 'asking' } } },
    checking: {
      ...checking,
      invoke: {
        ...calling('resume'),
        input: (now) => ({ ...keysOf(now.context), answers: { pin: pinIn(now) } }),
        onDone: [
          whenProvedOnPage,
          {
            guard: endedWith(ERROR_CODES.keyEnded),
            target: '#signInPage.keyEnded',
            actions: ['showProblemOnPage', 'dropKey'],
            description: 'This browser’s sign-in is too old, or was ended',
          },
          ...whenNotProved,
        ],
      },
    },
  },
  on: {
    INVALID: PROMPT_INVALID,
    SIGN_IN,
    START_AGAIN,
    USE_EMAIL: {
      target: '#signInPage',
      actions: 'clearProblem',
      description: 'Presses “Sign in with your email”',
    },
    FORGET,
  },
});

export const signInPage = identity.createStateConfig({
  id: 'signInPage',
  meta: { page: 'signIn', title: 'Sign in by email' },
  description: 'Signing in with the email and the PIN, on any browser.',
  initial: 'asking',
  states: {
    ...promptStates,
    doubting,
    keyEnded: {
      meta: { label: 'Sign-in has ended' },
      description: 'The prompt says that this browser’s sign-in has ended.',
    },
    checking: { ...checking, invoke: { ...withEmail, onDone: [whenProvedOnPage, ...whenNotProved] } },
  },
  on: {
    INVALID: PROMPT_INVALID,
    SIGN_IN: [whenDoubtful('.doubting'), SIGN_IN],
    ...withoutThePin,
    CANCEL: { target: '#routing', actions: goTo('start'), description: 'Presses “Cancel”' },
  },
});
