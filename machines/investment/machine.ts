import type { SnapshotFrom } from 'xstate';
import { ADDRESSES, type Address } from '../../domain/investment/addresses.ts';
import { atRestIn } from '../at-rest.ts';
import { blankScreen, forgetEverythingTyped } from '../form-step.ts';
import { metaOf } from '../position.ts';
import { chart, guard, update } from './chart.ts';
import { NEW_INVESTOR } from './context.ts';
import { account, arriving, details, done, routing, summary } from './steps.ts';

const states = { arriving, routing, details, summary, account, done };

const ABANDON = {
  guard: atRestIn(states)(guard('isAtRest', () => true)),
  target: '.details',
  actions: [
    update(({ referralCode }) => ({ ...NEW_INVESTOR, referralCode })),
    forgetEverythingTyped,
    blankScreen,
  ],
  description: 'Is left for an hour, and emptied',
} as const;

export const investmentMachine = chart.createMachine({
  id: 'investment',
  description: 'An investment request, from the first form to the advisor’s promise.',
  context: ({ input }) => ({ ...NEW_INVESTOR, ...input }),
  initial: 'arriving',
  states,
  on: { ABANDON },
});

export type InvestmentSnapshot = SnapshotFrom<typeof investmentMachine>;

export function investmentRoute(snapshot: InvestmentSnapshot): Address {
  return metaOf(snapshot)?.route ?? ADDRESSES[snapshot.context.askedFor];
}
