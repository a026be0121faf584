import type { Lender } from './domain/lender-schema.ts';

/** All that a lender edits. The site, the server, the mail and the policy text read it. Amounts are naira. */
export const lender: Lender = {
  name: 'Lagoon Finance',
  // Add `licence: 'Licensed by …, number …'` to show it in the footer and on each loan's key facts.
  /** White text sits on this colour, so it must be dark. */
  brandColour: '#0b4a36',
  accentColour: '#e3b04b',
  siteUrl: 'https://www.example.com',
  walletUrl: 'https://wallet.example.com',
  blogUrl: 'https://blog.example.com',
  contact: {
    email: 'hello@example.com',
    phone: '+234 700 000 0000',
    address: '1 Example Street, Victoria Island, Lagos',
    hours: 'Monday to Friday, 8am to 5pm',
  },
  social: [
    { name: 'Facebook', url: 'https://example.com/facebook' },
    { name: 'Instagram', url: 'https://example.com/instagram' },
    { name: 'X', url: 'https://example.com/x' },
    { name: 'LinkedIn', url: 'https://example.com/linkedin' },
  ],
  /** Add `holder: 'Full Name'` to show who holds an office. */
  leadership: [
    { office: 'Managing Director', duties: 'Sets the direction of the company and answers to its board.' },
    {
      office: 'Head of Credit',
      duties: 'Owns the lending rules and reviews automatic decisions on request.',
    },
    {
      office: 'Head of Investments',
      duties: 'Sets the rates on our notes and leads the investment advisors.',
    },
    { office: 'Head of Finance', duties: 'Keeps the books, pays out interest and remits withholding tax.' },
    { office: 'Head of Technology', duties: 'Keeps our systems running and secure.' },
    { office: 'Data Protection Officer', duties: 'Answers your requests about the data we hold on you.' },
  ],
  loan: {
    minAmount: 200_000,
    maxAmount: 5_000_000,
    amountStep: 500,
    minMonths: 2,
    maxMonths: 18,
    defaultMonths: 12,
    /** `flat` is charged each month on the whole amount borrowed, and `reducing` on what is still owed. */
    interest: 'flat',
    monthlyRatePercent: 4.5,
    /** Taken from the payout: `{ name: 'Management fee', percent: 1, vatPercent: 7.5 }`, or with a fixed `amount`. */
    fees: [],
    /** Repayments and other obligations together take at most net income divided by this. */
    incomeDivisor: 3,
    firstRepaymentAfterDays: 20,
    /** A final offer lapses after this. */
    offerValidDays: 7,
    /** Said with each approval and payout. */
    howToRepay: 'We collect each repayment from your salary account on its due date.',
    servedState: 'Lagos',
    /** False flags an applicant from another state to the lender; true refuses them an offer. */
    refuseOtherStates: false,
    statementMonths: 6,
    processingHours: 6,
    payoutHours: 24,
  },
  /** The figures that each loan calculator opens on. Its sliders cover what you lend. */
  calculators: {
    home: { amount: 500_000, months: 6 },
    loans: { amount: 500_000, months: 12 },
  },
  investment: {
    minAmount: 200_000,
    maxAmount: 500_000_000,
    minDollars: 1_000,
    maxDollars: 1_000_000,
    durationsInDays: [90, 180, 270, 365],
    /** A rate of null means that an advisor quotes one. */
    yearlyRatePercent: { flexible: 18, fixed: 18, dollar: null },
    withholdingTaxPercent: 10,
    // To tell investors where to pay, add `payInto: { NGN: { bank: '…', name: '…', number: '…' } }`, and `USD` likewise.
  },
  policy: {
    /** Recorded with each consent. Change it whenever the privacy policy changes. */
    version: '2026-12-30',
    minimumAge: 18,
    /** `purge` deletes a record this long after its last due date, maturity or decision. */
    retentionYears: 5,
    /** And an unfinished application this long after its last save. */
    draftDays: 90,
    requestReplyMonths: 1,
    rateChangeNoticeDays: 7,
    reminderWorkingDays: 2,
    collectionRetryHours: 24,
    defaultInterestAfterHours: 48,
    defaultInterestPercent: 7,
    minTermDays: 60,
    maxTermDays: 360,
    earlyWithdrawalFeePercent: 20,
    renewalNoticeDays: 3,
    disputeWorkingDays: 15,
  },
};
