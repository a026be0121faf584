import { assertEvent, assign, emit } from 'xstate';
import { isUndecided } from '../../../domain/stages.ts';
import { isSaved } from '../../../domain/loan/progress.ts';
import { calling, replyTo, succeeded, waiting } from '../../calls.ts';
import { say, whenNoAnswer } from '../../form-step.ts';
import { changing, whenUnanswered } from '../../unanswered.ts';
import { tokenOf } from '../calls.ts';
import {
  chart,
  DELAYS,
  goTo,
  goToWhereTheyLeftOff,
  implement,
  page,
  whenSignedOut,
  type Now,
} from '../chart.ts';
import type { Question } from '../context.ts';
import { chosenApplication, FIRST_STEP } from '../progress.ts';
import { ANSWERING_OFFER, answerStates, forAnswers } from './answers.ts';
import { forPreview } from './preview.ts';

export const forStatus = implement({
  guards: {
    hasSubmittedNothing: ({ event }) =>
      succeeded(event) && replyTo(event, 'fetchSubmitted').submitted.length === 0,
    wantsKeyFacts: ({ context, event }) =>
      succeeded(event) &&
      context.destination === 'keyFacts' &&
      chosenApplication({ ...context, submitted: replyTo(event, 'fetchSubmitted') }) !== undefined,
    /** A sign-in came between the question and its answer, and nothing has changed meanwhile. */
    wasAsking({ context, event }, type: Question['type']) {
      const { question } = context;
      if (!succeeded(event) || question?.type !== type) return false;
      const now = chosenApplication({ ...context, submitted: replyTo(event, 'fetchSubmitted') });
      return now !== undefined && isUndecided(now.stage) && now.final_offer?.id === question.offerId;
    },
  },
  actions: {
    rememberSubmitted: assign(({ event }) => ({
      submitted: replyTo(event, 'fetchSubmitted', 'withdraw', 'answerOffer'),
      problem: null,
    })),
    rememberQuestion: assign(({ event }) => {
      assertEvent(event, ['WITHDRAW', 'ACCEPT_OFFER', 'DECLINE_OFFER']);
      return { question: event, reference: event.reference };
    }),
    forgetQuestion: assign({ question: null }),
    beginAnotherIfNoDraft: assign(({ context }) => ({
      isApplyingAgain: !isSaved(FIRST_STEP, context.application),
    })),
    print: emit({ type: 'print' }),
  },
});

const afterSubmitting = chart.extend(forStatus).extend(forAnswers).extend(forPreview);

/** For a state at rest, beside one named `refreshing`. */
export const checksForNews = {
  on: { RETURN: { target: 'refreshing', description: 'Comes back to this window' } },
  after: { newsPause: { target: 'refreshing', description: `After ${DELAYS.newsPause / 1000} seconds` } },
} as const;

export const fetchSubmitted = {
  ...calling('fetchSubmitted'),
  input: ({ context }: Now) => tokenOf(context),
} as const;

const backAtQuestion = (type: Question['type'], target: string, description: string) =>
  ({
    guard: { type: 'wasAsking', params: type },
    target,
    actions: 'rememberSubmitted',
    description,
  }) as const;

/** A dialog that asks once before what cannot be undone. */
const asking = (label: string, description: string, target: string, yes: string, no: string) =>
  ({
    meta: { label },
    description,
    tags: 'asking',
    on: { CONFIRM: { target, description: yes }, CANCEL: { target: 'shown', description: no } },
  }) as const;

const endings = (question: string, done: string, message: string) =>
  [
    {
      guard: 'isOk',
      target: 'shown',
      actions: ['rememberSubmitted', say('success', message)],
      description: done,
    },
    whenSignedOut(question),
    {
      guard: 'isRefused',
      target: 'loading',
      actions: ['toastProblem', 'forgetQuestion'],
      description: 'Things have changed since',
    },
    whenUnanswered,
  ] as const;

const answerOffer = {
  ...calling('answerOffer'),
  input: ({ context }: Now) => {
    const { type, reference = '', offerId = '' } = context.question ?? {};
    return { ...tokenOf(context), reference, offerId, accept: type === 'ACCEPT_OFFER' };
  },
} as const;

export const status = afterSubmitting.createStateConfig({
  ...page('status', 'My application'),
  description: 'Shows where each submitted application stands, and what happens next.',
  // The key facts are fetched here too, so the destination stands until the reply comes.
  entry: 'forgetWhereToReturn',
  initial: 'loading',
  states: {
    loading: {
      description: 'The server sends the submitted applications.',
      ...waiting,
      invoke: {
        ...fetchSubmitted,
        onDone: [
          {
            guard: 'hasSubmittedNothing',
            target: '#routing',
            actions: goToWhereTheyLeftOff,
            description: 'Nothing is submitted yet',
          },
          {
            guard: 'wantsKeyFacts',
            target: '#keyFacts',
            actions: 'rememberSubmitted',
            description: 'The key facts were asked for',
          },
          backAtQuestion('WITHDRAW', 'confirming', 'Has signed in to withdraw it'),
          backAtQuestion('ACCEPT_OFFER', 'confirmingAcceptance', 'Has signed in to accept the offer'),
          backAtQuestion('DECLINE_OFFER', 'confirmingDecline', 'Has signed in to decline the offer'),
          {
            guard: 'isOk',
            target: 'shown',
            actions: ['rememberSubmitted', goTo('status')],
            description: 'Something is submitted',
          },
          {
            guard: 'isUnsupported',
            target: '#routing',
            actions: goToWhereTheyLeftOff,
            description: 'The site’s API has no “My application”',
          },
          whenSignedOut('couldNotLoad'),
          whenNoAnswer('couldNotLoad'),
        ],
      },
    },
    shown: {
      description: 'Each application, with how far it has come.',
      entry: 'forgetQuestion',
      initial: 'current',
      states: {
        current: {
          meta: { label: 'Up to date' },
          description: 'The page waits for news.',
          initial: 'reading',
          states: answerStates,
          ...checksForNews,
        },
        refreshing: {
          description: 'The server is asked for news, while the page stays in use.',
          tags: ['typing'],
          on: ANSWERING_OFFER,
          invoke: {
            ...fetchSubmitted,
            onDone: [
              {
                guard: 'isOk',
                target: 'current',
                actions: 'rememberSubmitted',
                description: 'The news arrives',
              },
              whenSignedOut('#status.couldNotLoad'),
              { ...whenNoAnswer('current'), actions: 'showProblemOnPage' },
            ],
          },
        },
      },
      on: {
        CHANGE: {
          target: '#startDetails',
          actions: { type: 'openSectionThenReturnTo', params: 'status' },
          description: 'Presses “Change your details”',
        },
        WITHDRAW: { target: 'confirming', actions: 'rememberQuestion', description: 'Presses “Withdraw”' },
        CONTINUE: {
          target: '#routing',
          actions: ['beginAnotherIfNoDraft', goToWhereTheyLeftOff],
          description: 'Presses “Start another application”, or “Continue” for a draft',
        },
      },
    },
    confirming: asking(
      'Withdraw it?',
      'A dialog asks whether to withdraw the application.',
      'withdrawing',
      'Presses “Yes, withdraw”',
      'Presses “Keep it”',
    ),
    withdrawing: {
      description: 'The server withdraws the application.',
      ...changing,
      tags: ['busy', 'asking'],
      invoke: {
        ...calling('withdraw'),
        input: ({ context }) => ({ ...tokenOf(context), reference: context.reference ?? '' }),
        onDone: endings('confirming', 'Withdrawn', 'Your application is withdrawn.'),
      },
    },
    confirmingAcceptance: asking(
      'Accept the final offer?',
      'A dialog repeats the final offer’s figures, and asks whether to accept it.',
      'accepting',
      'Presses “Yes, accept”',
      'Presses “Not yet”',
    ),
    accepting: {
      description: 'The server records the acceptance, which approves the loan.',
      ...changing,
      tags: ['busy', 'asking'],
      invoke: {
        ...answerOffer,
        onDone: endings('confirmingAcceptance', 'Accepted', 'You have accepted our offer.'),
      },
    },
    confirmingDecline: asking(
      'Decline the final offer?',
      'A dialog asks whether to decline the final offer.',
      'declining',
      'Presses “Yes, decline”',
      'Presses “Not yet”',
    ),
    declining: {
      description: 'The server records the refusal, which withdraws the application.',
      ...changing,
      tags: ['busy', 'asking'],
      invoke: {
        ...answerOffer,
        onDone: endings('confirmingDecline', 'Declined', 'You have declined our offer.'),
      },
    },
    couldNotLoad: {
      description: 'The applications did not arrive.',
      on: { RETRY: { target: 'loading', description: 'Presses “Try again”' } },
    },
  },
});

export const keyFacts = afterSubmitting.createStateConfig({
  ...page('keyFacts', 'Key facts'),
  description: 'The terms of one application as they were agreed, to read or print.',
  on: {
    BACK: { target: '#status', actions: ['forgetQuestion', goTo('status')], description: 'Presses “Back”' },
    PRINT: { actions: 'print', description: 'Presses “Print”' },
  },
});
