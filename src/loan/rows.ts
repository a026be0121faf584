/** Saved answers as the rows of a read-only table. */
import type { Bank } from '../../domain/banks.ts';
import { formatDate, todayInLagos } from '../../domain/dates.ts';
import { shown, type Answers, type Fields } from '../../domain/form.ts';
import { formatKobo, toKobo } from '../../domain/money.ts';
import { scheduleOf, type Quote } from '../../domain/offer.ts';
import { costOf, type LoanCost } from '../../domain/pricing.ts';
import type { Row } from '../wizard/tables.tsx';

export function costOfQuote({ loan_amount, loan_tenor, monthly_repayment }: Quote): LoanCost {
  return costOf(toKobo(loan_amount), loan_tenor, toKobo(monthly_repayment));
}

export function answerRows(fields: Fields, answers: Answers, banks?: readonly Bank[]): Row[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const answer = answers[name] ?? '';
    return answer === '' || field.isUnlisted ? [] : [[field.label, shown(field, answer, banks)] as const];
  });
}

export function offerRows(accepted: Quote, payDay: number | undefined): Row[] {
  const cost = costOfQuote(accepted);
  const dates = payDay ? scheduleOf(cost, payDay, todayInLagos()).map(({ due }) => formatDate(due)) : [];
  const rows: Row[] = [
    ['Loan amount', formatKobo(cost.principal)],
    ['Loan tenor', `${cost.months} months`],
    ['Monthly repayment', formatKobo(cost.instalment)],
    ['Total interest', formatKobo(cost.interest)],
    ['Total repayable', formatKobo(cost.total)],
    ['APR', `${cost.aprPercent.toFixed(2)}%`],
    ['First repayment', dates[0]],
    ['Last repayment', dates.at(-1)],
  ];
  return rows.filter(([, value]) => value);
}
