/** The investment chart's calls, as HTTP. */
import * as v from 'valibot';
import { fromPromise } from 'xstate';
import type { InvestmentCalls } from '../../machines/investment/chart.ts';
import { client } from './client.ts';

const requestReply = v.object({ reference: v.string() });

export function httpInvestmentCalls(requestId: () => string): InvestmentCalls {
  return {
    requestInvestment: fromPromise(({ input: { details, investor, file }, signal }) =>
      client.postMultipart(
        '/investment/request',
        { ...details, ...investor, request_id: requestId(), file },
        { signal, reply: requestReply, isOptional: true },
      ),
    ),
  };
}
