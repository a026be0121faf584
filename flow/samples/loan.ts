import { ADDRESSES } from '../../domain/loan/addresses.ts';
import { fromStored, toStored } from '../../machines/loan/stored.ts';
import { loanMachine } from '../../machines/loan/machine.ts';
import { defineFlow } from '../flow.ts';
import { loanEvents } from './loan-events.ts';
import { loanOutcomes } from './loan-outcomes.ts';
import { SECRETS } from './people.ts';

export const loanFlow = defineFlow(loanMachine, {
  events: loanEvents,
  outcomes: loanOutcomes,
  start: 'start.form',
  finish: 'start.form.receipt',
  ends: ['start.form', 'documents.complete', 'documents.linkExpired', 'opening.outdated'],
  routes: ADDRESSES,
  store: toStored,
  restore: fromStored,
  rules: [
    {
      name: 'Nothing is submitted without an accepted offer',
      holds: ({ context }, call) => call !== 'submit' || context.application.accepted !== null,
    },
    {
      name: 'A locked tab holds no token, and nothing that a screen could show',
      holds: ({
        state,
        context: { session, typingKey, application, submitted, returnCustomer, signInEmail },
      }) =>
        !state.startsWith('locked') ||
        (!(session ?? typingKey ?? submitted ?? signInEmail) &&
          [null, returnCustomer].includes(application.loanId)),
    },
    {
      name: 'The PIN is never in the context or in stored data',
      holds: ({ context }) => {
        const kept = JSON.stringify([context, toStored(context)]);
        return !kept.includes(SECRETS.pin) && !kept.includes(SECRETS.wrongPin);
      },
    },
  ],
});
