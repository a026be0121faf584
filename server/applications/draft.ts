import { and, eq } from 'drizzle-orm';
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import { savedAccount } from '../../domain/contract/replies.ts';
import type { AccountAnswers } from '../../domain/forms.ts';
import * as v from 'valibot';
import type { Session } from '../accounts/sessions.ts';
import type { Sql } from '../db/database.ts';
import { applications, type Application, type Step } from '../db/schema.ts';
import { ApiError } from '../http/errors.ts';
import type { Vault } from '../secrets/vault.ts';

/** In the wizard's order. */
const MISSING_STEP: Record<Step, string> = {
  personal: 'Please save your personal details first.',
  employment: 'Please save your employment details first.',
  accepted: 'Please accept your loan offer first.',
  account: 'Please save your account details first.',
};

export const STEPS = ['personal', 'employment', 'accepted', 'account'] as const satisfies Step[];

/** The answers of a step that must be saved by now. A refusal names the earliest step that is not. */
export function savedStep<Name extends Step>(draft: Application, step: Name): NonNullable<Application[Name]> {
  const answers = draft[step];
  if (answers) return answers;
  throw new ApiError(409, FLOW_CODES.outOfOrder, MISSING_STEP[STEPS.find((name) => !draft[name]) ?? step]);
}

export function stale(): ApiError {
  return new ApiError(
    409,
    FLOW_CODES.stale,
    'This application has newer answers, saved from another tab or device.',
  );
}

export function refuseIfStale(draft: Application, basedOn: number | null | undefined): void {
  if ((basedOn ?? draft.revision) !== draft.revision) throw stale();
}

/** Someone else's id gets the same reply as an unknown one. */
export async function lockApplication(tx: Sql, { accountId }: Session, loanId: string): Promise<Application> {
  const [application] = await tx
    .select()
    .from(applications)
    .where(and(eq(applications.id, loanId), eq(applications.accountId, accountId)))
    .for('no key update');
  if (!application) throw new ApiError(404, FLOW_CODES.unknownLoan, 'We could not find that application.');
  return application;
}

/** The applicant's open draft, provided that it has this id. */
export async function draftOf(sql: Sql, session: Session, loanId: string): Promise<Application> {
  const application =
    session.draft?.id === loanId ? session.draft : await lockApplication(sql, session, loanId);
  if (!application.submittedAt) return application;
  throw new ApiError(409, FLOW_CODES.alreadySubmitted, 'This application has already been sent to us.');
}

export function sealBankAccounts(vault: Vault, { id }: Application, answers: AccountAnswers): Buffer {
  return vault.seal(`bank accounts ${id}`, JSON.stringify(answers));
}

export function bankAccountsOf(vault: Vault, { id, account }: Application): AccountAnswers | null {
  return account && v.parse(savedAccount, JSON.parse(vault.open(`bank accounts ${id}`, account).toString()));
}
