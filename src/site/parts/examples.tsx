import type { ReactNode } from 'react';
import { todayInLagos } from '../../../domain/dates.ts';
import { RATE_PERCENT, summaryOf } from '../../../domain/investment.ts';
import { formatKobo, toKobo } from '../../../domain/money.ts';
import { costOf } from '../../../domain/pricing.ts';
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

const EARNINGS = investment.durationsInDays.flatMap((days) => {
  const principal = toKobo(investment.minAmount);
  const { returns } = summaryOf({ type: '2', principal, days, start: todayInLagos(), repayment: '3' });
  return returns ? [{ label: count(days, 'day'), amount: returns.interest - returns.tax }] : [];
});

export function InvestmentExample(): ReactNode {
  return (
    <Bars
      title={`What ${SAY.minInvestment} earns`}
      rows={EARNINGS}
      note={`Interest on a Fixed note at ${RATE_PERCENT['2']}% per annum, after ${SAY.tax}.`}
    />
  );
}
