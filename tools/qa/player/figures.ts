/** What each sum of money and each date on a screen should be, worked out with none of the product's code. */
import type { InvestmentDetails } from '../../../domain/investment/forms.ts';
import type { Quote } from '../../../domain/offer.ts';
import { toTheKobo, totalOf } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';

const DAY = 86_400_000;
const IN_LAGOS = new Intl.DateTimeFormat('en-CA', { timeZone: 'Africa/Lagos' });

/** That day of a later month, or its last. */
function monthsOn(from: Date, months: number, day: number) {
  const last = new Date(Date.UTC(from.getUTCFullYear(), from.getUTCMonth() + months + 1, 0));
  return new Date(last.setUTCDate(Math.min(day, last.getUTCDate())));
}

interface Cost {
  total: number;
  interest: number;
  apr: string;
  schedule: { due: Date; repayment: number; left: number }[];
}

export function costOf(
  { loan_amount: amount, loan_tenor: months, monthly_repayment: each }: Quote,
  payDay = 1,
  payout = IN_LAGOS.format(new Date()),
): Cost {
  const total = totalOf(amount, months);
  const repayments = Array.from({ length: months }, (_, at) =>
    at < months - 1 ? each : toTheKobo(total - each * at),
  );
  const paid = new Date(payout);
  const earliest = new Date(+paid + lender.loan.firstRepaymentAfterDays * DAY);
  const wait = monthsOn(earliest, 0, payDay) < earliest ? 1 : 0;
  const schedule = repayments.map((repayment, at) => ({
    due: monthsOn(earliest, wait + at, payDay),
    repayment,
    left: at < months - 1 ? toTheKobo(total - each * (at + 1)) : 0,
  }));
  const whole = [0, 1, 2, 3].filter((back) => monthsOn(earliest, wait - back, payDay) >= paid).length - 1;
  const odd = (+monthsOn(earliest, wait - whole, payDay) - +paid) / DAY / 30;
  const worth = (rate: number) =>
    repayments.reduce((sum, one, at) => sum + one / (1 + rate) ** (whole + at) / (1 + odd * rate), 0);
  let rate = 0.05;
  for (let before = 0; Math.abs(rate - before) > 1e-13; rate *= worth(rate) / amount) before = rate;
  return { total, interest: toTheKobo(total - amount), apr: (rate * 1200).toFixed(2), schedule };
}

type Earned = { interest: number; tax: number };
type Returns = Earned & { rate: number; end: Date; payouts: (Earned & { day: Date })[] };

/** For a naira note. */
export function returnsOf({
  investment_type,
  amount,
  duration,
  startdate,
  repayment_type,
}: InvestmentDetails): Returns {
  const { yearlyRatePercent, withholdingTaxPercent } = lender.investment;
  const rate = yearlyRatePercent[investment_type === '1' ? 'flexible' : 'fixed'];
  const start = new Date(startdate);
  const end = new Date(+start + duration * DAY);
  function earnedBy(day: Date) {
    const interest = toTheKobo((amount * rate * ((+day - +start) / DAY)) / 36_500);
    return { interest, tax: toTheKobo((interest * withholdingTaxPercent) / 100) };
  }
  const apart = { 1: 1, 2: 3, 3: 99, 4: 99 }[repayment_type];
  const due = Array.from({ length: 12 }, (_, at) => monthsOn(start, (at + 1) * apart, start.getUTCDate()));
  const payouts = [...due.filter((day) => +end - +day >= 7 * DAY), end].map((day, at, days) => {
    const [now, before] = [earnedBy(day), earnedBy(days[at - 1] ?? start)];
    const [interest, tax] = [toTheKobo(now.interest - before.interest), toTheKobo(now.tax - before.tax)];
    return { day: repayment_type === '4' ? start : day, interest, tax };
  });
  return { ...earnedBy(end), rate, end, payouts };
}

export const NOTE_WORDS = {
  type: { 1: 'Flexible', 2: 'Fixed', 3: 'Dollar' },
  repayment: { 1: 'Monthly', 2: 'Quarterly', 3: 'At Maturity', 4: 'Upfront' },
};
