import { formStates } from '../../form-step.ts';
import { uploading } from '../../uploading.ts';
import { onLoan } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { INVALID, OPEN, page, whenNotSaved, whenSavedFromPreview } from './shared.ts';

export const personal = chart.createStateConfig({
  ...page('personal'),
  description: 'Asks for personal details, next of kin and an ID.',
  initial: 'form',
  states: {
    form: {
      description: 'The personal details form.',
      initial: 'editing',
      states: {
        ...formStates,
        welcomeBack: {
          description: 'The saved answers are back, with a way to continue where the applicant left off.',
          on: {
            RESUME: {
              target: '#routing',
              actions: 'aimAtFurthestStep',
              description: 'Continues where they left off',
            },
          },
        },
      },
      on: {
        OPEN,
        INVALID,
        SAVE_PERSONAL: { target: 'saving', actions: 'holdAnswers', description: 'Continues' },
        BACK: [
          { guard: 'isSignedIn', target: '#review', description: 'Goes back' },
          { target: '#start', description: 'Goes back, having come by a link' },
        ],
      },
    },
    saving: {
      description: 'The server saves the personal details and the ID.',
      ...uploading('#personal.form'),
      invoke: {
        id: 'savePersonal',
        src: 'savePersonal',
        input: ({ context, event }) => {
          const { answers, file } = expectEvent(event, 'SAVE_PERSONAL');
          return { ...onLoan(context), answers, file, code: context.code };
        },
        onDone: [
          whenSavedFromPreview,
          { guard: 'isOk', target: '#employment', actions: 'keepSaved', description: 'Saved' },
          ...whenNotSaved,
        ],
      },
    },
  },
});
