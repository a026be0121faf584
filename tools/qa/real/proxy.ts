/**
 * Stands between the site and a real server. Given the outcome that a path wants next, it arranges the server so
 * that the site's own request gets it, or else gives the sample's reply itself. The site sees one applicant and one
 * loan throughout, and behind them the account is swapped whenever a path needs one that knows less.
 */
import { LOAN_ID } from '../../../flow/samples/loan-events.ts';
import { DOCUMENTS_TOKEN, FINAL_OFFER, REFERENCE } from '../../../flow/samples/loan-submitted.ts';
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import { must } from '../../must.ts';
import type { Fields, Json } from '../../test-server/api-client.ts';
import type { Mail } from '../../test-server/mail.ts';
import { isForm, type Reply } from '../player/network.ts';
import { replyFor } from '../player/wire.ts';
import { TestAccounts, type Arrangement, type WantedOutcome } from './accounts.ts';
import { sendTo, type RealCall } from './call.ts';
import type { Lender } from './lender.ts';

/** Why an outcome was not real: our server never gives it on demand, or it takes a mailbox that a sandbox does not lend. */
export type Source = 'real' | 'injected' | 'skipped';
export type Sources = [outcome: string, source: Source][];

async function fieldsOf(request: Request): Promise<Fields> {
  if (request.method === 'GET') return Object.fromEntries(new URL(request.url).searchParams);
  return isForm(request) ? Object.fromEntries(await request.formData()) : request.json();
}

export class ArrangingProxy extends TestAccounts {
  /** Once something has been arranged, the key that the site holds may be another test account's. */
  isScripted = false;
  readonly sources: Sources = [];

  constructor(
    server: Lender,
    readonly arrangements: Arrangement[],
  ) {
    super(server);
  }

  async #toServer(fields: Fields, isArranged: boolean): Promise<Fields> {
    const { her } = this;
    if (!her) return fields;
    const real = { ...fields };
    const alias = (details: Fields) => (details.email === APPLICANT.email ? { email: her.email } : {});
    if (real.applicant) real.applicant = { ...real.applicant, ...alias(real.applicant as Fields) };
    if (real.resume_key && (isArranged || this.isScripted)) real.resume_key = her.resumeKey;
    const undo = real.undo as { revision?: number; applicant?: Fields } | undefined;
    if (undo)
      real.undo = undo.applicant
        ? { applicant: { ...undo.applicant, ...alias(undo.applicant) } }
        : { revision: her.revision };
    if (real.reference === REFERENCE) real.reference = her.reference;
    if (real.offer_id === FINAL_OFFER.id)
      real.offer_id =
        (await her.api.get('/application/submitted')).body.submitted?.[0]?.final_offer?.id ?? '';
    if (real.loan_id === LOAN_ID) real.loan_id = her.loanId;
    if (real.revision !== undefined && isArranged) real.revision = her.revision;
    // A person types the code from a mail. That mail may be for an account that has since been swapped.
    if (real.otp && isArranged && this.server.inbox && (await this.#isMailedCode(real.otp as string)))
      real.otp = await her.goodCode();
    return { ...real, ...alias(real) };
  }

  async #isMailedCode(code: string) {
    return code === SECRETS.code || (await this.mail()).some(({ text }) => text.includes(`code is ${code}`));
  }

  /** As the applicant would get it, newest first. */
  async mail(): Promise<Mail[]> {
    const all = await Promise.all(this.everyone.map(({ email }) => must(this.server.inbox).allMailTo(email)));
    return all
      .flat()
      .reverse()
      .map((mail) => ({ ...mail, text: this.#toSite(mail.text) }))
      .sort((one, other) => other.sentAt - one.sentAt);
  }

  #toSite(text: string) {
    const plain = text.replace(/\.[\da-f]{8}(?=@|%40)/g, '');
    return this.her?.loanId ? plain.replaceAll(this.her.loanId, LOAN_ID) : plain;
  }

  #note(path: string, status: number, body: Json) {
    const { her } = this;
    if (!her) return;
    const { access_token: token, loan_id, revision } = body;
    if (path.endsWith('/verifyEmail') && token) her.verified(body);
    else if (token) [her.api.token, her.resumeKey] = [token, body.resume_key];
    if (path.endsWith('/submit')) her.reference = body.reference;
    if (path.endsWith('/verifyEmail')) this.codeTries = token ? 0 : this.codeTries + 1;
    if (path.endsWith('/pin') && status === 200) her.hasPin = true;
    if (path.endsWith('/login')) her.wrongPins = token ? 0 : her.wrongPins + 1;
    if (path.endsWith('/user/account') && status === 200 && !body.is_late)
      [her.isBlank, her.telephone] = [false, body.applicant.telephone];
    if (path.endsWith('/start') && loan_id) [her.loanId, her.revision] = [loan_id, must(revision)];
  }

  /** The site's request, as the account that stands in for its applicant would make it. */
  async realCall(request: Request, arrangedFor?: Fields): Promise<RealCall> {
    const { method, url, headers } = request;
    const path = new URL(url).pathname
      .replace(/^.*?\/api/, '')
      .replace(/(?<=\/documents\/).+/, (id) => this.fileId ?? id);
    const given = headers.get('authorization')?.replace('Bearer ', '');
    const own =
      given === DOCUMENTS_TOKEN
        ? this.documentsToken
        : path.includes('/documents')
          ? given
          : this.her?.api.token;
    const fields = await this.#toServer(arrangedFor ?? (await fieldsOf(request)), arrangedFor !== undefined);
    return { method, path, token: given && (own ?? given), fields, isForm: isForm(request) };
  }

  async forward(request: Request, arrangedFor?: Fields): Promise<NonNullable<Reply>> {
    const call = await this.realCall(request, arrangedFor);
    const { path, fields } = call;
    const inbox =
      path.endsWith('/reset') && fields?.email === this.her?.email ? this.server.inbox : undefined;
    // Its first code is waited for now, so that the new one can be told from it.
    if (inbox && must(this.her).codes.length === 0) await must(this.her).receiveCode();
    const { status, body } = await sendTo(this.server.url, call);
    this.#note(path, status, body);
    if (inbox && status === 200 && !body.is_limited) await must(this.her).receiveCode();
    return { status, body: JSON.parse(this.#toSite(JSON.stringify(body))) };
  }

  async answer(
    request: Request,
    wanted: WantedOutcome,
    deliver = (fields: Fields) => this.forward(request, fields),
  ): Promise<{ reply: Reply; source: Source }> {
    // Only a server other than ours lacks the added calls.
    const isOurs = wanted.context.hasAddedCalls !== false;
    const arrangement = isOurs ? this.arrangements.find((one) => one.for.test(wanted.move.id)) : undefined;
    const { id, name } = wanted.move;
    // The server can only say what really became of the call.
    const isTrue =
      name !== 'findOut' ||
      id.endsWith('.done') === (this.wasDone && wanted.context.unanswered?.since !== 'undone');
    if (name !== 'findOut') this.wasDone = arrangement !== undefined && id.endsWith('.replyLost');
    if (!arrangement || !isTrue) return { reply: replyFor(wanted.move), source: 'injected' };
    if (arrangement.needsMail && !this.server.inbox)
      return { reply: replyFor(wanted.move), source: 'skipped' };
    this.sent = await fieldsOf(request);
    this.isScripted = true;
    await arrangement.arrange(this, wanted);
    return { reply: await deliver(this.sent), source: 'real' };
  }
}
