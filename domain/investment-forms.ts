/** The answers of the two investment forms, under their wire names. */
import * as v from 'valibot';
import { lender } from '../lender.config.ts';
import { addDays, todayInLagos } from './dates.ts';
import * as field from './fields.ts';
import { form, withAccountNumbers } from './forms.ts';
import { currencyOf, ID_TYPES, type Investment } from './investment.ts';
import { formatNaira, toKobo } from './money.ts';
import { TITLES } from './options.ts';

const { minAmount, durationsInDays } = lender.investment;

/** JSON callers send these choices as numbers, forms as text. */
function numbered<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<string | number, Options[number]> {
  return v.pipe(field.numberOrText, v.transform(String), field.choice(options));
}

/** Only here may an amount be in dollars. Elsewhere the sign is refused, or it would be read as naira. */
function withoutDollarSign(amount: string | number): string | number {
  return typeof amount === 'string' ? amount.replace(/(?:us)?\$|usd/i, '') : amount;
}

export const investmentDetailsFields = form({
  investment_type: numbered(['1', '2', '3']),
  amount: v.pipe(
    field.numberOrText,
    v.transform(withoutDollarSign),
    field.amount,
    v.minValue(1, 'Enter the amount to invest'),
  ),
  duration: v.pipe(numbered(durationsInDays.map(String)), v.transform(Number)),
  startdate: v.pipe(
    field.date,
    v.check((day) => day >= todayInLagos(), 'The start date cannot be in the past'),
    v.check((day) => day <= addDays(todayInLagos(), 366), 'Choose a start date within a year'),
  ),
  repayment_type: numbered(['1', '2', '3', '4']),
});

export const investmentDetailsAnswers = v.pipe(
  investmentDetailsFields,
  v.forward(
    v.partialCheck(
      [['investment_type'], ['amount']],
      ({ investment_type, amount }) => currencyOf(investment_type) === 'USD' || amount >= minAmount,
      `Investments start at ${formatNaira(minAmount)}`,
    ),
    ['amount'],
  ),
);

export const investorFields = form({
  title: field.choice(TITLES),
  gender: field.choice(['male', 'female']),
  firstname: field.personName,
  lastname: field.personName,
  email: field.email,
  telephone: field.phone,
  bankcode: field.bankCode,
  accountnumber: field.accountNumber,
  bvn: field.bvn,
  referral: v.nullish(field.opaque, ''),
  valid_id_type: field.choice(ID_TYPES),
});

export const INVESTOR_BANK_FIELDS = [['accountnumber', 'bankcode']] as const;

export const investorAnswers = withAccountNumbers(investorFields, INVESTOR_BANK_FIELDS);

export type InvestmentDetails = v.InferOutput<typeof investmentDetailsAnswers>;
export type Investor = v.InferOutput<typeof investorAnswers>;

export function investmentOf(details: InvestmentDetails): Investment {
  return {
    type: details.investment_type,
    principal: toKobo(details.amount),
    days: details.duration,
    start: details.startdate,
    repayment: details.repayment_type,
  };
}
