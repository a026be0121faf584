import type { ActorRefFrom, SnapshotFrom } from 'xstate';
import { declaredRoute } from '../position.ts';
import { chart } from './chart.ts';
import { NEW_VISITOR } from './context.ts';
import { ROUTES } from './pages.ts';
import { account } from './steps/account.ts';
import { conflict } from './steps/conflict.ts';
import { documents } from './steps/documents.ts';
import { employment } from './steps/employment.ts';
import { entry } from './steps/entry.ts';
import { offer } from './steps/offer.ts';
import { opening } from './steps/opening.ts';
import { personal } from './steps/personal.ts';
import { preview, submitted } from './steps/preview.ts';
import { review } from './steps/review.ts';
import { arriving, routing } from './steps/routing.ts';
import { signIn } from './steps/sign-in.ts';
import { start } from './steps/start.ts';

export const loanMachine = chart.createMachine({
  id: 'loan',
  description: 'A loan application, from the first form to the receipt.',
  context: ({ input }) => ({ ...NEW_VISITOR, ...input }),
  initial: 'arriving',
  states: {
    // Every address passes through these two.
    arriving,
    routing,

    // The way through, in order.
    entry,
    start,
    opening,
    personal,
    employment,
    offer,
    account,
    preview,
    submitted,

    // Detours.
    signIn,
    review,
    conflict,
    documents,
  },
});

export type LoanActor = ActorRefFrom<typeof loanMachine>;
export type LoanSnapshot = SnapshotFrom<typeof loanMachine>;

export function loanRoute(snapshot: LoanSnapshot): string {
  return declaredRoute(snapshot) ?? ROUTES[snapshot.context.page];
}
