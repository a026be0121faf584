import * as v from 'valibot';
import type { InvestmentDetails } from '../../domain/investment-forms.ts';
import type { InvestmentSummary } from '../../domain/investment.ts';
import { toNaira, type Kobo } from '../../domain/money.ts';

/** Null when the note has no published rate. */
const figure = v.nullable(v.number());

export const investmentFigures = v.object({
  currency: v.picklist(['NGN', 'USD']),
  amount: v.number(),
  duration: v.number(),
  startdate: v.string(),
  enddate: v.string(),
  rate_percent: figure,
  interest: figure,
  withholding_tax: figure,
  amount_at_maturity: figure,
  amount_after_tax: figure,
  payouts: v.array(v.object({ date: v.string(), interest: v.number(), withholding_tax: v.number() })),
});
export type InvestmentFigures = v.InferOutput<typeof investmentFigures>;

export function figuresOf(
  details: InvestmentDetails,
  { currency, end, returns }: InvestmentSummary,
): InvestmentFigures {
  const inUnits = (kobo: Kobo | undefined): number | null => (kobo === undefined ? null : toNaira(kobo));
  return {
    currency,
    amount: details.amount,
    duration: details.duration,
    startdate: details.startdate,
    enddate: end,
    rate_percent: returns?.ratePercent ?? null,
    interest: inUnits(returns?.interest),
    withholding_tax: inUnits(returns?.tax),
    amount_at_maturity: inUnits(returns?.atMaturity),
    amount_after_tax: inUnits(returns?.afterTax),
    payouts: (returns?.payouts ?? []).map(({ date, interest, tax }) => ({
      date,
      interest: toNaira(interest),
      withholding_tax: toNaira(tax),
    })),
  };
}
