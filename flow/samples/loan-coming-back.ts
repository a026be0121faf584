/** How an applicant signs in, and what happens to a tab that they leave. */
import { LOCK_MINUTES } from '../../domain/idle.ts';
import { pinFields } from '../../domain/loan/sign-in.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { CodeEvent, LoanEvent, Sent } from '../../machines/loan/events.ts';
import type { EventSamples, Sample } from '../flow.ts';
import type { At } from './loan-server.ts';
import { APPLICANT, SECRETS, slipIn } from './people.ts';

const { email, dob } = APPLICANT;

const hasLoaded = ({ state }: At): boolean => state !== 'arriving';
const showsSomeone = ({ context }: At): boolean =>
  (context.session ?? context.receipt ?? context.documentsToken ?? context.emailedLink) !== null;
const hasNoDialog = ({ state }: At): boolean =>
  !/^(signIn\.|signingOut|submitted|status\.confirming)|choosingPin|conflict$/.test(state);
const isChoosingPin = ({ state }: At): boolean => state.includes('choosingPin');
const isCodeForm = ({ state }: At): boolean => !/askingOwner|afresh/.test(state);

export const isSigningIn = (at: At): boolean =>
  (/^(signIn|locked|recovering|confirmingEmail)/.test(at.state) && isCodeForm(at)) || isChoosingPin(at);

export const asksEmail = ({ state }: At): boolean => state.startsWith('signInPage');

const emailIfAsked = (at: At): { email?: string } => (asksEmail(at) ? { email } : {});

function signIn(label: string, pin: string): Sample<Omit<Sent<'SIGN_IN'>, 'type'>, LoanContext> {
  return { label, data: (at) => ({ answers: { ...emailIfAsked(at), pin } }) };
}

function withCode(label: string, otp = SECRETS.code): Sample<Omit<Sent<CodeEvent>, 'type'>, LoanContext> {
  return {
    label,
    data: ({ state }) => ({
      answers: { otp, ...(state.startsWith('recovering') && { dob, pin: SECRETS.pin }) },
    }),
  };
}

const away = (minutes: number): Sample<object, LoanContext> => ({
  label: `Leave the page alone for ${minutes} minutes`,
  when: (at) => hasLoaded(at) && at.context.hasAddedCalls,
});

export const comingBackEvents: EventSamples<LoanEvent, LoanContext> = {
  CHOOSE_PIN: { filled: { label: 'Choose a PIN', isUsual: true, data: () => ({ pin: SECRETS.pin }) } },
  SIGN_IN: {
    right: signIn('Enter the PIN', SECRETS.pin),
    wrong: signIn('Enter a wrong PIN', SECRETS.wrongPin),
    slip: {
      label: 'Mistype the email',
      data: () => ({ answers: { ...slipIn(pinFields), pin: SECRETS.pin } }),
      when: (at) => asksEmail(at) && !at.context.doubts.email,
    },
  },
  USE_EMAIL: { press: { label: 'Sign in by email instead' } },
  USE_PIN: { press: { label: 'Use the PIN instead', when: isCodeForm } },
  EMAIL_CODE: {
    ask: {
      label: 'Ask for a code by email',
      data: emailIfAsked,
      when: (at) => isCodeForm(at) && !(at.state.startsWith('signIn') && at.context.emailedLink),
    },
  },
  HAVE_CODE: { press: { label: 'Say that a code has already come', data: emailIfAsked } },
  VERIFY: {
    right: { ...withCode('Enter the emailed code'), when: isCodeForm },
    wrong: { ...withCode('Enter a wrong code', SECRETS.wrongCode), when: isCodeForm },
  },
  ASK_AFRESH: {
    press: { label: 'Say that someone else used the email', when: ({ state }) => state.endsWith('mismatch') },
    unasked: {
      label: 'Choose “Someone else used my email”',
      when: ({ state, context }) => /\.(asking|invalid|wrong)$/.test(state) && !context.session,
    },
    notMine: {
      label: 'Say that the application is not theirs',
      when: ({ state }) => state.endsWith('askingOwner'),
    },
  },
  START_AFRESH: { confirm: withCode('Choose to start a new account') },
  CONFIRM_MINE: { press: withCode('Say that the application is theirs') },
  START_AGAIN: {
    press: {
      label: 'Choose “Not you? Start again”',
      when: ({ state }) => /^(startDetails|opening)/.test(state),
    },
    notYou: {
      label: 'Choose “Not you?”',
      when: (at) =>
        isSigningIn(at) ||
        (at.state.includes('.form.') && at.context.destination === 'personal' && at.context.session !== null),
    },
  },
  SIGN_OUT: { press: { label: 'Sign out', when: (at) => hasLoaded(at) && hasNoDialog(at) } },
  NEARLY_IDLE: { wait: away(LOCK_MINUTES - 1) },
  IDLE: { wait: away(LOCK_MINUTES) },
  ABANDON: {
    wait: { label: 'Leave the page alone for an hour', when: (at) => hasLoaded(at) && !showsSomeone(at) },
  },
  RETURN: { focus: { label: 'Go to another window, and come back' } },
  FORGET: { locked: { label: 'In another tab, let the page lock', when: hasLoaded } },
  KEY_CHANGED: {
    signedOut: {
      label: 'In another tab, sign out',
      data: () => ({ resumeKey: null }),
      when: (at) => hasLoaded(at) && at.context.resumeKey !== null,
    },
    replaced: {
      label: 'In another tab, someone signs in',
      data: ({ context }) => ({
        resumeKey: { key: `${context.resumeKey?.key}-new`, hasPin: true, isUnderWay: true },
      }),
      when: (at) => hasLoaded(at) && (at.context.resumeKey !== null || !showsSomeone(at)),
    },
  },
};
