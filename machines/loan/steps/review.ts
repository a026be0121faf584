import { otherwise, when } from '../../actions.ts';
import { calling } from '../../calls.ts';
import { formStates, INVALID, whenNotAccepted } from '../../form-step.ts';
import { tokenOf } from '../calls.ts';
import { chart, effect, guard, update } from '../chart.ts';
import { expectEvent, type Sent } from '../events.ts';
import { FIRST_STEP } from '../progress.ts';
import { OPEN, page } from './pages.ts';
import { noteBaseApi, START_AGAIN, whenSignedOut } from './shared.ts';

const cannotCorrect = guard(
  'cannotCorrect',
  ({ earlier, hasAddedCalls }) => earlier.length > 0 || !hasAddedCalls,
);

const isUnchanged = guard(
  'isUnchanged',
  ({ applicant, needsDetails }, event: Sent<'CORRECT'>) =>
    !needsDetails &&
    Object.entries(event.answers).every(([name, value]) => Reflect.get(applicant, name) === value),
);

const holdCorrections = update((_, { answers }: Sent<'CORRECT'>) => ({ corrections: answers }));

const keepCorrections = update(({ corrections, session }) =>
  corrections && session
    ? { applicant: corrections, session: { ...session, email: corrections.email }, needsDetails: false }
    : {},
);

const forgetTypedHere = effect(() => ({ type: 'forgetTyped', page: 'review' }));

const carryOn = update((context) => ({ askedFor: context.isChangingFromPreview ? 'preview' : FIRST_STEP }));

export const review = chart.createStateConfig({
  ...page('review'),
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
        input: ({ context, event }) => ({
          ...tokenOf(context),
          answers: expectEvent(event, 'CORRECT').answers,
          withConsent: context.needsDetails,
        }),
        onDone: [
          when('isOk', '#routing', 'Saved', [keepCorrections, forgetTypedHere, carryOn]),
          whenSignedOut,
          when('isUnsupported', 'readOnly', 'This server takes no corrections', noteBaseApi),
          ...whenNotAccepted,
        ],
      },
    },
    readOnly: {
      description: 'The start details are shown, and cannot be changed here.',
      on: { OPEN, START_AGAIN, CONTINUE: { target: '#routing', actions: carryOn, description: 'Continues' } },
    },
  },
});
