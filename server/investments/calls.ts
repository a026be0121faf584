import { randomUUID } from 'node:crypto';
import { and, eq, ne } from 'drizzle-orm';
import * as v from 'valibot';
import { investmentRequest } from '../../domain/contract/investment.ts';
import { investmentDetailsAnswers, investmentOf } from '../../domain/investment-forms.ts';
import { summaryOf } from '../../domain/investment.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { only } from '../db/database.ts';
import { documents, investments } from '../db/schema.ts';
import { keepUpload } from '../documents/storage.ts';
import { announce } from '../handover/webhook.ts';
import { anyone, call } from '../http/call.ts';
import { invalid } from '../http/errors.ts';
import { json } from '../http/input.ts';
import { limitedByAddress, spend } from '../http/limits.ts';
import { multipart } from '../http/multipart.ts';
import { sendMail } from '../mail/deliver.ts';
import { investmentMail } from '../mail/messages.ts';
import { newReference } from '../secrets/random.ts';
import { HOUR } from '../time.ts';
import { figuresOf, investmentFigures } from './figures.ts';

/** Each request mails the address that it names, which may be anyone's. */
const REQUESTS_PER_EMAIL = { name: 'investment', calls: 5, period: HOUR };

export const calculateInvestment = call({
  method: 'POST',
  path: '/v2/api/investment/calculate',
  summary: "An investment's interest, tax and payout dates.",
  guard: anyone,
  input: json(investmentDetailsAnswers),
  reply: investmentFigures.entries,
  async handle(_, details) {
    return {
      message: 'Here are your investment details.',
      ...figuresOf(details, summaryOf(investmentOf(details))),
    };
  },
});

export const requestInvestment = call({
  method: 'POST',
  path: '/investment/request',
  summary:
    'Ask for an investment: both forms, and the ID as `file`. A repeat with its `request_id` is saved once.',
  guard: limitedByAddress(anyone),
  input: multipart(investmentRequest),
  reply: { reference: v.string() },
  async handle(services, { fields, file }) {
    if (!file) throw invalid({ file: MESSAGES.idRequired });
    const { db, vault } = services;
    const { investment_type, amount, duration, startdate, repayment_type, ...person } = fields;
    const { request_id, email, bvn, accountnumber, ...investor } = person;
    const details = { investment_type, amount, duration, startdate, repayment_type };
    const [id, reference] = [randomUUID(), newReference('IN')];
    // With the answers, so that a corrected request is no repeat. Without the ID, which a reload asks for again.
    const requestFingerprint = vault.fingerprint('investment', request_id ?? id, fields);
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
