import type { ReactNode } from 'react';
import { formatKobo, toKobo } from '../../../domain/money.ts';
import { costOf, earnings } from '../../../domain/pricing.ts';
import { lender } from '../../../lender.config.ts';
import { count, SAY } from '../wording.ts';
import { Bars } from './Bars.tsx';

const { loan, investment } = lender;

export const SMALLEST_LOAN = costOf(toKobo(loan.minAmount), loan.defaultMonths);

export function LoanExample(): ReactNode {
  const { principal, months, instalment, interest, total, aprPercent } = SMALLEST_LOAN;
  return (
    <Bars
      title={`What ${formatKobo(principal)} costs over ${count(months, 'month')}`}
      rows={[
        { label: 'Each month', amount: instalment },
        { label: 'Total interest', amount: interest },
        { label: 'Total repayable', amount: total },
      ]}
      note={`At a flat ${SAY.loanRate}, which is ${aprPercent.toFixed(2)}% APR.`}
    />
  );
}

const { fixed } = investment.yearlyRatePercent;

const EARNINGS = investment.durationsInDays.map((days) => {
  const { interest, tax } = earnings(toKobo(investment.minAmount), fixed, days);
  return { label: count(days, 'day'), amount: interest - tax };
});

export function InvestmentExample(): ReactNode {
  return (
    <Bars
      title={`What ${SAY.minInvestment} earns`}
      rows={EARNINGS}
      note={`Interest on a Fixed note at ${fixed}% per annum, after ${SAY.tax}.`}
    />
  );
}
