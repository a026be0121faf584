import { formatNaira } from '../../domain/money.ts';
import { lender } from '../../lender.config.ts';

/** `1 month`, `2 working days`. */
export function count(quantity: number, unit: string): string {
  return `${quantity} ${unit}${quantity === 1 ? '' : 's'}`;
}

/** `90, 180 or 270`. */
function choices(items: readonly number[]): string {
  return items.join(', ').replace(/, (?=\d+$)/, ' or ');
}

const { loan, investment } = lender;
const { flexible, fixed } = investment.yearlyRatePercent;

const TOP_RATE_PERCENT = Math.max(flexible, fixed);

/** Phrases that several pages say, worded once from the lender's figures. */
export const SAY = {
  loanRange: `${formatNaira(loan.minAmount)} to ${formatNaira(loan.maxAmount)}`,
  loanTerm: `${loan.minMonths} to ${count(loan.maxMonths, 'month')}`,
  loanRate: `${loan.monthlyRatePercent}% a month`,
  processing: `about ${count(loan.processingHours, 'hour')}`,
  payout: count(loan.payoutHours, 'hour'),
  statement: count(loan.statementMonths, 'month'),
  topRate: `${TOP_RATE_PERCENT}% per annum`,
  minInvestment: formatNaira(investment.minAmount),
  durations: `${choices(investment.durationsInDays)} days`,
  shortestDuration: count(Math.min(...investment.durationsInDays), 'day'),
  tax: `${investment.withholdingTaxPercent}% withholding tax`,
} as const;
