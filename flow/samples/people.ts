/** An invented applicant, and what she types. */
import type { Applicant } from '../../domain/doubts.ts';
import { questionsOf, type Answers, type Fields } from '../../domain/form.ts';
import { eachFormStep } from '../../domain/loan/progress.ts';
import { startFields } from '../../domain/loan/start.ts';
import type { SavedForms } from '../../domain/loan/steps.ts';
import { completed, exampleOf } from './examples.ts';

export const APPLICANT = completed(startFields, {
  firstname: 'Adaeze',
  lastname: 'Okafor',
  bvn: '22255501420',
  dob: '1990-05-01',
  email: 'adaeze@example.com',
  telephone: '08035550142',
});

/** It looks like a number in scientific notation, so it shows if it is ever read as one. */
export const CAMPAIGN_CODE = '662E41';

export const OTHER_BIRTHDAY = '1985-11-23';

export const SECRETS = { pin: '739184', wrongPin: '508627', code: '264951', wrongCode: '917346' };

const WRITTEN: SavedForms = {
  personal: {
    title: 'Mrs',
    gender: 'Female',
    marital_status_label: 'Widow',
    dependants: 0,
    education_level: 'BSc',
    state_of_residence: 'Lagos',
    local_government: 'Ikeja',
    house_address: '12 Example Close, Ikeja',
    next_kin_name: 'Chidi Okafor',
    next_kin_telephone: '08035550177',
    next_kin_relationship: 'Brother',
  },
  employment: {
    employer_name: 'Example Foods Ltd',
    employer_address: '4 Example Road, Apapa',
    employer_state: 'Lagos',
    employer_city: 'Apapa',
    employment_start_date: '2019-03-18',
    official_email: 'a.okafor@example.org',
    education_level: 'BSc',
    net_monthly_income: 300_000,
    other_obligation: 20_000,
    pay_date: 25,
    loan_amount: 2_000_000,
    loan_tenor: 12,
  },
  account: {
    income_account_bankcode: '011',
    income_account_number: '0000014579',
    preffered_account_bankcode: '058',
    preferred_account_number: '0123456785',
  },
};

export const ANSWERS = eachFormStep(({ id, fields }): Answers => completed(fields, WRITTEN[id] ?? {}));

export const ONE_ACCOUNT = { preffered_account_bankcode: '011', preferred_account_number: '0000014579' };

export const LOW_INCOME = { net_monthly_income: 50_000, other_obligation: 0 };

/** What someone else might say, where a screen or the lender's record then differs. By step, then by sample. */
export const OTHER_ANSWERS: Partial<Record<string, Record<string, [label: string, answers: Answers]>>> = {
  personal: { elsewhere: ['Give an address in another state', { state_of_residence: 'Ogun' }] },
  employment: {
    stretched: [
      'Ask for the smallest loan over too few months',
      { net_monthly_income: 70_000, other_obligation: 0, loan_amount: 200_000, loan_tenor: 6 },
    ],
    lowPay: ['Give a pay that is too low for any loan', LOW_INCOME],
    modest: ['Ask for less than the pay allows', { loan_amount: 450_000, loan_tenor: 9, pay_date: 31 }],
  },
  account: {
    oneBank: ['Give two accounts at one bank, one of them mistyped', { preffered_account_bankcode: '011' }],
    oneNumber: [
      'Give one number at two banks',
      { preffered_account_bankcode: '044', preferred_account_number: '0000014579' },
    ],
  },
};

/** The answer in a form that she thinks again about: the first that bears on nothing else, and has three examples. */
export function correctableIn(fields: Fields): string | undefined {
  return questionsOf(fields).find(([, field]) => {
    const first = exampleOf(field);
    return !field.withdrawsOffer && exampleOf(field, first, exampleOf(field, first)) !== undefined;
  })?.[0];
}

/** That answer, as it is in none of the forms given. */
export function secondThought(fields: Fields, ...forms: (Answers | null | undefined)[]): Answers {
  const name = correctableIn(fields) ?? '';
  const field = fields[name];
  return field ? { [name]: exampleOf(field, ...forms.map((form) => form?.[name])) } : {};
}

const SLIPS: Answers = { email: 'adaeze@example.con', phone: APPLICANT.telephone, date: '1995-01-01' };

/** An answer that the form would query, if it has one. */
export function slipIn(fields: Fields, applicant: Applicant = {}): Answers {
  const slips = Object.entries(fields).flatMap(([name, { kind, doubt }]) =>
    doubt?.(String(SLIPS[kind]), applicant) ? [{ [name]: SLIPS[kind] }] : [],
  );
  return slips[0] ?? {};
}

export const isDoubting = ({ state }: { state: string }): boolean => state.endsWith('doubting');
