import { NO_ANSWER } from '../../form-step.ts';
import { signedIn, type SignedIn } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent, type Now } from '../events.ts';
import { OPEN, report } from './shared.ts';

const INVALID = { target: '.invalid', description: 'Continues with a box empty or wrong' } as const;

const whenSignedIn = {
  guard: 'isOk',
  target: '#routing',
  actions: ['keepSession', 'aimPastSignIn'],
  description: 'Signed in',
} as const;

/** The prompt closes onto something at rest, or the call that opened it would open it again. */
const CANCEL = [
  {
    guard: 'hasNothingBehindPrompt',
    target: '#routing',
    actions: { type: 'show', params: 'start' },
    description: 'Cancels, back to the start',
  },
  {
    guard: 'wasOpening',
    target: '#opening.couldNotOpen',
    description: 'Cancels while the application loads',
  },
  { guard: 'wasLoadingOffer', target: '#offer.couldNotLoad', description: 'Cancels while the offer loads' },
  { target: '#routing', description: 'Cancels, back to the step' },
] as const;

const emailCode = {
  id: 'emailCode',
  src: 'emailCode',
  input: ({ context, event }: Now): SignedIn & { email: string } => ({
    ...signedIn(context),
    email: expectEvent(event, 'EMAIL_CODE').email,
  }),
} as const;

const whenCodeSent = {
  guard: 'isOk',
  target: 'code',
  actions: ['forgetProblem', 'announceSuccess'],
  description: 'Code sent',
} as const;

export const signIn = chart.createStateConfig({
  id: 'signIn',
  description: 'Asks for the PIN, or an emailed code, over the page that the applicant is on.',
  entry: 'recallEmail',
  initial: 'pin',
  states: {
    pin: {
      description: 'The PIN prompt.',
      initial: 'asking',
      states: {
        asking: { description: 'The prompt waits for the PIN.' },
        invalid: { description: 'The prompt says what is missing.' },
        wrong: { description: 'The prompt opens again after a wrong PIN.' },
      },
      on: {
        OPEN,
        INVALID,
        CANCEL,
        SIGN_IN: { target: 'checkingPin', description: 'Enters a PIN' },
        EMAIL_CODE: {
          guard: 'canEmailCodes',
          target: 'sendingCode',
          description: 'Asks for an emailed code',
        },
        HAVE_CODE: {
          guard: 'canEmailCodes',
          target: 'code',
          actions: 'keepEmail',
          description: 'Already has a code',
        },
      },
    },
    checkingPin: {
      description: 'The server checks the PIN.',
      tags: ['busy'],
      entry: 'keepEmail',
      invoke: {
        id: 'signIn',
        src: 'signIn',
        input: ({ context, event }) => ({
          ...signedIn(context),
          answers: expectEvent(event, 'SIGN_IN').answers,
        }),
        onDone: [
          whenSignedIn,
          { guard: 'hasFailed', target: 'pin.asking', actions: report, description: NO_ANSWER },
          { target: 'pin.wrong', actions: report, description: 'Wrong PIN' },
        ],
      },
    },
    sendingCode: {
      description: 'The server emails a 6-digit code.',
      tags: ['busy'],
      entry: 'keepEmail',
      invoke: {
        ...emailCode,
        onDone: [
          whenCodeSent,
          {
            guard: 'isUnsupported',
            target: 'pin.asking',
            actions: 'turnOffCodes',
            description: 'This server sends no codes',
          },
          { target: 'pin.asking', actions: report, description: 'The code was not sent' },
        ],
      },
    },
    code: {
      description: 'The code form: the emailed code, the date of birth and a new PIN.',
      initial: 'asking',
      states: {
        asking: { description: 'The form waits for the code.' },
        invalid: { description: 'The form says what is missing.' },
        wrong: { description: 'The form says that the code or the date of birth is wrong.' },
        mismatch: {
          description: 'Someone used this email with another date of birth. Its owner may start afresh.',
          on: { START_AFRESH: { target: '#signIn.checkingCode', description: 'Starts afresh' } },
        },
      },
      on: {
        OPEN,
        INVALID,
        VERIFY: { target: 'checkingCode', description: 'Enters the code' },
        EMAIL_CODE: { target: 'resendingCode', description: 'Asks for a new code' },
        USE_PIN: { target: 'pin', description: 'Uses the PIN instead' },
      },
    },
    resendingCode: {
      description: 'The server emails a new code.',
      tags: ['busy'],
      entry: 'keepEmail',
      invoke: {
        ...emailCode,
        onDone: [whenCodeSent, { target: 'code', actions: report, description: 'The code was not sent' }],
      },
    },
    checkingCode: {
      description: 'The server checks the code and sets the PIN.',
      tags: ['busy'],
      entry: 'keepEmail',
      invoke: {
        id: 'verifyCode',
        src: 'verifyCode',
        input: ({ context, event }) => ({
          ...signedIn(context),
          answers: expectEvent(event, 'VERIFY', 'START_AFRESH').answers,
          startAfresh: event.type === 'START_AFRESH',
          isRetry: context.problem?.kind === 'failed',
        }),
        onDone: [
          whenSignedIn,
          {
            guard: 'canStartAfresh',
            target: 'code.mismatch',
            description: 'Right code, another date of birth',
          },
          { guard: 'hasFailed', target: 'code.asking', actions: report, description: NO_ANSWER },
          { target: 'code.wrong', actions: report, description: 'Wrong code' },
        ],
      },
    },
  },
});
