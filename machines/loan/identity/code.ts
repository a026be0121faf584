/** The emailed code. Signed in, it confirms the email. Without the PIN, it recovers the account. */
import { assertEvent, assign } from 'xstate';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { calling, endedWith, waiting } from '../../calls.ts';
import { say } from '../../form-step.ts';
import { keysOf, tokenOf } from '../calls.ts';
import { chart, implement, whenSignedOut, type Now } from '../chart.ts';
import { amend } from '../context.ts';
import { CODE_EVENTS } from '../events.ts';
import { FIRST_STEP } from '../progress.ts';
import { forSessions, PROMPT_INVALID, promptStates, whenNotProved, whenProved } from './session.ts';
import { forSigningIn } from './sign-in.ts';

export const forCodes = implement({
  guards: {
    isLinkForAnother: ({ context: { emailedLink, session } }) =>
      (emailedLink?.email ?? session?.email) !== session?.email,
    hasCodeFromLink: ({ context }) => context.emailedLink?.otp !== undefined,
  },
  actions: {
    dropEmailedLink: assign(({ context: { destination } }) => ({
      emailedLink: null,
      destination: destination === 'verify' ? FIRST_STEP : destination,
    })),
    // Recovering may clear the bank accounts.
    reloadSavedAnswersIfAny: assign(({ context }) =>
      context.hasAddedCalls && context.application.loanId !== null ? amend(context, { isBehind: true }) : {},
    ),
  },
});

const codes = chart.extend(forCodes).extend(forSessions).extend(forSigningIn);

const NO_CODES = 'We cannot email you a code. To get a new PIN, please contact us.';

const emailingCode = {
  ...calling('emailCode'),
  input: ({ context }: Now) => ({ ...tokenOf(context), email: context.signInEmail ?? '' }),
} as const;

const sendingCode = {
  description: 'The server emails a 6-digit code.',
  ...waiting,
  tags: ['busy', 'sendingCode'],
} as const;

const whenAsked = [
  {
    guard: 'isOk',
    target: 'asking',
    actions: ['clearProblem', 'toastServerMessage'],
    description: 'Code sent',
  },
  { target: 'asking', actions: 'toastProblem', description: 'The code was not sent' },
] as const;

const EMAIL_CODE = { target: '.sendingCode', description: 'Presses “Email me a new code”' } as const;
const ASK_AFRESH = {
  target: '#recovering.afresh',
  description: 'Presses “Someone else used my email”, “Start afresh” or “No, it is not”',
} as const;
const check = (description: string) => ({ target: '#recovering.checking', description }) as const;

export const recovering = codes.createStateConfig({
  id: 'recovering',
  meta: { page: 'recovering', title: 'Forgotten PIN' },
  description:
    'For someone who forgot their PIN: asks for the emailed code, the date of birth and a new PIN.',
  initial: 'asking',
  states: {
    ...promptStates,
    sendingCode: {
      ...sendingCode,
      invoke: {
        ...emailingCode,
        onDone: [
          {
            guard: 'isUnsupported',
            target: '#signInPage',
            actions: ['stopUsingOptionalCalls', say('warning', NO_CODES)],
            description: 'This server sends no codes',
          },
          ...whenAsked,
        ],
      },
    },
    checking: {
      description: 'The server checks the code and sets the PIN.',
      ...waiting,
      invoke: {
        ...calling('verifyCode'),
        input: ({ context, event }) => {
          assertEvent(event, CODE_EVENTS);
          const answers = { ...event.answers, email: context.signInEmail ?? '' };
          return { ...keysOf(context), answers, choice: event.type };
        },
        onDone: [
          {
            ...whenProved,
            actions: [
              'headForWhereTheyLeftOff',
              'dropEmailedLink',
              'reloadSavedAnswersIfAny',
              'toastServerMessage',
            ],
          },
          {
            guard: endedWith(ERROR_CODES.canStartAfresh),
            target: 'mismatch',
            description: 'Right code, another date of birth',
          },
          {
            guard: endedWith(ERROR_CODES.confirmOwner),
            target: 'askingOwner',
            actions: 'showProblemOnPage',
            description: 'Something was submitted under this email',
          },
          ...whenNotProved,
        ],
      },
    },
    mismatch: {
      meta: { label: 'Another date of birth' },
      description: 'This email was used with another date of birth. Its owner may start a new account.',
    },
    askingOwner: {
      meta: { label: 'Is this application yours?' },
      description:
        'Shows the date and amount of an application that was sent under this email, and asks whose it is.',
      on: { CONFIRM_MINE: check('Presses “Yes, it is mine”') },
    },
    afresh: {
      meta: { label: 'Start a new account?' },
      description: 'Says what a new account leaves behind, and how to mend a mistyped date of birth instead.',
      on: {
        CANCEL: { target: 'asking', description: 'Presses “Go back”' },
        START_AFRESH: check('Presses “Yes, start afresh”'),
      },
    },
  },
  on: {
    INVALID: PROMPT_INVALID,
    VERIFY: check('Enters the code'),
    ASK_AFRESH,
    EMAIL_CODE,
    USE_PIN: { target: '#signInPage', actions: 'clearProblem', description: 'Presses “I remember my PIN”' },
  },
});

export const confirmingEmail = codes.createStateConfig({
  id: 'confirmingEmail',
  meta: { page: 'verify', title: 'Confirm your email' },
  description: 'Someone who is signed in confirms their email, with the code alone.',
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the link has brought all that is needed.',
      always: [
        { guard: 'isLinkForAnother', target: '#signInPage', description: 'The link is for another email' },
        { guard: 'hasCodeFromLink', target: 'checking', description: 'The link has the code' },
        { target: 'asking', description: 'There is no link' },
      ],
    },
    ...promptStates,
    sendingCode: { ...sendingCode, entry: 'recallEmail', invoke: { ...emailingCode, onDone: whenAsked } },
    checking: {
      description: 'The server checks the code.',
      ...waiting,
      invoke: {
        ...calling('verifyCode'),
        input: ({ context, event }) => {
          const otp = event.type === 'VERIFY' ? event.answers.otp : context.emailedLink?.otp;
          const answers = { email: context.session?.email ?? '', otp: otp ?? '' };
          return { ...keysOf(context), answers, choice: 'VERIFY' as const };
        },
        onDone: [
          { ...whenProved, actions: ['dropEmailedLink', 'toastServerMessage'] },
          { ...whenSignedOut('asking'), guard: endedWith(ERROR_CODES.signedOut) },
          ...whenNotProved,
        ],
      },
    },
  },
  on: {
    INVALID: PROMPT_INVALID,
    VERIFY: { target: '.checking', description: 'Enters the code' },
    EMAIL_CODE,
    CANCEL: { target: '#routing', actions: 'dropEmailedLink', description: 'Presses “Not now”' },
  },
});
