import { lender } from '../lender.config.ts';
import { addDays, addMonths, type IsoDate } from './dates.ts';
import { formatKobo, formatNaira, toKobo, type Kobo } from './money.ts';
import { instalmentFor, type LoanCost } from './pricing.ts';

export interface Loan {
  principal: Kobo;
  months: number;
}

/** A priced loan as it goes on the wire, in naira. */
export interface Quote {
  loan_amount: number;
  loan_tenor: number;
  monthly_repayment: number;
}

export function describeLoan({ loan_amount, loan_tenor }: Quote): string {
  return `${formatNaira(loan_amount)} over ${loan_tenor} months`;
}

const { loan } = lender;

export const TENORS: readonly number[] = Array.from(
  { length: loan.maxMonths - loan.minMonths + 1 },
  (_, index) => loan.minMonths + index,
);

/** The most that an applicant can repay in a month. */
export function capacityOf(netIncome: Kobo, obligations: Kobo): Kobo {
  return Math.floor(netIncome / loan.incomeDivisor) - obligations;
}

/** The wanted amount if it fits the capacity; otherwise the largest whole number of steps that does. */
export function affordableAmount(capacity: Kobo, wanted: Loan): Kobo {
  const fits = (principal: Kobo): boolean => instalmentFor(principal, wanted.months) <= capacity;
  const most = Math.min(wanted.principal, toKobo(loan.maxAmount));
  if (fits(most)) return most;

  const step = toKobo(loan.amountStep);
  const exact = capacity / (1 / wanted.months + loan.monthlyRatePercent / 100);
  // Start a step high: an instalment that rounds down may still fit.
  let principal = (Math.floor(exact / step) + 1) * step;
  while (principal > 0 && !fits(principal)) principal -= step;
  return Math.max(0, principal);
}

/** The shortest tenor at which the capacity covers the minimum loan. */
export function shortestTenor(capacity: Kobo): number | undefined {
  return TENORS.find((months) => instalmentFor(toKobo(loan.minAmount), months) <= capacity);
}

/** The ceiling for a request, or nothing when the applicant does not qualify. */
export function offerFor(capacity: Kobo, wanted: Loan): Loan | undefined {
  const shortest = shortestTenor(capacity);
  if (shortest === undefined || wanted.principal < toKobo(loan.minAmount)) return undefined;
  const months = Math.max(wanted.months, shortest);
  return { principal: affordableAmount(capacity, { ...wanted, months }), months };
}

const SHARES: Record<number, string> = { 1: 'all', 2: 'half', 3: 'a third', 4: 'a quarter', 5: 'a fifth' };

/** How much of their pay an applicant may spend on repayments: `a third`. */
export const SHARE_OF_PAY = SHARES[loan.incomeDivisor] ?? `${Math.round(100 / loan.incomeDivisor)}%`;

/** Why there is no offer, and what pay would get one. */
export function shortfallOf(netIncome: Kobo, obligations: Kobo): string {
  const least = instalmentFor(toKobo(loan.minAmount), loan.maxMonths);
  const payNeeded = Math.ceil(((least + obligations) * loan.incomeDivisor) / 100);
  const owed = obligations > 0 ? `, and you already repay ${formatKobo(obligations)}` : '';
  return [
    `Loan repayments can take up to ${SHARE_OF_PAY} of your pay, which is ${formatKobo(capacityOf(netIncome, 0))} a month${owed}.`,
    `Our smallest loan, ${formatNaira(loan.minAmount)} over ${loan.maxMonths} months, needs ${formatKobo(least)} a month.`,
    `You would qualify with net pay of ${formatNaira(payNeeded)} a month.`,
  ].join(' ');
}

export interface Repayment {
  due: IsoDate;
  amount: Kobo;
  remaining: Kobo;
}

export function scheduleOf(cost: LoanCost, payDay: number, today: IsoDate): Repayment[] {
  const earliest = addDays(today, loan.firstRepaymentAfterDays);
  const skipped = addMonths(earliest, 0, payDay) < earliest ? 1 : 0;
  let remaining = cost.total;
  return cost.instalments.map((amount, index) => {
    remaining -= amount;
    return { due: addMonths(earliest, skipped + index, payDay), amount, remaining };
  });
}
