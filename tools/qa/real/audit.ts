/** When a path ends, each of its accounts must have been told all that befell it, and nothing of anyone else's. */
import type { StageChange } from '../../../domain/contract/submitted.ts';
import { pdf } from '../../../flow/samples/files.ts';
import { ANSWERS, APPLICANT } from '../../../flow/samples/people.ts';
import { affordable } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import { must } from '../../must.ts';
import { apiClient, tokenIn, type Json } from '../../test-server/api-client.ts';
import type { Mail } from '../../test-server/mail.ts';
import { eventually } from '../player/eventually.ts';
import { figure } from '../player/forms.ts';
import { has, lacks, same } from '../player/mismatch.ts';
import type { TestAccount } from './account.ts';
import type { ArrangingProxy } from './proxy.ts';

const STAGE_NAMES: Record<string, string> = {
  in_review: 'Being checked',
  needs_documents: 'Documents needed',
  offered: 'Final offer',
  approved: 'Approved',
  declined: 'Not approved',
  paid_out: 'Paid out',
  repaid: 'Repaid',
  withdrawn: 'Withdrawn',
};

function wordsOf({ stage, by, message, documents, offer }: StageChange, record: Json): string[] {
  const terms = offer?.terms ?? (/approved|paid_out/.test(stage) ? record.terms : undefined);
  return [
    ...(message ? [`Our message to you:\n${message}`] : []),
    ...(documents.length > 0 ? ['Please send:', 'token='] : []),
    ...(stage === 'withdrawn' && by === 'applicant' ? ['You withdrew'] : []),
    ...(terms
      ? [
          `Loan amount: ₦${figure(terms.loan_amount)}`,
          `Loan tenor: ${terms.loan_tenor} months`,
          `Monthly repayment: ₦${figure(terms.monthly_repayment)}`,
        ]
      : []),
  ];
}

/** A newer stage may overtake the mail for an older one, so only the last is sure to come. */
function checkMail(mails: Mail[], record: Json) {
  const { reference, history } = record;
  const subjectOf = ({ stage }: StageChange) =>
    `${stage === 'received' ? 'We have' : `${STAGE_NAMES[stage]}:`} your loan application, ${reference}`;
  const theirs = mails.filter(({ subject }) => subject.includes(reference));
  const subjects = theirs.map(({ subject }) => subject);
  for (const subject of subjects) has('mails that its stages call for', history.map(subjectOf), subject);
  const last: StageChange = history.findLast(
    ({ by, stage }: StageChange) => by === 'lender' || !/in_review|needs_documents/.test(stage),
  );
  has('mails', subjects, subjectOf(last));
  const { text } = must(theirs.findLast(({ subject }) => subject === subjectOf(last)));
  for (const words of wordsOf(last, record)) has(`mail "${subjectOf(last)}"`, text, words);
}

async function checkAccount({ server, email, reference, api }: TestAccount, others: TestAccount[]) {
  const inbox = must(server.inbox);
  const record = reference && (await inbox.fetchRecord(reference));
  await eventually(async () => {
    const mails = await inbox.allMailTo(email);
    for (const { subject, text } of mails)
      for (const other of others.flatMap((one) => [one.email, one.reference ?? []].flat()))
        lacks(`mail to ${email}`, subject + text, other);
    if (!record) return;
    if (!record.flags.includes('email_disowned')) checkMail(mails, record);
    const gist = ({ stage, terms, documents }: Json) => [stage, terms, documents.map(({ id }: Json) => id)];
    const told = inbox.eventsOf(record.reference).map(({ data }) => JSON.stringify(gist(data)));
    has('records that the webhook has had', told, JSON.stringify(gist(record)));
  });
  const { status, body } = await api.get('/application/submitted');
  if (status !== 200) return;
  for (const shown of body.submitted) {
    const held = await inbox.fetchRecord(shown.reference);
    same('owner of an application that she is shown', held.applicant.email, email);
    const gist = ({ stage, terms, history }: Json) => [
      stage,
      terms,
      history.map(({ message }: Json) => message),
    ];
    same('standing that she is shown, against the lender’s record', gist(shown), gist(held));
  }
}

const PRIVATE_NOTE = 'Only the lender’s staff may read this';

/** What the last stage allows. It is tried last, since it changes the application. */
async function checkStage(her: TestAccount) {
  const { server, api, reference = '' } = her;
  const [shown] = (await api.get('/application/submitted')).body.submitted ?? [];
  if (shown?.reference !== reference || !server.isFirst(`stage ${shown.stage}`)) return;
  const { stage, terms, documents_url } = shown;
  await must(server.inbox).addNote(reference, PRIVATE_NOTE);
  const link = apiClient(server.url, tokenIn(documents_url));
  const [hers, anyones] = [await api.get('/application/submitted'), await link.get('/application/documents')];
  lacks('status that she is shown', JSON.stringify(hers.body), PRIVATE_NOTE);
  for (const secret of [PRIVATE_NOTE, her.email, APPLICANT.lastname, '"stage"', '.pdf'])
    lacks('reply to a forwarded documents link', JSON.stringify(anyones.body), secret);

  await her.start();
  await her.fillIn({ ...ANSWERS, accepted: null, account: null });
  const offer = await api.post('/application/details/loan/offer', { loan_id: her.loanId });
  const running = /approved|paid_out/.test(stage) ? terms.monthly_repayment : 0;
  const answers: Json = ANSWERS.employment;
  const pay = { ...answers, other_obligation: answers.other_obligation + running };
  const [months, { maxMonths }] = [offer.body.loan_tenor, lender.loan];
  const most = affordable(pay.loan_amount, months ?? maxMonths, pay).loan_amount;
  same(
    `next offer after the stage ${stage}`,
    offer.body.loan_amount,
    most < lender.loan.minAmount ? undefined : most,
  );

  const isOpen = /received|in_review|needs_documents|offered/.test(stage);
  const upload = await link.upload('/application/documents', { kind: 'utility_bill', file: pdf('last') });
  same(`status of an upload at the stage ${stage}`, upload.status, isOpen ? 200 : 409);
  const withdrawal = await api.post('/application/withdraw', { reference });
  same(
    `status of a withdrawal at the stage ${stage}`,
    withdrawal.status,
    isOpen || stage === 'withdrawn' ? 200 : 409,
  );
}

export async function audit({ server, everyone }: ArrangingProxy): Promise<void> {
  if (!server.inbox) return;
  for (const account of everyone)
    await checkAccount(
      account,
      everyone.filter((other) => other !== account),
    );
  for (const account of everyone) if (account.reference) await checkStage(account);
}
