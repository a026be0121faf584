/** Importing this makes the account step apply only to loans over ₦500,000. The usual sample is over that. */
import { ONLY_WHEN } from '../../domain/loan/steps.ts';

ONLY_WHEN.account = ({ accepted }) => (accepted?.loan_amount ?? 0) > 500_000;

export const SMALL_LOAN = { loan_amount: 400_000, loan_tenor: 12, monthly_repayment: 51_333.33 };
