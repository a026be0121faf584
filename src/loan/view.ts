import type { LoanEvent } from '../../machines/loan/events.ts';
import type { LoanSnapshot } from '../../machines/loan/machine.ts';
import type { View } from '../wizard/view.ts';

export type LoanView = View<LoanEvent, LoanSnapshot>;
