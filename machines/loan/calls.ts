import type * as Reply from '../../domain/contract/replies.ts';
import type * as Answers from '../../domain/forms.ts';
import type { DocumentKind } from '../../domain/options.ts';
import { call } from '../calls.ts';
import type { LoanContext } from './context.ts';

export interface SignedIn {
  token: string | null;
}

export interface OnLoan extends SignedIn {
  loanId: string | null;
  revision: number | null;
}

export const loanCalls = {
  createAccount: call<Answers.StartAnswers, Reply.CreatedAccount>(),
  createPaymentAccount: call<SignedIn & { applicant: Partial<Answers.StartAnswers> }, Reply.Done>(),
  correctAccount: call<SignedIn & { answers: Answers.StartAnswers; withConsent: boolean }, Reply.Done>(),
  signIn: call<SignedIn & { answers: Answers.PinAnswers }, Reply.SignedIn>(),
  emailCode: call<SignedIn & { email: string }, Reply.Done>(),
  verifyCode: call<
    SignedIn & { answers: Answers.CodeAnswers; startAfresh: boolean; isRetry: boolean },
    Reply.SignedIn
  >(),
  startApplication: call<SignedIn, Reply.Started>(),
  fetchDetails: call<OnLoan, Reply.Details>(),
  savePersonal: call<
    OnLoan & { answers: Answers.PersonalAnswers; file: File | null; code: string | null },
    Reply.Saved
  >(),
  saveEmployment: call<OnLoan & { answers: Answers.EmploymentAnswers; file: File | null }, Reply.Saved>(),
  fetchOffer: call<OnLoan, Reply.Offer>(),
  recalculate: call<SignedIn & { asked: Reply.Quote }, Reply.Quote>(),
  acceptOffer: call<OnLoan & { quote: Reply.Quote | null }, Reply.Saved>(),
  saveAccount: call<OnLoan & { answers: Answers.AccountAnswers }, Reply.Saved>(),
  submit: call<OnLoan & { applicant: Partial<Answers.StartAnswers> }, Reply.Receipt>(),
  fetchDocuments: call<SignedIn, Reply.Documents>(),
  uploadDocument: call<SignedIn & { kind: DocumentKind; file: File }, Reply.Documents>(),
};

export type LoanCalls = typeof loanCalls;

export function signedIn({ session }: LoanContext): SignedIn {
  return { token: session?.token ?? null };
}

export function onLoan(context: LoanContext): OnLoan {
  const { loanId, revision } = context.application;
  return { ...signedIn(context), loanId, revision };
}
