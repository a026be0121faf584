/** Questions about how far an applicant has come, asked by the guards and by the screens. */
import { lender } from '../../lender.config.ts';
import type { Application, LoanContext } from './context.ts';
import { STEPS, type Page, type Step } from './pages.ts';

/** The one rule that guards every step. */
export function furthestStep({ personal, employment, accepted, account }: Application): Step {
  if (!personal) return 'personal';
  if (!employment) return 'employment';
  if (!accepted) return 'offer';
  return account ? 'preview' : 'account';
}

export function isAtOrPast(page: Page, step: Step): boolean {
  return STEPS.findIndex((candidate) => candidate === page) >= STEPS.indexOf(step);
}

export function hasUncheckedLink({ returnCustomer, application }: LoanContext): boolean {
  return returnCustomer !== null && returnCustomer !== application.loanId;
}

export function isOpen(context: LoanContext): boolean {
  return context.application.loanId !== null && !context.application.isBehind && !hasUncheckedLink(context);
}

export function mayVisit(context: LoanContext, step: Step): boolean {
  return isOpen(context) && isAtOrPast(furthestStep(context.application), step);
}

/** The smallest amount that can be accepted. Another server may offer less than our minimum. */
export function lowestAmount({ ceiling }: Application): number {
  return Math.min(lender.loan.minAmount, ceiling?.loan_amount ?? Infinity);
}

/** The prompt asks for the email too when nothing in this tab says whose application it is. */
export function knownEmail({ page, session, applicant }: LoanContext): string | null {
  if (page === 'verify') return null;
  return session?.email ?? (page === 'start' ? (applicant.email ?? null) : null);
}
