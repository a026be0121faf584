import { ADDRESSES, type Page } from '../../../domain/loan/addresses.ts';
import { applies, furthestStep, isSaved, placeOf } from '../../../domain/loan/progress.ts';
import { STEPS, type StepId } from '../../../domain/loan/steps.ts';
import { when, type Guard } from '../../actions.ts';
import { say } from '../../form-step.ts';
import { chart, guard, update } from '../chart.ts';
import type { LoanContext } from '../context.ts';
import { currentPage, FIRST_STEP, firstEdited, hasReached, isOpen } from '../progress.ts';
import { keepRequestedLoan, OPEN, readAddress, show, toWhereTheyLeftOff } from './pages.ts';
import { canCheckReceipt, hasReceipt } from './shared.ts';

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
  return placeOf(edited) < Math.min(placeOf(askedFor), placeOf(furthestStep(application)));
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

const wantsStatus = ({ askedFor }: LoanContext): boolean => askedFor === 'status' || askedFor === 'keyFacts';
const isLocked = guard('isLocked', ({ lockedFor }) => lockedFor !== null);
const mustSignInForStatus = guard(
  'mustSignInForStatus',
  (context) => !context.session && wantsStatus(context),
);
const hasLeftOneUnfinished = guard(
  'hasLeftOneUnfinished',
  ({ session, resumeKey }) => !session && Boolean(resumeKey?.isUnderWay),
);
const hasStatus = guard('hasStatus', (context) => wantsStatus(context) && context.hasAddedCalls);
const hasNoStatus = guard('hasNoStatus', wantsStatus);
const mayNotKnowOfEarlier = guard(
  'mayNotKnowOfEarlier',
  ({ earlier, isApplyingAgain, application }) =>
    earlier.length > 0 && !isApplyingAgain && !isSaved(FIRST_STEP, application),
);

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
    when(wants('documents'), '#documents', 'The documents link'),
    when(wants('verify'), '#signIn.code', 'The emailed link', show('verify')),
    when(isLocked, '#signIn', 'The tab is locked', show('signIn')),
    when(wants('entry'), '#entry', 'The entry form'),
    when(mustSignInForStatus, '#signIn', '“My application”, not signed in', show('signIn')),
    when(canCheckReceipt, '#start.form.checkingReceipt', 'Is back at the receipt'),
    when(hasReceipt, '#start.form.receipt', 'Has just submitted'),
    when(hasLeftOneUnfinished, '#signIn', 'This browser left an application unfinished', show('signIn')),
    when(isVisitor, '#start', 'Not signed in'),
    when(hasStatus, '#status', '“My application”'),
    when(hasNoStatus, '#routing', '“My application”, on a server with no stages', toWhereTheyLeftOff),
    when(wants('review'), '#review', 'Back to the start details'),
    when(isNotOpenYet, '#opening', 'The application is not loaded yet'),
    when(mayNotKnowOfEarlier, '#opening.alreadyApplied', 'Has applied before'),
    when(skipsAnEdit, '#routing', 'Would skip an unsaved change', returnToEdit),
    when(mayShow('preview'), '#preview', 'As far as the preview'),
    ...furthestAllowed,
  ],
});
