import { lender } from '../lender.config.ts';
import type { Kobo } from './money.ts';

export interface LoanCost {
  principal: Kobo;
  months: number;
  instalment: Kobo;
  /** One for each month. The last absorbs the rounding, so they sum to the total. */
  instalments: Kobo[];
  total: Kobo;
  interest: Kobo;
  aprPercent: number;
}

function flatTotal(principal: Kobo, months: number, ratePercent: number): Kobo {
  return principal + Math.round((principal * months * ratePercent) / 100);
}

export function instalmentFor(
  principal: Kobo,
  months: number,
  ratePercent = lender.loan.monthlyRatePercent,
): Kobo {
  return Math.round(flatTotal(principal, months, ratePercent) / months);
}

/** Twelve times the monthly rate that discounts the instalments to the principal, found by bisection. */
export function aprPercent(principal: Kobo, instalments: readonly Kobo[]): number {
  let [low, high] = [0, 10];
  while (high - low > 1e-10) {
    const rate = (low + high) / 2;
    const presentValue = instalments.reduceRight((later, amount) => (amount + later) / (1 + rate), 0);
    if (presentValue > principal) low = rate;
    else high = rate;
  }
  return low * 12 * 100;
}

/** A `quoted` instalment that the rate does not give comes from a server with its own pricing, and sets the total. */
export function costOf(
  principal: Kobo,
  months: number,
  quoted?: Kobo,
  ratePercent = lender.loan.monthlyRatePercent,
): LoanCost {
  const ours = instalmentFor(principal, months, ratePercent);
  const instalment = quoted ?? ours;
  const total = instalment === ours ? flatTotal(principal, months, ratePercent) : instalment * months;
  const instalments = [...Array<Kobo>(months - 1).fill(instalment), total - instalment * (months - 1)];
  return {
    principal,
    months,
    instalment,
    instalments,
    total,
    interest: total - principal,
    aprPercent: aprPercent(principal, instalments),
  };
}

/** What an investment earns: simple interest on actual days over 365, and the tax that is withheld from it. */
export function earnings(principal: Kobo, ratePercent: number, days: number): { interest: Kobo; tax: Kobo } {
  const interest = Math.round((principal * ratePercent * days) / (100 * 365));
  return { interest, tax: Math.round((interest * lender.investment.withholdingTaxPercent) / 100) };
}
