/** The investment chart's call, as HTTP. */
import { fromPromise } from 'xstate';
import { requestInvestment } from '../../domain/contract/investment.ts';
import type { InvestmentCalls } from '../../machines/investment/chart.ts';
import { send } from './client.ts';

export function httpInvestmentCalls(requestId: () => string): Omit<InvestmentCalls, 'prepareFile'> {
  return {
    requestInvestment: fromPromise(({ input: { details, investor, file }, signal }) =>
      send(requestInvestment, { ...details, ...investor, request_id: requestId() }, { file, signal }),
    ),
  };
}
