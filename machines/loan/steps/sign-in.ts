import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { otherwise, when, type Action } from '../../actions.ts';
import { calling } from '../../calls.ts';
import { keepProblem, NO_ANSWER, report } from '../../form-step.ts';
import { keysOf } from '../calls.ts';
import { chart, guard, update } from '../chart.ts';
import type { LoanContext, ResumeKey } from '../context.ts';
import { expectEvent } from '../events.ts';
import { isOpen, keyAsks, knownEmail } from '../progress.ts';
import { askFor, askForPageBehind, OPEN } from './pages.ts';
import { forgetPerson } from './shared.ts';
import { afresh, askingOwner, checkingCode, code, resendingCode, sendingCode } from './sign-in-code.ts';
import { endedWith, keepEmail, PROMPT_INVALID, whenSignedIn } from './signed-in.ts';

const canEmailCodes = guard('canEmailCodes', (context) => context.hasAddedCalls);
const usesKey = guard('usesKey', (context) => keyAsks(context) !== null);
const isOwnPage = guard('isOwnPage', ({ returnTo }) => returnTo === 'signIn');
const hasNothingBehindPrompt = guard(
  'hasNothingBehindPrompt',
  (context) => context.returnTo === 'verify' || (!context.session && !isOpen(context)),
);
const wasOnStatus = guard('wasOnStatus', ({ returnTo }) => returnTo === 'status');
const wasOpening = guard('wasOpening', (context) => context.returnTo !== 'review' && !isOpen(context));
const wasLoadingOffer = guard(
  'wasLoadingOffer',
  (context) => context.returnTo === 'offer' && !context.application.ceiling,
);

const recallEmail = update((context) => ({ signInEmail: knownEmail(context), prefersEmail: false }));

function keyNowAsks(asks: ResumeKey['asks']): Action<LoanContext> {
  return update(({ resumeKey }) => ({ resumeKey: resumeKey && { ...resumeKey, asks } }));
}

/** The prompt closes onto something at rest, or the call that opened it would open it again. */
const CANCEL = [
  when(hasNothingBehindPrompt, '#routing', 'Cancels, back to the start', askFor('start')),
  when(wasOnStatus, '#status.couldNotLoad', 'Cancels on “My application”'),
  when(wasOpening, '#opening.couldNotOpen', 'Cancels while the application loads'),
  when(wasLoadingOffer, '#offer.couldNotLoad', 'Cancels while the offer loads'),
  otherwise('#routing', 'Cancels, back to the step'),
] as const;

export const signIn = chart.createStateConfig({
  id: 'signIn',
  description:
    'Asks who this is: over the page that the applicant is on, or in its place while nobody is signed in.',
  entry: [askForPageBehind, recallEmail],
  initial: 'pin',
  states: {
    pin: {
      description: 'The PIN prompt. With a key and no PIN yet, it asks for the date of birth.',
      initial: 'asking',
      states: {
        asking: { description: 'The prompt waits for the PIN.' },
        invalid: { description: 'The prompt says what is missing.' },
        wrong: { description: 'The prompt opens again after a wrong PIN.' },
      },
      on: {
        OPEN,
        INVALID: PROMPT_INVALID,
        CANCEL,
        SIGN_IN: { target: 'checkingPin', actions: keepEmail, description: 'Enters a PIN' },
        UNLOCK: when(
          usesKey,
          'unlocking',
          'Unlocks with this browser’s key',
          update(() => ({ signInEmail: null })),
        ),
        USE_EMAIL: when(
          usesKey,
          '.asking',
          'Signs in by email instead',
          update(() => ({ prefersEmail: true, problem: null })),
        ),
        START_AGAIN: when(isOwnPage, '#start', 'Is someone else', forgetPerson),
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
          ...keysOf(context),
          answers: expectEvent(event, 'SIGN_IN').answers,
        }),
        onDone: [
          whenSignedIn,
          when('hasFailed', 'pin.asking', NO_ANSWER, report),
          otherwise('pin.wrong', 'Wrong PIN', report),
        ],
      },
    },
    unlocking: {
      description: 'The server checks the key, with the PIN or the date of birth.',
      tags: ['busy'],
      invoke: {
        ...calling('resume'),
        input: ({ context, event }) => ({
          ...keysOf(context),
          answers: expectEvent(event, 'UNLOCK').answers,
        }),
        onDone: [
          whenSignedIn,
          when(endedWith('hasKeyEnded', ERROR_CODES.keyEnded), 'pin.asking', 'The key has ended', [
            keepProblem,
            keyNowAsks(null),
          ]),
          when(endedWith('hasPinNow', ERROR_CODES.pinNeeded), 'pin.asking', 'A PIN has been chosen since', [
            ...report,
            keyNowAsks('pin'),
          ]),
          when('isSignedOut', 'pin.wrong', 'Wrong PIN or date of birth', keepProblem),
          otherwise('pin.asking', NO_ANSWER, report),
        ],
      },
    },
    sendingCode,
    code,
    askingOwner,
    afresh,
    resendingCode,
    checkingCode,
  },
});
