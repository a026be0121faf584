import { randomUUID } from 'node:crypto';
import { and, eq, gt, notExists } from 'drizzle-orm';
import * as contract from '../../domain/contract/account.ts';
import type { Sql } from '../db/database.ts';
import { accounts, applications, type Account } from '../db/schema.ts';
import { anyone, handler } from '../http/handler.ts';
import { limitedByAddress } from '../http/limits.ts';
import { ago, MINUTE } from '../time.ts';
import { consentColumns, ownsEmail, personColumns, requestBvnCheck, signIn } from './account.ts';
import { mailCode } from './codes.ts';

const REPEAT_WINDOW = 10 * MINUTE;

/** The account that this very request made a moment ago, if its reply can have been lost. */
async function madeBy(tx: Sql, email: string, requestFingerprint: string): Promise<Account | undefined> {
  const savedSteps = tx
    .select({ id: applications.id })
    .from(applications)
    .where(and(eq(applications.accountId, accounts.id), gt(applications.revision, 0)));
  const [account] = await tx
    .select()
    .from(accounts)
    .where(
      and(
        ownsEmail(email),
        eq(accounts.requestFingerprint, requestFingerprint),
        gt(accounts.createdAt, ago(REPEAT_WINDOW)),
        notExists(savedSteps),
      ),
    )
    .for('no key update');
  return account;
}

export const createAccount = handler(contract.createAccount, {
  summary: 'Make an account and sign in (NONE), or learn that the email has one and needs its PIN (LOGIN).',
  guard: limitedByAddress(anyone),
  handle(services, { consent, request_id, ...answers }) {
    const { db, vault } = services;
    const id = randomUUID();
    const requestFingerprint = request_id ? vault.fingerprint('create', request_id, answers) : null;

    return db.transaction(async (tx) => {
      const [created] = await tx
        .insert(accounts)
        .values({ id, requestFingerprint, ...consentColumns(consent), ...personColumns(vault, id, answers) })
        .onConflictDoNothing()
        .returning();
      if (created) {
        await mailCode(tx, services, created);
        await requestBvnCheck(tx, services, created);
      }

      const account =
        created ?? (requestFingerprint && (await madeBy(tx, answers.email, requestFingerprint)));
      return account
        ? { message: 'Your account is ready.', ...(await signIn(tx, vault, account, 'NONE')) }
        : { message: 'Enter your PIN to continue.', auth_method: 'LOGIN' as const, authenticated: false };
    });
  },
});
