import { ADDRESSES, type Page } from '../../../domain/loan/addresses.ts';
import { applies, furthestStep, placeOf } from '../../../domain/loan/progress.ts';
import { STEPS, type StepId } from '../../../domain/loan/steps.ts';
import { when, type Guard } from '../../actions.ts';
import { say } from '../../form-step.ts';
import { chart, guard, update } from '../chart.ts';
import type { LoanContext } from '../context.ts';
import { currentPage, firstEdited, hasReached, isOpen } from '../progress.ts';
import { keepRequestedLoan, OPEN, readAddress, show } from './pages.ts';
import { hasReceipt } from './shared.ts';

function wants(page: Page): Guard<LoanContext> {
  return guard(`wants(${page})`, (context) => context.askedFor === page);
}

function mayShow(step: StepId | 'preview'): Guard<LoanContext> {
  return guard(
    `mayShow(${step})`,
    (context) =>
      placeOf(context.askedFor) >= placeOf(step) &&
      hasReached(context, step) &&
      (step === 'preview' || applies(step, context.application)),
  );
}

/** A `returncustomer` link admits a visitor to the steps, though not past the start form itself. */
const isVisitor = guard(
  'isVisitor',
  ({ session, returnCustomer, askedFor }) =>
    !session && (returnCustomer === null || askedFor === 'start' || askedFor === 'review'),
);

const skipsAnEdit = guard('skipsAnEdit', (context) => {
  const [edited, { askedFor, application }] = [firstEdited(context), context];
  if (edited === undefined || edited === 'review') return edited === 'review';
  return isOpen(context) && placeOf(edited) < Math.min(placeOf(askedFor), placeOf(furthestStep(application)));
});

const NOT_SAVED =
  'Your changes on this page are not saved yet. Press CONTINUE, or “Undo my changes” below it.';

const returnToEdit = [
  update((context) => ({
    askedFor: firstEdited(context),
    isChangingFromPreview: context.askedFor === 'preview',
  })),
  say('warning', NOT_SAVED),
];

const isNotOpenYet = guard('isNotOpenYet', (context) => !isOpen(context));

const furthestAllowed = STEPS.map(({ id, title }, place) =>
  when(place > 0 ? mayShow(id) : undefined, `#${id}`, `As far as ${title.toLowerCase()}`),
).reverse();

/** A reload in the middle of a change from the preview still leads back there. */
const resumeChange = update((context) => {
  const isSamePage = ADDRESSES[currentPage(context)] === ADDRESSES[context.askedFor];
  return {
    returnTo: 'opening',
    isChangingFromPreview: context.isChangingFromPreview && isSamePage,
    askedFor: isSamePage ? currentPage(context) : context.askedFor,
  };
});

export const arriving = chart.createStateConfig({
  description: 'The page is loading, and its address has not been read yet.',
  on: { OPEN: { ...OPEN, actions: [readAddress, ...keepRequestedLoan, resumeChange] } },
});

export const routing = chart.createStateConfig({
  id: 'routing',
  description: 'Decides which page the applicant may see: the one asked for, or the furthest allowed.',
  always: [
    when(wants('entry'), '#entry', 'The entry form'),
    when(wants('documents'), '#documents', 'The documents link'),
    when(wants('verify'), '#signIn.code', 'The emailed link', show('verify')),
    when(hasReceipt, '#start.form.receipt', 'Has just submitted'),
    when(isVisitor, '#start', 'Not signed in'),
    when(wants('review'), '#review', 'Back to the start details'),
    when(skipsAnEdit, '#routing', 'Would skip an unsaved change', returnToEdit),
    when(isNotOpenYet, '#opening', 'The application is not loaded yet'),
    when(mayShow('preview'), '#preview', 'As far as the preview'),
    ...furthestAllowed,
  ],
});
