/** What each sum of money and each date on a screen should be, worked out with none of the product's code. */
import type { InvestmentDetails } from '../../../domain/investment/forms.ts';
import type { Quote } from '../../../domain/offer.ts';
import { toTheKobo, totalOf } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';

const DAY = 86_400_000;

/** That day of a later month, or its last. */
function monthsOn(from: Date, months: number, day: number) {
  const last = new Date(Date.UTC(from.getUTCFullYear(), from.getUTCMonth() + months + 1, 0));
  return new Date(last.setUTCDate(Math.min(day, last.getUTCDate())));
}

export function costOf(
  { loan_amount: amount, loan_tenor: months, monthly_repayment: each }: Quote,
  payDay = 1,
) {
  const total = totalOf(amount, months);
  const repayments = Array.from({ length: months }, (_, at) =>
    at < months - 1 ? each : toTheKobo(total - each * at),
  );
  let rate = 0.05;
  for (let round = 0; round < 200; round++)
    rate *= (repayments.reduce((sum, one, at) => sum + one / (1 + rate) ** (at + 1), 0) / amount) ** 2;

  const today = new Date(new Date().toLocaleDateString('en-CA', { timeZone: 'Africa/Lagos' }));
  const earliest = new Date(+today + lender.loan.firstRepaymentAfterDays * DAY);
  const wait = monthsOn(earliest, 0, payDay) < earliest ? 1 : 0;
  const schedule = repayments.map((repayment, at) => ({
    due: monthsOn(earliest, wait + at, payDay),
    repayment,
    left: at < months - 1 ? toTheKobo(total - each * (at + 1)) : 0,
  }));
  return { total, interest: toTheKobo(total - amount), apr: (rate * 1200).toFixed(2), schedule };
}

/** For a Fixed note that pays quarterly, which is the sample's. */
export function returnsOf({ amount, duration, startdate }: InvestmentDetails) {
  const { yearlyRatePercent, withholdingTaxPercent } = lender.investment;
  const start = new Date(startdate);
  const end = new Date(+start + duration * DAY);
  function earnedBy(day: Date) {
    const interest = toTheKobo((amount * yearlyRatePercent.fixed * ((+day - +start) / DAY)) / 36_500);
    return { interest, tax: toTheKobo((interest * withholdingTaxPercent) / 100) };
  }
  const quarters = [3, 6, 9, 12].map((months) => monthsOn(start, months, start.getUTCDate()));
  const payouts = [...quarters.filter((day) => +end - +day >= 7 * DAY), end].map((day, at, days) => {
    const [now, before] = [earnedBy(day), earnedBy(days[at - 1] ?? start)];
    return { day, interest: toTheKobo(now.interest - before.interest), tax: toTheKobo(now.tax - before.tax) };
  });
  return { ...earnedBy(end), end, payouts };
}
