/** The exact request behind the investment chart's call. */
import { requestInvestment } from '../../../domain/contract/investment.ts';
import type { InvestmentCalls } from '../../../machines/investment/chart.ts';
import { RANDOM_ID, STAMP } from '../support/network.ts';
import type { Endpoints } from '../support/script.ts';
import { request } from '../support/wire.ts';

export const endpoints: Endpoints<InvestmentCalls> = {
  prepareFile: {},
  requestInvestment: {
    request: ({ details, investor, file }) =>
      request(requestInvestment, null, {
        ...details,
        ...investor,
        consent: true,
        refuse_unreadable: true,
        request_id: RANDOM_ID,
        ...STAMP,
        file,
      }),
  },
};
