/** The exact request behind the investment chart's call. */
import type { InvestmentCalls } from '../../../machines/investment/chart.ts';
import { LAST_ATTEMPT, RANDOM_ID, NEXT_ATTEMPT } from '../../../tools/qa/player/network.ts';
import type { Endpoints } from '../../../tools/qa/player/script.ts';
import { request } from '../../../tools/qa/player/wire.ts';

export const endpoints: Endpoints<InvestmentCalls> = {
  prepareFile: {},
  findOut: { request: () => request('POST /find-out', null, { ...LAST_ATTEMPT, request_id: RANDOM_ID }) },
  requestInvestment: {
    request: ({ details, investor, file }) =>
      request('POST /investment/request form', null, {
        ...details,
        ...investor,
        consent: true,
        request_id: RANDOM_ID,
        ...NEXT_ATTEMPT,
        file,
      }),
  },
};
