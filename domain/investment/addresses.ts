/** The home page loads this for its routes, so it imports nothing. */
export const ADDRESSES = {
  details: '/investments/investment-details',
  summary: '/investments/investment-details2',
  account: '/investments/create-account',
  done: '/investments/create-account-success',
} as const;

export type Page = keyof typeof ADDRESSES;
export type Address = (typeof ADDRESSES)[Page];
