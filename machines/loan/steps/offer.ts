import { NO_ANSWER } from '../../form-step.ts';
import { onLoan, signedIn } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { OPEN, page, report, whenOutOfDate, whenSavedFromPreview, whenSignedOut } from './shared.ts';

const BACK = { target: '#employment', description: 'Goes back' } as const;

const acceptable = {
  on: { ACCEPT: { target: '#offer.accepting', actions: 'holdAnswers', description: 'Accepts the offer' } },
} as const;

export const offer = chart.createStateConfig({
  ...page('offer'),
  description: 'Shows what the applicant can borrow and what it costs.',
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
      tags: ['busy'],
      invoke: {
        id: 'fetchOffer',
        src: 'fetchOffer',
        input: ({ context }) => onLoan(context),
        onDone: [
          { guard: 'isOk', target: 'shown', actions: 'keepOffer', description: 'Pre-approved' },
          whenOutOfDate,
          whenSignedOut,
          {
            guard: 'isRefused',
            target: 'notQualified',
            actions: ['keepProblem', 'clearOffer'],
            description: 'No affordable loan',
          },
          { target: 'couldNotLoad', actions: report, description: NO_ANSWER },
        ],
      },
    },
    notQualified: {
      description: 'Says that there is no offer, why, and how to ask a person to look again.',
      on: { OPEN, BACK },
    },
    couldNotLoad: {
      description: 'The offer did not arrive. This is not a refusal.',
      on: { OPEN, BACK, RETRY: { target: 'loading', description: 'Tries again' } },
    },
    shown: {
      description: 'The offer, with controls for the amount and the tenor.',
      initial: 'ready',
      states: {
        ready: { description: 'The figures can be accepted.', ...acceptable },
        lowered: {
          description: 'The shorter tenor has lowered the amount, and the page says so.',
          ...acceptable,
        },
        unchanged: { description: 'Recalculating failed, so the last figures stand.', ...acceptable },
        belowMinimum: { description: 'The amount is under the smallest loan, and cannot be accepted.' },
      },
      on: {
        OPEN: { ...OPEN, actions: ['returnToAccepted', ...OPEN.actions] },
        BACK: { ...BACK, actions: 'returnToAccepted' },
        ADJUST: [
          {
            guard: 'isBelowMinimum',
            target: '.belowMinimum',
            actions: 'keepAdjustment',
            description: 'Chooses too small an amount',
          },
          { target: 'recalculating', actions: 'keepAdjustment', description: 'Changes the amount or tenor' },
        ],
      },
    },
    recalculating: {
      description: 'The lender prices the new amount and tenor.',
      tags: ['busy'],
      invoke: {
        id: 'recalculate',
        src: 'recalculate',
        input: ({ context, event }) => {
          const { amount, months } = expectEvent(event, 'ADJUST').wish;
          const monthly_repayment = context.application.quote?.monthly_repayment ?? 0;
          return {
            ...signedIn(context),
            asked: { loan_amount: amount, loan_tenor: months, monthly_repayment },
          };
        },
        onDone: [
          {
            guard: 'isQuotedLower',
            target: 'shown.lowered',
            actions: 'keepQuote',
            description: 'Priced, for less',
          },
          { guard: 'isQuoted', target: 'shown.ready', actions: 'keepQuote', description: 'Priced' },
          whenSignedOut,
          { target: 'shown.unchanged', description: 'Could not be priced' },
        ],
      },
    },
    accepting: {
      description: 'The server records the accepted figures.',
      tags: ['busy'],
      invoke: {
        id: 'acceptOffer',
        src: 'acceptOffer',
        input: ({ context }) => ({ ...onLoan(context), quote: context.application.quote }),
        onDone: [
          whenSavedFromPreview,
          { guard: 'isOk', target: '#account', actions: 'keepSaved', description: 'Accepted' },
          {
            guard: 'hasOfferChanged',
            target: 'loading',
            actions: [...report, 'clearOffer'],
            description: 'The offer has changed',
          },
          whenOutOfDate,
          whenSignedOut,
          { guard: 'isRefused', target: 'shown', actions: report, description: 'The server refuses' },
          { target: 'shown', actions: report, description: NO_ANSWER },
        ],
      },
    },
  },
});
