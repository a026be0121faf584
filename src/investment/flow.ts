import { flowComponent } from '../wizard/runtime.tsx';
import { InvestmentScreen } from './InvestmentScreen.tsx';
import { createInvestmentRuntime } from './runtime.ts';

export const InvestmentFlow = flowComponent(createInvestmentRuntime, InvestmentScreen);
