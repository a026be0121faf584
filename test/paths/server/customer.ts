/** One person's dealings with the server, from as many tabs as they like. Nothing here expects any reply. */
import { randomUUID } from 'node:crypto';
import { someOf } from '../../../domain/form.ts';
import { isDoubtful } from '../../../tools/qa/player/banks.ts';
import type { serverForTests } from '../../support/api-server.ts';
import * as sample from '../../support/applicant.ts';
import { formOf, sampleFile, tokenIn, type Fields } from '../../support/applicant.ts';

export type Server = ReturnType<typeof serverForTests>;

export const PIN = '2580';

interface Tab {
  writer: string;
  attempt: number;
  /** As it last read it. */
  revision?: number;
  /** What it has put in place of the usual answers. */
  typed: Fields;
}

const counts = new WeakMap<Server, number>();
const newTab = (): Tab => ({ writer: randomUUID(), attempt: 0, typed: {} });

export class Customer {
  /** No two share a BVN, a phone, a bank account or a file, unless an action says so. */
  readonly serial: string;
  person: ReturnType<typeof sample.newPerson>;
  accountNumber: string | undefined;
  readonly emails: string[];
  readonly tabs = { first: newTab(), second: newTab() };
  readonly requestId = randomUUID();
  readonly references: string[] = [];
  /** What the server has given them, under the names that it is sent back by. The latest of each stands. */
  held: Record<string, string> = {};
  /** Each reply's, oldest first. */
  readonly everHeld: Customer['held'][] = [];
  lastTry: (() => Promise<sample.Reply>) | undefined;

  constructor(readonly server: Server) {
    counts.set(server, (counts.get(server) ?? 0) + 1);
    const serial = (this.serial = String(counts.get(server)).padStart(4, '0'));
    this.person = sample.newPerson({ bvn: `2225550${serial}`, telephone: `0803555${serial}` });
    this.emails = [this.person.email];
    this.accountNumber = Array.from({ length: 10 }, (_, digit) => `${serial}0${digit}4579`).find(
      (one) => !isDoubtful('011', one),
    );
  }

  /** From their first sign-in, on a browser that they no longer use. */
  get older() {
    return this.everHeld.find(({ access_token }) => access_token);
  }

  async call(method: string, path: string, fields: Fields = {}, token = this.held.access_token) {
    const api = this.server.client(token);
    const reply = await (method === 'GET'
      ? api.get(path)
      : 'file' in fields
        ? api.send(method, path, formOf(fields))
        : api.send(method, path, JSON.stringify(fields), { 'content-type': 'application/json' }));
    const { access_token, resume_key, loan_id, reference, documents_url, id, removal_key, submitted } =
      reply.body;
    const link = documents_url ?? submitted?.[0]?.documents_url;
    const given = { access_token, resume_key, loan_id, id, removal_key, link: link && tokenIn(link) };
    this.everHeld.push(JSON.parse(JSON.stringify(given)));
    Object.assign(this.held, this.everHeld.at(-1));
    if (reference && !this.references.includes(reference)) this.references.push(reference);
    return reply;
  }

  /** A call that changes something, as a tab makes it. */
  async change(method: string, path: string, fields: Fields, tab = this.tabs.first, token?: string) {
    const { writer, revision } = tab;
    const sent = {
      loan_id: this.held.loan_id,
      revision,
      writer: writer || undefined,
      attempt: ++tab.attempt,
      ...fields,
    };
    const reply = await (this.lastTry = () => this.call(method, path, sent, token))();
    tab.revision = reply.body.revision ?? revision;
    return reply;
  }

  file(name: string) {
    return sampleFile(name, name + this.serial);
  }

  create(changes: Fields = {}) {
    const fields = { ...this.person, consent: true, code: 'FIRST', request_id: this.requestId, ...changes };
    return this.change('POST', '/user/account/create', fields);
  }

  async start() {
    const reply = await this.call('GET', '/application/start');
    for (const tab of Object.values(this.tabs)) tab.revision = reply.body.revision;
    return reply;
  }

  /** Only the answers in `changes` count as changed, once the step is saved. */
  save(step: 'personal' | 'employment' | 'account', changes: Fields = {}, tab = this.tabs.first) {
    const number = this.accountNumber;
    const usual = {
      personal: { ...sample.PERSONAL, file: undefined },
      employment: { ...sample.EMPLOYMENT, file: undefined },
      account: { ...sample.BANK_ACCOUNTS, income_account_number: number, preferred_account_number: number },
    }[step];
    const changed = changes.changed === null ? undefined : Object.keys(changes).join();
    Object.assign(tab.typed, someOf(changes, Object.keys(usual)), { file: undefined });
    return this.change(
      'POST',
      `/application/details/${step}`,
      { ...usual, ...someOf(tab.typed, Object.keys(usual)), ...changes, changed },
      tab,
    );
  }

  offer() {
    return this.call('POST', '/application/details/loan/offer', { loan_id: this.held.loan_id });
  }

  async accept(loan?: Fields, tab = this.tabs.first) {
    const { loan_amount, loan_tenor, monthly_repayment } = loan ?? (await this.offer()).body;
    const fields = { loan_amount, loan_tenor, monthly_repayment };
    return this.change('POST', '/application/details/loan/offer/accept', fields, tab);
  }

  async fillIn() {
    await this.start();
    await this.save('personal', {
      file: this.file('id.png'),
      file_back: this.file('back.png'),
      changed: null,
    });
    await this.save('employment', { file: this.file('work.png'), changed: null });
    await this.accept();
    const reply = await this.save('account', { changed: null });
    await this.start();
    return reply;
  }

  submit(tab = this.tabs.first) {
    return this.change('POST', '/application/submit', { applicant: this.person }, tab);
  }

  async correct(changes: Fields, tab = this.tabs.first) {
    const applicant = this.person;
    const reply = await this.change('PUT', '/user/account', { ...applicant, ...changes, applicant }, tab);
    if (reply.status === 200 && tab === this.tabs.first) this.person = { ...applicant, ...changes };
    return reply;
  }

  newEmail() {
    this.emails.push(sample.newPerson().email);
    return this.emails.at(-1);
  }

  signIn() {
    return this.call('POST', '/user/account/login', { email: this.person.email, pin: PIN });
  }

  /** With the newest code that their mailbox has had. */
  async verify(fields: Fields, token?: string) {
    const { email } = this.person;
    return this.call(
      'POST',
      '/verifyEmail',
      { email, otp: await this.server.codeFor(email), ...fields },
      token,
    );
  }

  upload(file: File, kind = 'bank_statement') {
    return this.change('POST', '/application/documents', { kind, file }, this.tabs.first, this.held.link);
  }

  findOut(undo?: Fields) {
    const { writer, attempt } = this.tabs.first;
    return this.call('POST', '/find-out', { writer, attempt, request_id: this.requestId, undo });
  }

  /** About their first application. */
  lenderSets(stage: string, more: Fields = {}) {
    return this.server.lender().post(`/lender/applications/${this.references[0]}/stage`, { stage, ...more });
  }

  async answerOffer(accept: boolean) {
    const [reference] = this.references;
    const { data } = (await this.server.lender().get(`/lender/applications/${reference}`)).body;
    return this.change('POST', '/application/final-offer', {
      reference,
      accept,
      offer_id: data?.final_offer?.id ?? 'none',
    });
  }

  invest(changes: Fields = {}) {
    const { dob: _, ...person } = this.person;
    const fields = {
      ...person,
      consent: true,
      file: this.file('id.png'),
      request_id: this.requestId,
      ...changes,
    };
    return this.change('POST', '/investment/request', sample.investmentRequest(fields));
  }
}
