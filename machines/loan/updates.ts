/** How each event changes the context. Pure: the chart wraps them in `assign`. */
import { changesOffer, type StartAnswers } from '../../domain/forms.ts';
import { valueOf } from '../calls.ts';
import { NEW_VISITOR, NO_APPLICATION, type Application, type LoanContext } from './context.ts';
import { expectEvent, type LoanEvent, type Now } from './events.ts';

type Update = Partial<LoanContext>;

export function amend({ application }: LoanContext, changes: Partial<Application>): Update {
  return { application: { ...application, ...changes } };
}

/** The start details that a reply really holds. */
function given(details: object = {}): Partial<StartAnswers> {
  return Object.fromEntries(Object.entries(details).filter(([, value]) => Boolean(value)));
}

export function reset({ context: { code, receipt } }: Now): Update {
  return { ...NEW_VISITOR, code, receipt };
}

export function readAddress({ context, event }: Now): Update {
  const opened = expectEvent(event, 'OPEN');
  const isReview = opened.page === 'start' && opened.isRevisit;
  // An old history entry may still carry a loan id that has since been dropped or submitted.
  const link = opened.isRevisit ? undefined : opened.returnCustomer;
  return {
    page: isReview ? 'review' : opened.page,
    code: opened.code ?? context.code,
    returnCustomer: link ?? context.returnCustomer,
    documentsToken: opened.documentsToken ?? null,
    returnToPreview: false,
    problem: null,
  };
}

export function keepNewAccount({ context, event }: Now): Update {
  const account = valueOf(expectEvent(event, 'xstate.done.actor.createAccount').output);
  const email = context.applicant.email ?? '';
  return {
    receipt: null,
    session: account.auth_method === 'NONE' ? { token: account.access_token, email } : null,
  };
}

export function isAnotherAccount({ session, signInEmail }: LoanContext): boolean {
  return session !== null && session.email !== signInEmail;
}

export function keepSession(now: Now): Update {
  const event = expectEvent(now.event, 'xstate.done.actor.signIn', 'xstate.done.actor.verifyCode');
  const { token, details } = valueOf(event.output);
  const email = now.context.signInEmail ?? '';
  const context = isAnotherAccount(now.context) ? { ...now.context, ...reset(now) } : now.context;
  const typed = context.applicant.email === email ? context.applicant : {};
  // Verifying may clear the bank accounts or replace the account, so the draft is read again.
  const isBehind = event.type === 'xstate.done.actor.verifyCode' && context.application.revision !== null;
  return {
    ...context,
    ...amend(context, { isBehind: isBehind || context.application.isBehind }),
    session: { token, email },
    applicant: { ...typed, ...given(details), email },
    receipt: null,
  };
}

export function keepCorrections({ context: { corrections, session } }: Now): Update {
  if (!corrections || !session) return {};
  return { applicant: corrections, session: { ...session, email: corrections.email }, needsDetails: false };
}

export function keepStarted({ event }: Now): Update {
  const { loan_id, revision, submitted } = valueOf(
    expectEvent(event, 'xstate.done.actor.startApplication').output,
  );
  return {
    application: {
      ...NO_APPLICATION,
      loanId: loan_id,
      revision: revision ?? null,
      isBehind: Boolean(revision),
    },
    earlier: submitted,
  };
}

export function keepDetails({ context, event }: Now): Update {
  const details = valueOf(expectEvent(event, 'xstate.done.actor.fetchDetails').output);
  const { loan_id, documents, applicant: held, bank_accounts_cleared = false, ...saved } = details;
  const { loanId, revision, ceiling, quote, account, clearedAccount } = context.application;
  const offer = loanId === loan_id && revision === saved.revision ? { ceiling, quote } : {};
  const files = { idFile: documents.id, workIdFile: documents.work_id };
  const applicant = { ...context.applicant, ...given(held) };
  return {
    application: {
      ...NO_APPLICATION,
      ...saved,
      ...files,
      ...offer,
      loanId: loan_id,
      wereAccountsCleared: bank_accounts_cleared,
      clearedAccount: loanId === loan_id && !saved.account ? (account ?? clearedAccount) : null,
    },
    applicant,
    session: context.session && { ...context.session, email: applicant.email ?? context.session.email },
  };
}

/** What a step's answers will change once the server has taken them. */
export function pendingChanges({ context: { application }, event }: Now): Partial<Application> {
  const save = expectEvent(event, 'SAVE_PERSONAL', 'SAVE_EMPLOYMENT', 'ACCEPT', 'SAVE_ACCOUNT');
  switch (save.type) {
    case 'SAVE_PERSONAL':
      return { personal: save.answers, idFile: save.file?.name ?? application.idFile, ceiling: null };
    case 'SAVE_EMPLOYMENT': {
      const isWithdrawn = !application.employment || changesOffer(application.employment, save.answers);
      return {
        employment: save.answers,
        workIdFile: save.file?.name ?? application.workIdFile,
        ceiling: null,
        ...(isWithdrawn && { quote: null, accepted: null }),
      };
    }
    case 'ACCEPT':
      return { accepted: application.quote };
    case 'SAVE_ACCOUNT':
      return { account: save.answers, wereAccountsCleared: false, clearedAccount: null };
  }
}

export function savedRevision(event: LoanEvent): number | null {
  const { output } = expectEvent(
    event,
    'xstate.done.actor.savePersonal',
    'xstate.done.actor.saveEmployment',
    'xstate.done.actor.acceptOffer',
    'xstate.done.actor.saveAccount',
  );
  return valueOf(output).revision ?? null;
}

export function keepSaved({ context, event }: Now): Update {
  const revision = savedRevision(event);
  // A server without revisions does not say that it keeps an upload, so the file is sent each time.
  const files = revision === null && { idFile: null, workIdFile: null };
  return {
    ...amend(context, { ...context.pending, ...files, revision }),
    wish: context.pending.employment ? null : context.wish,
    pending: {},
  };
}

export function keepOffer({ context, event }: Now): Update {
  const ceiling = valueOf(expectEvent(event, 'xstate.done.actor.fetchOffer').output);
  const { loan_amount, loan_tenor, monthly_repayment } = ceiling;
  // A server without revisions does not say what was accepted.
  const { accepted = null } = context.application.revision === null ? context.application : ceiling;
  const quote = context.application.quote ?? accepted ?? { loan_amount, loan_tenor, monthly_repayment };
  return amend(context, { ceiling, accepted, quote });
}
