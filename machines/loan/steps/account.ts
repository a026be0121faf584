import { formStates } from '../../form-step.ts';
import { onLoan } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { INVALID, OPEN, page, whenNotSaved } from './shared.ts';

export const account = chart.createStateConfig({
  ...page('account'),
  description: 'Asks for the salary account, and the account that the loan is paid into.',
  initial: 'form',
  states: {
    form: {
      description: 'The bank accounts form.',
      initial: 'editing',
      states: formStates,
      on: {
        OPEN,
        INVALID,
        SAVE_ACCOUNT: { target: 'saving', actions: 'holdAnswers', description: 'Continues' },
        BACK: { target: '#offer', description: 'Goes back' },
      },
    },
    saving: {
      description: 'The server saves the bank accounts.',
      tags: ['busy'],
      invoke: {
        id: 'saveAccount',
        src: 'saveAccount',
        input: ({ context, event }) => ({
          ...onLoan(context),
          answers: expectEvent(event, 'SAVE_ACCOUNT').answers,
        }),
        onDone: [
          { guard: 'isOk', target: '#preview', actions: 'keepSaved', description: 'Saved' },
          ...whenNotSaved,
        ],
      },
    },
  },
});
