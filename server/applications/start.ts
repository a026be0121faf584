import { randomUUID } from 'node:crypto';
import { desc, eq } from 'drizzle-orm';
import * as contract from '../../domain/contract/application.ts';
import { onWire, STEP_DOCUMENTS } from '../../domain/contract/steps.ts';
import { todayInLagos } from '../../domain/dates.ts';
import { eachFormStep } from '../../domain/loan/progress.ts';
import { personOf } from '../accounts/account.ts';
import { ensurePaymentAccount } from '../accounts/payment.ts';
import { lockAccount, signedIn } from '../accounts/sessions.ts';
import { only } from '../db/database.ts';
import { accounts, applications, documents } from '../db/schema.ts';
import { documentsUrl } from '../documents/link.ts';
import { handler } from '../http/handler.ts';
import { savedSteps } from './answers.ts';
import { draftOf } from './draft.ts';

export const startApplication = handler(contract.startApplication, {
  summary:
    "The applicant's one open draft, made if there is none, and their earlier applications, newest first.",
  guard: signedIn,
  handle: (services, _, session) =>
    services.db.transaction(async (tx) => {
      const { accountId } = session;
      await ensurePaymentAccount(tx, services, await lockAccount(tx, session));
      const all = await tx
        .select()
        .from(applications)
        .where(eq(applications.accountId, accountId))
        .orderBy(desc(applications.submittedAt));
      const draft =
        all.find(({ submittedAt }) => !submittedAt) ??
        only(await tx.insert(applications).values({ id: randomUUID(), accountId }).returning());

      const submitted = all.flatMap(({ reference, submittedAt }) =>
        reference && submittedAt
          ? {
              reference,
              submitted_on: todayInLagos(submittedAt),
              documents_url: documentsUrl(services, { reference, submittedAt }, session),
            }
          : [],
      );
      return { message: 'Your application is open.', loan_id: draft.id, revision: draft.revision, submitted };
    }),
});

export const getDetails = handler(contract.fetchDetails, {
  summary: "A draft's saved steps, the names of its documents, and its revision.",
  guard: signedIn,
  async handle({ db, vault }, { loan_id }, session) {
    const draft = await draftOf(db.sql, session, loan_id);
    const { revision } = draft;
    const saved = savedSteps(vault, draft);
    const files = await db.sql.select().from(documents).where(eq(documents.applicationId, draft.id));
    const owner = only(await db.sql.select().from(accounts).where(eq(accounts.id, session.accountId)));
    const nameOf = (kind: string): string | null => files.find((file) => file.kind === kind)?.name ?? null;
    return {
      message: 'Here are your saved answers.',
      loan_id,
      revision,
      ...eachFormStep(({ id }) => (saved[id] ? onWire(saved[id]) : null)),
      accepted: saved.accepted,
      applicant: personOf(vault, owner),
      // Only a first verification changes a draft without saving a step.
      bank_accounts_cleared: revision > 0 && draft.lastStep === null,
      documents: Object.fromEntries(STEP_DOCUMENTS.map((kind) => [kind, nameOf(kind)])),
    };
  },
});
