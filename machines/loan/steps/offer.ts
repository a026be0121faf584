import { assertEvent, assign, enqueueActions } from 'xstate';
import type { Offer } from '../../../domain/contract/application.ts';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { offer as step } from '../../../domain/loan/steps.ts';
import { describeLoan, type Quote } from '../../../domain/offer.ts';
import { calling, endedWith, replyTo, succeeded, waiting } from '../../calls.ts';
import { say, whenNoAnswer } from '../../form-step.ts';
import { changing, orUnanswered, unanswered } from '../../unanswered.ts';
import { onLoan, tokenOf } from '../calls.ts';
import { chart, implement, page, whenSignedOut, type Now } from '../chart.ts';
import { amend, type LoanContext, type RequestedLoan } from '../context.ts';
import { forAddresses, OPEN } from '../navigation/address.ts';
import { backFrom, forOrder, onwardFrom } from '../navigation/order.ts';
import { lowestAmount } from '../progress.ts';
import { conflict, forSaving, sideChosenBy, whenInConflict, whenOutOfDate } from './saving.ts';

function shownQuote({ application: { quote } }: LoanContext): Quote {
  if (!quote) throw new Error('The offer is shown without its figures');
  return quote;
}

/** Asking for more than the offer over a longer tenor takes up the longer offer, if there is one. */
export function ceilingFor(offer: Offer, { amount, months }: RequestedLoan): Offer {
  const isLonger = amount > offer.loan_amount && months > offer.loan_tenor;
  return isLonger && offer.longer ? { ...offer, ...offer.longer, longer: null } : offer;
}

function askedAmount({ adjustment }: LoanContext): number {
  return adjustment?.amount ?? 0;
}

function usableAmount({ context, event }: Now): number | undefined {
  const amount = succeeded(event) ? replyTo(event, 'recalculate').result.loan_amount : undefined;
  return amount !== undefined && amount >= lowestAmount(context.application) ? amount : undefined;
}

export const forOffer = implement({
  guards: {
    hasOffer: ({ context }) => context.application.ceiling !== null,
    hasAcceptedBefore: ({ context }) => context.application.accepted !== null,
    isAsShown({ context, event }) {
      assertEvent(event, 'ACCEPT');
      const [{ amount, months }, { loan_amount, loan_tenor }] = [event.requestedLoan, shownQuote(context)];
      return amount === loan_amount && months === loan_tenor;
    },
    isBelowMinimum: ({ context }) => askedAmount(context) < lowestAmount(context.application),
    isAboveOffer: ({ context }) => askedAmount(context) > (context.application.ceiling?.loan_amount ?? 0),
    isPriced: (now) => usableAmount(now) !== undefined,
    isPricedLower: (now) => (usableAmount(now) ?? Infinity) < askedAmount(now.context),
  },
  actions: {
    rememberOffer: assign(({ context, event }) => {
      const offer = replyTo(event, 'fetchOffer');
      const { loan_amount, loan_tenor, monthly_repayment } = offer;
      // The base API does not say what was accepted.
      const { accepted = null } = context.hasAddedCalls ? offer : context.application;
      const over = (one: Quote): Offer =>
        ceilingFor(offer, { amount: one.loan_amount, months: one.loan_tenor });
      // The figures that were last on screen stay, if they are still within the offer.
      const kept = [context.application.quote, accepted].find(
        (one) => one && one.loan_amount <= over(one).loan_amount,
      );
      const quote = kept ?? { loan_amount, loan_tenor, monthly_repayment };
      return amend(context, { ceiling: over(quote), accepted, quote });
    }),
    forgetOffer: assign(({ context }) =>
      amend(context, { ceiling: null, quote: null, wantedAmount: null, accepted: null }),
    ),
    // An amount that was left as quoted stands for the one that was wanted, which a longer tenor may allow again.
    rememberAdjustment: assign(({ context, event }) => {
      assertEvent(event, ['ADJUST', 'ACCEPT']);
      const [{ amount, months }, { ceiling, quote, wantedAmount }] = [
        event.requestedLoan,
        context.application,
      ];
      const isLeft = amount === quote?.loan_amount && months !== quote.loan_tenor;
      const adjustment = { months, amount: (isLeft && wantedAmount) || amount };
      return { adjustment, ...amend(context, { ceiling: ceiling && ceilingFor(ceiling, adjustment) }) };
    }),
    rememberPrice: assign(({ context, event }) =>
      amend(context, { quote: replyTo(event, 'recalculate').result, wantedAmount: askedAmount(context) }),
    ),
    dropUnacceptedFigures: enqueueActions(({ context, enqueue }) => {
      const { accepted, quote } = context.application;
      if (!accepted) return;
      enqueue.assign(amend(context, { quote: accepted, wantedAmount: null }));
      if (context.unanswered || !quote || describeLoan(accepted) === describeLoan(quote)) return;
      const message = `You did not accept the change, so your loan is still ${describeLoan(accepted)}.`;
      enqueue.emit({ type: 'toast', toast: { tone: 'warning', message } });
    }),
  },
});

export const whenOfferChanged = (target: string) =>
  ({
    guard: endedWith(ERROR_CODES.offerChanged),
    target,
    actions: ['toastProblem', 'forgetOffer'],
    description: 'The offer has changed',
  }) as const;

const BACK = backFrom('offer');
const ADJUST = {
  target: 'checking',
  actions: 'rememberAdjustment',
  description: 'Changes the amount or tenor',
} as const;

export const offer = chart
  .extend(forOffer)
  .extend(forOrder)
  .extend(forSaving)
  .extend(forAddresses)
  .createStateConfig({
    ...page('offer', step.title),
    description: step.description,
    initial: 'deciding',
    states: {
      deciding: {
        description: 'Decides whether the offer must be fetched.',
        always: [
          { guard: 'hasOffer', target: 'shown', description: 'Already fetched' },
          { target: 'loading', description: 'Not fetched yet' },
        ],
      },
      loading: {
        description: 'The lender works out what the applicant can afford.',
        ...waiting,
        invoke: {
          ...calling('fetchOffer'),
          input: ({ context }) => onLoan(context),
          onDone: [
            { guard: 'isOk', target: 'shown', actions: 'rememberOffer', description: 'Pre-approved' },
            whenOutOfDate,
            whenSignedOut('couldNotLoad'),
            {
              guard: 'isRefused',
              target: 'notQualified',
              actions: ['showProblemOnPage', 'forgetOffer'],
              description: 'No affordable loan',
            },
            whenNoAnswer('couldNotLoad'),
          ],
        },
      },
      notQualified: {
        meta: { title: 'No offer' },
        description:
          'The refusal before submitting: says that there is no offer, why, and how to ask a person to look again. No mail is sent.',
        on: { BACK },
      },
      couldNotLoad: {
        description: 'The offer did not arrive. This is not a refusal.',
        on: { BACK, RETRY: { target: 'loading', description: 'Presses “Try again”' } },
      },
      shown: {
        description: 'The offer, with controls for the amount and the tenor.',
        initial: 'ready',
        states: {
          ready: { description: 'The figures can be accepted.', always: orUnanswered },
          unanswered: {
            ...unanswered,
            on: {
              DISCARD: {
                guard: 'hasAcceptedBefore',
                target: '#findingOut',
                actions: ['dropUnacceptedFigures', 'returnToPreviewIfChanging', 'askToUndo'],
                description: 'Presses “Undo my changes”, which the server may have',
              },
            },
          },
          lowered: { description: 'The shorter tenor has lowered the amount, and the page says so.' },
          unchanged: { description: 'Recalculating failed, so the last figures stand.' },
          belowMinimum: {
            description: 'The amount is under the smallest loan, and cannot be accepted.',
            tags: 'unpriced',
          },
          aboveOffer: {
            description: 'The amount is more than is offered, and cannot be accepted.',
            tags: 'unpriced',
          },
        },
        on: {
          OPEN: { ...OPEN, actions: ['dropUnacceptedFigures', ...OPEN.actions] },
          BACK: BACK.map((way) => ({
            ...way,
            actions: ['dropUnacceptedFigures', ...(way.actions ? [way.actions] : [])],
          })),
          ADJUST,
          ACCEPT: [
            {
              guard: 'isAsShown',
              target: 'accepting',
              description: 'Presses “Continue”, which accepts the offer',
            },
            {
              ...ADJUST,
              actions: [ADJUST.actions, say('warning', 'Check the new figures, then press CONTINUE again.')],
              description: 'Presses “Continue” with figures that have no price yet',
            },
          ],
        },
      },
      checking: {
        description: 'Decides whether the amount can be priced.',
        always: [
          { guard: 'isBelowMinimum', target: 'shown.belowMinimum', description: 'Too small' },
          { guard: 'isAboveOffer', target: 'shown.aboveOffer', description: 'Too large' },
          { target: 'recalculating', description: 'Within the offer' },
        ],
      },
      recalculating: {
        description: 'The lender prices the new amount and tenor.',
        tags: ['busy', 'typing', 'unpriced'],
        on: { ...waiting.on, ADJUST },
        invoke: {
          ...calling('recalculate'),
          input: ({ context }) => {
            const { amount = 0, months = 0 } = context.adjustment ?? {};
            return {
              ...tokenOf(context),
              asked: { ...shownQuote(context), loan_amount: amount, loan_tenor: months },
            };
          },
          onDone: [
            {
              guard: 'isPricedLower',
              target: 'shown.lowered',
              actions: 'rememberPrice',
              description: 'Priced, for less',
            },
            { guard: 'isPriced', target: 'shown.ready', actions: 'rememberPrice', description: 'Priced' },
            whenSignedOut('shown'),
            { target: 'shown.unchanged', description: 'Could not be priced' },
          ],
        },
      },
      accepting: {
        description: 'The server records the accepted figures.',
        ...changing,
        invoke: {
          ...calling('acceptOffer'),
          input: ({ context, event }) => ({
            ...onLoan(context),
            quote: shownQuote(context),
            keep: sideChosenBy(event),
          }),
          onDone: [
            ...onwardFrom('offer', 'Accepted', 'rememberSave'),
            whenOfferChanged('loading'),
            whenInConflict,
            whenOutOfDate,
            whenSignedOut('shown'),
            {
              guard: 'isRefused',
              target: 'shown',
              actions: 'toastProblem',
              description: 'The server refuses',
            },
            whenNoAnswer('shown'),
          ],
        },
      },
      conflict: conflict('accepting'),
    },
  });
