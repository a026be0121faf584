import { lenderFor, type Lender } from '../../tools/qa/real/lender.ts';
import { PHONE } from './phone.ts';
import { test as base } from './fixtures.ts';

/** A phone, and the server that gives it the site: a deployed sandbox, or else a throwaway one for each worker. */
export const test = base.extend<object, { lender: Lender }>({
  lender: [
    async ({ playwright: _playwright }, provide) => {
      const lender = await lenderFor(process.env);
      await provide(lender);
      await lender.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ lender }, provide) => provide(lender.url),
  actionTimeout: 10_000,
  ...PHONE,
});

export { expect } from '@playwright/test';
