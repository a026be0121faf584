import type { Flow } from './flow.ts';
import { investmentFlow } from './samples/investment.ts';
import { loanFlow } from './samples/loan.ts';

/** Every chart in machines/. */
export const FLOWS: readonly Flow[] = [loanFlow, investmentFlow];
