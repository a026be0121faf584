/** What a person may ask of the lender: a copy of their data, or its erasure. */
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { and, eq, isNotNull, sql as statement, type SQL } from 'drizzle-orm';
import { ownsEmail } from '../accounts/account.ts';
import { accounts, investments } from '../db/schema.ts';
import { mailFolder, recipientOf } from '../mail/deliver.ts';
import type { Store } from '../services.ts';
import { applicantRecord, findApplications, type ApplicationRecord } from './applications.ts';
import { findInvestments, type InvestmentRecord } from './investments.ts';

const ALL = 2 ** 31 - 1;

export interface PersonalData {
  account: ApplicationRecord['applicant'] | null;
  /** Drafts too. */
  applications: ApplicationRecord[];
  investments: InvestmentRecord[];
}

/** An account that the email's owner disowned by starting afresh is a stranger's, and is no part of theirs. */
function isAccountOf(email: string, isDisowned: boolean): SQL | undefined {
  return isDisowned ? and(eq(accounts.email, email), isNotNull(accounts.releasedAt)) : ownsEmail(email);
}

export async function personalData(store: Store, email: string, isDisowned: boolean): Promise<PersonalData> {
  const theirs = isAccountOf(email, isDisowned);
  const [account] = await store.db.sql.select().from(accounts).where(theirs);
  return {
    account: account ? applicantRecord(store.vault, account) : null,
    applications: await findApplications(store, theirs, ALL),
    investments: isDisowned ? [] : await findInvestments(store, eq(investments.email, email), ALL),
  };
}

async function eraseMail(store: Store, email: string): Promise<void> {
  for (const table of ['pgboss.job', 'pgboss.archive']) {
    await store.db.sql.execute(
      statement`delete from ${statement.raw(table)} where name = 'mail' and data->>'recipient' = ${recipientOf(store, email)}`,
    );
  }
  const names = await readdir(mailFolder(store)).catch(() => []);
  const theirs = names.filter((name) => name.split('_').slice(2).join('_') === `${email}.eml`);
  for (const name of theirs) await rm(join(mailFolder(store), name));
}

/** Tokens, codes, applications and documents go with the rows that own them. */
export async function erase(store: Store, email: string, isDisowned: boolean): Promise<void> {
  if (!isDisowned) await eraseMail(store, email);
  await store.db.transaction(async (tx) => {
    await tx.delete(accounts).where(isAccountOf(email, isDisowned));
    if (!isDisowned) await tx.delete(investments).where(eq(investments.email, email));
  });
}
