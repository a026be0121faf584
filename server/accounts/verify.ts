/** One mechanism verifies an email, sets the first PIN and replaces a forgotten one: an emailed code. */
import { randomUUID } from 'node:crypto';
import { and, eq, isNull, sql as statement } from 'drizzle-orm';
import * as contract from '../../domain/contract/account.ts';
import { ERROR_CODES } from '../../domain/contract/error-codes.ts';
import { dateOfBirth, object } from '../../domain/rules.ts';
import { only, type Sql } from '../db/database.ts';
import { accounts, applications, sessions, type Account } from '../db/schema.ts';
import { anyone, bearerToken, handler, type Guard } from '../http/handler.ts';
import { ApiError } from '../http/errors.ts';
import { checked } from '../http/input.ts';
import { limitedByAddress } from '../http/limits.ts';
import { hashPin } from '../secrets/pin.ts';
import { ownsEmail, signIn } from './account.ts';
import { CODES_PER_HOUR, mailCode, tryCode, useUpCodes } from './codes.ts';
import { signInWithPin } from './login.ts';
import { findSession, fingerprintOf } from './sessions.ts';

async function lockByEmail(tx: Sql, email: string): Promise<Account | undefined> {
  return (await tx.select().from(accounts).where(ownsEmail(email)).for('no key update'))[0];
}

export const requestCode = handler(contract.emailCode, {
  summary: 'Mail a code. The reply is the same for an unknown email.',
  guard: limitedByAddress(anyone),
  async handle(services, { email }) {
    await services.db.transaction(async (tx) => {
      const account = await lockByEmail(tx, email);
      if (account) await mailCode(tx, services, account);
    });
    return {
      message: `If that address has an account, a code is on its way. We send up to ${CODES_PER_HOUR} an hour, so use the newest.`,
    };
  },
});

/** The id of the account that the caller is signed in to. An expired token is no fault here. */
const signedInAs: Guard<string | undefined> = {
  token: 'optional',
  async identify(http, { db, vault }) {
    const token = bearerToken(http);
    return token && (await findSession(db.sql, fingerprintOf(vault, token)))?.accountId;
  },
};

function wrongCode(): ApiError {
  const message =
    'That code or date of birth is not right, or the code is used or too old. Check both, or ask for a new code.';
  return new ApiError(401, 'wrong_code', message);
}

function canStartAfresh(): ApiError {
  const message =
    'That date of birth is not the one on this account. Check it, or start afresh if someone else used your email address.';
  return new ApiError(409, ERROR_CODES.canStartAfresh, message);
}

/** The old account keeps what it submitted, for the lender, but gives up the email and can never be opened. */
async function replaceAccount(tx: Sql, old: Account, dob: string): Promise<Account> {
  checked(object({ dob: dateOfBirth }), { dob });
  await tx.update(accounts).set({ releasedAt: new Date() }).where(eq(accounts.id, old.id));
  return only(await tx.insert(accounts).values({ id: randomUUID(), email: old.email, dob }).returning());
}

/** A stranger who knew the date of birth may have entered their own account to receive the loan. */
async function clearBankAccounts(tx: Sql, { id }: Account): Promise<void> {
  const { accountId, answers, revision, submittedAt } = applications;
  await tx
    .update(applications)
    .set({ answers: statement`${answers} - 'account'`, lastStep: null, revision: statement`${revision} + 1` })
    .where(and(eq(accountId, id), isNull(submittedAt), statement`${answers} ? 'account'`));
}

export const verifyEmail = handler(contract.verifyCode, {
  summary: 'With the emailed code and the date of birth, set a PIN, sign in, and revoke every other token.',
  guard: limitedByAddress(signedInAs),
  async handle(services, { email, otp, dob, pin, start_afresh, request_id }, callerId) {
    const { db, vault } = services;
    const pinHash = await hashPin(vault, pin);
    const requestFingerprint = request_id ? vault.fingerprint('verify', request_id, email, otp, dob) : null;
    // A refusal is returned, not thrown, so that the try which it spent is committed.
    const outcome = await db.transaction(async (tx) => {
      const found = await lockByEmail(tx, email);
      if (requestFingerprint && found?.requestFingerprint === requestFingerprint) return 'repeat';
      if (!found || !(await tryCode(tx, vault, found, otp))) return wrongCode();
      const isOwnDob = found.dob === dob;
      if (!isOwnDob && found.verifiedAt) return wrongCode();
      if (!isOwnDob && !start_afresh) return canStartAfresh();

      await useUpCodes(tx, found);
      await tx.delete(sessions).where(eq(sessions.accountId, found.id));
      const account = isOwnDob ? found : await replaceAccount(tx, found, dob);
      if (!account.verifiedAt && callerId !== account.id) await clearBankAccounts(tx, account);
      await tx
        .update(accounts)
        .set({ pinHash, wrongPins: 0, verifiedAt: account.verifiedAt ?? new Date(), requestFingerprint })
        .where(eq(accounts.id, account.id));
      return signIn(tx, vault, account, 'LOGIN');
    });
    if (outcome instanceof ApiError) throw outcome;
    // The try whose reply was lost used the code up, and also set this PIN.
    const reply = outcome === 'repeat' ? await signInWithPin(services, { email, pin }) : outcome;
    return { message: 'Your email is confirmed and your PIN is set.', ...reply };
  },
});
