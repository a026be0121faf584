import { and, desc, eq, gt, sql as statement } from 'drizzle-orm';
import type { Sql } from '../db/database.ts';
import { codes, type Account } from '../db/schema.ts';
import { sendMail } from '../mail/deliver.ts';
import { countMail } from '../mail/limits.ts';
import { CODE_MINUTES, codeMail } from '../../domain/mail.ts';
import { isSameSecret, newCode } from '../secrets/random.ts';
import type { Vault } from '../secrets/vault.ts';
import type { Services } from '../services.ts';
import { ago, MINUTE } from '../time.ts';

const TRIES = 5;

/** Bound to the address, so that a code never verifies an email that it was not sent to. */
function fingerprintOf(vault: Vault, { id, email }: Account, code: string): string {
  return vault.fingerprint('code', id, email, code);
}

/**
 * Mails a code that replaces any earlier one. If this hour's codes for the address are all sent, it gives the time to
 * wait instead. `tx` must hold the account.
 */
export async function mailCode(tx: Sql, services: Services, account: Account): Promise<number> {
  const wait = await countMail(tx, services.vault, 'code', account.email);
  if (wait > 0) return wait;

  const code = newCode();
  const fingerprint = fingerprintOf(services.vault, account, code);
  await tx
    .insert(codes)
    .values({ accountId: account.id, fingerprint, triesLeft: TRIES, createdAt: new Date() });
  await sendMail(tx, services, codeMail(services.publicUrl, account.email, code), { queue: 'code' });
  return 0;
}

export const WRONG_CODE =
  'That code is not right. Check the email address and the newest code, or ask for a new one.';

/** Why the code is no good, if it is not. Only someone who holds a real one is told more. `tx` must hold the account. */
export async function faultOfCode(
  tx: Sql,
  vault: Vault,
  account: Account,
  given: string,
): Promise<string | undefined> {
  const mailed = await tx.select().from(codes).where(eq(codes.accountId, account.id)).orderBy(desc(codes.id));
  const fingerprint = fingerprintOf(vault, account, given);
  const code = mailed.find((one) => isSameSecret(fingerprint, one.fingerprint));
  if (!code) {
    await spendTry(tx, account);
    return WRONG_CODE;
  }
  if (code.isUsed)
    return 'That code has been used. Sign in with the PIN that you chose, or ask for a new code.';
  if (code !== mailed[0]) return 'We have sent you a newer code since. Use the one in our latest email.';
  if (code.triesLeft === 0) return `That code stopped working after ${TRIES} wrong tries. Ask for a new one.`;
  if (code.createdAt < ago(CODE_MINUTES * MINUTE))
    return `That code is over ${CODE_MINUTES} minutes old. Ask for a new one.`;
  return undefined;
}

export async function spendTry(tx: Sql, account: Account): Promise<void> {
  await tx
    .update(codes)
    .set({ triesLeft: statement`${codes.triesLeft} - 1` })
    .where(and(eq(codes.accountId, account.id), gt(codes.triesLeft, 0)));
}

export async function useUpCode(tx: Sql, vault: Vault, account: Account, given: string): Promise<void> {
  await tx
    .update(codes)
    .set({ triesLeft: 0, isUsed: true })
    .where(and(eq(codes.accountId, account.id), eq(codes.fingerprint, fingerprintOf(vault, account, given))));
}
