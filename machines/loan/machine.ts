import type { SnapshotFrom } from 'xstate';
import { ADDRESSES, type Address } from '../../domain/loan/addresses.ts';
import { account } from '../../domain/loan/account.ts';
import { employment } from '../../domain/loan/employment.ts';
import { personal } from '../../domain/loan/personal.ts';
import type { StepId } from '../../domain/loan/steps.ts';
import { atRestIn } from '../at-rest.ts';
import { metaOf } from '../position.ts';
import { chart } from './chart.ts';
import { NEW_VISITOR, type Shown } from './context.ts';
import { conflict } from './steps/conflict.ts';
import { documents } from './steps/documents.ts';
import { entry } from './steps/entry.ts';
import { formStep } from './steps/form.ts';
import { leaving } from './steps/leaving.ts';
import { offer } from './steps/offer.ts';
import { opening } from './steps/opening.ts';
import { preview, submitted } from './steps/preview.ts';
import { review } from './steps/review.ts';
import { arriving, routing } from './steps/routing.ts';
import { signIn } from './steps/sign-in.ts';
import { keyFacts, status } from './steps/status.ts';
import { start } from './steps/start.ts';

/** Their order is in domain/loan/steps.ts. */
const steps = {
  personal: formStep(personal),
  employment: formStep(employment),
  offer,
  account: formStep(account),
} satisfies Record<StepId, unknown>;

const states = {
  // Every address passes through these two.
  arriving,
  routing,

  // The way through, in order.
  entry,
  start,
  opening,
  ...steps,
  preview,
  submitted,
  status,
  keyFacts,

  // Detours.
  signIn,
  review,
  conflict,
  documents,
};

export const loanMachine = chart.createMachine({
  id: 'loan',
  description: 'A loan application, from the first form to the receipt.',
  context: ({ input }) => ({ ...NEW_VISITOR, ...input }),
  initial: 'arriving',
  states,
  on: leaving(atRestIn(states)),
});

export type LoanSnapshot = SnapshotFrom<typeof loanMachine>;

export function shownPage(snapshot: LoanSnapshot): Shown {
  return metaOf(snapshot)?.page ?? snapshot.context.returnTo;
}

export function loanRoute(snapshot: LoanSnapshot): Address {
  return metaOf(snapshot)?.route ?? ADDRESSES[snapshot.context.askedFor];
}
