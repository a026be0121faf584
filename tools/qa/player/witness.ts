/**
 * The other checks take what they expect from the chart's context, so they pass when the chart itself is wrong.
 * These go only by what the person did, what the server said, and what the page then sent, showed and stored.
 */
import type { Move } from '../../../flow/moves.ts';
import { ANSWERS, APPLICANT } from '../../../flow/samples/people.ts';
import { figure } from './forms.ts';
import { has, lacks, same } from './mismatch.ts';
import type { Reply, Sent } from './network.ts';
import type { View } from './probe.ts';
import type { Answers } from './script.ts';

/** Whoever picks the phone up after one of these may be someone else. */
const LEAVING = /^(IDLE|ABANDON|FORGET|START_AGAIN|SIGN_OUT)\./;
/** These reach every part of the site, whether or not it is running. */
const REACHING_ALL = /^(IDLE|FORGET|START_AGAIN)\./;
const LEFT_ELSEWHERE = 'typed in another part of the site';
const ASKS_FIRST = 'Sign out?';
/** These calls are made before anyone is signed in. */
const OPEN_CALLS = /\/(create|login|resume|reset|verifyEmail|find-out|request|logout)$/;

const { personal, employment, account } = ANSWERS;
const PRIVATE = [
  ...Object.values(APPLICANT),
  personal.house_address,
  personal.next_kin_telephone,
  employment.employer_name,
  account.income_account_number,
].map(String);

type Values = Record<string, string | number | null | undefined>;

const fieldsOf = ({ to, json, multipart }: Sent): Values =>
  Object(json ?? multipart ?? Object.fromEntries(new URLSearchParams(to.split('?')[1])));

/** What the other parts of the site are given to hold, by its key in the tab's storage. */
export function leftBeside(flow: string): Record<string, string> {
  const others = ['loan', 'investment', 'site'].filter((part) => part !== flow);
  return Object.fromEntries(others.map((part) => [`${part}.left`, LEFT_ELSEWHERE]));
}

export class Witness {
  /** What the server last gave this tab, under the name that it is sent back by. */
  #given: Values = {};
  #token: string | undefined;
  #tokens: string[] = [];
  /** What the person sent with their last act. */
  #said: Values = {};
  #before: View | undefined;
  #overheard: (() => void)[] = [];

  hears(reply: Reply): void {
    if (reply?.status !== 200) return;
    const { access_token: token, resume_key, loan_id, revision } = Object(reply.body);
    if (token) this.#tokens.push((this.#token = token));
    Object.assign(this.#given, JSON.parse(JSON.stringify({ resume_key, loan_id, revision })));
  }

  /** Typing that is sent in the background. A failure is kept for the step, since nobody waits for this call. */
  overhears(request: Sent, typed: Answers): void {
    const [token, { loan_id }, { answers, ...fields }] = [this.#token, this.#given, Object(request.json)];
    const boxes = this.#before?.fields.filter(
      ({ label, name, keyboard }) => keyboard === 'text' && label in typed && name in answers,
    );
    this.#overheard.push(() => {
      same('owner of the unsent typing', [request.token, fields.loan_id], [`Bearer ${token}`, loan_id]);
      for (const { label, name } of boxes ?? []) same(`unsent ${name}`, answers[name], typed[label]);
    });
  }

  #isSigningOut({ name }: Move) {
    return name === 'CONFIRM' && this.#before?.dialog === ASKS_FIRST;
  }

  forgetsAll(move: Move): boolean {
    return REACHING_ALL.test(move.id) || this.#isSigningOut(move);
  }

  sees(move: Move, requests: Sent[], view: View): void {
    const { id, kind, name, event } = move;
    if (kind === 'event')
      this.#said = { ...event.answers, pin: event.pin ?? event.answers?.pin, password: event.password };
    if (event.returnCustomer) this.#given.loan_id = event.returnCustomer;
    if (name === 'KEY_CHANGED') this.#given.resume_key = event.resumeKey?.key;
    for (const check of this.#overheard.splice(0)) check();
    for (const request of requests) this.#check(request);
    // This one drops the token without handing it in.
    if (id === 'createPaymentAccount.declined') this.#token = undefined;
    // A newcomer keeps what they have typed when someone signs in elsewhere.
    const hasLeft =
      LEAVING.test(id) ||
      (name === 'KEY_CHANGED' && this.#before?.account === 'Sign out') ||
      this.#isSigningOut(move);
    if (hasLeft && view.dialog !== ASKS_FIRST) this.#checkForgotten(view);
    if (this.forgetsAll(move) && view.dialog !== ASKS_FIRST)
      lacks('things left for the next person', view.stored, LEFT_ELSEWHERE);
    for (const token of this.#tokens) lacks('local storage', view.kept, token);
    this.#before = view;
  }

  #check(request: Sent) {
    const [{ to, token }, fields] = [request, fieldsOf(request)];
    if (!to.includes('/documents') && (token || !OPEN_CALLS.test(to)))
      same(`token for ${to}`, token, this.#token && `Bearer ${this.#token}`);
    if (to.endsWith('/logout') && token) this.#token = undefined;
    for (const [name, value] of Object.entries({ ...this.#given, ...this.#said }))
      if (value !== undefined && fields[name] !== undefined && fields[name] !== null)
        same(`${name} sent to ${to}`, String(fields[name]), String(value));
    if (to.endsWith('/offer/accept') && !fields.keep) {
      const loan = `₦${figure(Number(fields.loan_amount))} over ${fields.loan_tenor} months`;
      has('offer on the screen when it was accepted', this.#before?.text ?? '', loan);
    }
  }

  #checkForgotten({ text, fields, stored }: View) {
    this.#token = undefined;
    const left = [text, ...fields.map(({ value }) => value), stored].join('\n');
    for (const secret of [...PRIVATE, ...this.#tokens])
      lacks('things left for the next person', left, secret);
  }
}
