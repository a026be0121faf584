/** Questions about where an applicant may go, asked by the guards and by the screens. */
import { allowsTakingBack, isUndecided } from '../../domain/stages.ts';
import type { SentFile, SubmittedApplication } from '../../domain/contract/submitted.ts';
import type { Page } from '../../domain/loan/addresses.ts';
import { furthestStep, isSaved, placeOf, stepsFor } from '../../domain/loan/progress.ts';
import { STEPS, type StepId } from '../../domain/loan/steps.ts';
import { lender } from '../../lender.config.ts';
import type { Application, LoanContext, Outgoing, ResumeKey } from './context.ts';

export const FIRST_STEP = STEPS[0].id;

/** The page whose address is in the address bar. */
export function currentPage({ returnTo, askedFor }: LoanContext): Page {
  return returnTo === 'opening' || returnTo === 'signIn' ? askedFor : returnTo;
}

export function hasUncheckedLink({ returnCustomer, application }: LoanContext): boolean {
  return returnCustomer !== null && returnCustomer !== application.loanId;
}

export function isOpen(context: LoanContext): boolean {
  return context.application.loanId !== null && !context.application.isBehind && !hasUncheckedLink(context);
}

/** The steps before it are done. */
export function hasReached(context: LoanContext, step: StepId | 'preview'): boolean {
  return isOpen(context) && placeOf(furthestStep(context.application)) >= placeOf(step);
}

/** The first page with a change that is not saved. Nobody gets past it, or they would submit the old answer. */
export function firstEdited({ edited, application }: LoanContext): Page | undefined {
  if (edited.includes('review')) return 'review';
  return stepsFor(application).find(({ id }) => edited.includes(id) && isSaved(id, application))?.id;
}

/** The smallest amount that can be accepted. Another server may offer less than our minimum. */
export function lowestAmount({ ceiling }: Application): number {
  return Math.min(lender.loan.minAmount, ceiling?.loan_amount ?? Infinity);
}

/** The prompt asks for the email too when nothing in this tab says whose application it is. */
export function knownEmail({ returnTo, session, applicant }: LoanContext): string | null {
  if (returnTo === 'verify') return null;
  return session?.email ?? (returnTo === 'start' ? (applicant.email ?? null) : null);
}

/** What the prompt asks for to go with the browser's key. Null where it asks for an email and a PIN instead. */
export function keyAsks({ resumeKey, prefersEmail, session, returnTo }: LoanContext): ResumeKey['asks'] {
  const isForThisPrompt = returnTo === 'signIn' || (session !== null && returnTo !== 'verify');
  return (isForThisPrompt && !prefersEmail && resumeKey?.asks) || null;
}

export function chosenApplication({ submitted, reference }: LoanContext): SubmittedApplication | undefined {
  return submitted?.submitted.find((one) => one.reference === reference);
}

export function nextToSend({ outbox }: LoanContext): Outgoing | undefined {
  return outbox.find(({ file, isUnsent }) => file && !isUnsent);
}

/** A file's name is known to the tab that sent it, and to the applicant. Only they can change it. */
export function ownNameOf({ sentFiles, submitted }: LoanContext, id: string): string | undefined {
  return (
    sentFiles[id]?.name ?? submitted?.submitted.find(({ file_names }) => id in file_names)?.file_names[id]
  );
}

export function tokenIn(documentsUrl: string | undefined): string | undefined {
  return /[?&]token=([^&]+)/.exec(documentsUrl ?? '')?.[1];
}

/** Those that the applicant can still mend or take back. Until then, the documents are not complete. */
export function unreadableFiles(context: LoanContext): SentFile[] {
  const { files = [], stage = 'received' } = context.documents ?? {};
  return files.filter(
    ({ id, problem }) =>
      ownNameOf(context, id) &&
      (problem === 'password_needed' ? isUndecided(stage) : problem && allowsTakingBack(stage)),
  );
}
