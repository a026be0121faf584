import { randomUUID } from 'node:crypto';
import { and, eq, ne } from 'drizzle-orm';
import * as contract from '../../domain/contract/investment.ts';
import * as outside from '../../domain/contract/outside.ts';
import { answersIn } from '../../domain/form.ts';
import { detailsFields, investmentOf, investorFields } from '../../domain/investment/forms.ts';
import { summaryOf } from '../../domain/investment/returns.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { only } from '../db/database.ts';
import { documents, investments } from '../db/schema.ts';
import { keepUpload } from '../documents/storage.ts';
import { announce } from '../handover/webhook.ts';
import { anyone, handler } from '../http/handler.ts';
import { invalid } from '../http/errors.ts';
import { limitedByAddress, spend } from '../http/limits.ts';
import { sendMail } from '../mail/deliver.ts';
import { investmentMail } from '../mail/messages.ts';
import { newReference } from '../secrets/random.ts';
import { HOUR } from '../time.ts';
import { figuresOf } from './figures.ts';

/** Each request mails the address that it names, which may be anyone's. */
const REQUESTS_PER_EMAIL = { name: 'investment', calls: 5, period: HOUR };

export const calculateInvestment = handler(outside.calculateInvestment, {
  summary: "An investment's interest, tax and payout dates.",
  guard: anyone,
  async handle(_, details) {
    return {
      message: 'Here are your investment details.',
      ...figuresOf(details, summaryOf(investmentOf(details))),
    };
  },
});

export const requestInvestment = handler(contract.requestInvestment, {
  summary:
    'Ask for an investment: both forms, and the ID as `file`. A repeat with its `request_id` is saved once.',
  guard: limitedByAddress(anyone),
  async handle(services, fields, _, file) {
    if (!file) throw invalid({ file: MESSAGES.idRequired });
    const { db, vault } = services;
    const { email, bvn, accountnumber, ...investor } = answersIn(investorFields, fields);
    const details = answersIn(detailsFields, fields);
    const [id, reference] = [randomUUID(), newReference('IN')];
    // With the answers, so that a corrected request is no repeat. Without the ID, which a reload asks for again.
    const requestFingerprint = vault.fingerprint('investment', fields.request_id ?? id, fields);
    const summary = summaryOf(investmentOf(details));
    const secrets = {
      bvn: vault.seal(`bvn ${id}`, bvn),
      accountNumber: vault.seal(`account number ${id}`, accountnumber),
    };

    const saved = await db.transaction(async (tx) => {
      const [created] = await tx
        .insert(investments)
        .values({ id, reference, requestFingerprint, email, details, summary, investor, ...secrets })
        .onConflictDoNothing({ target: investments.requestFingerprint })
        .returning();
      if (!created) {
        const isThisRequest = eq(investments.requestFingerprint, requestFingerprint);
        const first = only(await tx.select().from(investments).where(isThisRequest).for('no key update'));
        const replaced = await tx
          .delete(documents)
          .where(and(eq(documents.investmentId, first.id), ne(documents.sha256, file.sha256)))
          .returning();
        if (replaced.length > 0) await keepUpload(tx, file, { investmentId: first.id, kind: 'id' });
        return first;
      }
      await spend(tx, vault, REQUESTS_PER_EMAIL, email);
      await keepUpload(tx, file, { investmentId: id, kind: 'id' });
      await sendMail(tx, services, investmentMail(created));
      await announce(tx, services, { type: 'investment.requested', reference });
      return created;
    });
    return { message: 'Your Investment advisor will be in touch shortly.', reference: saved.reference };
  },
});
