import type { Documents, EarlierApplication, Offer, Quote, Receipt } from '../../domain/contract/replies.ts';
import type { AccountAnswers, EmploymentAnswers, PersonalAnswers, StartAnswers } from '../../domain/forms.ts';
import type { DocumentKind } from '../../domain/options.ts';
import type { Problem } from '../calls.ts';
import type { Page } from './pages.ts';

/** An amount in naira and a tenor, before anyone has priced them. */
export interface Wish {
  amount: number;
  months: number;
}

export interface Session {
  token: string;
  email: string;
}

/** What the server holds, as far as this tab knows. */
export interface Application {
  loanId: string | null;
  /** Null on a server that keeps no revisions, and so has none of the optional calls. */
  revision: number | null;
  /** The server holds answers that this tab has not read. */
  isBehind: boolean;
  personal: PersonalAnswers | null;
  employment: EmploymentAnswers | null;
  /** The names of the uploads that the server has reported as stored. */
  idFile: string | null;
  workIdFile: string | null;
  /** The most that the lender offers. Recalculating never changes it. */
  ceiling: Offer | null;
  /** The figures on screen: always one reply's. */
  quote: Quote | null;
  accepted: Quote | null;
  account: AccountAnswers | null;
  /** Verifying the email removed the bank accounts, in case a stranger had entered them. */
  wereAccountsCleared: boolean;
  /** What this tab itself had saved before that, to be confirmed and not retyped. */
  clearedAccount: AccountAnswers | null;
}

export interface LoanContext {
  /** The page that is shown, or that was asked for while the chart decides. */
  page: Page;
  code: string | null;
  returnCustomer: string | null;
  /** From a calculator or the entry form, until the employment step is saved. */
  wish: Wish | null;
  session: Session | null;
  applicant: Partial<StartAnswers>;
  /** The start step's corrections, while they are being saved. */
  corrections: StartAnswers | null;
  /** The account was started afresh, so it still needs its details and a consent. */
  needsDetails: boolean;
  /** Whose PIN or code the prompt is asking for, once known. */
  signInEmail: string | null;
  canEmailCodes: boolean;
  application: Application;
  /** What the save in flight will change. */
  pending: Partial<Application>;
  /** What the applicant last asked of the offer's controls. */
  adjustment: Wish | null;
  returnToPreview: boolean;
  earlier: EarlierApplication[];
  receipt: Receipt | null;
  documentsToken: string | null;
  documents: Documents | null;
  uploadingKind: DocumentKind | null;
  /** Why the last call did not succeed. */
  problem: Problem | null;
}

export const NO_APPLICATION: Application = {
  loanId: null,
  revision: null,
  isBehind: false,
  personal: null,
  employment: null,
  idFile: null,
  workIdFile: null,
  ceiling: null,
  quote: null,
  accepted: null,
  account: null,
  wereAccountsCleared: false,
  clearedAccount: null,
};

export const NEW_VISITOR: LoanContext = {
  page: 'start',
  code: null,
  returnCustomer: null,
  wish: null,
  session: null,
  applicant: {},
  corrections: null,
  needsDetails: false,
  signInEmail: null,
  canEmailCodes: true,
  application: NO_APPLICATION,
  pending: {},
  adjustment: null,
  returnToPreview: false,
  earlier: [],
  receipt: null,
  documentsToken: null,
  documents: null,
  uploadingKind: null,
  problem: null,
};
