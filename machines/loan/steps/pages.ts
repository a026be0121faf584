/** Which page shows, which was asked for, and how an address is read. */
import { ADDRESSES, type Page } from '../../../domain/loan/addresses.ts';
import type { Action } from '../../actions.ts';
import { effect, update } from '../chart.ts';
import type { LoanContext, Shown } from '../context.ts';
import type { Opened, Sent } from '../events.ts';
import { currentPage, FIRST_STEP } from '../progress.ts';

export function show(page: Shown): Action<LoanContext> {
  return update(() => ({ returnTo: page, problem: null }));
}

export const page = (id: Page) =>
  ({ id, meta: { page: id, route: ADDRESSES[id] }, entry: show(id) }) as const;

export function askFor(page: Page): Action<LoanContext> {
  return update(() => ({ askedFor: page }));
}

/** On entering a dialog, so that routing leads back to the page behind it. */
export const askForPageBehind = update((context) => ({ askedFor: currentPage(context) }));

/** Someone who is signed in has no more use for the start form or the emailed link. */
export const askForStepInstead = update(({ askedFor }) =>
  askedFor === 'start' || askedFor === 'verify' ? { askedFor: FIRST_STEP } : {},
);

const readAddress = update((context, opened: Opened) => ({
  askedFor: opened.page === 'start' && opened.isRevisit ? 'review' : opened.page,
  referralCode: opened.referralCode ?? context.referralCode,
  // An old history entry may still carry a loan id that has since been dropped or submitted.
  returnCustomer: (opened.isRevisit ? undefined : opened.returnCustomer) ?? context.returnCustomer,
  documentsToken: opened.documentsToken ?? null,
  emailedLink: opened.emailedLink ?? null,
  isChangingFromPreview: false,
  problem: null,
}));

export const keepRequestedLoan = [
  update((_, { requestedLoan }: Sent<'OPEN' | 'APPLY'>) => (requestedLoan ? { requestedLoan } : {})),
  effect(
    (_, { requestedLoan }: Sent<'OPEN' | 'APPLY'>) =>
      requestedLoan && { type: 'forgetTyped', page: 'employment', fields: ['loan_amount', 'loan_tenor'] },
  ),
] as const;

/** Only states at rest take this, so an address change never interrupts a call. */
export const OPEN = {
  target: '#routing',
  actions: [readAddress, ...keepRequestedLoan],
  description: 'Opens another address',
} as const;
