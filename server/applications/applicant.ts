/** Whose application it is. It follows the account until that changes, and from then on keeps a copy of its own. */
import { and, eq, isNotNull, isNull } from 'drizzle-orm';
import type { Person } from '../../domain/contract/values.ts';
import { personOf } from '../accounts/account.ts';
import type { Sql } from '../db/database.ts';
import { applications, type Account, type Application, type BvnCheck } from '../db/schema.ts';
import type { Vault } from '../secrets/vault.ts';

export interface ApplicantRecord extends Person {
  email_verified: boolean;
  bvn_check: BvnCheck;
  consented_at: Date | null;
  policy_version: string | null;
  paystack_customer: string | null;
}

export function applicantRecord(vault: Vault, account: Account): ApplicantRecord {
  return {
    ...personOf(vault, account),
    email_verified: account.verifiedAt !== null,
    bvn_check: account.bvnCheck,
    consented_at: account.consentedAt,
    policy_version: account.policyVersion,
    paystack_customer: account.paystackCustomer,
  };
}

/** Call it before the account's details change. `tx` must hold the account. */
export async function freezeApplicant(tx: Sql, vault: Vault, account: Account): Promise<void> {
  const applicant = vault.seal(`applicant ${account.id}`, JSON.stringify(applicantRecord(vault, account)));
  await tx
    .update(applications)
    .set({ applicant, bvnFingerprint: account.bvnFingerprint })
    .where(
      and(
        eq(applications.accountId, account.id),
        isNotNull(applications.submittedAt),
        isNull(applications.applicant),
      ),
    );
}

export function applicantOf(vault: Vault, application: Application, account: Account): ApplicantRecord {
  const held: ApplicantRecord = application.applicant
    ? JSON.parse(vault.open(`applicant ${account.id}`, application.applicant).toString())
    : applicantRecord(vault, account);
  return {
    ...held,
    email_verified:
      account.verifiedAt !== null && account.email === held.email && !application.isOwnerUnconfirmed,
    consented_at: held.consented_at && new Date(held.consented_at),
    paystack_customer: account.paystackCustomer,
  };
}
