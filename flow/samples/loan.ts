import type { Application, LoanContext } from '../../machines/loan/context.ts';
import { fromDraft, toDraft } from '../../machines/loan/draft.ts';
import { loanMachine } from '../../machines/loan/machine.ts';
import { ROUTES } from '../../machines/loan/pages.ts';
import { hasUncheckedLink } from '../../machines/loan/progress.ts';
import { defineFlow, type Position } from '../flow.ts';
import { loanEvents } from './loan-events.ts';
import { loanOutcomes } from './loan-outcomes.ts';
import { SECRETS } from './people.ts';

function progressOf({ personal, employment, accepted, account, ceiling, idFile }: Application): boolean[] {
  return [personal, employment, accepted, account, ceiling, idFile].map(Boolean);
}

/** The part of a call's input on which its outcome depends. */
function gistOf({ state, context, input }: Position<LoanContext>): unknown {
  if (state.startsWith('signIn.checking'))
    return JSON.stringify(input, ['answers', 'pin', 'otp', 'startAfresh']);
  if (state === 'offer.recalculating')
    return context.adjustment?.months === context.application.quote?.loan_tenor;
  return (
    /\.(saving|accepting)/.test(state) &&
    !state.startsWith('review') &&
    progressOf({ ...context.application, ...context.pending })
  );
}

function facts(position: Position<LoanContext>): unknown[] {
  const { context } = position;
  const { application } = context;
  const isSurelySignedIn = context.session !== null && !position.state.startsWith('start.');
  return [
    context.page,
    context.session !== null,
    // To someone who stays signed in, a link that has been checked makes no difference.
    hasUncheckedLink(context) ? 'unchecked' : context.returnCustomer !== null && !isSurelySignedIn,
    application.loanId !== null,
    application.revision !== null,
    application.isBehind,
    progressOf(application),
    context.needsDetails,
    context.canEmailCodes,
    context.returnToPreview,
    context.earlier.length > 0,
    context.receipt !== null,
    gistOf(position),
  ];
}

export const loanFlow = defineFlow(loanMachine, {
  events: loanEvents,
  outcomes: loanOutcomes,
  facts,
  start: 'start.form',
  finish: 'start.form.receipt',
  ends: ['start.form', 'documents.complete', 'documents.linkExpired'],
  routes: ROUTES,
  store: toDraft,
  restore: fromDraft,
  rules: [
    {
      name: 'Nothing is submitted without an accepted offer',
      holds: ({ context }, call) => call !== 'submit' || context.application.accepted !== null,
    },
    {
      name: 'The PIN is never in the context or in stored data',
      holds: ({ context }) => {
        const kept = JSON.stringify([context, toDraft(context)]);
        return !kept.includes(SECRETS.pin) && !kept.includes(SECRETS.wrongPin);
      },
    },
  ],
});
