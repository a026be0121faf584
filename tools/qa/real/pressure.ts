/** What a bad network and other people do around a real call. None of it may change how the call ends. */
import { expect } from '@playwright/test';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import type { Move } from '../../../flow/moves.ts';
import { pdf } from '../../../flow/samples/files.ts';
import { secondThought } from '../../../flow/samples/people.ts';
import { quote } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import { saveCall } from '../../../machines/loan/calls.ts';
import { must } from '../../must.ts';
import type { Fields } from '../../test-server/api-client.ts';
import type { Reply } from '../player/network.ts';
import type { ArrangingProxy } from './proxy.ts';
import { tryForgeries } from './forgeries.ts';

/** By outcome, how an earlier try of the same request was mistaken. */
const MISTAKES: Record<string, (fields: Fields, proxy: ArrangingProxy) => Fields> = {
  'createAccount.new': (_, proxy) => ({ email: `typo.${must(proxy.her).email}`, telephone: '08035550100' }),
  'correctAccount.saved': () => ({ lastname: 'Mistyped' }),
  'acceptOffer.saved': ({ loan_tenor }) => ({ ...quote(lender.loan.minAmount, Number(loan_tenor)) }),
  'requestInvestment.saved': () => ({ amount: 777_000, accountnumber: '0000014578', file: pdf('wrong') }),
  ...Object.fromEntries(
    FORM_STEPS.map(({ id, fields }) => [
      `${saveCall(id)}.saved`,
      (sent: Fields) => ({
        ...secondThought(fields, Object(sent)),
        ...(sent.file !== undefined && { file: pdf('wrong') }),
        changed: undefined,
      }),
    ]),
  ),
};

const REPEATED = /^(submit\.taken|uploadDocument\.(some|none)|createPaymentAccount\.made)$/;

/** With `wasMistaken`, a try with other answers goes first, its reply is lost, and it arrives once more afterwards. */
export function underPressure(
  proxy: ArrangingProxy,
  request: Request,
  move: Move,
  wasMistaken: boolean,
): (sent: Fields) => Promise<NonNullable<Reply>> {
  const outcome = move.id;
  return async (sent) => {
    // Doubled, to leave room for a try in between.
    const fields = sent.attempt ? { ...sent, attempt: Number(sent.attempt) * 2 } : sent;
    const mistake = wasMistaken && MISTAKES[outcome]?.(fields, proxy);
    const earlier = mistake && { ...fields, ...mistake, attempt: Number(fields.attempt) - 1 };
    async function also(what: string, given: Fields) {
      const { status, body } = await proxy.forward(request, given);
      expect(status, `${what}: ${JSON.stringify(body)}`).toBe(200);
      return body;
    }

    const isMeantToSucceed = move.status === 200 && move.event.output.kind === 'ok';
    if (isMeantToSucceed && proxy.server.isFirst(`${outcome} with ${Object.keys(sent).join()}`))
      await tryForgeries(proxy, await proxy.realCall(request, fields));
    if (earlier) await also('An earlier try', earlier);
    const reply = await proxy.forward(request, fields);
    if (earlier) await also('An earlier try that arrives late', earlier);
    if (outcome in MISTAKES) await also('A repeat', fields);
    if (REPEATED.test(outcome)) expect(await also('A repeat', fields), 'A repeat').toEqual(reply.body);
    return reply;
  };
}
