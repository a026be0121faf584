import { flowComponent } from '../wizard/runtime.tsx';
import { LoanScreen } from './LoanScreen.tsx';
import { createLoanRuntime } from './runtime.ts';

export const LoanFlow = flowComponent(createLoanRuntime, LoanScreen);
