/** As the progress bar counts them. */
export const INVESTMENT_STEPS = [
  { state: 'details', title: 'Your Investment' },
  { state: 'summary', title: 'Summary' },
  { state: 'account', title: 'Your Account' },
] as const;
