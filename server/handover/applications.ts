/** An application as the lender receives it, alike in the webhook, `show` and the exports. */
import { and, eq, exists, ne, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { bankName } from '../../domain/banks.ts';
import type { Person } from '../../domain/contract/values.ts';
import { questionsOf, type Answers } from '../../domain/form.ts';
import { eachFormStep, FORM_STEPS } from '../../domain/loan/progress.ts';
import type { FormStep, FormStepId, SavedForms } from '../../domain/loan/steps.ts';
import { toNaira } from '../../domain/money.ts';
import { failsNubanCheck } from '../../domain/nuban.ts';
import type { Quote } from '../../domain/offer.ts';
import type { DocumentKind } from '../../domain/options.ts';
import { costOf } from '../../domain/pricing.ts';
import { lender } from '../../lender.config.ts';
import { personOf } from '../accounts/account.ts';
import { quoteOf, savedForms } from '../applications/answers.ts';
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

/** Each form step stands under its id. */
export interface ApplicationRecord extends Record<FormStepId, Answers | null> {
  reference: string | null;
  submitted_at: Date | null;
  loan_id: string;
  code: string | null;
  /** What a credit officer should look at before paying out. */
  flags: string[];
  applicant: ApplicantRecord;
  offer: (Quote & { total_repayable: number; apr_percent: number }) | null;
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

/** The answers, and the name of each bank that they give by its code. */
function stepRecord({ id, fields }: FormStep, saved: SavedForms): Answers | null {
  const answers: Answers | null = saved[id] ?? null;
  const banks = questionsOf(fields).flatMap(([name, { nameInRecord }]) =>
    nameInRecord && answers?.[name] ? [[nameInRecord, bankName(String(answers[name]))]] : [],
  );
  return answers && { ...answers, ...Object.fromEntries(banks) };
}

function hasDoubtfulAccount({ id, fields }: FormStep, saved: SavedForms): boolean {
  const answers: Answers = saved[id] ?? {};
  return questionsOf(fields).some(
    ([name, { bankField }]) =>
      bankField && failsNubanCheck(String(answers[bankField]), String(answers[name])),
  );
}

function flagsOf(account: Account, saved: SavedForms, sharesBvn: boolean): string[] {
  const { personal } = saved;
  const flags = {
    shared_bvn: sharesBvn,
    bvn_mismatch: account.bvnCheck === 'mismatched',
    no_consent: !account.consentedAt,
    email_disowned: account.releasedAt,
    outside_served_state: personal && personal.state_of_residence !== lender.loan.servedState,
    account_check_digit: FORM_STEPS.some((step) => hasDoubtfulAccount(step, saved)),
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
  const sharing = exists(sameBvn).mapWith(Boolean);
  const rows = await sql
    .select({ id: applications.id, application: applications, account: accounts, sharesBvn: sharing })
    .from(applications)
    .innerJoin(accounts, eq(accounts.id, applications.accountId))
    .where(where)
    .orderBy(applications.submittedAt, applications.reference)
    .limit(limit);
  const filesOf = await filesByOwner(sql, 'applicationId', rows);

  return rows.map(({ id, application, account, sharesBvn }) => {
    const { reference, accepted } = application;
    const [saved, files] = [savedForms(vault, application), filesOf(id)];
    return {
      reference,
      submitted_at: application.submittedAt,
      loan_id: id,
      code: application.referralCode,
      flags: flagsOf(account, saved, sharesBvn),
      applicant: applicantRecord(vault, account),
      ...eachFormStep((step) => stepRecord(step, saved)),
      offer: accepted && offerRecord(accepted),
      mono_account_id: application.monoAccountId,
      missing_documents: missingDocuments(application, files),
      documents: files.map((file) => fileRecord(reference ?? id, file)),
    };
  });
}
