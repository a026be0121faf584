/** Linking a bank statement through Mono, in place of uploading one. */
import { and, eq, sql as statement } from 'drizzle-orm';
import * as v from 'valibot';
import * as outside from '../../domain/contract/outside.ts';
import { lockSubmitted, noteArrival } from '../applications/stages.ts';
import { applications, type Account } from '../db/schema.ts';
import { announce } from '../handover/webhook.ts';
import { handler, type Guard } from '../http/handler.ts';
import { ApiError } from '../http/errors.ts';
import { accountConnected } from '../providers/mono.ts';
import { isSameSecret } from '../secrets/random.ts';
import type { Services } from '../services.ts';

/** Mono's page for this application, or nothing when Mono is off or cannot answer. */
export async function linkStatement(
  { db, log, providers }: Services,
  account: Account,
  reference: string,
  returnUrl: string,
): Promise<string | null> {
  if (!providers.mono) return null;
  try {
    const customer = { name: `${account.firstname} ${account.lastname}`, email: account.email };
    const monoUrl = await providers.mono.startLinking(customer, reference, returnUrl);
    await db.sql.update(applications).set({ monoUrl }).where(eq(applications.reference, reference));
    return monoUrl;
  } catch (error) {
    log.warn({ error }, 'Mono gave no link, so the applicant goes to the documents page');
    return null;
  }
}

const mono: Guard<undefined> = {
  token: 'mono',
  async identify(http, { settings: { MONO_WEBHOOK_SECRET: secret } }) {
    if (secret && isSameSecret(http.req.header('mono-webhook-secret') ?? '', secret)) return undefined;
    throw new ApiError(401, 'wrong_secret', 'The mono-webhook-secret header is missing or wrong.');
  },
};

export const receiveMonoEvent = handler(outside.monoEvent, {
  summary: "Mono's webhook. Mono retries until it gets 200, so events that do not concern us get that too.",
  guard: mono,
  async handle(services, event) {
    const connected = v.safeParse(accountConnected, event);
    if (!connected.success) return { message: 'Ignored.' };
    const {
      id,
      meta: { ref: reference },
    } = connected.output.data;

    await services.db.transaction(async (tx) => {
      const linked = await tx
        .update(applications)
        .set({ monoAccountId: id })
        .where(
          and(
            eq(applications.reference, reference),
            statement`${applications.monoAccountId} is distinct from ${id}`,
          ),
        )
        .returning({ id: applications.id });
      if (linked.length === 0) return;
      await announce(tx, services, { type: 'statement.linked', reference });
      await noteArrival(tx, services, await lockSubmitted(tx, reference), 'bank_statement');
    });
    return { message: 'Received.' };
  },
});
