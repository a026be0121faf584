/** Which page shows, which was asked for, and how an address is read. */
import { ADDRESSES, type Page } from '../../../domain/loan/addresses.ts';
import type { Action } from '../../actions.ts';
import { withoutAdvice, withoutPicks } from '../../files.ts';
import { say } from '../../form-step.ts';
import { effect, guard, update } from '../chart.ts';
import type { LoanContext, Shown } from '../context.ts';
import type { Opened, Sent } from '../events.ts';
import { currentPage, FIRST_STEP } from '../progress.ts';

export function show(page: Shown): Action<LoanContext> {
  return update(({ picks }) => ({ returnTo: page, problem: null, picks: withoutAdvice(picks) }));
}

export const page = (id: Page, title?: string) =>
  ({ id, meta: { page: id, route: ADDRESSES[id], title }, entry: show(id) }) as const;

export function askFor(page: Page): Action<LoanContext> {
  return update(() => ({ askedFor: page }));
}

/** Routing turns the last page into the furthest that is allowed. */
export const toWhereTheyLeftOff = askFor('preview');

/** On entering a dialog, so that routing leads back to the page behind it. */
export const askForPageBehind = update((context) => ({ askedFor: currentPage(context) }));

/** Someone who is signed in has no more use for the start form or the emailed link. */
export const askForStepInstead = update(({ askedFor }) =>
  askedFor === 'start' || askedFor === 'verify' ? { askedFor: FIRST_STEP } : {},
);

/** The first change to a page's saved answers. */
export const edit = (id: Page, isSaved: (context: LoanContext) => boolean) =>
  ({
    guard: guard('isFirstChange', (context) => isSaved(context) && !context.edited.includes(id)),
    actions: update(({ edited }) => ({ edited: [...edited, id] })),
    description: 'Changes a saved answer',
  }) as const;

export const forgetEdits = (id: Page) =>
  [
    effect(() => ({ type: 'forgetTyped', page: id })),
    update(({ edited }) => ({ edited: edited.filter((one) => one !== id) })),
  ] as const;

export const discard = (id: Page) =>
  ({
    guard: guard('isEdited', ({ edited }) => edited.includes(id)),
    target: '#routing',
    actions: [
      ...forgetEdits(id),
      effect(() => ({ type: 'retype', page: id, answers: null })),
      say('success', 'Your changes are undone.'),
      update(({ picks, isChangingFromPreview }) => ({
        picks: withoutPicks(picks, id),
        askedFor: isChangingFromPreview ? 'preview' : id,
      })),
    ],
    description: 'Undoes the changes',
  }) as const;

export const readAddress = update((context, opened: Opened) => ({
  askedFor: opened.page === 'start' && opened.isRevisit ? 'review' : opened.page,
  referralCode: opened.referralCode ?? context.referralCode,
  // An old history entry may still carry a loan id that has since been dropped or submitted.
  returnCustomer: (opened.isRevisit ? undefined : opened.returnCustomer) ?? context.returnCustomer,
  documentsToken: opened.documentsToken ?? null,
  reference: opened.reference ?? null,
  emailedLink: opened.emailedLink ?? null,
  problem: null,
}));

const forgetEarlierRequest = (typed: { page: Page; fields?: string[] }) =>
  effect(
    (_, { requestedLoan }: Sent<'OPEN' | 'APPLY'>) => requestedLoan && { type: 'forgetTyped', ...typed },
  );

export const keepRequestedLoan = [
  update((_, { requestedLoan }: Sent<'OPEN' | 'APPLY'>) => (requestedLoan ? { requestedLoan } : {})),
  forgetEarlierRequest({ page: 'entry' }),
  forgetEarlierRequest({ page: 'employment', fields: ['loan_amount', 'loan_tenor'] }),
] as const;

export const endChange = update(() => ({ isChangingFromPreview: false }));

/** Only states at rest take this, so an address change never interrupts a call. */
export const OPEN = {
  target: '#routing',
  actions: [readAddress, ...keepRequestedLoan, endChange],
  description: 'Opens another address',
} as const;
