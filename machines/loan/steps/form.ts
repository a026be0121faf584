/** A step that is one form: filled in, perhaps with a file, and saved by one call. */
import { assign } from 'xstate';
import { sideOf } from '../../../domain/files.ts';
import { documentsOf } from '../../../domain/form.ts';
import { FORM_STEPS, furthestStep } from '../../../domain/loan/progress.ts';
import type { FormStep } from '../../../domain/loan/steps.ts';
import { calling } from '../../calls.ts';
import { checking, doubting } from '../../doubts.ts';
import {
  KEEP_FILE,
  pickFile,
  preparing,
  REMOVE_BACK,
  uploading,
  whenFileRefused,
  withoutPicks,
} from '../../files.ts';
import { INVALID, whenNoAnswer, whenRefused } from '../../form-step.ts';
import { changing } from '../../unanswered.ts';
import { onLoan, saveCall } from '../calls.ts';
import { chart, implement, page, whenSignedOut, type Now } from '../chart.ts';
import { amend } from '../context.ts';
import { saveEvent } from '../events.ts';
import { choosingPin, forChoosingPin } from '../identity/choose-pin.ts';
import { forForgetting, START_AGAIN } from '../identity/forgetting.ts';
import { forSigningIn } from '../identity/sign-in.ts';
import { backFrom, forOrder, onwardFrom } from '../navigation/order.ts';
import { FIRST_STEP } from '../progress.ts';
import {
  conflict,
  DISCARD,
  EDIT,
  forSaving,
  savingFormStates,
  sideChosenBy,
  whenInConflict,
  whenOutOfDate,
} from './saving.ts';

export const forFormSteps = implement({
  actions: {
    goToFurthestStep: assign(({ context }) => ({ destination: furthestStep(context.application) })),
    // The base API does not say that it keeps an upload, so there the file is sent each time.
    markFilesStored: assign(({ context }) => {
      const { picks, hasAddedCalls, application, destination } = context;
      const step = FORM_STEPS.find(({ id }) => id === destination);
      if (!hasAddedCalls || !step) return {};
      const sent = documentsOf(step.fields).flatMap(([field, kind]) => {
        const { file, isRemoved } = picks[sideOf(step.id, field)] ?? {};
        return file || isRemoved ? [[kind, file?.name ?? null]] : [];
      });
      const documents = { ...application.documents, ...Object.fromEntries(sent) };
      return { ...amend(context, { documents }), picks: withoutPicks(picks, step.id) };
    }),
  },
});

const steps = chart
  .extend(forOrder)
  .extend(forSaving)
  .extend(forFormSteps)
  .extend(forChoosingPin)
  .extend(forSigningIn)
  .extend(forForgetting);
type StateConfig = Parameters<typeof steps.createStateConfig>[0];

const welcomeBack: StateConfig = {
  description: 'The saved answers are back, with a way to continue where the applicant left off.',
  tags: 'welcomeBack',
  on: {
    RESUME: {
      target: '#routing',
      actions: 'goToFurthestStep',
      description: 'Presses “Continue where you left off”',
    },
  },
};

export function formStep(step: FormStep): StateConfig {
  const { id, fields, document, description } = step;
  const back = sideOf(id, 'file_back');
  const contents = step.title.toLowerCase();
  const SAVE = saveEvent(id);
  const isFirst = id === FIRST_STEP;
  const mayDoubt = Object.values(fields).some(({ doubt }) => doubt);
  const next = mayDoubt ? 'checking' : 'saving';

  const form: StateConfig = {
    description: `The ${contents} form.`,
    initial: 'editing',
    states: { ...savingFormStates, ...(mayDoubt && { doubting }), ...(isFirst && { welcomeBack }) },
    on: {
      ...(isFirst && { START_AGAIN }),
      INVALID,
      EDIT,
      DISCARD,
      ...(document && { PICK_FILE: pickFile(id), KEEP_FILE }),
      ...(fields.file_back && { REMOVE_BACK }),
      [SAVE]: { target: next, actions: 'holdAnswers', description: 'Presses “Continue”' },
      BACK: backFrom(id),
    },
  };

  const saving: StateConfig = {
    description: `The server saves the ${contents}${document ? ' and the file' : ''}.`,
    ...(document ? uploading(`#${id}.form`) : changing),
    invoke: {
      ...calling(saveCall(id)),
      input: ({ context, event }: Now) => ({
        ...onLoan(context),
        answers: context.answers,
        saved: context.application[id] ?? null,
        keep: sideChosenBy(event),
        file: context.picks[id]?.file ?? null,
        back: context.picks[back]?.isRemoved ? null : context.picks[back]?.file,
        referralCode: context.referralCode,
      }),
      onDone: [
        ...onwardFrom(id, 'Saved', ['rememberSave', 'markFilesStored', 'forgetEdits']),
        whenInConflict,
        whenOutOfDate,
        whenSignedOut('form'),
        document ? whenFileRefused : whenRefused,
        whenNoAnswer('form'),
      ],
    },
  };

  return {
    ...page(id, step.title),
    description,
    initial: 'form',
    states: {
      form,
      ...(isFirst && { choosingPin }),
      ...(document && { preparing: preparing(id, SAVE, next) }),
      ...(mayDoubt && { checking }),
      saving,
      // One is enough on the storyboard.
      conflict: { ...conflict('saving'), ...(isFirst && { meta: { title: 'Answers differ' } }) },
    },
  };
}
