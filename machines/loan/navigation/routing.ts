import { assign } from 'xstate';
import { type Page } from '../../../domain/loan/addresses.ts';
import { applies, furthestStep, isSaved, placeOf } from '../../../domain/loan/progress.ts';
import { STEPS, type StepId } from '../../../domain/loan/steps.ts';
import { say } from '../../form-step.ts';
import { chart, goToWhereTheyLeftOff, implement } from '../chart.ts';
import { FIRST_STEP, firstEdited, hasReached, isOpen, wantsStatus } from '../progress.ts';
import { forWhichLoan } from '../steps/which-loan.ts';

export const forRouting = implement({
  guards: {
    wants: ({ context }, page: Page) => context.destination === page,
    mayShowStatus: ({ context }) => wantsStatus(context) && context.hasAddedCalls,
    wantsStatus: ({ context }) => wantsStatus(context),
    isNotLoadedYet: ({ context }) => !isOpen(context),
    mayNotKnowOfEarlier: ({ context: { earlier, isApplyingAgain, application } }) =>
      earlier.length > 0 && !isApplyingAgain && !isSaved(FIRST_STEP, application),
    skipsAnEdit({ context }) {
      const [edited, { destination, application }] = [firstEdited(context), context];
      if (edited === undefined || edited === 'startDetails') return edited !== undefined;
      return placeOf(edited) < Math.min(placeOf(destination), placeOf(furthestStep(application)));
    },
    mayShow: ({ context }, step: StepId | 'preview') =>
      placeOf(context.destination) >= placeOf(step) &&
      hasReached(context, step) &&
      (step === 'preview' || applies(step, context.application)),
  },
  actions: {
    returnToEdit: assign(({ context }) => ({
      destination: firstEdited(context),
      changingFrom: context.destination === 'preview' ? 'preview' : null,
    })),
  },
});

const mayShow = (step: StepId | 'preview') => ({ type: 'mayShow', params: step }) as const;

const furthestAllowed = STEPS.map(({ id, title }) => ({
  guard: id === FIRST_STEP ? undefined : mayShow(id),
  target: id,
  description: `May go as far as ${title}`,
})).reverse();

const NOT_SAVED =
  'Your changes on this page are not saved yet. Press CONTINUE, or “Undo my changes” below it.';

export const choosingPage = chart
  .extend(forRouting)
  .extend(forWhichLoan)
  .createStateConfig({
    id: 'choosingPage',
    meta: { label: 'Choosing the page' },
    description: 'Decides which page the applicant may see: the one asked for, or the furthest allowed.',
    always: [
      { guard: 'mayShowStatus', target: 'status', description: '“My application”' },
      {
        guard: 'wantsStatus',
        target: 'choosingPage',
        actions: goToWhereTheyLeftOff,
        description: '“My application”, where the site’s API has none',
      },
      {
        guard: { type: 'wants', params: 'startDetails' },
        target: 'startDetails',
        description: 'Back to the start details',
      },
      { guard: 'isNotLoadedYet', target: 'opening', description: 'The application is not loaded yet' },
      { guard: 'mayNotKnowOfEarlier', target: 'opening.alreadyApplied', description: 'Has applied before' },
      { guard: 'hasTwoRequests', target: 'whichLoan', description: 'Has since looked at another loan' },
      {
        guard: 'skipsAnEdit',
        target: 'choosingPage',
        actions: ['returnToEdit', say('warning', NOT_SAVED)],
        description: 'Would skip an unsaved change',
      },
      { guard: mayShow('preview'), target: 'preview', description: 'Every step is done' },
      ...furthestAllowed,
    ],
  });
