/** A calculator's or the entry form's figures, when the application already asks for others. */
import { assign, enqueueActions } from 'xstate';
import { formatAmount, toKobo } from '../../../domain/money.ts';
import { say } from '../../form-step.ts';
import { chart, goTo, goToWhereTheyLeftOff, implement } from '../chart.ts';

export const forWhichLoan = implement({
  guards: {
    hasTwoRequests: ({ context: { requestedLoan, application } }) =>
      Boolean(requestedLoan && application.employment) &&
      (requestedLoan?.amount !== application.employment?.loan_amount ||
        requestedLoan?.months !== application.employment?.loan_tenor),
  },
  actions: {
    forgetRequestedLoan: assign({ requestedLoan: null }),
    // They stand in the form as an unsaved change, so no way leads past them.
    typeInRequestedLoan: enqueueActions(({ context: { requestedLoan, edited }, enqueue }) => {
      const { amount = 0, months = 0 } = requestedLoan ?? {};
      const answers = { loan_amount: formatAmount(toKobo(amount)), loan_tenor: String(months) };
      enqueue.emit({ type: 'typeIn', page: 'employment', answers });
      enqueue.assign({ edited: [...new Set([...edited, 'employment' as const])] });
    }),
  },
});

export const whichLoan = chart.extend(forWhichLoan).createStateConfig({
  meta: { page: 'whichLoan', title: 'Which loan?' },
  description: 'Asks whether to keep the loan that the application asks for, or the one just looked at.',
  on: {
    KEEP_MINE: {
      target: '#routing',
      actions: ['forgetRequestedLoan', goToWhereTheyLeftOff],
      description: 'Presses “Keep my application”',
    },
    USE_NEWER: {
      target: '#routing',
      actions: [
        'typeInRequestedLoan',
        'forgetRequestedLoan',
        goTo('employment'),
        say('success', 'The new figures are filled in below. Press CONTINUE for your new offer.'),
      ],
      description: 'Presses “Use the new figures”',
    },
  },
});
