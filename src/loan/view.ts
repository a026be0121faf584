import type { LoanIntent } from '../../machines/loan/events.ts';
import type { LoanSnapshot } from '../../machines/loan/machine.ts';

/** All that a screen gets. Any snapshot renders, whether or not an actor is running. */
export interface LoanView {
  snapshot: LoanSnapshot;
  send: (event: LoanIntent) => void;
}
