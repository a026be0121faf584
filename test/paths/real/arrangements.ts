/** How each outcome is made to really happen. One that has no entry here is injected. */
import type { StageChange } from '../../../domain/contract/submitted.ts';
import type { Answers } from '../../../domain/form.ts';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import type { Quote } from '../../../domain/offer.ts';
import { DOCUMENT_KINDS } from '../../../domain/options.ts';
import { pdf } from '../../../flow/samples/files.ts';
import { applicantOf } from '../../../flow/samples/loan-events.ts';
import { ANSWERS, APPLICANT, LOW_INCOME, OTHER_BIRTHDAY } from '../../../flow/samples/people.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { nextToSend } from '../../../machines/loan/progress.ts';
import { apiClient, succeeds, tokenIn } from '../../support/applicant.ts';
import { PDFS } from '../../support/pdfs.ts';
import type { Arrangement, TestAccounts, WantedOutcome } from '../../../tools/qa/real/accounts.ts';
import { draftIn, EMPTY } from '../../../tools/qa/real/account.ts';

const [FIRST] = FORM_STEPS;

const asTheTabKnows = (accounts: TestAccounts, { context }: WantedOutcome) =>
  accounts.withDraft(draftIn(context));
const account = (
  accounts: TestAccounts,
  { context }: WantedOutcome,
  details: Parameters<TestAccounts['withAccount']>[0] = {},
) => accounts.withAccount({ telephone: applicantOf(context).telephone, ...details });
const stepShown = ({ destination }: LoanContext) => FORM_STEPS.find(({ id }) => id === destination)!;

async function startedAfresh(accounts: TestAccounts) {
  if (accounts.her?.isBlank && (await accounts.her.start()).status !== 401) return;
  await (await accounts.withAccount({ dob: OTHER_BIRTHDAY })).verify({ start_afresh: true });
}

const signedIn = (accounts: TestAccounts, wanted: WantedOutcome) =>
  wanted.context.needsDetails && accounts.server.inbox
    ? startedAfresh(accounts)
    : asTheTabKnows(accounts, wanted);

async function withDocuments(
  accounts: TestAccounts,
  missing: readonly string[],
  asked: readonly string[] = [],
  file = pdf('everything'),
) {
  const owner = await accounts.newAccount().open();
  const link = apiClient(accounts.server.url, tokenIn((await owner.apply()).documents_url));
  for (const kind of DOCUMENT_KINDS.filter((one) => !missing.includes(one)))
    await succeeds(link.upload('/application/documents', { kind, file }));
  if (asked.length > 0)
    await accounts.server.inbox!.setStage(owner.reference!, { stage: 'needs_documents', documents: asked });
  accounts.documentsToken = link.token;
  return { link, reference: owner.reference! };
}

const fileOf = (bytes: BlobPart) => new File([bytes], 'statement.pdf', { type: 'application/pdf' });
const FAULTY: Record<string, BlobPart> = { locked: PDFS.locked, damaged: PDFS.cut, refused: 'Dear Sir' };

/** The page's own statement has been sent, and the request is about that. */
async function withStatement(accounts: TestAccounts, missing: readonly string[], bytes: BlobPart) {
  const { link, reference } = await withDocuments(accounts, missing);
  const sending = link.upload('/application/documents', { kind: 'bank_statement', file: fileOf(bytes) });
  ({ id: accounts.fileId, removal_key: accounts.sent!.removal_key } = await succeeds(sending));
  return reference;
}

/** A new account, whose one application has been through these stages. */
async function withHistory(
  accounts: TestAccounts,
  { context }: WantedOutcome,
  changes: StageChange[],
  hasDraft = false,
) {
  const her = await accounts.withAccount({ telephone: applicantOf(context).telephone, isNew: true });
  await her.apply();
  for (const { stage, message, documents, offer } of changes.filter(({ by }) => by === 'lender')) {
    const { loan_amount, loan_tenor } = offer?.terms ?? {};
    await accounts.server.inbox!.setStage(her.reference!, {
      stage,
      message,
      documents,
      loan_amount,
      loan_tenor,
    });
  }
  if (hasDraft) await her.start().then(() => her.save(FIRST!, ANSWERS[FIRST!.id]));
}

export const ARRANGEMENTS: Arrangement[] = [
  {
    for: /^(createAccount\.new|requestInvestment\.(saved|replyLost))$/,
    arrange: async (accounts) => (accounts.her = accounts.newAccount()),
  },
  {
    for: /^createAccount\.known$/,
    arrange: (accounts, wanted) => account(accounts, wanted, { isNew: true }),
  },
  {
    for: /\.expired$/,
    async arrange(accounts, wanted) {
      const { api } = await account(accounts, wanted);
      await succeeds(api.post('/user/account/logout'));
    },
  },
  {
    for: /^choosePin\.set$/,
    arrange: (accounts, wanted) => account(accounts, wanted, { isNew: accounts.her?.hasPin }),
  },
  {
    for: /^choosePin\.taken$/,
    async arrange(accounts, { context }) {
      const draft = { ...EMPTY, applicant: applicantOf(context), [FIRST!.id]: ANSWERS[FIRST!.id] };
      await (await accounts.withDraft(draft)).choosePin();
    },
  },
  {
    for: /^signIn\.(accepted|otherPhone|anotherPerson)$/,
    async arrange(accounts, wanted) {
      const her = await account(accounts, wanted, {
        telephone: wanted.move.event.output.value.telephone,
        isNew: (accounts.her?.wrongPins ?? 0) >= 5 || !accounts.her?.hasPin,
      });
      await her.choosePin();
    },
  },
  {
    for: /^(signIn|verifyCode)\.refused$/,
    arrange: (accounts, wanted) => account(accounts, wanted, { isNew: true }),
  },
  {
    for: /^resume\.(accepted|refused)$/,
    async arrange(accounts, wanted) {
      const isNew = wanted.move.id.endsWith('refused') || !accounts.her?.resumeKey || !accounts.her.hasPin;
      await (await account(accounts, wanted, { isNew })).choosePin();
    },
  },
  {
    for: /^resume\.ended$/,
    arrange: async (accounts, wanted) => (await account(accounts, wanted, { isNew: true })).signOut(),
  },
  {
    for: /^emailCode\.limited$/,
    needsMail: true,
    async arrange(accounts, wanted) {
      const her = await account(accounts, wanted, { isNew: true });
      for (await her.receiveCode(); her.codes.length < 5; await her.receiveCode())
        await succeeds(her.api.post('/user/account/reset', { email: her.email }));
    },
  },
  {
    for: /^emailCode\.sent$/,
    arrange: (accounts, wanted) =>
      account(accounts, wanted, { isNew: (accounts.her?.codes.length ?? 0) >= 3 }),
  },
  {
    for: /^verifyCode\.(accepted|mismatch|confirmOwner)$/,
    needsMail: true,
    async arrange(accounts, wanted) {
      const { start_afresh, is_mine, pin } = accounts.sent!;
      const is = (outcome: string) => wanted.move.id.endsWith(outcome);
      const hasApplied = is('confirmOwner') || is_mine === true;
      const isUsual = is('accepted') && !(start_afresh || hasApplied);
      const her = await account(accounts, wanted, {
        dob: is('mismatch') || start_afresh ? OTHER_BIRTHDAY : APPLICANT.dob,
        isNew:
          !isUsual ||
          !pin ||
          accounts.codeTries >= 4 ||
          accounts.her?.reference !== undefined ||
          (accounts.her?.codes.length ?? 0) >= 5,
      });
      await her.goodCode();
      if (!pin) await her.choosePin();
      if (hasApplied) await her.apply();
      // The account was made in another browser.
      if (hasApplied || is('mismatch')) await her.signOut();
    },
  },
  {
    for: /^startApplication\.fresh$/,
    arrange: (accounts, { context }) => accounts.withDraft({ ...EMPTY, applicant: applicantOf(context) }),
  },
  {
    for: /^startApplication\.unfinished$/,
    async arrange(accounts, { context }) {
      const held = await accounts.her?.read();
      if (held?.[FIRST!.id] && !held.hasApplied) return;
      await accounts.withDraft({
        ...EMPTY,
        applicant: applicantOf(context),
        [FIRST!.id]: ANSWERS[FIRST!.id],
      });
    },
  },
  {
    for: /^startApplication\.appliedBefore$/,
    arrange: (accounts, { context }) =>
      accounts.withDraft({ ...EMPTY, applicant: applicantOf(context), hasApplied: true }),
  },
  { for: /^startApplication\.blank$/, needsMail: true, arrange: startedAfresh },
  {
    for: /^fetchDetails\.(begun|typed|complete)$/,
    async arrange(accounts, { context, move }) {
      const { unsent = {}, ...saved } = move.event.output.value;
      const { api, loanId } = await accounts.withDraft({ ...draftIn(context), ...saved });
      for (const [step, answers] of Object.entries(unsent))
        await succeeds(api.put('/application/unsent', { loan_id: loanId, step, answers }));
    },
  },
  {
    for: /^fetchSubmitted\.none$/,
    arrange: (accounts, { context }) => accounts.withDraft({ ...EMPTY, applicant: applicantOf(context) }),
  },
  {
    for: /^(fetchSubmitted\.(received|inReview|asked|offered|approved|paidOut|repaid|declined)|withdraw\.withdrawn|answerOffer\.(accepted|declined))$/,
    needsMail: true,
    arrange(accounts, wanted) {
      const { submitted, has_draft } = wanted.move.event.output.value;
      return withHistory(accounts, wanted, submitted[0].history, has_draft);
    },
  },
  {
    for: /^withdraw\.tooLate$/,
    needsMail: true,
    arrange: (accounts, wanted) =>
      withHistory(accounts, wanted, [{ stage: 'approved', by: 'lender' } as StageChange]),
  },
  {
    for: /^fetchDocuments\.asked$/,
    needsMail: true,
    arrange: (accounts) => withDocuments(accounts, [], ['id']),
  },
  {
    for: /^fetchDetails\.unknown$/,
    async arrange(accounts, wanted) {
      (await asTheTabKnows(accounts, wanted)).loanId = 'not-hers';
    },
  },
  { for: /^(createPaymentAccount\.made)$/, arrange: asTheTabKnows },
  {
    for: /^correctAccount\.(saved|replyLost)$/,
    // After a conflict, the server stays as that left it.
    arrange: async (accounts, wanted) => accounts.sent!.keep ?? signedIn(accounts, wanted),
  },
  {
    for: /^correctAccount\.stale$/,
    async arrange(accounts, wanted) {
      const her = await asTheTabKnows(accounts, wanted);
      const { api, email } = her;
      her.telephone = wanted.move.event.output.conflicts.telephone;
      await succeeds(
        api.put('/user/account', {
          ...applicantOf(wanted.context),
          email,
          ...wanted.move.event.output.conflicts,
        }),
      );
    },
  },
  {
    for: /^((save\w+|acceptOffer)\.(saved|replyLost)|fetchOffer\.offered|recalculate\.(priced|lowered))$/,
    arrange: asTheTabKnows,
  },
  {
    for: /^submit\.(taken|replyLost)$/,
    // A repeat finds it submitted, as the call before it was told.
    arrange: async (accounts, wanted) =>
      wanted.context.application.isBehind ? undefined : asTheTabKnows(accounts, wanted),
  },
  { for: /^findOut\.(done|notDone)$/, arrange: async () => {} },
  {
    for: /\.caughtUp$/,
    async arrange(accounts, wanted) {
      if (accounts.sent!.keep) return;
      const { details } = wanted.move.event.output.value;
      await (
        await asTheTabKnows(accounts, wanted)
      ).save(FIRST!, details[FIRST!.id], details.documents[FIRST!.document!]);
    },
  },
  {
    for: /^save\w+\.stale$/,
    async arrange(accounts, wanted) {
      const { application, answers, picks } = wanted.context;
      const step = stepShown(wanted.context);
      const theirs: Answers = {
        ...(application[step.id] ?? answers),
        ...wanted.move.event.output.conflicts,
      };
      const file = application.documents[step.document ?? ''] ?? picks[step.id]?.file?.name;
      await (await asTheTabKnows(accounts, wanted)).save(step, theirs, file);
    },
  },
  {
    for: /^acceptOffer\.stale$/,
    arrange: async (accounts, wanted) =>
      (await asTheTabKnows(accounts, wanted)).accept(wanted.move.event.output.conflicts as Quote),
  },
  {
    for: /^submit\.stale$/,
    async arrange(accounts, wanted) {
      const { application } = wanted.context;
      const theirs = { ...application.personal, house_address: '1 Other Street' };
      await (
        await asTheTabKnows(accounts, wanted)
      ).save(FIRST!, theirs, application.documents[FIRST!.document!] ?? undefined);
    },
  },
  {
    for: /^(fetchOffer\.notQualified|acceptOffer\.changed)$/,
    async arrange(accounts, wanted) {
      const pay = wanted.move.id.endsWith('changed')
        ? { net_monthly_income: 62_000, other_obligation: 0 }
        : LOW_INCOME;
      const step = FORM_STEPS.find(({ id }) => id === 'employment')!;
      await (
        await asTheTabKnows(accounts, wanted)
      ).save(step, { ...wanted.context.application.employment, ...pay });
    },
  },
  {
    for: /\.alreadySubmitted$|^fetchDetails\.submitted$/,
    arrange: async (accounts, wanted) => (await asTheTabKnows(accounts, wanted)).apply(),
  },
  {
    for: /^fetchDocuments\.(some|none)$/,
    arrange: (accounts, { move }) => withDocuments(accounts, move.event.output.value.missing),
  },
  {
    for: /^uploadDocument\.(some|none)$/,
    // She has one PDF of everything, and has sent it under the other kinds.
    arrange: (accounts, { move, context }) => {
      const { kind, file } = nextToSend(context)!;
      return withDocuments(
        accounts,
        [...move.event.output.value.missing, kind],
        kind === 'id' ? ['id'] : [],
        file,
      );
    },
  },
  {
    for: /^uploadDocument\.(locked|damaged|refused)$/,
    needsMail: true,
    async arrange(accounts, { move, context }) {
      await withDocuments(accounts, context.documents!.missing, context.documents!.asked);
      accounts.sent!.file = fileOf(FAULTY[move.id.split('.')[1]!]!);
    },
  },
  {
    for: /^givePassword\.(right|wrong)$/,
    async arrange(accounts, { move }) {
      await withStatement(accounts, ['bank_statement'], PDFS.locked);
      if (move.id.endsWith('wrong')) accounts.sent!.password = 'another';
    },
  },
  { for: /^takeBack\.deleted$/, arrange: (accounts) => withStatement(accounts, DOCUMENT_KINDS, PDFS.plain) },
  {
    for: /^takeBack\.tooLate$/,
    needsMail: true,
    async arrange(accounts) {
      const reference = await withStatement(accounts, DOCUMENT_KINDS, PDFS.plain);
      await accounts.server.inbox!.setStage(reference, { stage: 'in_review' });
    },
  },
  {
    for: /^fetchDocuments\.decided$/,
    needsMail: true,
    async arrange(accounts) {
      const { reference } = await withDocuments(accounts, []);
      await accounts.server.inbox!.setStage(reference, { stage: 'declined' });
    },
  },
  {
    for: /^answerOffer\.gone$/,
    needsMail: true,
    async arrange(accounts, wanted) {
      await withHistory(accounts, wanted, wanted.context.submitted!.submitted[0]!.history);
      const { api, reference } = accounts.her!;
      accounts.sent!.offer_id = (
        await succeeds(api.get('/application/submitted'))
      ).submitted[0].final_offer.id;
      await accounts.server.inbox!.setStage(reference!, { stage: 'offered', loan_tenor: 15 });
    },
  },
  {
    for: /^(withdraw|answerOffer)\.replyLost$/,
    needsMail: true,
    arrange: (accounts, wanted) =>
      withHistory(accounts, wanted, wanted.context.submitted!.submitted[0]!.history),
  },
  {
    for: /^(fetchOffer|submit)\.stepMissing$/,
    async arrange(accounts, { context }) {
      const first = { [FIRST!.id]: ANSWERS[FIRST!.id] };
      await accounts.withDraft({ ...EMPTY, applicant: applicantOf(context), ...first });
    },
  },
  { for: /\.linkExpired$/, arrange: async (accounts) => (accounts.documentsToken = undefined) },
];
