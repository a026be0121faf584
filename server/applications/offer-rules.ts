import * as v from 'valibot';
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import type { EmploymentAnswers } from '../../domain/forms.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { formatKobo, formatNaira, toKobo, toNaira, type Kobo } from '../../domain/money.ts';
import { affordableAmount, capacityOf, offerFor, type Loan } from '../../domain/offer.ts';
import { instalmentFor } from '../../domain/pricing.ts';
import { lender } from '../../lender.config.ts';
import type { Application, PricedLoan } from '../db/schema.ts';
import { ApiError } from '../http/errors.ts';
import { savedStep } from './draft.ts';

const { minAmount, maxMonths, servedState, refuseOtherStates } = lender.loan;

export const quote = v.object({
  loan_amount: v.number(),
  loan_tenor: v.number(),
  monthly_repayment: v.number(),
});
export type Quote = v.InferOutput<typeof quote>;

export interface Offer {
  capacity: Kobo;
  ceiling: Loan;
}

export function loanIn(figures: Pick<Quote, 'loan_amount' | 'loan_tenor'>): Loan {
  return { principal: toKobo(figures.loan_amount), months: figures.loan_tenor };
}

export function priced(loan: Loan): PricedLoan {
  return { ...loan, instalment: instalmentFor(loan.principal, loan.months) };
}

export function quoteOf({ principal, months, instalment }: PricedLoan): Quote {
  return { loan_amount: toNaira(principal), loan_tenor: months, monthly_repayment: toNaira(instalment) };
}

function capacityIn(employment: EmploymentAnswers): Kobo {
  return capacityOf(toKobo(employment.net_monthly_income), toKobo(employment.other_obligation));
}

function notQualified(reason: string): ApiError {
  return new ApiError(422, FLOW_CODES.notQualified, MESSAGES.notQualified, { reason });
}

function shortfall(capacity: Kobo): string {
  const room = capacity > 0 ? `leave ${formatKobo(capacity)} a month` : 'leave no room';
  const least = formatKobo(instalmentFor(toKobo(minAmount), maxMonths));
  return `Your income and other obligations ${room} for repayments. Our smallest loan, ${formatNaira(minAmount)} over ${maxMonths} months, needs ${least} a month.`;
}

/** Worked out from the saved answers on every call, so it can never disagree with them. */
export function offerTo(draft: Application): Offer {
  const employment = savedStep(draft, 'employment');
  if (refuseOtherStates && draft.personal?.state_of_residence !== servedState) {
    throw notQualified(`For now we lend only to people who live in ${servedState}.`);
  }
  const capacity = capacityIn(employment);
  const wanted = loanIn(employment);
  if (wanted.principal < toKobo(minAmount)) throw notQualified(`${MESSAGES.minAmount}.`);
  const ceiling = offerFor(capacity, wanted);
  if (!ceiling) throw notQualified(shortfall(capacity));
  return { capacity, ceiling };
}

/** As much of the wanted amount as the offer allows at the wanted tenor. */
export function within({ capacity, ceiling }: Offer, { principal, months }: Loan): Loan {
  return {
    principal: affordableAmount(capacity, { principal: Math.min(principal, ceiling.principal), months }),
    months,
  };
}

/** A client may show a repayment without its kobo. */
export function isSameLoan(ours: PricedLoan, theirs: PricedLoan): boolean {
  const isSameRepayment = Math.abs(ours.instalment - theirs.instalment) < toKobo(1);
  return ours.principal === theirs.principal && ours.months === theirs.months && isSameRepayment;
}

export function isOffered(offer: Offer, loan: PricedLoan): boolean {
  return isSameLoan(priced(within(offer, loan)), loan);
}

export function refuseUnlessOffered(draft: Application, loan: PricedLoan): void {
  if (isOffered(offerTo(draft), loan)) return;
  const message = 'These figures are not ones that we can offer now. Please look at your offer again.';
  throw new ApiError(409, FLOW_CODES.offerChanged, message);
}
