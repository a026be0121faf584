/** What the server sends out, to the lender and by mail, against what the applicant saw. */
import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import { documentsOf, questionsOf, type Answers } from '../../../domain/form.ts';
import { applies, FORM_STEPS } from '../../../domain/loan/progress.ts';
import type { FormStep } from '../../../domain/loan/steps.ts';
import { toTheKobo } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import { APPLICANT } from '../../../flow/samples/people.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { nextToSend } from '../../../machines/loan/progress.ts';
import { must } from '../../must.ts';
import { apiClient, succeeds, tokenIn } from '../../test-server/api-client.ts';
import { BANK_NAMES, isDoubtful } from '../player/banks.ts';
import { eventually } from '../player/eventually.ts';
import { costOf, NOTE_WORDS, returnsOf } from '../player/figures.ts';
import { figure, longDate } from '../player/forms.ts';
import type { ArrangingProxy } from './proxy.ts';
import { fileNamed } from './account.ts';

const CONSENT = { consented_at: expect.any(String), policy_version: lender.policy.version };
const isoDate = (day: Date) => day.toISOString().slice(0, 10);

async function fileRecord(kind: string, file: File) {
  const sha256 = createHash('sha256')
    .update(Buffer.from(await file.arrayBuffer()))
    .digest('hex');
  return expect.objectContaining({ kind, name: file.name, size: file.size, type: 'application/pdf', sha256 });
}

export async function checkDocumentsLink(
  { server }: ArrangingProxy,
  link: string,
  reference: string,
): Promise<void> {
  const opened = await succeeds(apiClient(server.url, tokenIn(link)).get('/application/documents'));
  expect(opened.reference, `What ${link} opens`).toBe(reference);
}

export async function checkCodeMail({ server, her }: ArrangingProxy): Promise<void> {
  const { email, codes } = must(her);
  const { text, subject } = await must(server.inbox).mailTo(email, /code/);
  const otp = must(codes.at(-1));
  expect(subject).not.toContain(otp);
  expect(text).toContain(`${server.url}/#/verify-email?${new URLSearchParams({ email, otp })}\n`);
}

function withBankNames({ fields }: FormStep, answers: Answers) {
  const names = questionsOf(fields).flatMap(([name, { nameInRecord }]) =>
    nameInRecord ? [[nameInRecord, BANK_NAMES[answers[name] ?? '']]] : [],
  );
  return { ...answers, ...Object.fromEntries(names) };
}

function flagsFor({ application, earlier }: LoanContext, steps: FormStep[]) {
  const isAnyDoubtful = steps.some(({ id, fields }) => {
    const answers: Answers = must(application[id]);
    return questionsOf(fields).some(
      ([name, { bankField }]) => bankField && isDoubtful(`${answers[bankField]}`, `${answers[name]}`),
    );
  });
  return [
    // Every test account has the sample's BVN.
    'shared_bvn',
    ...(must(application.personal).state_of_residence === lender.loan.servedState
      ? []
      : ['outside_served_state']),
    ...(isAnyDoubtful ? ['account_check_digit'] : []),
    ...(earlier.length > 0 ? ['repeat_application'] : []),
  ];
}

export async function checkApplication(
  proxy: ArrangingProxy,
  context: LoanContext,
  reference: string,
): Promise<void> {
  const [inbox, her] = [must(proxy.server.inbox), must(proxy.her)];
  const { applicant, application, referralCode } = context;
  const [accepted, { documents }] = [must(application.accepted), application];
  const { total, interest, apr, schedule } = costOf(accepted, application.employment?.pay_date);
  const steps = FORM_STEPS.filter(({ id }) => applies(id, application));
  const kinds = steps.flatMap(({ fields }) =>
    documentsOf(fields).flatMap(([, kind]) => (documents[kind] ? kind : [])),
  );
  const record = await inbox.recordOf(reference);
  // Whether the sample's phone, bank account and files are shared, and its BVN has a loan, depends on which paths came first.
  const flags = record.flags.filter(
    (flag: string) => !/^(shared_(account|phone|document)|running_loan)$/.test(flag),
  );
  expect({ ...record, flags }, 'The lender’s record').toMatchObject({
    loan_id: her.loanId,
    code: referralCode,
    flags: flagsFor(context, steps),
    applicant: { ...applicant, ...CONSENT, email: her.email, email_verified: her.isVerified },
    ...Object.fromEntries(steps.map((step) => [step.id, withBankNames(step, must(application[step.id]))])),
    offer: { ...accepted, total_repayable: total, apr_percent: Number(apr) },
    stage: 'received',
    terms: {
      ...accepted,
      total_interest: interest,
      schedule: schedule.map(({ due, repayment }) => ({ due: isoDate(due), amount: repayment })),
    },
    missing_documents: ['bank_statement', 'passport_photograph', 'utility_bill'],
    documents: expect.arrayContaining(
      await Promise.all(kinds.map((kind) => fileRecord(kind, fileNamed(must(documents[kind]))))),
    ),
  });
  expect(record.documents).toHaveLength(kinds.length);
  const { text } = await inbox.mailTo(her.email, new RegExp(reference));
  expect(text, 'The mailed receipt').toContain(
    [
      `Loan amount: ₦${figure(accepted.loan_amount)}`,
      `Loan tenor: ${accepted.loan_tenor} months`,
      `Monthly repayment: ₦${figure(accepted.monthly_repayment)}`,
      `Interest rate: ${lender.loan.monthlyRatePercent}% a month, flat`,
      `Total interest: ₦${figure(interest)}`,
      `Total repayable: ₦${figure(total)}`,
      `APR: ${apr}% (expected)`,
      `First repayment: ${longDate(must(schedule[0]).due)} (expected)`,
      `Last repayment: ${longDate(must(schedule.at(-1)).due)} (expected)`,
    ].join('\n'),
  );
  await checkDocumentsLink(proxy, must(/http\S+token=\S+/.exec(text))[0], reference);
  const receipts = (await inbox.allMailTo(her.email)).filter(({ subject }) => subject.includes(reference));
  expect(receipts, 'The receipts').toHaveLength(1);
  expect(inbox.eventsOf(reference).map(({ type }) => type)).toEqual(['application.submitted']);
}

export async function checkUpload(
  { server }: ArrangingProxy,
  context: LoanContext,
  { reference, missing }: { reference: string; missing: string[] },
): Promise<void> {
  const { kind, file } = must(nextToSend(context));
  const document = await fileRecord(kind, must(file));
  const told = () =>
    must(server.inbox)
      .eventsOf(reference)
      .filter(({ data }) => data.document?.kind === kind);
  await eventually(() =>
    expect(told()).toMatchObject([
      { type: 'document.uploaded', data: { document, missing_documents: missing } },
    ]),
  );
}

function earningsOf(details: InvestmentContext['details'] & object) {
  const { rate, interest, tax, payouts } = returnsOf(details);
  const afterTax = toTheKobo(details.amount + interest - tax);
  const figures = {
    currency: 'NGN',
    rate_percent: rate,
    interest,
    withholding_tax: tax,
    amount_at_maturity: toTheKobo(
      details.amount + (details.repayment_type === '4' ? 0 : must(payouts.at(-1)).interest),
    ),
    amount_after_tax: afterTax,
    payouts: payouts.map((one) => ({
      date: isoDate(one.day),
      interest: one.interest,
      withholding_tax: one.tax,
    })),
  };
  const lines = [
    `Interest rate: ${rate}% a year\nInterest: NGN ${figure(interest, 2)}`,
    `%): NGN ${figure(tax, 2)}`,
    `Amount on maturity: NGN ${figure(figures.amount_at_maturity, 2)}`,
    `after tax: NGN ${figure(afterTax, 2)}`,
    ...payouts.map((one) => `${longDate(one.day)}: NGN ${figure(toTheKobo(one.interest - one.tax), 2)}`),
  ];
  return { figures, lines };
}

export async function checkInvestment(
  proxy: ArrangingProxy,
  context: InvestmentContext,
  reference: string,
  wasMistaken: boolean,
): Promise<void> {
  const [inbox, details, investor] = [
    must(proxy.server.inbox),
    must(context.details),
    must(context.investor),
  ];
  // The proxy gives the usual address a mailbox of its own, and leaves a mistyped one alone.
  const { email } = investor.email === APPLICANT.email ? must(proxy.her) : investor;
  const { amount, duration, startdate, investment_type, repayment_type } = details;
  const [type, repayment] = [NOTE_WORDS.type[investment_type], NOTE_WORDS.repayment[repayment_type]];
  const { end } = returnsOf(details);
  const { figures, lines } =
    type === 'Dollar'
      ? { figures: { currency: 'USD', interest: null }, lines: ['Your advisor will quote one.'] }
      : earningsOf(details);
  const tries = wasMistaken ? 2 : 1;
  const events = ['investment.requested', 'investment.updated'].slice(0, tries);
  await eventually(() => expect(inbox.eventsOf(reference).map((event) => event.type)).toEqual(events));
  expect(await inbox.recordOf(reference), 'The lender’s record').toMatchObject({
    investor: { ...investor, ...CONSENT, email, bank: BANK_NAMES[investor.bankcode] },
    investment: { type, repayment, amount, duration, startdate, enddate: isoDate(end), ...figures },
    documents: [await fileRecord('id', must(context.picks.account?.file))],
  });
  const { text } = await inbox.mailTo(
    email,
    RegExp(`your ${wasMistaken ? 'corrected ' : ''}investment.*${reference}`),
  );
  for (const line of [
    `Type: ${type}\nAmount invested: ${figures.currency} ${figure(amount, 2)}`,
    `Start date: ${longDate(startdate)}\nEnd date: ${longDate(end)}\nDuration: ${duration} days`,
    `Interest payment: ${repayment}`,
    ...lines,
  ])
    expect(text, 'The mail').toContain(line);
  expect(await inbox.allMailTo(email), 'The mails').toHaveLength(tries);
}
