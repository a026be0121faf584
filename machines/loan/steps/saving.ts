/** What every page that saves has in common: unsaved changes, and saves that were made elsewhere meanwhile. */
import * as v from 'valibot';
import { assertEvent, assign, enqueueActions } from 'xstate';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { quote, type Side } from '../../../domain/contract/values.ts';
import { FILE_FIELDS, sideOf } from '../../../domain/files.ts';
import { FORM_STEPS, isSaved, repeatedIn } from '../../../domain/loan/progress.ts';
import { IN_THE_CALL } from '../../../domain/loan/clashes.ts';
import { problemOf, type Problem } from '../../calls.ts';
import { withoutPicks } from '../../files.ts';
import { formStates, say } from '../../form-step.ts';
import { orUnanswered, unanswered } from '../../unanswered.ts';
import { implement, type Now } from '../chart.ts';
import { amend, type LoanContext } from '../context.ts';
import { saveEvent } from '../events.ts';

const { stale, outOfOrder, alreadySubmitted, unknownLoan, invalid } = ERROR_CODES;

function formOnShow({ destination }: LoanContext): (typeof FORM_STEPS)[number] | undefined {
  return FORM_STEPS.find(({ id }) => id === destination);
}

function namesUnknownField(context: LoanContext, { errorCode, errors = {} }: Problem): boolean {
  const fields = Object.entries(formOnShow(context)?.fields ?? {});
  const known = [...IN_THE_CALL, ...fields.flatMap(([name, { controlName }]) => [name, controlName])];
  const isOurs = errorCode === invalid && context.hasAddedCalls && fields.length > 0;
  return isOurs && Object.keys(errors).some((name) => !known.includes(name));
}

function isFirstChange(context: LoanContext): boolean {
  const step = formOnShow(context);
  const hasSavedAnswers = step ? isSaved(step.id, context.application) : !context.needsDetails;
  return hasSavedAnswers && !context.edited.includes(context.destination);
}

export const forSaving = implement({
  guards: {
    isFirstChange: ({ context }) => isFirstChange(context),
    isEdited: ({ context }) => context.edited.includes(context.destination),
    isEditedAndUnanswered: ({ context }) =>
      context.unanswered !== null && context.edited.includes(context.destination),
    isFirstChangeSinceTry: ({ context: { unanswered, destination } }) =>
      unanswered?.page === destination && unanswered.since !== 'typed',
    hasConflicts: ({ event }) => problemOf(event)?.conflicts !== undefined,
    isOutOfDate({ context, event }) {
      const problem = problemOf(event);
      const isListed = [stale, outOfOrder, alreadySubmitted, unknownLoan].some(
        (code) => code === problem?.errorCode,
      );
      return isListed || (problem !== null && namesUnknownField(context, problem));
    },
  },
  actions: {
    holdAnswers: assign(({ context, event }) => {
      assertEvent(event, ['CORRECT', ...FORM_STEPS.map(({ id }) => saveEvent(id))]);
      return {
        answers: { ...event.answers, ...repeatedIn(formOnShow(context)?.fields ?? {}, context.application) },
      };
    }),
    markEdited: assign(({ context }) => ({ edited: [...context.edited, context.destination] })),
    markTypedSinceTry: enqueueActions(({ context, enqueue }) => {
      const { unanswered, destination, edited } = context;
      if (isFirstChange(context)) enqueue.assign({ edited: [...edited, destination] });
      enqueue.assign({ unanswered: unanswered && { ...unanswered, since: 'typed' } });
      enqueue.emit({ type: 'keepTyping', page: destination });
    }),
    askToUndo: assign(({ context: { unanswered } }) => ({
      unanswered: unanswered && { ...unanswered, since: 'undone' as const },
    })),
    forgetEdits: enqueueActions(({ context: { edited, destination }, enqueue }) => {
      enqueue.emit({ type: 'forgetTyped', page: destination });
      enqueue.assign({ edited: edited.filter((page) => page !== destination) });
    }),
    showSavedAnswers: enqueueActions(({ context: { picks, destination }, enqueue }) => {
      enqueue.emit({ type: 'retype', page: destination, answers: null });
      enqueue.assign({ picks: withoutPicks(picks, destination) });
    }),
    returnToPreviewIfChanging: assign(({ context }) =>
      context.changingFrom === 'preview' ? { destination: 'preview' } : {},
    ),
    reloadSavedAnswers: assign(({ context }) => amend(context, { isBehind: true })),
    // The page takes the other answers too, so that they are what a retry would send.
    takeNewerAnswers: enqueueActions(({ context, enqueue }) => {
      const { picks, destination, problem } = context;
      const theirs = problem?.conflicts ?? {};
      const theirLoan = v.safeParse(quote, theirs);
      const overruled = FILE_FIELDS.flatMap((field) =>
        theirs[field] ? [[sideOf(destination, field), undefined]] : [],
      );
      enqueue.emit({ type: 'retype', page: destination, answers: theirs });
      enqueue.assign({ picks: { ...picks, ...Object.fromEntries(overruled) } });
      if (theirLoan.success) enqueue.assign(amend(context, { quote: theirLoan.output, wantedAmount: null }));
    }),
  },
});

export const EDIT = [
  {
    guard: 'isFirstChangeSinceTry',
    actions: 'markTypedSinceTry',
    description: 'Types over what had no answer',
  },
  { guard: 'isFirstChange', actions: 'markEdited', description: 'Changes a saved answer' },
] as const;

const undoing = ['forgetEdits', 'showSavedAnswers', 'returnToPreviewIfChanging'] as const;

export const DISCARD = [
  {
    guard: 'isEditedAndUnanswered',
    target: '#findingOut',
    actions: [...undoing, 'askToUndo'],
    description: 'Presses “Undo my changes”, which the server may have',
  },
  {
    guard: 'isEdited',
    target: '#routing',
    actions: [...undoing, say('success', 'Your changes are undone.')],
    description: 'Presses “Undo my changes”',
  },
] as const;

/** The states of a form that saves. */
export const savingFormStates = {
  ...formStates,
  editing: { ...formStates.editing, always: orUnanswered },
  unanswered,
} as const;

export const whenOutOfDate = {
  guard: 'isOutOfDate',
  target: '#opening.catchingUp',
  actions: ['toastProblem', 'reloadSavedAnswers'],
  description: 'The application has changed elsewhere',
} as const;

export const whenInConflict = {
  guard: 'hasConflicts',
  target: 'conflict',
  actions: 'showProblemOnPage',
  description: 'The same answer was changed elsewhere',
} as const;

/** Stands beside the state that saves, and sends that save again with the choice. */
export const conflict = (saving: string) =>
  ({
    description: 'A dialog shows the answers that differ, side by side.',
    tags: 'conflict',
    on: {
      KEEP_MINE: { target: saving, description: 'Presses “Keep what I typed here”' },
      USE_NEWER: {
        target: saving,
        actions: 'takeNewerAnswers',
        description: 'Presses “Use the newer answers”',
      },
    },
  }) as const;

/** How the applicant settled a conflict, if that is what began this save. */
export function sideChosenBy({ type }: Now['event']): Side | null {
  return type === 'KEEP_MINE' ? 'mine' : type === 'USE_NEWER' ? 'theirs' : null;
}
