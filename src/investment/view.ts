import type { InvestmentIntent } from '../../machines/investment/chart.ts';
import type { InvestmentSnapshot } from '../../machines/investment/machine.ts';

/** All that a screen gets. Any snapshot renders, whether or not an actor is running. */
export interface InvestmentView {
  snapshot: InvestmentSnapshot;
  send: (event: InvestmentIntent) => void;
}
