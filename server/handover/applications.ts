/** An application as the lender receives it, alike in the webhook, `show` and the exports. */
import { and, eq, exists, ne, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { bankName } from '../../domain/banks.ts';
import {
  ACCOUNT_BANK_FIELDS,
  type AccountAnswers,
  type EmploymentAnswers,
  type PersonalAnswers,
} from '../../domain/forms.ts';
import { toNaira } from '../../domain/money.ts';
import { failsNubanCheck } from '../../domain/nuban.ts';
import type { DocumentKind } from '../../domain/options.ts';
import { costOf } from '../../domain/pricing.ts';
import { lender } from '../../lender.config.ts';
import { personOf, type Person } from '../accounts/account.ts';
import { bankAccountsOf } from '../applications/draft.ts';
import { quoteOf, type Quote } from '../applications/offer-rules.ts';
import { accounts, applications, type Account, type BvnCheck, type PricedLoan } from '../db/schema.ts';
import { missingDocuments } from '../documents/missing.ts';
import type { Vault } from '../secrets/vault.ts';
import type { Store } from '../services.ts';
import { fileRecord, filesByOwner, type FileRecord } from './files.ts';

interface ApplicantRecord extends Person {
  email_verified: boolean;
  bvn_check: BvnCheck;
  consented_at: Date | null;
  policy_version: string | null;
  paystack_customer: string | null;
}

export interface ApplicationRecord {
  reference: string | null;
  submitted_at: Date | null;
  loan_id: string;
  code: string | null;
  /** What a credit officer should look at before paying out. */
  flags: string[];
  applicant: ApplicantRecord;
  personal: PersonalAnswers | null;
  employment: EmploymentAnswers | null;
  offer: (Quote & { total_repayable: number; apr_percent: number }) | null;
  account: (AccountAnswers & { income_bank: string; preferred_bank: string }) | null;
  mono_account_id: string | null;
  missing_documents: DocumentKind[];
  documents: FileRecord[];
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

function offerRecord(loan: PricedLoan): ApplicationRecord['offer'] {
  const { total, aprPercent } = costOf(loan.principal, loan.months, loan.instalment);
  return { ...quoteOf(loan), total_repayable: toNaira(total), apr_percent: Number(aprPercent.toFixed(2)) };
}

function flagsOf(
  account: Account,
  personal: PersonalAnswers | null,
  banks: AccountAnswers | null,
  sharesBvn: boolean,
): string[] {
  const flags = {
    shared_bvn: sharesBvn,
    bvn_mismatch: account.bvnCheck === 'mismatched',
    no_consent: !account.consentedAt,
    email_disowned: account.releasedAt,
    outside_served_state: personal && personal.state_of_residence !== lender.loan.servedState,
    account_check_digit:
      banks && ACCOUNT_BANK_FIELDS.some(([number, bank]) => failsNubanCheck(banks[bank], banks[number])),
  };
  return Object.entries(flags).flatMap(([flag, isRaised]) => (isRaised ? flag : []));
}

export async function findApplications(
  { db: { sql }, vault }: Store,
  where: SQL | undefined,
  limit: number,
): Promise<ApplicationRecord[]> {
  const others = alias(accounts, 'others');
  const sameBvn = sql
    .select({ id: others.id })
    .from(others)
    .where(and(eq(others.bvnFingerprint, accounts.bvnFingerprint), ne(others.id, accounts.id)));
  const rows = await sql
    .select({ application: applications, account: accounts, sharesBvn: exists(sameBvn).mapWith(Boolean) })
    .from(applications)
    .innerJoin(accounts, eq(accounts.id, applications.accountId))
    .where(where)
    .orderBy(applications.submittedAt, applications.reference)
    .limit(limit);
  const filesOf = await filesByOwner(
    sql,
    'applicationId',
    rows.map(({ application }) => application.id),
  );

  return rows.map(({ application, account, sharesBvn }) => {
    const { id, reference, personal, accepted } = application;
    const [banks, files] = [bankAccountsOf(vault, application), filesOf(id)];
    return {
      reference,
      submitted_at: application.submittedAt,
      loan_id: id,
      code: application.code,
      flags: flagsOf(account, personal, banks, sharesBvn),
      applicant: applicantRecord(vault, account),
      personal,
      employment: application.employment,
      offer: accepted && offerRecord(accepted),
      account: banks && {
        ...banks,
        income_bank: bankName(banks.income_account_bankcode),
        preferred_bank: bankName(banks.preffered_account_bankcode),
      },
      mono_account_id: application.monoAccountId,
      missing_documents: missingDocuments(application, files),
      documents: files.map((file) => fileRecord(reference ?? id, file)),
    };
  });
}
