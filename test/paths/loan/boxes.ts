/** The boxes that are no declared form's answers as they stand. */
import { entryFields } from '../../../domain/loan/start.ts';
import type { RequestedLoan } from '../../../machines/loan/context.ts';
import { boxes, figure } from '../support/forms.ts';

const ENTRY_DAYS: Record<number, number> = { 3: 90, 6: 180, 9: 270, 12: 365 };

export const CONSENT = 'I agree that';

export const DOCUMENTS = {
  bank_statement: 'Bank statement',
  passport_photograph: 'Passport photograph',
  utility_bill: 'Utility bill',
};

export function entryBoxes(loan: RequestedLoan | null) {
  return boxes(entryFields, loan && { loanAmount: loan.amount, tenor: ENTRY_DAYS[loan.months] });
}

export function offerBoxes({ amount, months }: RequestedLoan) {
  return { 'Loan amount': figure(amount), 'Loan tenor': `${months} months` };
}
