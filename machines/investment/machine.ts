import type { SnapshotFrom } from 'xstate';
import { ADDRESSES, type Address } from '../../domain/investment/addresses.ts';
import { metaOf } from '../position.ts';
import { chart } from './chart.ts';
import { NEW_INVESTOR } from './context.ts';
import { account, arriving, details, done, routing, summary } from './steps.ts';

export const investmentMachine = chart.createMachine({
  id: 'investment',
  description: 'An investment request, from the first form to the advisor’s promise.',
  context: ({ input }) => ({ ...NEW_INVESTOR, ...input }),
  initial: 'arriving',
  states: { arriving, routing, details, summary, account, done },
});

export type InvestmentSnapshot = SnapshotFrom<typeof investmentMachine>;

export function investmentRoute(snapshot: InvestmentSnapshot): Address {
  return metaOf(snapshot)?.route ?? ADDRESSES[snapshot.context.askedFor];
}
