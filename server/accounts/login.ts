import { and, eq, lt, sql as statement } from 'drizzle-orm';
import { loginRequest } from '../../domain/contract/requests.ts';
import { accounts, sessions } from '../db/schema.ts';
import { anyone, bearerToken, call } from '../http/call.ts';
import { ApiError } from '../http/errors.ts';
import { json, nothing } from '../http/input.ts';
import { limitedByAddress } from '../http/limits.ts';
import { isRightPin } from '../secrets/pin.ts';
import { ownsEmail, signedInReply, signIn } from './account.ts';
import { fingerprintOf, signedOut } from './sessions.ts';

const MAX_WRONG_PINS = 5;

function wrongPin(): ApiError {
  const message =
    'That PIN did not work. If you have no PIN yet, or have forgotten it, we can email you a code.';
  return new ApiError(401, 'wrong_pin', message);
}

export const login = call({
  method: 'POST',
  path: '/user/account/login',
  summary: 'Sign in with the PIN. Five wrong ones in a row lock it until an emailed code sets another.',
  guard: limitedByAddress(anyone),
  input: json(loginRequest),
  reply: signedInReply.entries,
  async handle({ db, vault }, { email, pin }) {
    const [known] = await db.sql.select().from(accounts).where(ownsEmail(email));
    const pinHash = known?.pinHash ?? null;
    const isRight = await isRightPin(vault, pin, pinHash);
    if (!pinHash) throw wrongPin();

    // One statement judges the lock and counts the try, so parallel guesses take effect one after another.
    const reply = await db.transaction(async (tx) => {
      const [account] = await tx
        .update(accounts)
        .set({ wrongPins: isRight ? 0 : statement`${accounts.wrongPins} + 1` })
        .where(and(ownsEmail(email), eq(accounts.pinHash, pinHash), lt(accounts.wrongPins, MAX_WRONG_PINS)))
        .returning();
      return account && isRight ? signIn(tx, vault, account, 'LOGIN') : undefined;
    });
    if (!reply) throw wrongPin();
    return { message: 'Welcome back.', ...reply };
  },
});

export const logout = call({
  method: 'POST',
  path: '/user/account/logout',
  summary: 'Revoke the token. A repeat succeeds.',
  guard: limitedByAddress({ token: 'session', identify: async (http) => bearerToken(http) }),
  input: nothing,
  reply: {},
  async handle({ db, vault }, _, token) {
    if (token === undefined) throw signedOut();
    const isThisSession = eq(sessions.tokenFingerprint, fingerprintOf(vault, token));
    await db.transaction(async (tx) => {
      await tx
        .update(accounts)
        .set({ requestFingerprint: null })
        .from(sessions)
        .where(and(isThisSession, eq(sessions.accountId, accounts.id)));
      await tx.delete(sessions).where(isThisSession);
    });
    return { message: 'You are signed out.' };
  },
});
