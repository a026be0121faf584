import type { InvestmentDetails } from '../../domain/investment-forms.ts';
import type { Problem } from '../calls.ts';

export const ROUTES = {
  details: '/investments/investment-details',
  summary: '/investments/investment-details2',
  account: '/investments/create-account',
  done: '/investments/create-account-success',
} as const;

export type Page = keyof typeof ROUTES;

export interface InvestmentContext {
  /** The page that was asked for. */
  wanted: Page;
  /** The referral code in the link, which fills the form's referral box. */
  code: string | null;
  details: InvestmentDetails | null;
  /** How the last request ended. Its reference is null when the server takes no requests. */
  result: { reference: string | null } | null;
  problem: Problem | null;
}

export const NEW_INVESTOR: InvestmentContext = {
  wanted: 'details',
  code: null,
  details: null,
  result: null,
  problem: null,
};
