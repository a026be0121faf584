/** Plain text only. Anyone can name any address, so no mail repeats a word that a visitor typed. */
import { formatDate } from '../../domain/dates.ts';
import { INVESTMENT_TYPES, REPAYMENT_TYPES } from '../../domain/investment/returns.ts';
import { formatAmount, formatKobo, toKobo, type Kobo } from '../../domain/money.ts';
import { costOf } from '../../domain/pricing.ts';
import { lender } from '../../lender.config.ts';
import type { InvestmentRow, PricedLoan } from '../db/schema.ts';
import { LINK_DAYS } from '../documents/link.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
}

function mail(to: string, subject: string, paragraphs: (string | string[])[]): Mail {
  const { email, phone, address } = lender.contact;
  const signature = [lender.name, `${email}, ${phone}`, address];
  const text = [...paragraphs, signature].map((lines) => [lines].flat().join('\n')).join('\n\n');
  return { to, subject, text: `${text}\n` };
}

export function codeMail(publicUrl: string, email: string, otp: string, minutes: number): Mail {
  return mail(email, `${otp} is your ${lender.name} code`, [
    `Your code is ${otp}`,
    [
      'Use it to confirm your email address and choose a PIN:',
      `${publicUrl}/#/verify-email?${new URLSearchParams({ email, otp })}`,
    ],
    `It works once, for ${minutes} minutes. We will never ask you for it or for your PIN.`,
    'If you did not ask for this code, you can ignore this email.',
  ]);
}

export function receiptMail(email: string, reference: string, loan: PricedLoan, documentsUrl: string): Mail {
  const cost = costOf(loan.principal, loan.months);
  return mail(email, `We have your loan application, ${reference}`, [
    `Thank you for applying. Your reference is ${reference}.`,
    [
      `Amount: ${formatKobo(cost.principal)} over ${cost.months} months`,
      `Monthly repayment: ${formatKobo(cost.instalment)}`,
      `Total interest: ${formatKobo(cost.interest)}`,
      `Total to repay: ${formatKobo(cost.total)}`,
      `APR: ${cost.aprPercent.toFixed(2)}%`,
    ],
    [
      `Next, we need your bank statement for the last ${lender.loan.statementMonths} months, a passport photograph and a utility bill. This link works for ${LINK_DAYS} days:`,
      documentsUrl,
    ],
    'The offer is a pre-approval. We will confirm it once we have checked your documents.',
  ]);
}

export function investmentMail(
  { email, reference, details, summary }: InvestmentRow,
  isCorrection: boolean,
): Mail {
  const { currency, end, returns } = summary;
  const money = (amount: Kobo): string => `${currency} ${formatAmount(amount, true)}`;
  return mail(email, `We have your ${isCorrection ? 'corrected ' : ''}investment request, ${reference}`, [
    `Thank you. Your reference is ${reference}, and your investment advisor will be in touch shortly.`,
    ...(isCorrection ? ['This replaces the request that you sent before. There is only one.'] : []),
    [
      `${INVESTMENT_TYPES[details.investment_type]} note: ${money(toKobo(details.amount))}`,
      `From ${formatDate(details.startdate)} to ${formatDate(end)} (${details.duration} days)`,
      `Interest paid: ${REPAYMENT_TYPES[details.repayment_type]}`,
    ],
    returns
      ? [
          `Interest at ${returns.ratePercent}% a year: ${money(returns.interest)}`,
          `Withholding tax: ${money(returns.tax)}`,
          `Total after tax: ${money(returns.afterTax)}`,
        ]
      : 'Your advisor will quote the rate.',
    'No money has moved. If you did not make this request, you can ignore this email.',
  ]);
}
