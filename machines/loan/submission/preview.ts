import { assertEvent, assign, enqueueActions } from 'xstate';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { sideOf } from '../../../domain/files.ts';
import { documentsOf, type Answers } from '../../../domain/form.ts';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import { describeLoan } from '../../../domain/offer.ts';
import { calling, endedWith, problemOf, replyTo, succeeded } from '../../calls.ts';
import { whenNoAnswer } from '../../form-step.ts';
import { changing, orUnanswered, unanswered, whenUnanswered } from '../../unanswered.ts';
import { onLoan } from '../calls.ts';
import { chart, implement, page, whenSignedOut, type Now } from '../chart.ts';
import { forForgetting, nothingUnderWay } from '../identity/forgetting.ts';
import { forAddresses, OPEN } from '../navigation/address.ts';
import { backFrom, forOrder } from '../navigation/order.ts';
import { forOffer, whenOfferChanged } from '../steps/offer.ts';
import { forSaving, whenOutOfDate } from '../steps/saving.ts';

/** What this tab showed, or was trying to save, that a submit from before had not held. */
function notWithTheLender({ context, event }: Now): string[] {
  const { destination, answers, application, picks } = context;
  const { fields = {}, id } = { ...FORM_STEPS.find((step) => step.id === destination) };
  const saved: Answers = (id && application[id]) || {};
  const { quote, accepted } = application;
  return [
    ...(replyTo(event, 'submit').changed ?? []),
    ...Object.keys(answers).filter((name) => name in fields && answers[name] !== saved[name]),
    ...documentsOf(fields).flatMap(([field, kind]) => (picks[sideOf(destination, field)]?.file ? kind : [])),
    ...(destination === 'offer' && quote && accepted && describeLoan(quote) !== describeLoan(accepted)
      ? ['offer']
      : []),
  ];
}

export const submit = {
  ...calling('submit'),
  input: ({ context }: Now) => ({
    ...onLoan(context),
    applicant: context.hasAddedCalls ? context.applicant : undefined,
  }),
} as const;

export const whenSubmitted = [
  {
    guard: 'wasSubmittedWithout',
    target: '#who.nobody',
    actions: ['rememberReceipt', 'forgetEverythingTyped', 'endSession'],
    description: 'It was submitted before, without the latest changes',
  },
  {
    guard: 'isOk',
    target: '#submitted',
    actions: ['rememberReceipt', 'forgetEverythingTyped'],
    description: 'The server takes it',
  },
] as const;

export const forPreview = implement({
  guards: { wasSubmittedWithout: (now) => succeeded(now.event) && notWithTheLender(now).length > 0 },
  actions: {
    openSectionThenReturnTo: assign(({ event }, changingFrom: 'preview' | 'status') => {
      assertEvent(event, 'CHANGE');
      return { destination: event.page, changingFrom };
    }),
    forgetWhereToReturn: assign({ changingFrom: null }),
    markWhatDiffers: assign(({ event }) => ({ heldFor: problemOf(event)?.changed ?? [] })),
    dropMarks: assign({ heldFor: null }),
    rememberReceipt: assign((now) => ({
      receipt: {
        ...replyTo(now.event, 'submit'),
        changed: notWithTheLender(now),
        email: now.context.applicant.email,
      },
      unanswered: null,
      ...nothingUnderWay(now.context),
    })),
    openStatementWindow: enqueueActions(({ context: { receipt }, enqueue }) => {
      if (receipt?.redirect_url) enqueue.emit({ type: 'openWindow', url: receipt.redirect_url });
    }),
  },
});

const submission = chart
  .extend(forPreview)
  .extend(forOrder)
  .extend(forSaving)
  .extend(forOffer)
  .extend(forForgetting)
  .extend(forAddresses);

export const preview = submission.createStateConfig({
  ...page('preview', 'Check and submit'),
  description: 'Shows every answer, to be checked and submitted.',
  initial: 'checking',
  states: {
    checking: {
      description: 'The applicant reads the breakdown.',
      entry: 'forgetWhereToReturn',
      exit: 'dropMarks',
      always: orUnanswered,
    },
    unanswered,
    submitting: {
      description: 'The server takes the application.',
      ...changing,
      invoke: {
        ...submit,
        onDone: [
          ...whenSubmitted,
          whenOfferChanged('#offer'),
          {
            guard: endedWith(ERROR_CODES.stale),
            target: '#opening',
            actions: ['reloadSavedAnswers', 'markWhatDiffers'],
            description: 'The server has answers that were not shown, so they are shown now',
          },
          { ...whenOutOfDate, description: 'The application is gone, or lacks a step' },
          whenSignedOut('checking'),
          {
            guard: 'isRefused',
            target: 'checking',
            actions: 'toastProblem',
            description: 'The server refuses',
          },
          { ...whenUnanswered, guard: 'hasAddedCalls' },
          whenNoAnswer('unanswered'),
        ],
      },
    },
  },
  on: {
    SUBMIT: { target: '.submitting', description: 'Presses “Submit”' },
    CHANGE: {
      target: '#routing',
      actions: { type: 'openSectionThenReturnTo', params: 'preview' },
      description: 'Presses “Change” beside a section',
    },
    BACK: backFrom('preview'),
  },
});

const finish = { target: '#who.nobody', actions: 'openStatementWindow' } as const;

export const submitted = submission.createStateConfig({
  id: 'submitted',
  meta: page('preview', 'Submitted').meta,
  description: 'A dialog confirms the application, and counts down to the bank-statement page.',
  exit: 'endSession',
  after: { countdown: { ...finish, description: 'After 5 seconds' } },
  on: {
    CONTINUE: { ...finish, description: 'Presses “Go to …” without waiting' },
    OPEN: { ...OPEN, target: '#who.nobody' },
  },
});
