/**
 * A real account that stands in for the sample applicant. It is made and changed through the public API alone, as
 * by her other phone, so the same code serves a throwaway server and a deployed sandbox.
 */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { onWire, saveStep } from '../../../domain/contract/steps.ts';
import { someOf, type Answers } from '../../../domain/form.ts';
import { FORM_STEPS, stepsFor } from '../../../domain/loan/progress.ts';
import type { StartAnswers } from '../../../domain/loan/start.ts';
import type { FormStep, SavedSteps } from '../../../domain/loan/steps.ts';
import type { Quote } from '../../../domain/offer.ts';
import { pdf } from '../../../flow/samples/files.ts';
import { applicantOf } from '../../../flow/samples/loan-events.ts';
import { ANSWERS, APPLICANT, CAMPAIGN_CODE, SECRETS } from '../../../flow/samples/people.ts';
import { quote } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { must } from '../../must.ts';
import { apiClient, succeeds, type ApiClient, type Json, type Reply } from '../../test-server/api-client.ts';
import type { Lender } from './lender.ts';

/** What the server should hold. */
export interface Draft extends SavedSteps {
  applicant: StartAnswers;
  documents: Record<string, string | null>;
  hasApplied: boolean;
}

export const EMPTY: Draft = { applicant: APPLICANT, accepted: null, documents: {}, hasApplied: false };

export function draftIn(context: LoanContext): Draft {
  return { ...context.application, applicant: applicantOf(context), hasApplied: context.earlier.length > 0 };
}

const SMALLEST = quote(lender.loan.minAmount, lender.loan.defaultMonths);
const COMPLETE = { ...ANSWERS, accepted: SMALLEST };

export const fileNamed = (name: string): File => pdf(name.replace(/\.pdf$/, ''));

export class TestAccount {
  /** Each has a mailbox of its own, which a `+tag` is not, so that none meets another's account or limits. */
  readonly email = APPLICANT.email.replace('@', `.${randomUUID().slice(0, 8)}@`);
  readonly api: ApiClient;
  dob = APPLICANT.dob;
  telephone = APPLICANT.telephone;
  loanId = '';
  /** As the tab would know it: before anything that was arranged behind its back. */
  revision = 0;
  hasPin = false;
  isVerified = false;
  resumeKey: string | undefined;
  /** Of the application that it last submitted. */
  reference: string | undefined;
  wrongPins = 0;
  /** Started afresh, and given no details since. */
  isBlank = false;
  /** Each code that it has been mailed. The last is good until it is used. */
  readonly codes: string[] = [];
  isCodeUsed = false;

  constructor(readonly server: Lender) {
    this.api = apiClient(server.url);
  }

  async open(applicant: StartAnswers = APPLICANT): Promise<this> {
    [this.dob, this.telephone] = [applicant.dob, applicant.telephone];
    const made = this.api.post('/user/account/create', { ...applicant, email: this.email, consent: true });
    ({ access_token: this.api.token, resume_key: this.resumeKey } = await succeeds(made));
    return this;
  }

  async start(): Promise<Reply> {
    const reply = await this.api.get('/application/start');
    if (reply.status === 200) [this.loanId, this.revision] = [reply.body.loan_id, reply.body.revision];
    return reply;
  }

  /** The reply about its draft, read without starting an application, which would change what was arranged. */
  async stored(): Promise<Json> {
    return this.loanId ? (await this.api.get(`/application/details?loan_id=${this.loanId}`)).body : undefined;
  }

  /** Nothing, if its sign-in has ended or it has no details. */
  async read(): Promise<Draft | undefined> {
    const started = await this.start();
    if (started.status !== 200) return undefined;
    const held = await succeeds(this.api.get(`/application/details?loan_id=${this.loanId}`));
    if (held.bank_accounts_cleared) return undefined;
    return {
      ...held,
      applicant: { ...held.applicant, email: APPLICANT.email },
      hasApplied: started.body.submitted.length > 0,
    };
  }

  /** Sends a form step, and leaves the reply to the caller. */
  send({ id }: FormStep, answers: Answers, file: File): Promise<Reply> {
    const { path, takesFile } = saveStep[id];
    const fields = { ...onWire(answers), loan_id: this.loanId, code: CAMPAIGN_CODE };
    return takesFile ? this.api.upload(path, { file, ...fields }) : this.api.post(path, fields);
  }

  async save(step: FormStep, answers: Answers, name = `${step.document}.pdf`): Promise<void> {
    await succeeds(this.send(step, answers, fileNamed(name)));
  }

  async accept(loan: Quote): Promise<void> {
    await succeeds(
      this.api.post('/application/details/loan/offer/accept', { ...loan, loan_id: this.loanId }),
    );
  }

  async fillIn(saved: SavedSteps, documents: Draft['documents'] = {}): Promise<void> {
    const steps = stepsFor({ ...saved, accepted: saved.accepted ?? SMALLEST });
    const nameFor = ({ document = '' }: FormStep) => documents[document] ?? undefined;
    const isSaved = ({ id }: { id: string }) => Boolean(Reflect.get(saved, id === 'offer' ? 'accepted' : id));
    for (const step of steps.slice(0, steps.findLastIndex(isSaved) + 1)) {
      if (step.id === 'offer') await this.accept(saved.accepted ?? SMALLEST);
      else await this.save(step, must(saved[step.id]), nameFor(step));
    }
    if (saved.accepted || !steps.slice(steps.findIndex(({ id }) => id === 'offer')).some(isSaved)) return;
    // The later steps were saved under an offer that has since been withdrawn.
    const step = must(FORM_STEPS.find(({ id }) => id === 'employment'));

    for (const changes of [{ other_obligation: 1 }, {}])
      await this.save(step, { ...saved.employment, ...changes }, nameFor(step));
  }

  /** Completes and submits whatever draft there is. */
  async apply(): Promise<{ documents_url: string }> {
    await this.start();
    await this.fillIn(COMPLETE);
    const receipt = await succeeds(this.api.post('/application/submit', { loan_id: this.loanId }));
    this.reference = receipt.reference;
    return receipt;
  }

  /** Ends its token and its key. It keeps sending them, as a browser that has not heard would. */
  signOut(): Promise<unknown> {
    return succeeds(this.api.post('/user/account/logout', { resume_key: this.resumeKey }));
  }

  /** Waits for a code that it has not had before. */
  async receiveCode(): Promise<void> {
    this.codes.push(await must(this.server.inbox).codeFor(this.email, this.codes.at(-1)));
    this.isCodeUsed = false;
  }

  async goodCode(): Promise<string> {
    if (this.codes.length === 0) await this.receiveCode();
    if (this.isCodeUsed) {
      await succeeds(this.api.post('/user/account/reset', { email: this.email }));
      await this.receiveCode();
    }
    return must(this.codes.at(-1));
  }

  async choosePin(): Promise<void> {
    if (!this.hasPin) await succeeds(this.api.post('/user/account/pin', { pin: SECRETS.pin }));
    this.hasPin = true;
  }

  async verify(more: object = {}): Promise<void> {
    const answers = { email: this.email, otp: await this.goodCode(), dob: APPLICANT.dob, pin: SECRETS.pin };
    this.verified(
      await succeeds(this.api.post('/verifyEmail', { ...answers, resume_key: this.resumeKey, ...more })),
    );
  }

  verified({ access_token: token, resume_key, bvn, auth_method }: Json): void {
    this.api.token = token;
    [this.isBlank, this.resumeKey, this.dob] = [bvn === null, resume_key, APPLICANT.dob];
    [this.hasPin, this.isVerified, this.wrongPins, this.isCodeUsed] = [
      auth_method === 'LOGIN',
      true,
      0,
      true,
    ];
  }
}

/** The parts of a draft that the tab and the server must agree on. */
export function gistOf(draft: Draft): object {
  return {
    ...someOf(draft, ['applicant', 'accepted', 'hasApplied']),
    forms: FORM_STEPS.map(({ id, fields }) => (draft[id] ? someOf(draft[id], Object.keys(fields)) : null)),
    documents: FORM_STEPS.map(({ document = '' }) => draft.documents[document] ?? null),
  };
}

export const isSameDraft = (one: Draft, other: Draft): boolean =>
  isDeepStrictEqual(gistOf(one), gistOf(other));
