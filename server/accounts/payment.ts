import { eq } from 'drizzle-orm';
import * as v from 'valibot';
import { FLOW_CODES } from '../../domain/contract/error-codes.ts';
import type { Sql } from '../db/database.ts';
import { accounts, type Account } from '../db/schema.ts';
import { call } from '../http/call.ts';
import { ApiError } from '../http/errors.ts';
import { json } from '../http/input.ts';
import { limitedByAddress } from '../http/limits.ts';
import type { Services } from '../services.ts';
import { lockAccount, signedIn } from './sessions.ts';

/** The provider hears of it from a job, so that its outage holds up no applicant. */
export async function ensurePaymentAccount(tx: Sql, services: Services, account: Account): Promise<void> {
  if (account.hasPaymentAccount) return;
  if (!account.bvn) {
    throw new ApiError(
      409,
      FLOW_CODES.detailsNeeded,
      'Please tell us your name, BVN and phone number first.',
    );
  }
  await tx.update(accounts).set({ hasPaymentAccount: true }).where(eq(accounts.id, account.id));
  if (services.providers.paystack) await services.queue.add(tx, 'payment-account', { accountId: account.id });
}

export const createPaymentAccount = call({
  method: 'POST',
  path: '/user/account/payment/create',
  summary: "Make the payment account, once, from the signed-in applicant's own details. The body is ignored.",
  guard: limitedByAddress(signedIn),
  input: json(v.object({})),
  reply: {},
  async handle(services, _, session) {
    await services.db.transaction(async (tx) =>
      ensurePaymentAccount(tx, services, await lockAccount(tx, session)),
    );
    return { message: 'Your account is ready.' };
  },
});
