/** A step that is one form: filled in, perhaps with a file, and saved by one call. */
import { sideOf } from '../../../domain/files.ts';
import { documentsOf } from '../../../domain/form.ts';
import { afterSaving, furthestStep, isSaved, placeOf } from '../../../domain/loan/progress.ts';
import type { FormStep } from '../../../domain/loan/steps.ts';
import { calling } from '../../calls.ts';
import {
  keepOldFile,
  markUnsent,
  pickFile,
  preparing,
  removeBack,
  whenFileNotAccepted,
  whileUploading,
  withoutPicks,
} from '../../files.ts';
import { formStates, INVALID, whenNotAccepted } from '../../form-step.ts';
import { onLoan, saveCall } from '../calls.ts';
import { effect, update, type StateConfig } from '../chart.ts';
import { amend, type LoanContext } from '../context.ts';
import { saveEvent, type SaveEvent, type Sent } from '../events.ts';
import { FIRST_STEP } from '../progress.ts';
import { backFrom, keepSaved, onwardFrom } from './order.ts';
import { discard, edit, OPEN, page } from './pages.ts';
import { whenOutOfDate, whenSignedOut } from './shared.ts';

const welcomeBack: StateConfig = {
  description: 'The saved answers are back, with a way to continue where the applicant left off.',
  tags: 'welcomeBack',
  on: {
    RESUME: {
      target: '#routing',
      actions: update(({ application }) => ({ askedFor: furthestStep(application) })),
      description: 'Continues where they left off',
    },
  },
};

export function formStep(step: FormStep): StateConfig {
  const { id, fields, document, description } = step;
  const back = sideOf(id, 'file_back');
  const contents = step.title.toLowerCase();
  const SAVE = saveEvent(id);

  const holdAnswers = update(({ application }, { answers }: Sent<SaveEvent>) => {
    const after = afterSaving(application, id, answers);
    // Any earlier answer may bear on the offer, so it is fetched again.
    const offer = { ceiling: null, ...(!after.accepted && { quote: null, wantedAmount: null }) };
    return { keep: null, pending: { ...after, ...(placeOf(id) < placeOf('offer') && offer) } };
  });

  // The base API does not say that it keeps an upload, so there the file is sent each time.
  const noteFileStored = update((context) => {
    const { picks, hasAddedCalls, application } = context;
    if (!hasAddedCalls) return {};
    const sent = documentsOf(fields).flatMap(([field, kind]) => {
      const { file, isRemoved } = picks[sideOf(id, field)] ?? {};
      return file || isRemoved ? [[kind, file?.name ?? null]] : [];
    });
    const documents = { ...application.documents, ...Object.fromEntries(sent) };
    return { ...amend(context, { documents }), picks: withoutPicks(picks, id) };
  });

  const saved = [keepSaved, noteFileStored, effect(() => ({ type: 'forgetTyped', page: id }))];

  const form: StateConfig = {
    description: `The ${contents} form.`,
    initial: 'editing',
    states: { ...formStates, ...(id === FIRST_STEP && { welcomeBack }) },
    on: {
      OPEN,
      INVALID,
      EDIT: edit(id, ({ application }) => isSaved(id, application)),
      DISCARD: discard(id),
      ...(document && { PICK_FILE: pickFile(id), KEEP_FILE: keepOldFile(id) }),
      ...(fields.file_back && { REMOVE_BACK: removeBack(id) }),
      [SAVE]: { target: 'saving', actions: holdAnswers, description: 'Continues' },
      BACK: backFrom(id),
    },
  };

  const saving: StateConfig = {
    description: `The server saves the ${contents}${document ? ' and the file' : ''}.`,
    ...(document ? whileUploading(`#${id}.form`, markUnsent(id)) : { tags: 'busy' }),
    invoke: {
      ...calling(saveCall(id)),
      input: ({ context }: { context: LoanContext }) => ({
        ...onLoan(context),
        answers: context.pending[id] ?? {},
        saved: context.application[id] ?? null,
        keep: context.keep,
        file: context.picks[id]?.file ?? null,
        back: context.picks[back]?.isRemoved ? null : context.picks[back]?.file,
        referralCode: context.referralCode,
      }),
      onDone: [
        ...onwardFrom(id, 'Saved', saved),
        whenOutOfDate,
        whenSignedOut,
        ...(document ? whenFileNotAccepted(id) : whenNotAccepted),
      ],
    },
  };

  return {
    ...page(id),
    description,
    initial: 'form',
    states: { form, ...(document && { preparing: preparing(id, SAVE, holdAnswers) }), saving },
  };
}
