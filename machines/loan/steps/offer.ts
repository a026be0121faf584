import type { Offer } from '../../../domain/contract/application.ts';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { offer as step } from '../../../domain/loan/steps.ts';
import { describeLoan, type Quote } from '../../../domain/offer.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, refusedWith, valueOf, type Ended } from '../../calls.ts';
import { keepProblem, NO_ANSWER, report } from '../../form-step.ts';
import { onLoan, tokenOf } from '../calls.ts';
import { chart, effect, guard, keep, update } from '../chart.ts';
import { amend, type LoanContext } from '../context.ts';
import type { Sent } from '../events.ts';
import { lowestAmount } from '../progress.ts';
import { backFrom, keepSaved, onwardFrom } from './order.ts';
import { OPEN, page } from './pages.ts';
import { whenOutOfDate, whenSignedOut } from './shared.ts';

type Priced = Ended<{ result: Quote }>;

function shownQuote({ application: { quote } }: LoanContext): Quote {
  if (!quote) throw new Error('The offer is shown without its figures');
  return quote;
}

function usableAmount(context: LoanContext, event: Priced): number | undefined {
  const amount = valueOf(event)?.result.loan_amount;
  return amount !== undefined && amount >= lowestAmount(context.application) ? amount : undefined;
}

const hasOffer = guard('hasOffer', (context) => context.application.ceiling !== null);
const isQuoted = guard('isQuoted', (context, event: Priced) => usableAmount(context, event) !== undefined);
const isQuotedLower = guard(
  'isQuotedLower',
  (context, event: Priced) => (usableAmount(context, event) ?? Infinity) < (context.adjustment?.amount ?? 0),
);
const isBelowMinimum = guard(
  'isBelowMinimum',
  (context, event: Sent<'ADJUST'>) => event.requestedLoan.amount < lowestAmount(context.application),
);

const keepOffer = keep((context, ceiling: Offer) => {
  const { loan_amount, loan_tenor, monthly_repayment } = ceiling;
  // The base API does not say what was accepted.
  const { accepted = null } = context.hasAddedCalls ? ceiling : context.application;
  const quote = context.application.quote ?? accepted ?? { loan_amount, loan_tenor, monthly_repayment };
  return amend(context, { ceiling, accepted, quote });
});

const clearOffer = update((context) =>
  amend(context, { ceiling: null, quote: null, wantedAmount: null, accepted: null }),
);

/** An amount that was left as quoted stands for the one that was wanted, which a longer tenor may allow again. */
const keepAdjustment = update(
  ({ application: { quote, wantedAmount } }, { requestedLoan }: Sent<'ADJUST'>) => {
    const { amount, months } = requestedLoan;
    const isLeft = amount === quote?.loan_amount && months !== quote.loan_tenor;
    return { adjustment: { months, amount: (isLeft && wantedAmount) || amount } };
  },
);

const keepQuote = keep((context, { result }: { result: Quote }) =>
  amend(context, { quote: result, wantedAmount: context.adjustment?.amount ?? null }),
);

/** Figures that were tried and not accepted are dropped on leaving, and the applicant is told. */
const returnToAccepted = [
  effect(({ application: { accepted, quote } }) => {
    if (!accepted || !quote || describeLoan(accepted) === describeLoan(quote)) return null;
    const message = `You did not accept the change, so your loan is still ${describeLoan(accepted)}.`;
    return { type: 'toast', toast: { tone: 'warning', message } };
  }),
  update((context) => {
    const { accepted } = context.application;
    return accepted ? amend(context, { quote: accepted, wantedAmount: null }) : {};
  }),
] as const;

const holdQuote = update(({ application }) => ({ pending: { accepted: application.quote }, keep: null }));

export const whenOfferChanged = {
  guard: guard('hasOfferChanged', (_, event: Ended) => refusedWith(event, ERROR_CODES.offerChanged)),
  actions: [...report, clearOffer],
  description: 'The offer has changed',
} as const;

const BACK = backFrom('offer');

const ADJUST = [
  when(isBelowMinimum, '#offer.shown.belowMinimum', 'Chooses too small an amount', keepAdjustment),
  { ...otherwise('#offer.recalculating', 'Changes the amount or tenor', keepAdjustment), reenter: true },
] as const;

const acceptable = {
  on: { ACCEPT: { target: '#offer.accepting', actions: holdQuote, description: 'Accepts the offer' } },
} as const;

export const offer = chart.createStateConfig({
  ...page('offer'),
  description: step.description,
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the offer must be fetched.',
      always: [when(hasOffer, 'shown', 'Already fetched'), otherwise('loading', 'Not fetched yet')],
    },
    loading: {
      description: 'The lender works out what the applicant can afford.',
      tags: ['busy'],
      invoke: {
        ...calling('fetchOffer'),
        input: ({ context }) => onLoan(context),
        onDone: [
          when('isOk', 'shown', 'Pre-approved', keepOffer),
          whenOutOfDate,
          whenSignedOut,
          when('isRefused', 'notQualified', 'No affordable loan', [keepProblem, clearOffer]),
          otherwise('couldNotLoad', NO_ANSWER, report),
        ],
      },
    },
    notQualified: {
      meta: { title: 'No offer' },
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
        OPEN: { ...OPEN, actions: [...returnToAccepted, ...OPEN.actions] },
        BACK: BACK.map((way) => ({ ...way, actions: returnToAccepted })),
        ADJUST,
      },
    },
    recalculating: {
      description: 'The lender prices the new amount and tenor.',
      tags: ['busy', 'typing'],
      on: { ADJUST },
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
          when(isQuotedLower, 'shown.lowered', 'Priced, for less', keepQuote),
          when(isQuoted, 'shown.ready', 'Priced', keepQuote),
          whenSignedOut,
          otherwise('shown.unchanged', 'Could not be priced'),
        ],
      },
    },
    accepting: {
      description: 'The server records the accepted figures.',
      tags: ['busy'],
      invoke: {
        ...calling('acceptOffer'),
        input: ({ context }) => ({ ...onLoan(context), quote: shownQuote(context), keep: context.keep }),
        onDone: [
          ...onwardFrom('offer', 'Accepted', [keepSaved]),
          { ...whenOfferChanged, target: 'loading' },
          whenOutOfDate,
          whenSignedOut,
          when('isRefused', 'shown', 'The server refuses', report),
          otherwise('shown', NO_ANSWER, report),
        ],
      },
    },
  },
});
