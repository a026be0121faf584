import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, refusedWith, type Ended } from '../../calls.ts';
import { forgetProblem, NO_ANSWER, report, say } from '../../form-step.ts';
import { tokenOf, type SignedIn } from '../calls.ts';
import { chart, effect, guard, keep, update } from '../chart.ts';
import { amend, detailsIn, type LoanContext } from '../context.ts';
import { expectEvent } from '../events.ts';
import { isOpen, knownEmail } from '../progress.ts';
import { askFor, askForPageBehind, askForStepInstead, OPEN } from './pages.ts';
import { announceSuccess, noteBaseApi, signedOut } from './shared.ts';

function isAnotherAccount({ session, signInEmail }: LoanContext): boolean {
  return session !== null && session.email !== signInEmail;
}

const canEmailCodes = guard('canEmailCodes', (context) => context.hasAddedCalls);
const canStartAfresh = guard('canStartAfresh', (_, event: Ended) =>
  refusedWith(event, ERROR_CODES.canStartAfresh),
);
const hasNothingBehindPrompt = guard(
  'hasNothingBehindPrompt',
  (context) => context.returnTo === 'verify' || (!context.session && !isOpen(context)),
);
const wasOpening = guard('wasOpening', (context) => context.returnTo !== 'review' && !isOpen(context));
const wasLoadingOffer = guard(
  'wasLoadingOffer',
  (context) => context.returnTo === 'offer' && !context.application.ceiling,
);

const recallEmail = update((context) => ({ signInEmail: knownEmail(context) }));

const keepEmail = update((_, asked: { email: string } | { answers: { email: string } }) => ({
  signInEmail: 'email' in asked ? asked.email : asked.answers.email,
}));

const keepSession = [
  effect((context) => isAnotherAccount(context) && { type: 'forgetEverythingTyped' }),
  keep((before, reply: SignedIn) => {
    const email = before.signInEmail ?? '';
    const context = isAnotherAccount(before) ? signedOut(before) : before;
    const typed = context.applicant.email === email ? context.applicant : {};
    const session = { token: reply.access_token, email };
    return { ...context, session, applicant: { ...typed, ...detailsIn(reply), email }, receipt: null };
  }),
  askForStepInstead,
] as const;

/** Verifying may clear the bank accounts or replace the account, so the application is read again. */
const markBehind = update((context) =>
  context.hasAddedCalls && context.application.loanId !== null ? amend(context, { isBehind: true }) : {},
);

const INVALID = { target: '.invalid', description: 'Continues with a box empty or wrong' } as const;

const whenSignedIn = when('isOk', '#routing', 'Signed in', keepSession);

/** The prompt closes onto something at rest, or the call that opened it would open it again. */
const CANCEL = [
  when(hasNothingBehindPrompt, '#routing', 'Cancels, back to the start', askFor('start')),
  when(wasOpening, '#opening.couldNotOpen', 'Cancels while the application loads'),
  when(wasLoadingOffer, '#offer.couldNotLoad', 'Cancels while the offer loads'),
  otherwise('#routing', 'Cancels, back to the step'),
] as const;

const emailCode = {
  ...calling('emailCode'),
  input: ({ context }: { context: LoanContext }) => ({
    ...tokenOf(context),
    email: context.signInEmail ?? '',
  }),
} as const;

const NO_CODES = 'We cannot email you a code. To get a new PIN, please contact us.';

const whenCodeSent = when('isOk', 'code', 'Code sent', [forgetProblem, announceSuccess]);

export const signIn = chart.createStateConfig({
  id: 'signIn',
  description: 'Asks for the PIN, or an emailed code, over the page that the applicant is on.',
  entry: [askForPageBehind, recallEmail],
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
        SIGN_IN: { target: 'checkingPin', actions: keepEmail, description: 'Enters a PIN' },
        EMAIL_CODE: when(canEmailCodes, 'sendingCode', 'Asks for an emailed code', keepEmail),
        HAVE_CODE: when(canEmailCodes, 'code', 'Already has a code', keepEmail),
      },
    },
    checkingPin: {
      description: 'The server checks the PIN.',
      tags: ['busy'],
      invoke: {
        ...calling('signIn'),
        input: ({ context, event }) => ({
          ...tokenOf(context),
          answers: expectEvent(event, 'SIGN_IN').answers,
        }),
        onDone: [
          whenSignedIn,
          when('hasFailed', 'pin.asking', NO_ANSWER, report),
          otherwise('pin.wrong', 'Wrong PIN', report),
        ],
      },
    },
    sendingCode: {
      description: 'The server emails a 6-digit code.',
      tags: ['busy'],
      invoke: {
        ...emailCode,
        onDone: [
          whenCodeSent,
          when('isUnsupported', 'pin.asking', 'This server sends no codes', [
            noteBaseApi,
            say('warning', NO_CODES),
          ]),
          otherwise('pin.asking', 'The code was not sent', report),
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
          on: {
            START_AFRESH: {
              target: '#signIn.checkingCode',
              actions: keepEmail,
              description: 'Starts afresh',
            },
          },
        },
      },
      on: {
        OPEN,
        INVALID,
        VERIFY: { target: 'checkingCode', actions: keepEmail, description: 'Enters the code' },
        EMAIL_CODE: { target: 'resendingCode', actions: keepEmail, description: 'Asks for a new code' },
        USE_PIN: { target: 'pin', description: 'Uses the PIN instead' },
      },
    },
    resendingCode: {
      description: 'The server emails a new code.',
      tags: ['busy'],
      invoke: { ...emailCode, onDone: [whenCodeSent, otherwise('code', 'The code was not sent', report)] },
    },
    checkingCode: {
      description: 'The server checks the code and sets the PIN.',
      tags: ['busy'],
      invoke: {
        ...calling('verifyCode'),
        input: ({ context, event }) => ({
          ...tokenOf(context),
          answers: expectEvent(event, 'VERIFY', 'START_AFRESH').answers,
          startAfresh: event.type === 'START_AFRESH',
        }),
        onDone: [
          { ...whenSignedIn, actions: [...keepSession, markBehind] },
          when(canStartAfresh, 'code.mismatch', 'Right code, another date of birth'),
          when('hasFailed', 'code.asking', NO_ANSWER, report),
          otherwise('code.wrong', 'Wrong code', report),
        ],
      },
    },
  },
});
