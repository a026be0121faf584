import { formStates } from '../../form-step.ts';
import { signedIn } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { INVALID, OPEN, page, whenNotAccepted, whenSignedOut } from './shared.ts';

export const START_AGAIN = {
  target: '#start',
  actions: ['reset', 'forgetEverythingTyped'],
  description: 'Signs out and starts again',
} as const;

/** Routing lands on the preview after a Change link, and on personal details otherwise. */
const carryOn = { target: '#routing', actions: 'aimAfterReview' } as const;

export const review = chart.createStateConfig({
  ...page('review'),
  description: 'Shows a signed-in applicant their start details, to check or correct.',
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the details can still be corrected.',
      always: [
        { guard: 'cannotCorrect', target: 'readOnly', description: 'They are fixed' },
        { target: 'form', description: 'They can be corrected' },
      ],
    },
    form: {
      description: 'The start form, filled in.',
      initial: 'editing',
      states: formStates,
      on: {
        OPEN,
        INVALID,
        START_AGAIN,
        CORRECT: [
          { guard: 'isUnchanged', ...carryOn, description: 'Continues with nothing changed' },
          { target: 'saving', actions: 'holdCorrections', description: 'Continues with a correction' },
        ],
      },
    },
    saving: {
      description: 'The server saves the correction.',
      tags: ['busy'],
      invoke: {
        id: 'correctAccount',
        src: 'correctAccount',
        input: ({ context, event }) => ({
          ...signedIn(context),
          answers: expectEvent(event, 'CORRECT').answers,
          withConsent: context.needsDetails,
        }),
        onDone: [
          {
            guard: 'isOk',
            target: carryOn.target,
            actions: ['keepCorrections', 'forgetTypedHere', carryOn.actions],
            description: 'Saved',
          },
          whenSignedOut,
          { guard: 'isUnsupported', target: 'readOnly', description: 'This server takes no corrections' },
          ...whenNotAccepted,
        ],
      },
    },
    readOnly: {
      description: 'The start details are shown, and cannot be changed here.',
      on: { OPEN, START_AGAIN, CONTINUE: { ...carryOn, description: 'Continues' } },
    },
  },
});
