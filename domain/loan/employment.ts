import { lender } from '../../lender.config.ts';
import { tooYoungToWork } from '../doubts.ts';
import * as field from '../fields.ts';
import { STATES } from '../options.ts';
import * as rules from '../rules.ts';
import { personal } from './personal.ts';
import { LOAN_RANGE } from './start.ts';
import { formStep } from './step.ts';

/** In the preview, what was asked for could be mistaken for what was agreed. */
const REQUESTED = { withdrawsOffer: true, isUnlisted: true } as const;

const WORK_ID = field.upload('Work ID', {
  document: { kind: 'work_id', type: 2 },
  hint: 'Your staff ID card.',
  whenMissing: 'Please upload your work ID',
});

export const employment = formStep({
  id: 'employment',
  title: 'Employment Details',
  heading: 'Employment information',
  description: 'Asks about the job, the income and the loan wanted, and for a work ID.',
  fields: {
    employer_name: field.text('Employer name', {
      autoComplete: 'section-employer organization',
      hint: 'Pick a suggestion, or type the full name.',
    }),
    employer_address: field.address('Employer address', { autoComplete: 'section-employer street-address' }),
    employer_state: field.choice('Employer state', STATES, {
      autoComplete: 'section-employer address-level1',
    }),
    employer_city: field.text('Employer city', { autoComplete: 'section-employer address-level2' }),
    employment_start_date: field.date('Employment start date', {
      rule: rules.pastDate,
      doubt: tooYoungToWork,
      hint: 'For example, 1 6 2021.',
    }),
    official_email: field.email('Official email', {
      autoComplete: 'work email',
      hint: 'The one that your employer gave you.',
    }),
    // The base API wants it with both steps.
    education_level: field.sameAs(personal.fields.education_level),
    file: WORK_ID,
    file_back: field.backOf(WORK_ID, 'Back of your work ID', {
      hint: 'Optional. Add it if it has anything on it.',
    }),
    net_monthly_income: field.money('Net monthly income', {
      hint: 'What reaches your account after tax and pension.',
      withdrawsOffer: true,
    }),
    other_obligation: field.money('Other monthly obligations', {
      hint: 'What you repay other lenders each month. Enter 0 if nothing. Leave out a loan that you took on this site: we count it ourselves.',
      withdrawsOffer: true,
    }),
    pay_date: field.wholeNumber(
      'Pay day',
      rules.wholeNumber(1, 31, 'Enter a day of the month, from 1 to 31'),
      { hint: 'The day of the month, from 1 to 31.' },
    ),
    loan_amount: field.money('Loan amount', { ...REQUESTED, rule: rules.requestedAmount, hint: LOAN_RANGE }),
    loan_tenor: field.wholeNumber('Loan tenor in months', rules.tenor, {
      ...REQUESTED,
      hint: `From ${lender.loan.minMonths} to ${lender.loan.maxMonths}.`,
    }),
  },
});
