/** One mechanism verifies an email, sets the first PIN and replaces a forgotten one: an emailed code. */
import { randomUUID } from 'node:crypto';
import { and, eq, isNotNull, isNull, sql as statement } from 'drizzle-orm';
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import { resetRequest, verifyEmailRequest } from '../../domain/contract/requests.ts';
import { dateOfBirth } from '../../domain/fields.ts';
import { form } from '../../domain/forms.ts';
import { only, type Sql } from '../db/database.ts';
import { accounts, applications, sessions, type Account } from '../db/schema.ts';
import { anyone, bearerToken, call, type Guard } from '../http/call.ts';
import { ApiError } from '../http/errors.ts';
import { checked, json } from '../http/input.ts';
import { limitedByAddress } from '../http/limits.ts';
import { hashPin } from '../secrets/pin.ts';
import { ownsEmail, signedInReply, signIn } from './account.ts';
import { CODES_PER_HOUR, mailCode, tryCode, useUpCodes } from './codes.ts';
import { findSession, fingerprintOf } from './sessions.ts';

async function lockByEmail(tx: Sql, email: string): Promise<Account | undefined> {
  return (await tx.select().from(accounts).where(ownsEmail(email)).for('no key update'))[0];
}

export const requestCode = call({
  method: 'POST',
  path: '/user/account/reset',
  summary: 'Mail a code. The reply is the same for an unknown email.',
  guard: limitedByAddress(anyone),
  input: json(resetRequest),
  reply: {},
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
  return new ApiError(409, FLOW_CODES.canStartAfresh, message);
}

/** The old account keeps what it submitted, for the lender, but gives up the email and can never be opened. */
async function replaceAccount(tx: Sql, old: Account, dob: string): Promise<Account> {
  checked(form({ dob: dateOfBirth }), { dob });
  await tx.update(accounts).set({ releasedAt: new Date() }).where(eq(accounts.id, old.id));
  return only(await tx.insert(accounts).values({ id: randomUUID(), email: old.email, dob }).returning());
}

/** A stranger who knew the date of birth may have entered their own account to receive the loan. */
async function clearBankAccounts(tx: Sql, { id }: Account): Promise<void> {
  await tx
    .update(applications)
    .set({ account: null, lastStep: null, revision: statement`${applications.revision} + 1` })
    .where(
      and(eq(applications.accountId, id), isNull(applications.submittedAt), isNotNull(applications.account)),
    );
}

async function setPin(tx: Sql, { id, verifiedAt }: Account, pinHash: string): Promise<void> {
  await tx
    .update(accounts)
    .set({ pinHash, wrongPins: 0, verifiedAt: verifiedAt ?? new Date(), requestFingerprint: null })
    .where(eq(accounts.id, id));
}

export const verifyEmail = call({
  method: 'POST',
  path: '/verifyEmail',
  summary: 'With the emailed code and the date of birth, set a PIN, sign in, and revoke every other token.',
  guard: limitedByAddress(signedInAs),
  input: json(verifyEmailRequest),
  reply: signedInReply.entries,
  async handle({ db, vault }, { email, otp, dob, pin, start_afresh }, callerId) {
    const pinHash = await hashPin(vault, pin);
    // A refusal is returned, not thrown, so that the try which it spent is committed.
    const outcome = await db.transaction(async (tx) => {
      const found = await lockByEmail(tx, email);
      if (!found || !(await tryCode(tx, vault, found, otp))) return wrongCode();
      const isOwnDob = found.dob === dob;
      if (!isOwnDob && found.verifiedAt) return wrongCode();
      if (!isOwnDob && !start_afresh) return canStartAfresh();

      await useUpCodes(tx, found);
      await tx.delete(sessions).where(eq(sessions.accountId, found.id));
      const account = isOwnDob ? found : await replaceAccount(tx, found, dob);
      if (!account.verifiedAt && callerId !== account.id) await clearBankAccounts(tx, account);
      await setPin(tx, account, pinHash);
      return signIn(tx, vault, account, 'LOGIN');
    });
    if (outcome instanceof ApiError) throw outcome;
    return { message: 'Your email is confirmed and your PIN is set.', ...outcome };
  },
});
