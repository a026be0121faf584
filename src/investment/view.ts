import type { InvestmentEvent } from '../../machines/investment/chart.ts';
import type { InvestmentSnapshot } from '../../machines/investment/machine.ts';
import type { View } from '../wizard/view.ts';

export type InvestmentView = View<InvestmentEvent, InvestmentSnapshot>;
