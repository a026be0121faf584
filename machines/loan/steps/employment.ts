import { formStates } from '../../form-step.ts';
import { uploading } from '../../uploading.ts';
import { onLoan } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { INVALID, OPEN, page, whenNotSaved, whenSavedFromPreview } from './shared.ts';

export const employment = chart.createStateConfig({
  ...page('employment'),
  description: 'Asks about the job, the income and the loan wanted, and for a work ID.',
  initial: 'form',
  states: {
    form: {
      description: 'The employment form.',
      initial: 'editing',
      states: formStates,
      on: {
        OPEN,
        INVALID,
        SAVE_EMPLOYMENT: { target: 'saving', actions: 'holdAnswers', description: 'Continues' },
        BACK: { target: '#personal', description: 'Goes back' },
      },
    },
    saving: {
      description: 'The server saves the employment details and the work ID.',
      ...uploading('#employment.form'),
      invoke: {
        id: 'saveEmployment',
        src: 'saveEmployment',
        input: ({ context, event }) => {
          const { answers, file } = expectEvent(event, 'SAVE_EMPLOYMENT');
          return { ...onLoan(context), answers, file };
        },
        onDone: [
          whenSavedFromPreview,
          { guard: 'isOk', target: '#offer', actions: 'keepSaved', description: 'Saved' },
          ...whenNotSaved,
        ],
      },
    },
  },
});
