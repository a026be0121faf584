import { otherwise, when } from '../../actions.ts';
import { calling, problemOf, type Ended } from '../../calls.ts';
import { formStates, INVALID, keepProblem, whenNotAccepted } from '../../form-step.ts';
import { tokenOf, type Corrected } from '../calls.ts';
import { chart, guard, keep, update } from '../chart.ts';
import { amend, withApplicant } from '../context.ts';
import type { Sent } from '../events.ts';
import { FIRST_STEP, isOpen } from '../progress.ts';
import { discard, edit, forgetEdits, OPEN, page } from './pages.ts';
import { noteBaseApi, START_AGAIN, whenSignedOut } from './shared.ts';

const cannotCorrect = guard('cannotCorrect', ({ hasAddedCalls }) => !hasAddedCalls);

// Once edited, even the same details are sent: a try whose reply was lost may have changed them.
const isUnchanged = guard(
  'isUnchanged',
  ({ edited, needsDetails }) => !needsDetails && !edited.includes('review'),
);
const hasConflicts = guard('hasConflicts', (_, event: Ended) => problemOf(event)?.conflicts !== undefined);

const holdCorrections = update((_, { answers }: Sent<'CORRECT'>) => ({ corrections: answers, keep: null }));

const keepCorrections = keep((context, { applicant }: Corrected) => {
  // A new email may have cost the draft its bank accounts.
  const isBehind = isOpen(context) && context.corrections?.email !== context.applicant.email;
  return {
    ...withApplicant(context, applicant ?? context.corrections ?? {}),
    ...(isBehind && amend(context, { isBehind })),
    needsDetails: false,
  };
});

const carryOn = update(({ askedFor, isChangingFromPreview }) =>
  askedFor === 'status' ? {} : { askedFor: isChangingFromPreview ? 'preview' : FIRST_STEP },
);

export const review = chart.createStateConfig({
  ...page('review', 'Check your details'),
  description: 'Shows a signed-in applicant their start details, to check or correct.',
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the details can still be corrected.',
      always: [when(cannotCorrect, 'readOnly', 'They are fixed'), otherwise('form', 'They can be corrected')],
    },
    form: {
      description: 'The start form, filled in.',
      initial: 'editing',
      states: formStates,
      on: {
        OPEN,
        INVALID,
        START_AGAIN,
        EDIT: edit('review', ({ needsDetails }) => !needsDetails),
        DISCARD: discard('review'),
        CORRECT: [
          when(isUnchanged, '#routing', 'Continues with nothing changed', carryOn),
          otherwise('saving', 'Continues with a correction', holdCorrections),
        ],
      },
    },
    saving: {
      description: 'The server saves the correction.',
      tags: ['busy'],
      invoke: {
        ...calling('correctAccount'),
        input: ({ context }) => {
          const { corrections, applicant, needsDetails } = context;
          if (!corrections) throw new Error('There is no correction to save');
          return {
            ...tokenOf(context),
            answers: corrections,
            saved: applicant,
            keep: context.keep,
            withConsent: needsDetails,
          };
        },
        onDone: [
          when('isOk', '#routing', 'Saved', [keepCorrections, ...forgetEdits('review'), carryOn]),
          when(hasConflicts, '#conflict', 'The same detail was changed elsewhere', keepProblem),
          whenSignedOut,
          when('isUnsupported', 'readOnly', 'This server takes no corrections', noteBaseApi),
          ...whenNotAccepted,
        ],
      },
    },
    readOnly: {
      description: 'The start details are shown, and cannot be changed here.',
      entry: forgetEdits('review'),
      on: { OPEN, START_AGAIN, CONTINUE: { target: '#routing', actions: carryOn, description: 'Continues' } },
    },
  },
});
