/** Saved answers as the rows of a read-only table. */
import { bankName, type Bank } from '../../domain/banks.ts';
import type { Quote } from '../../domain/contract/replies.ts';
import { formatDate } from '../../domain/dates.ts';
import type { StartAnswers } from '../../domain/forms.ts';
import { formatKobo, formatNaira, toKobo } from '../../domain/money.ts';
import { costOf, type LoanCost } from '../../domain/pricing.ts';
import type { Application } from '../../machines/loan/context.ts';
import type { Fact } from '../wizard/tables.tsx';
import { ACCOUNT_LABELS, EMPLOYMENT_LABELS, PERSONAL_LABELS, START_LABELS } from './labels.ts';

export function costOfQuote({ loan_amount, loan_tenor, monthly_repayment }: Quote): LoanCost {
  return costOf(toKobo(loan_amount), loan_tenor, toKobo(monthly_repayment));
}

export function describeLoan({ loan_amount, loan_tenor }: Quote): string {
  return `${formatNaira(loan_amount)} over ${loan_tenor} months`;
}

function rows(
  labels: Record<string, string>,
  values: Record<string, string | number | null | undefined>,
): Fact[] {
  return Object.entries(labels).map(([name, label]) => [label, values[name] ?? null]);
}

export function applicantFacts(applicant: Partial<StartAnswers>): Fact[] {
  return rows(START_LABELS, { ...applicant, dob: applicant.dob && formatDate(applicant.dob) });
}

export function personalFacts({ personal, idFile }: Application): Fact[] {
  return rows(PERSONAL_LABELS, { ...personal, marital_status: personal?.marital_status_label, file: idFile });
}

export function employmentFacts({ employment, workIdFile }: Application): Fact[] {
  if (!employment) return [];
  return rows(EMPLOYMENT_LABELS, {
    ...employment,
    employment_start_date: formatDate(employment.employment_start_date),
    net_monthly_income: formatNaira(employment.net_monthly_income),
    other_obligation: formatNaira(employment.other_obligation),
    file: workIdFile,
    // What was asked for could be mistaken for what was agreed, which has its own table.
    loan_amount: null,
    loan_tenor: null,
  });
}

export function offerFacts({ accepted }: Application): Fact[] {
  if (!accepted) return [];
  const cost = costOfQuote(accepted);
  return [
    ['Loan amount', formatKobo(cost.principal)],
    ['Loan tenor', `${cost.months} months`],
    ['Monthly repayment', formatKobo(cost.instalment)],
    ['Total interest', formatKobo(cost.interest)],
    ['Total repayable', formatKobo(cost.total)],
    ['APR', `${cost.aprPercent.toFixed(2)}%`],
  ];
}

export function accountFacts({ account }: Application, banks: readonly Bank[]): Fact[] {
  if (!account) return [];
  return rows(ACCOUNT_LABELS, {
    ...account,
    income_account_bankcode: bankName(account.income_account_bankcode, banks),
    preffered_account_bankcode: bankName(account.preffered_account_bankcode, banks),
  });
}
