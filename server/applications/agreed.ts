/** What is settled at submission, so that no later change to the config alters it. */
import { and, eq, isNotNull, isNull } from 'drizzle-orm';
import type { AgreedTerms } from '../../domain/contract/submitted.ts';
import { todayInLagos } from '../../domain/dates.ts';
import type { SavedForms } from '../../domain/loan/steps.ts';
import { termsOf } from '../../domain/terms.ts';
import { lender } from '../../lender.config.ts';
import type { Database } from '../db/database.ts';
import { accounts, applications, type PricedLoan } from '../db/schema.ts';
import type { Vault } from '../secrets/vault.ts';
import { quoteOf, savedForms } from './answers.ts';

export interface Agreed {
  terms: AgreedTerms;
  flags: string[];
}

export function agreedOn(
  submittedAt: Date,
  loan: PricedLoan,
  saved: SavedForms,
  policy_version: string | null,
): Agreed {
  const { personal, employment } = saved;
  const terms = termsOf(quoteOf(loan), employment?.pay_date ?? 1, todayInLagos(submittedAt));
  const isElsewhere = personal && personal.state_of_residence !== lender.loan.servedState;
  return { terms: { ...terms, policy_version }, flags: isElsewhere ? ['outside_served_state'] : [] };
}

const BATCH_SIZE = 500;

/** An application from before terms were kept gets them once, from its stored instalment. It takes the key, so it is no SQL migration. */
export async function settleOlderTerms(db: Database, vault: Vault): Promise<void> {
  const { submittedAt, terms, accepted } = applications;
  for (let found = BATCH_SIZE; found === BATCH_SIZE;) {
    const rows = await db.sql
      .select({ row: applications, policyVersion: accounts.policyVersion })
      .from(applications)
      .innerJoin(accounts, eq(accounts.id, applications.accountId))
      .where(and(isNotNull(submittedAt), isNull(terms), isNotNull(accepted)))
      .limit(BATCH_SIZE);
    found = rows.length;
    for (const { row, policyVersion } of rows) {
      if (!row.submittedAt || !row.accepted) continue;
      const agreed = agreedOn(row.submittedAt, row.accepted, savedForms(vault, row), policyVersion);
      await db.sql.update(applications).set(agreed).where(eq(applications.id, row.id));
    }
  }
}
