export const ROUTES = {
  entry: '/loans/loan-application',
  start: '/loan-application/start-application',
  /** The start step again, filled in, for an applicant who is signed in. */
  review: '/loan-application/start-application',
  personal: '/loan-application/personal-information',
  employment: '/loan-application/employment-details',
  offer: '/loan-application/loan-offer',
  account: '/loan-application/account-details',
  preview: '/loan-application/form-preview',
  documents: '/loan-application/documents',
  verify: '/verify-email',
} as const;

export type Page = keyof typeof ROUTES;

/** The steps that need an account, in order. */
export const STEPS = ['personal', 'employment', 'offer', 'account', 'preview'] as const;
export type Step = (typeof STEPS)[number];
