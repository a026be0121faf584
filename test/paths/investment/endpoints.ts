/** The exact request behind the investment chart's call. */
import type { InvestmentCalls } from '../../../machines/investment/chart.ts';
import { RANDOM_ID } from '../support/expectations.ts';
import type { Endpoints } from '../support/script.ts';
import { upload } from '../support/wire.ts';

export const endpoints: Endpoints<InvestmentCalls> = {
  requestInvestment: {
    request: ({ details, investor, file }) =>
      upload('POST /investment/request', null, { ...details, ...investor, request_id: RANDOM_ID, file }),
  },
};
