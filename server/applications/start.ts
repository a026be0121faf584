import { randomUUID } from 'node:crypto';
import { desc, eq } from 'drizzle-orm';
import * as v from 'valibot';
import { loanRequest } from '../../domain/contract/requests.ts';
import { todayInLagos } from '../../domain/dates.ts';
import { accountFields, employmentAnswers, personalAnswers } from '../../domain/forms.ts';
import { MARITAL_STATUS } from '../../domain/options.ts';
import { person, personOf } from '../accounts/account.ts';
import { ensurePaymentAccount } from '../accounts/payment.ts';
import { lockAccount, signedIn } from '../accounts/sessions.ts';
import { only } from '../db/database.ts';
import { accounts, applications, documents, type FileKind } from '../db/schema.ts';
import { documentsUrl } from '../documents/link.ts';
import { call } from '../http/call.ts';
import { nothing, query } from '../http/input.ts';
import { bankAccountsOf, draftOf } from './draft.ts';
import { quote, quoteOf } from './offer-rules.ts';

export const startApplication = call({
  method: 'GET',
  path: '/application/start',
  summary:
    "The applicant's one open draft, made if there is none, and their earlier applications, newest first.",
  guard: signedIn,
  input: nothing,
  reply: {
    loan_id: v.string(),
    revision: v.number(),
    submitted: v.array(
      v.object({ reference: v.string(), submitted_on: v.string(), documents_url: v.string() }),
    ),
  },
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

const fileName = v.nullable(v.string());

export const getDetails = call({
  method: 'GET',
  path: '/application/details',
  summary: "A draft's saved steps, the names of its documents, and its revision.",
  guard: signedIn,
  input: query(loanRequest),
  reply: {
    loan_id: v.string(),
    revision: v.number(),
    personal: v.nullable(v.object({ ...personalAnswers.entries, marital_status: v.string() })),
    employment: v.nullable(employmentAnswers),
    accepted: v.nullable(quote),
    account: v.nullable(accountFields),
    applicant: person,
    bank_accounts_cleared: v.boolean(),
    documents: v.object({ id: fileName, work_id: fileName }),
  },
  async handle({ db, vault }, { loan_id }, session) {
    const draft = await draftOf(db.sql, session, loan_id);
    const { revision, personal, employment, accepted } = draft;
    const files = await db.sql.select().from(documents).where(eq(documents.applicationId, draft.id));
    const owner = only(await db.sql.select().from(accounts).where(eq(accounts.id, session.accountId)));
    const nameOf = (kind: FileKind): string | null => files.find((file) => file.kind === kind)?.name ?? null;
    return {
      message: 'Here are your saved answers.',
      loan_id,
      revision,
      personal: personal && { ...personal, marital_status: MARITAL_STATUS[personal.marital_status_label] },
      employment,
      accepted: accepted && quoteOf(accepted),
      account: bankAccountsOf(vault, draft),
      applicant: personOf(vault, owner),
      // Only a first verification changes a draft without saving a step.
      bank_accounts_cleared: revision > 0 && draft.lastStep === null,
      documents: { id: nameOf('id'), work_id: nameOf('work_id') },
    };
  },
});
