/** What an applicant agrees to. The preview shows it, and the server keeps it as it stood at submission. */
import { lender } from '../lender.config.ts';
import { formatDate, type IsoDate } from './dates.ts';
import { formatNaira, toKobo, toNaira, type Kobo } from './money.ts';
import { scheduleOf, type Quote } from './offer.ts';
import { costOf, instalmentFor, type LoanCost } from './pricing.ts';

export interface Terms extends Quote {
  /** Flat. Null when the instalment follows from no such rate. */
  monthly_rate_percent: number | null;
  total_interest: number;
  total_repayable: number;
  apr_percent: number;
  first_due: IsoDate;
  last_due: IsoDate;
  schedule: { due: IsoDate; amount: number }[];
}

/** Today's rate if it gives this instalment; otherwise the roundest that does. */
function rateBehind(principal: Kobo, months: number, instalment: Kobo): number | undefined {
  const exact = (instalment / principal - 1 / months) * 100;
  return [
    lender.loan.monthlyRatePercent,
    ...[0, 1, 2, 3].map((places) => Number(exact.toFixed(places))),
  ].find((rate) => instalmentFor(principal, months, rate) === instalment);
}

export function costOfQuote(quote: Quote): LoanCost {
  const [principal, instalment] = [toKobo(quote.loan_amount), toKobo(quote.monthly_repayment)];
  return costOf(principal, quote.loan_tenor, instalment, rateBehind(principal, quote.loan_tenor, instalment));
}

export function termsOf(quote: Quote, payDay: number, today: IsoDate): Terms {
  const cost = costOfQuote(quote);
  const schedule = scheduleOf(cost, payDay, today).map(({ due, amount }) => ({
    due,
    amount: toNaira(amount),
  }));
  return {
    ...quote,
    monthly_rate_percent: rateBehind(cost.principal, cost.months, cost.instalment) ?? null,
    total_interest: toNaira(cost.interest),
    total_repayable: toNaira(cost.total),
    apr_percent: Number(cost.aprPercent.toFixed(2)),
    first_due: schedule[0]?.due ?? today,
    last_due: schedule[schedule.length - 1]?.due ?? today,
    schedule,
  };
}

export function termRows(terms: Terms): (readonly [label: string, value: string])[] {
  const rate = terms.monthly_rate_percent;
  return [
    ['Loan amount', formatNaira(terms.loan_amount)],
    ['Loan tenor', `${terms.loan_tenor} months`],
    ['Monthly repayment', formatNaira(terms.monthly_repayment)],
    ...(rate === null ? [] : [['Interest rate', `${rate}% a month, flat`] as const]),
    ['Total interest', formatNaira(terms.total_interest)],
    ['Total repayable', formatNaira(terms.total_repayable)],
    ['APR', `${terms.apr_percent.toFixed(2)}%`],
    ['First repayment', formatDate(terms.first_due)],
    ['Last repayment', formatDate(terms.last_due)],
  ];
}

export function describeRepayment({ monthly_repayment, first_due, last_due }: Terms): string {
  return `You repay ${formatNaira(monthly_repayment)} a month, from ${formatDate(first_due)} to ${formatDate(last_due)}.`;
}
