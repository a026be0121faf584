/**
 * Before a call that is meant to succeed, each proof and figure in it is tried wrong, as someone else's and too old.
 * The limits are those of docs/api.md, and none is read from the server's code.
 */
import { expect } from '@playwright/test';
import { affordable, quote } from '../../../flow/samples/sums.ts';
import { SECRETS } from '../../../flow/samples/people.ts';
import { lender } from '../../../lender.config.ts';
import { must } from '../../must.ts';
import { succeeds, tokenIn, type Fields } from '../../test-server/api-client.ts';
import { TestAccount } from './account.ts';
import { sendTo, type RealCall } from './call.ts';
import type { Lender } from './lender.ts';
import type { ArrangingProxy } from './proxy.ts';

export const MINUTE = 60_000;
const [HOUR, DAY] = [60 * MINUTE, 24 * 60 * MINUTE];
const LIVES = { token: 12 * HOUR, link: 7 * DAY, otp: 15 * MINUTE, resume_key: 30 * DAY };
/** Of a PIN or a code. */
export const TRIES = 5;

/** These are open to anyone, so a token is no proof there. */
const OPEN = /\/(account\/create|login|resume|reset|verifyEmail|find-out|request)$/;

type Forgery = [what: string, change: Partial<RealCall>, status: number];

const otherDigits = (digits: unknown) =>
  String(digits).replace(/\d/g, (digit) => `${(Number(digit) + 3) % 10}`);

const strangers = new WeakMap<Lender, { token: string; link: string }>();

/** Another applicant, with a sign-in and a documents link. */
async function strangerAt(server: Lender) {
  if (!strangers.has(server)) {
    const stranger = await new TestAccount(server).open();
    strangers.set(server, {
      link: tokenIn((await stranger.apply()).documents_url),
      token: must(stranger.api.token),
    });
  }
  return must(strangers.get(server));
}

async function ofTheToken(proxy: ArrangingProxy, { path, token, fields = {} }: RealCall): Promise<Forgery[]> {
  if (!token || OPEN.test(path)) return [];
  const isLink = path.includes('/documents');
  const stranger = await strangerAt(proxy.server);
  const otherKind = isLink ? stranger.token : stranger.link;
  const forgeries: Forgery[] = [
    [
      'a token with a character changed',
      { token: token.replace(/.(?=.{5}$)/, (one) => (one === 'a' ? 'b' : 'a')) },
      401,
    ],
    ['a token that is too old', { laterByMs: LIVES[isLink ? 'link' : 'token'] + MINUTE }, 401],
  ];
  // A file's sender may show a sign-in in place of its key.
  if (!fields.removal_key) forgeries.push(['the other kind of token', { token: otherKind }, 401]);
  if (fields.loan_id ?? fields.reference)
    forgeries.push(['someone else’s token', { token: stranger.token }, 404]);
  if (!path.endsWith('/calculate')) forgeries.push(['no token', { token: undefined }, 401]);
  return forgeries;
}

function ofTheProofs(proxy: ArrangingProxy, { path, fields = {} }: RealCall): Forgery[] {
  const forgeries: Forgery[] = [];
  const wrong = (name: string, value: unknown, status: number) =>
    forgeries.push([`a wrong ${name}`, { fields: { ...fields, [name]: value } }, status]);
  const guessed = fields.otp ? 'otp' : /\/(login|resume)$/.test(path) && 'pin';
  // One short of the limit, so that the call itself shows that the last try is allowed.
  if (guessed && !proxy.sources.some(([outcome]) => /\.(refused|mismatch|confirmOwner)$/.test(outcome)))
    for (let tries = 1; tries < TRIES; tries++) wrong(guessed, otherDigits(fields[guessed]), 401);
  if (fields.pin && guessed !== 'pin') for (const weak of ['1111', '4321']) wrong('pin', weak, 422);
  if (fields.otp) forgeries.push(['a code that is too old', { laterByMs: LIVES.otp + MINUTE }, 401]);
  if (path.endsWith('/resume'))
    forgeries.push(['a key that is too old', { laterByMs: LIVES.resume_key + MINUTE }, 401]);
  if (fields.removal_key) wrong('removal_key', otherDigits(fields.removal_key), 401);
  if (fields.offer_id) wrong('offer_id', 'another', 409);
  return forgeries;
}

async function ofTheLoan(proxy: ArrangingProxy, { path, fields = {} }: RealCall): Promise<Forgery[]> {
  if (!path.endsWith('/offer/accept') || fields.keep) return [];
  const employment = (await must(proxy.her).stored()).employment;
  const { minAmount, maxAmount, amountStep, maxMonths } = lender.loan;
  const months = Number(fields.loan_tenor);
  const loans: [string, Fields, number][] = [
    [
      'more than the pay can carry',
      { ...quote(affordable(maxAmount, months, employment).loan_amount + amountStep, months) },
      409,
    ],
    ['more than was asked for', { ...quote(employment.loan_amount + amountStep, months) }, 409],
    ['less than the smallest loan', { ...quote(minAmount - amountStep, months) }, 422],
    ['too long a tenor', { ...quote(Number(fields.loan_amount), maxMonths + 1) }, 422],
    ['a lower repayment', { monthly_repayment: Number(fields.monthly_repayment) - 1.01 }, 409],
  ];
  return loans.map(([what, loan, status]) => [what, { fields: { ...fields, ...loan } }, status]);
}

/** A token would have ended by then, so she signs in on the day. */
async function ofTheFinalOffer(
  { her, server }: ArrangingProxy,
  { fields = {} }: RealCall,
): Promise<Forgery[]> {
  if (!fields.offer_id) return [];
  await must(her).choosePin();
  const laterByMs = ((lender.loan.offerValidDays ?? 7) + 1) * DAY;
  const signIn = { email: must(her).email, pin: SECRETS.pin };
  const { access_token: token } = await succeeds(
    sendTo(server.url, { method: 'POST', path: '/user/account/login', fields: signIn, laterByMs }),
  );
  return [['an offer that has lapsed', { token, laterByMs }, 409]];
}

export async function tryForgeries(proxy: ArrangingProxy, call: RealCall): Promise<void> {
  const { url, inbox } = proxy.server;
  const before = await proxy.her?.stored();
  for (const forge of [ofTheToken, ofTheProofs, ofTheLoan, ofTheFinalOffer])
    for (const [what, change, status] of await forge(proxy, call)) {
      if (change.laterByMs && !inbox) continue;
      const reply = await sendTo(url, { ...call, ...change });
      expect(reply.status, `${call.path} with ${what}: ${reply.body.message}`).toBe(status);
    }
  expect(await proxy.her?.stored(), 'What the server holds after those').toEqual(before);

  // Nor may a proof end early. These calls can be made again.
  const life = call.path.endsWith('/resume')
    ? LIVES.resume_key
    : call.method === 'GET' && LIVES[call.path.includes('/documents') ? 'link' : 'token'];
  if (!life) return;
  const { status } = await sendTo(url, { ...call, laterByMs: life - 10 * MINUTE });
  expect(status, `${call.path} with a proof that is nearly too old`).toBe(200);
}
