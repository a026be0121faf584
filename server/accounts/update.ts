import { isDeepStrictEqual } from 'node:util';
import { and, eq, isNotNull } from 'drizzle-orm';
import * as contract from '../../domain/contract/account.ts';
import { ERROR_CODES } from '../../domain/contract/error-codes.ts';
import { lender } from '../../lender.config.ts';
import { only, type Sql } from '../db/database.ts';
import { accounts, applications, type Account } from '../db/schema.ts';
import { handler } from '../http/handler.ts';
import { ApiError } from '../http/errors.ts';
import { limitedByAddress } from '../http/limits.ts';
import { codeOf } from '../operator-error.ts';
import { consentColumns, personColumns, personOf, requestBvnCheck } from './account.ts';
import { mailCode } from './codes.ts';
import { lockAccount, signedIn } from './sessions.ts';

const UNIQUE_VIOLATION = '23505';

function emailRefused(code: string, message: string): ApiError {
  return new ApiError(409, code, message, { errors: { email: message } });
}

async function refuseIfFixed(tx: Sql, account: Account, email: string): Promise<void> {
  const isSubmitted = and(eq(applications.accountId, account.id), isNotNull(applications.submittedAt));
  if ((await tx.$count(applications, isSubmitted)) > 0) {
    const message = `These details are part of an application that you have sent us. To change them, write to ${lender.contact.email}.`;
    throw new ApiError(409, ERROR_CODES.alreadySubmitted, message);
  }
  if (account.verifiedAt && email !== account.email) {
    throw emailRefused(
      'email_verified',
      'You have confirmed your email address, so it cannot be changed here.',
    );
  }
}

function explainTakenEmail(error: unknown): never {
  if (!(error instanceof Error) || codeOf(error.cause) !== UNIQUE_VIOLATION) throw error;
  throw emailRefused(
    'email_taken',
    'That email address already has an account. Start again to sign in to it.',
  );
}

export const updateAccount = handler(contract.correctAccount, {
  summary: 'Correct the start details, until an application is submitted. The email only while unverified.',
  guard: limitedByAddress(signedIn),
  async handle(services, { consent, ...answers }, session) {
    const { db, vault } = services;
    await db.transaction(async (tx) => {
      const before = await lockAccount(tx, session);
      const isSame = isDeepStrictEqual(personOf(vault, before), answers);
      if (isSame && (before.consentedAt || !consent)) return;
      if (!isSame) await refuseIfFixed(tx, before, answers.email);

      const after = await tx
        .update(accounts)
        .set({
          ...consentColumns(consent),
          ...personColumns(vault, before.id, answers),
          requestFingerprint: null,
        })
        .where(eq(accounts.id, before.id))
        .returning()
        .then(only, explainTakenEmail);
      if (after.email !== before.email) await mailCode(tx, services, after);
      await requestBvnCheck(tx, services, after);
    });
    return { message: 'Your details are saved.' };
  },
});
