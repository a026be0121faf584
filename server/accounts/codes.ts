import { and, desc, eq, gt } from 'drizzle-orm';
import type { Sql } from '../db/database.ts';
import { codes, type Account } from '../db/schema.ts';
import { sendMail } from '../mail/deliver.ts';
import { codeMail } from '../mail/messages.ts';
import { isSameSecret, newCode } from '../secrets/random.ts';
import type { Vault } from '../secrets/vault.ts';
import type { Services } from '../services.ts';
import { ago, HOUR, MINUTE } from '../time.ts';

const CODE_MINUTES = 15;
const TRIES = 5;
export const CODES_PER_HOUR = 5;

/** Bound to the address, so that a code never verifies an email that it was not sent to. */
function fingerprintOf(vault: Vault, { id, email }: Account, code: string): string {
  return vault.fingerprint('code', id, email, code);
}

/** Mails a code that replaces any earlier one, unless this hour's are all sent. `tx` must hold the account. */
export async function mailCode(tx: Sql, services: Services, account: Account): Promise<void> {
  const sent = await tx.$count(codes, and(eq(codes.accountId, account.id), gt(codes.createdAt, ago(HOUR))));
  if (sent >= CODES_PER_HOUR) return;
  const code = newCode();
  const fingerprint = fingerprintOf(services.vault, account, code);
  await tx
    .insert(codes)
    .values({ accountId: account.id, fingerprint, triesLeft: TRIES, createdAt: new Date() });
  await sendMail(tx, services, codeMail(services.publicUrl, account.email, code, CODE_MINUTES));
}

/** Spends one try of the latest code, and says whether it was right. `tx` must hold the account. */
export async function tryCode(tx: Sql, vault: Vault, account: Account, given: string): Promise<boolean> {
  const [code] = await tx
    .select()
    .from(codes)
    .where(eq(codes.accountId, account.id))
    .orderBy(desc(codes.id))
    .limit(1);
  if (!code || code.triesLeft === 0 || code.createdAt < ago(CODE_MINUTES * MINUTE)) return false;
  await tx
    .update(codes)
    .set({ triesLeft: code.triesLeft - 1 })
    .where(eq(codes.id, code.id));
  return isSameSecret(fingerprintOf(vault, account, given), code.fingerprint);
}

export async function useUpCodes(tx: Sql, account: Account): Promise<void> {
  await tx.update(codes).set({ triesLeft: 0 }).where(eq(codes.accountId, account.id));
}
