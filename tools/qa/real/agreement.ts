/** What a real server must agree with: each sample's reply, and the chart's context after it. */
import { expect } from '@playwright/test';
import type { AnyMachineSnapshot } from 'xstate';
import { todayInLagos } from '../../../domain/dates.ts';
import { someOf } from '../../../domain/form.ts';
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import type { PathStep } from '../../../flow/moves.ts';
import { must } from '../../must.ts';
import type { Json } from '../../test-server/api-client.ts';
import type { Reply } from '../player/network.ts';
import { replyFor } from '../player/wire.ts';
import type { ArrangingProxy } from './proxy.ts';
import * as outgoing from './outgoing.ts';
import { expectSameAsRecord } from './same-as-record.ts';
import { underPressure } from './pressure.ts';
import { checkCodeIsSpent, checkGuessing } from './used-up.ts';
import { draftIn, EMPTY, gistOf } from './account.ts';

/** The server makes these up, so only their kind can be expected. */
const MADE_UP = [
  'access_token',
  'revision',
  'reference',
  'redirect_url',
  'documents_url',
  'submitted_on',
  'resume_key',
  'typing_key',
  'at',
  'due',
  'first_due',
  'last_due',
  'paid_on',
  'expires_at',
  'apr_percent',
  'id',
  'removal_key',
  'files',
];

function loosely(sample: unknown): object {
  const plain = JSON.stringify(sample);
  return JSON.parse(plain, (key, value) =>
    MADE_UP.includes(key) && value !== null ? expect.any(value.constructor) : value,
  );
}

async function checkKept(
  proxy: ArrangingProxy,
  from: AnyMachineSnapshot,
  { move, snapshot }: PathStep,
  body: Json,
  wasMistaken: boolean,
) {
  const { her, server } = proxy;
  if (
    /^(save\w+|acceptOffer|correctAccount|fetchDetails)\.(saved|caughtUp|begun|typed|complete)$/.test(move.id)
  )
    expect(gistOf(must(await must(her).read())), 'What the server holds').toEqual(
      gistOf(draftIn(snapshot.context)),
    );
  if (move.id === 'createAccount.new')
    expect(gistOf(must(await must(her).read())), 'The new account').toEqual(gistOf(EMPTY));
  for (const { documents_url, reference, submitted_on } of [body, ...(body.submitted ?? [])]) {
    if (documents_url) await outgoing.checkDocumentsLink(proxy, documents_url, reference);
    if (submitted_on) expect(submitted_on).toBe(todayInLagos());
  }
  if (!server.inbox) return;
  if (move.id === 'createAccount.new') await must(her).receiveCode();
  if (/^(createAccount\.new|emailCode\.sent)$/.test(move.id)) await outgoing.checkCodeMail(proxy);
  if (move.id === 'submit.taken' && from.matches('preview'))
    await outgoing.checkApplication(proxy, from.context, body.reference);
  if (/^uploadDocument\.(some|none)$/.test(move.id)) await outgoing.checkUpload(proxy, from.context, body);
  if (move.id === 'requestInvestment.saved')
    await outgoing.checkInvestment(proxy, from.context, body.reference, wasMistaken);
}

/** Ends each call by way of the proxy, and notes how. The page gets the real reply, with the sample's made-up values. */
export function answerer(proxy: ArrangingProxy, wasMistaken: boolean, rowsOnScreen: () => Promise<string[]>) {
  return async (request: Request, from: AnyMachineSnapshot, next: PathStep): Promise<Reply> => {
    const { move } = next;
    const isAfresh = from.children.verifyCode?.getSnapshot().input.choice === 'START_AFRESH';
    let oldToken: string | undefined;
    let isLive = false;
    const { wasDone } = proxy;
    const shown = from.matches({ preview: 'submitting' }) ? await rowsOnScreen() : undefined;
    const { reply, source } = await proxy.answer(request, { move, context: from.context }, async (fields) => {
      oldToken = proxy.her?.api.token;
      if (move.name === 'verifyCode')
        isLive = (await must(proxy.her).api.get('/application/submitted')).status === 200;
      const before = (move.status ?? 0) >= 400 && (await proxy.her?.stored());
      const given = await underPressure(proxy, request, move, wasMistaken)(fields);
      if (before) expect(await proxy.her?.stored(), 'What the server holds after a refusal').toEqual(before);
      return given;
    });
    proxy.sources.push([move.id, source]);
    if (source !== 'real') return reply;
    if (shown && /taken|replyLost/.test(move.id) && proxy.server.inbox) {
      const record = await proxy.server.inbox.fetchRecord(Object(reply?.body).reference);
      expectSameAsRecord(shown, { ...record, applicant: { ...record.applicant, email: APPLICANT.email } });
    }
    if (move.id.endsWith('.replyLost')) {
      expect(reply?.status, 'The reply that is lost').toBe(200);
      return null;
    }
    const sample = must(replyFor(move));
    if (move.name === 'findOut' && sample.status === 200) {
      expect(reply?.body, 'What became of the call').toMatchObject({ was_done: move.id.endsWith('.done') });
      if (from.context.unanswered.since === 'undone' && wasDone)
        expect(gistOf(must(await must(proxy.her).read())), 'What is left after the undo').toEqual(
          gistOf(draftIn(from.context)),
        );
      return sample;
    }
    // An account that was started afresh has no name yet. The chart learns that from the next call.
    const expected = isAfresh
      ? someOf(sample.body as object, ['status', 'access_token', 'email', 'dob'])
      : sample.body;
    const agreed = { status: sample.status, body: loosely(expected) };
    expect(reply, `The sample ${move.id} and the server disagree`).toMatchObject(agreed);
    if (move.id === 'verifyCode.accepted' && must(proxy.sent).pin)
      await checkCodeIsSpent(proxy, oldToken, isLive);
    if (
      /^(signIn|resume|verifyCode)\.refused$/.test(move.id) &&
      proxy.server.inbox &&
      proxy.server.isFirst('guess')
    )
      await checkGuessing(proxy.server);
    await checkKept(proxy, from, next, must(reply).body, wasMistaken);
    // After a lost reply the server sends all that it holds, which this tab has no need of. Test accounts
    // do not confirm their email, so the sample says whether it is.
    const body = { ...(must(reply).body as object), details: undefined, email_verified: undefined };
    // Arranging the earlier refusal changed an answer, which the path knows nothing of.
    if (from.matches({ opening: 'gettingReceipt' })) Object.assign(body, { changed: undefined });
    return { status: sample.status, body: { ...body, ...JSON.parse(JSON.stringify(sample.body)) } };
  };
}

/** A sign-out must really end the token. */
export async function checkSignOut(proxy: ArrangingProxy, request: Request): Promise<void> {
  const { her } = proxy;
  if (!her?.api.token) return;
  const { resume_key } = await request.clone().json();
  await proxy.forward(request);
  expect((await her.start()).status, 'A call with a token that was signed out').toBe(401);
  if (!resume_key) return;
  const unlock = await her.api.post('/user/account/resume', {
    resume_key: her.resumeKey,
    pin: SECRETS.pin,
  });
  expect(unlock.body.error_code, 'A key that was signed out').toBe('key_ended');
  her.resumeKey = undefined;
}
