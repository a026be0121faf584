/** How an applicant signs in, and what happens to a tab that they leave. */
import { LOCK_MINUTES } from '../../domain/idle.ts';
import type { CodeAnswers, PinAnswers } from '../../domain/loan/start.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { LoanEvent, Sent } from '../../machines/loan/events.ts';
import { keyAsks } from '../../machines/loan/progress.ts';
import type { EventSamples, Sample } from '../flow.ts';
import type { At } from './loan-server.ts';
import { APPLICANT, OTHER_BIRTHDAY, SECRETS } from './people.ts';

const { email, dob } = APPLICANT;
const CODE = { email, otp: SECRETS.code, dob, pin: SECRETS.pin };

const hasLoaded = ({ state }: At): boolean => state !== 'arriving';
const isByEmail = ({ context }: At): boolean => keyAsks(context) === null;
/** With a key, the prompt offers a code only where it knows the email. */
const offersCode = (at: At): boolean =>
  !at.state.startsWith('signIn.pin') || isByEmail(at) || at.context.session !== null;
const showsSomeone = ({ context }: At): boolean => context.session !== null || context.receipt !== null;
const hasNoDialog = ({ state }: At): boolean =>
  !/^(signIn|conflict|submitted|status\.confirming)/.test(state);

export function offersNotYou({ state, context }: At): boolean {
  return (
    state.startsWith('signIn.pin') &&
    context.returnTo === 'signIn' &&
    (context.resumeKey ?? context.lockedFor) !== null
  );
}

function unlock(label: string, pin: string, born: string): Sample<Omit<Sent<'UNLOCK'>, 'type'>, LoanContext> {
  return {
    label,
    data: ({ context }) => ({ answers: keyAsks(context) === 'dob' ? { dob: born } : { pin } }),
  };
}

function byEmail(label: string, pin: string): Sample<{ answers: PinAnswers }, LoanContext> {
  return { label, data: () => ({ answers: { email, pin } }), when: isByEmail };
}

const withCode = (label: string): Sample<{ answers: CodeAnswers }> => ({
  label,
  data: () => ({ answers: CODE }),
});

export const comingBackEvents: EventSamples<LoanEvent, LoanContext> = {
  SIGN_IN: {
    right: byEmail('Enter the right PIN', SECRETS.pin),
    wrong: byEmail('Enter a wrong PIN', SECRETS.wrongPin),
  },
  UNLOCK: {
    right: unlock('Unlock with the right answer', SECRETS.pin, dob),
    wrong: unlock('Unlock with a wrong answer', SECRETS.wrongPin, OTHER_BIRTHDAY),
  },
  USE_EMAIL: {
    press: { label: 'Sign in by email instead', when: ({ context }) => context.session === null },
  },
  USE_PIN: { press: { label: 'Use the PIN instead' } },
  EMAIL_CODE: { ask: { label: 'Ask for a code by email', data: () => ({ email }), when: offersCode } },
  HAVE_CODE: {
    press: { label: 'Say that a code has already come', data: () => ({ email }), when: offersCode },
  },
  VERIFY: {
    right: withCode('Enter the emailed code and a new PIN'),
    wrong: { label: 'Enter a wrong code', data: () => ({ answers: { ...CODE, otp: SECRETS.wrongCode } }) },
  },
  ASK_AFRESH: {
    press: { label: 'Say that someone else used the email', when: ({ state }) => state.endsWith('mismatch') },
    unasked: {
      label: 'Choose “Someone else used my email”',
      when: ({ state, context }) => /code\.(asking|invalid|wrong)/.test(state) && !context.session,
    },
    notMine: {
      label: 'Say that the application is not theirs',
      when: ({ state }) => state === 'signIn.askingOwner',
    },
  },
  START_AFRESH: { confirm: withCode('Choose to start afresh') },
  MEND_DOB: { press: withCode('Have the date of birth corrected') },
  CLAIM: { press: withCode('Say that the application is theirs') },
  START_AGAIN: {
    press: { label: 'Choose “Not you? Start again”', when: ({ state }) => !state.startsWith('signIn') },
    notYou: { label: 'Choose “Not you?”', when: offersNotYou },
  },
  SIGN_OUT: { press: { label: 'Sign out', when: (at) => hasLoaded(at) && hasNoDialog(at) } },
  IDLE: {
    wait: {
      label: `Leave the page alone for ${LOCK_MINUTES} minutes`,
      when: (at) => hasLoaded(at) && at.context.hasAddedCalls,
    },
  },
  ABANDON: {
    wait: { label: 'Leave the page alone for an hour', when: (at) => hasLoaded(at) && !showsSomeone(at) },
  },
  RETURN: { focus: { label: 'Go to another window, and come back' } },
  KEY_CHANGED: {
    signedOut: {
      label: 'In another tab, sign out',
      data: () => ({ resumeKey: null }),
      when: (at) => hasLoaded(at) && at.context.resumeKey !== null,
    },
    replaced: {
      label: 'In another tab, sign in anew',
      data: ({ context }) => ({
        resumeKey: { key: `${context.resumeKey?.key}-new`, asks: 'pin', isUnderWay: true },
      }),
      when: (at) => hasLoaded(at) && (at.context.hasAddedCalls || !showsSomeone(at)),
    },
  },
};
