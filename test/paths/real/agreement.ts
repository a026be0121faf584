/** What a real server must agree with: each sample's reply, the chart's context after it, and the samples' answers. */
import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import type { AnyMachineSnapshot } from 'xstate';
import { someOf } from '../../../domain/form.ts';
import { applies, FORM_STEPS } from '../../../domain/loan/progress.ts';
import { toTheKobo } from '../../../flow/samples/sums.ts';
import type { Turn } from '../../../flow/turn.ts';
import { lender } from '../../../lender.config.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { costOf, returnsOf } from '../support/figures.ts';
import { figure } from '../support/forms.ts';
import type { Reply } from '../support/network.ts';
import { replyFor } from '../support/wire.ts';
import { draftIn } from './arrangements.ts';
import type { Backstage, Source } from './backstage.ts';
import { EMPTY, fileNamed, gistOf } from './standin.ts';

/** The server makes these up, so only their kind can be expected. */
const MADE_UP = ['access_token', 'revision', 'reference', 'redirect_url', 'documents_url', 'submitted_on'];
const CONSENT = { consented_at: expect.any(String), policy_version: lender.policy.version };

function loosely(sample: unknown): object {
  const plain = JSON.stringify(sample);
  return JSON.parse(plain, (key, value) => (MADE_UP.includes(key) ? expect.any(value.constructor) : value));
}

async function fileRecord(kind: string, file: File) {
  const sha256 = createHash('sha256')
    .update(Buffer.from(await file.arrayBuffer()))
    .digest('hex');
  return expect.objectContaining({ kind, name: file.name, size: file.size, type: 'application/pdf', sha256 });
}

async function checkApplication({ server, her }: Backstage, context: LoanContext, reference: string) {
  const { applicant, application, referralCode } = context;
  const { accepted, documents } = application;
  const { total, interest, apr } = costOf(accepted!);
  const steps = FORM_STEPS.filter(({ id }) => applies(id, application));
  const kinds = steps.flatMap(({ document }) => document ?? []);
  const record = await server.inbox!.recordOf(reference);
  expect(record, 'The lender’s record').toMatchObject({
    code: referralCode,
    flags: expect.not.arrayContaining([
      'no_consent',
      'outside_served_state',
      'bvn_mismatch',
      'email_disowned',
    ]),
    applicant: { ...applicant, ...CONSENT, email: her!.email, email_verified: her!.hasPin },
    ...someOf(
      application,
      steps.map(({ id }) => id),
    ),
    offer: { ...accepted, total_repayable: total, apr_percent: Number(apr) },
    missing_documents: ['bank_statement', 'passport_photograph', 'utility_bill'],
    documents: expect.arrayContaining(
      await Promise.all(kinds.map((kind) => fileRecord(kind, fileNamed(documents[kind]!)))),
    ),
  });
  expect(record.documents).toHaveLength(kinds.length);
  expect(
    (await server.inbox!.mailTo(her!.email, new RegExp(reference))).text,
    'The mailed receipt',
  ).toContain(
    [
      `Amount: ₦${figure(accepted!.loan_amount)} over ${accepted!.loan_tenor} months`,
      `Monthly repayment: ₦${figure(accepted!.monthly_repayment)}`,
      `Total interest: ₦${figure(interest)}`,
      `Total to repay: ₦${figure(total)}`,
      `APR: ${apr}%`,
    ].join('\n'),
  );
}

async function checkInvestment({ server, her }: Backstage, context: InvestmentContext, reference: string) {
  const { details, investor, picks } = context;
  const { amount, duration, startdate, investment_type } = details!;
  const { interest, tax, end } = returnsOf(details!);
  const afterTax = toTheKobo(amount + interest - tax);
  const isDollar = investment_type === '3';
  const figures = isDollar
    ? { currency: 'USD', interest: null }
    : { interest, withholding_tax: tax, amount_after_tax: afterTax };
  expect(await server.inbox!.recordOf(reference), 'The lender’s record').toMatchObject({
    investor: { ...investor, ...CONSENT, email: her!.email },
    investment: {
      amount,
      duration,
      startdate,
      enddate: end.toISOString().slice(0, 10),
      repayment: 'Quarterly',
      ...figures,
    },
    documents: [await fileRecord('id', picks.account!.file!)],
  });
  const { text } = await server.inbox!.mailTo(her!.email, new RegExp(reference));
  expect(text).toContain(
    isDollar ? `USD ${figure(amount, 2)}` : `Total after tax: NGN ${figure(afterTax, 2)}`,
  );
}

async function checkKept(
  stage: Backstage,
  from: AnyMachineSnapshot,
  { move, snapshot }: Turn,
  body: { reference: string },
) {
  const { her, server } = stage;
  if (/^(save\w+|acceptOffer|correctAccount)\.(saved|caughtUp)$/.test(move.id))
    expect(gistOf((await her!.read())!), 'What the server holds').toEqual(gistOf(draftIn(snapshot.context)));
  if (move.id === 'createAccount.new')
    expect(gistOf((await her!.read())!), 'The new account').toEqual(gistOf(EMPTY));
  if (!server.inbox) return;
  if (move.id === 'createAccount.new') await her!.receiveCode();
  if (move.id === 'submit.taken') await checkApplication(stage, from.context, body.reference);
  if (move.id === 'requestInvestment.saved') await checkInvestment(stage, from.context, body.reference);
}

/** Ends each call by way of the backstage, and notes how. The page gets the real reply, with the sample's made-up values. */
export function answerer(stage: Backstage, sources: [id: string, source: Source][]) {
  return async (request: Request, from: AnyMachineSnapshot, next: Turn): Promise<Reply> => {
    const { move } = next;
    const isAfresh = from.children.verifyCode?.getSnapshot().input.startAfresh;
    const { reply, source } = await stage.answer(request, { move, context: from.context });
    sources.push([move.id, source]);
    if (source !== 'real') return reply;
    const sample = replyFor(move)!;
    // An account that was started afresh has no name yet. The chart learns that from the next call.
    const expected = isAfresh
      ? someOf(sample.body as object, ['status', 'access_token', 'email', 'dob'])
      : sample.body;
    const agreed = { status: sample.status, body: loosely(expected) };
    expect(reply, `The sample ${move.id} and the server disagree`).toMatchObject(agreed);
    await checkKept(stage, from, next, reply!.body as { reference: string });
    return {
      status: sample.status,
      body: { ...(reply!.body as object), ...JSON.parse(JSON.stringify(sample.body)) },
    };
  };
}

/** A sign-out must really end the token. */
export async function checkSignOut(stage: Backstage, request: Request) {
  if (!stage.her?.api.token) return;
  await stage.forward(request);
  expect((await stage.her.start()).status, 'A call with a token that was signed out').toBe(401);
}
