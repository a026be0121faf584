/** Anyone can name any address, so each is spared more than this, whichever account asks. */
import type { Sql } from '../db/database.ts';
import { count, forgetCount, type Limit } from '../http/limits.ts';
import type { Vault } from '../secrets/vault.ts';
import { DAY, HOUR } from '../time.ts';

export const MAIL_LIMITS = {
  code: { name: 'code', most: 5, period: HOUR },
  receipt: { name: 'receipt', most: 10, period: DAY },
  investment: { name: 'investment mail', most: 10, period: DAY },
  notice: { name: 'notice', most: 10, period: DAY },
};
export type LimitedMail = keyof typeof MAIL_LIMITS;

/** A `+tag`, and at Gmail any dots, spell one mailbox in endless ways. Together they get a few addresses' worth. */
const SPELLINGS = 4;

function limitsOn(kind: LimitedMail, email: string): [Limit, string][] {
  const limit = MAIL_LIMITS[kind];
  const [name = '', host = ''] = email.replace(/\+[^@]*/, '').split('@');
  const mailbox = /^(gmail|googlemail)\.com$/.test(host)
    ? `${name.replaceAll('.', '')}@gmail.com`
    : `${name}@${host}`;
  return [
    [limit, email],
    [{ ...limit, name: `${limit.name} by mailbox`, most: limit.most * SPELLINGS }, mailbox],
  ];
}

/** Counts a mail, and gives the time to wait if it is one too many. */
export async function countMail(sql: Sql, vault: Vault, kind: LimitedMail, email: string): Promise<number> {
  for (const [limit, subject] of limitsOn(kind, email)) {
    const { wait } = await count(sql, vault, limit, subject);
    if (wait > 0) return wait;
  }
  return 0;
}

export async function forgetCodes(sql: Sql, vault: Vault, email: string): Promise<void> {
  for (const [limit, subject] of limitsOn('code', email)) await forgetCount(sql, vault, limit, subject);
}
