import { and, eq, isNull, sql as statement, type SQL } from 'drizzle-orm';
import { batched } from '../db/batch.ts';
import { prepared, type Sql } from '../db/database.ts';
import { accounts, applications, sessions, type Account, type Application } from '../db/schema.ts';
import { bearerToken, type Guard } from '../http/guard.ts';
import { ApiError } from '../http/errors.ts';
import { newToken } from '../secrets/random.ts';
import type { Vault } from '../secrets/vault.ts';
import type { Services } from '../services.ts';
import { ago, HOUR } from '../time.ts';

export const SESSION_LIFE = 12 * HOUR;

export interface Session {
  tokenFingerprint: string;
  accountId: string;
  createdAt: Date;
  isByDob: boolean;
  /** As it stood when the call began. It comes with the session to spare most calls a query. */
  draft: Application | null;
}

export function signedOut(): ApiError {
  return new ApiError(401, 'signed_out', 'Please sign in to carry on. Your answers are safe.');
}

export function fingerprintOf(vault: Vault, token: string): string {
  return vault.fingerprint('token', token);
}

export async function openSession(
  tx: Sql,
  vault: Vault,
  holder: { accountId: string; keyFingerprint: string; isByDob: boolean },
): Promise<string> {
  const token = newToken();
  const tokenFingerprint = fingerprintOf(vault, token);
  await tx.insert(sessions).values({ ...holder, tokenFingerprint, createdAt: new Date() });
  return token;
}

const sessionFinder = prepared((sql) => {
  // As a plain join, PostgreSQL reads every open draft whenever its statistics say that there are few.
  const draft = sql
    .select()
    .from(applications)
    .where(and(eq(applications.accountId, sessions.accountId), isNull(applications.submittedAt)))
    .limit(1)
    .as('draft');
  const select = sql
    .select()
    .from(sessions)
    .leftJoinLateral(draft, statement`true`)
    .where(statement`${sessions.tokenFingerprint} = any(${statement.placeholder('tokens')})`)
    .prepare('select_sessions');
  return batched(async (tokens: string[]): Promise<(Session | undefined)[]> => {
    const rows = await select.execute({ tokens });
    const found = new Map(
      rows.map((row) => [row.sessions.tokenFingerprint, { ...row.sessions, draft: row.draft }]),
    );
    return tokens.map((token) => found.get(token));
  });
});

async function findSession(sql: Sql, tokenFingerprint: string): Promise<Session | undefined> {
  const session = await sessionFinder(sql)(tokenFingerprint);
  return session && session.createdAt > ago(SESSION_LIFE) ? session : undefined;
}

export async function requireSession(sql: Sql, tokenFingerprint: string): Promise<Session> {
  const session = await findSession(sql, tokenFingerprint);
  if (!session) throw signedOut();
  return session;
}

/** A condition for writes: a call can be held open for minutes, and its token revoked meanwhile. */
export function isStillOpen(tokenFingerprint: string | SQL): SQL {
  return statement`exists (select from ${sessions} where ${sessions.tokenFingerprint} = ${tokenFingerprint})`;
}

/** Makes other changes to this account wait for `tx`. Take it before any lock on an application. */
export async function lockAccount(tx: Sql, session: Session): Promise<Account> {
  const [account] = await tx
    .select()
    .from(accounts)
    .where(and(eq(accounts.id, session.accountId), isStillOpen(session.tokenFingerprint)))
    .for('no key update');
  if (!account) throw signedOut();
  return account;
}

function sessionFor({ db, vault }: Services, token: string): Promise<Session> {
  return requireSession(db.sql, fingerprintOf(vault, token));
}

/** An expired token is no fault here. */
export const sessionIfAny: Guard<Session | undefined> = {
  token: 'optional',
  async identify(http, { db, vault }) {
    const token = bearerToken(http);
    return token ? findSession(db.sql, fingerprintOf(vault, token)) : undefined;
  },
};

/** No token is fine; a bad one is not. */
export const maybeSignedIn: Guard<Session | undefined> = {
  token: 'optional',
  async identify(http, services) {
    const token = bearerToken(http);
    return token === undefined ? undefined : sessionFor(services, token);
  },
};

export const signedIn: Guard<Session> = {
  token: 'session',
  holderOf: ({ accountId }) => accountId,
  async identify(http, services) {
    const token = bearerToken(http);
    if (token === undefined) throw signedOut();
    return sessionFor(services, token);
  },
};
